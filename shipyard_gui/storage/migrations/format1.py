"""From format 1, which 1.0.0 wrote, to format 2.

The tables may have been typed by hand. Whatever is not as expected is left for the reader to name.
"""

from typing import Any

from ..spelling import folded

SEALED = "format 1"  # in place of a seal, which was of the text as 1.0.0 would write it

# Saved names, with all that is under them, whose name, type or default is not format 1's.
CHANGED = ("dice.position", "dice.answers", "dice.boons", "dice.rerolled")


def _spelt(tables: dict[str, Any], key: str) -> str:
    """A key as these tables spell it."""
    return next((typed for typed in tables if folded(typed) == key), key)


def _dice(dice: dict[str, Any]) -> dict[str, Any]:
    """Rolls were numbered in one stream. `format1_dice` names those of the step under way."""
    dice = dict(dice)
    keys = ("position", "answers", "boons", "rerolled")
    numbered = {key: dice.pop(key) for key in keys if key in dice}
    return dice | {"numbered": {"position": 0} | numbered}


def _battle(tables: dict[str, Any]) -> dict[str, Any]:
    tables = dict(tables)
    dice, end = _spelt(tables, "dice"), _spelt(tables, "end")
    if isinstance(tables.get(dice), dict):
        tables[dice] = _dice(tables[dice])
    if isinstance(tables.get(end), dict) and "seal" in tables[end]:
        tables[end] = tables[end] | {"seal": SEALED}
    return tables


UPGRADES = {"battle": _battle}
