"""From format 1, which 1.0.0 wrote, to format 2.

The tables may have been typed by hand. Whatever is not as expected is left for the reader to name.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from ..spelling import folded

SEALED = "format 1"  # in place of a seal, which was of the text as 1.0.0 would write it

# Saved names, with all that is under them, whose name, type or default is not format 1's.
CHANGED = (
    "dice.position",
    "dice.answers",
    "dice.boons",
    "dice.rerolled",
    "greinar.agenda.tally",
    "exatmo.rulings.gunnery_for_all",
    "exatmo.shared.spent",
)
_IDLE_PROGRAMS = (
    "fuel control",
    "engineering",
    "astrogation",
    "piloting",
    "navigation",
    "gunnery",
    "weapons",
)
# The Exatmo weapons that it knew by name, after the HPS that it gave to any other.
_ARTILLERY = "12d6", ("whale gun", "howitzer", "lazer cannon", "mag cannon", "disintegrator")
_WEAPONS = {
    "artillery": _ARTILLERY,
    "naval_artillery": _ARTILLERY,
    "grenades": ("5d10", ("fragmentation", "molecular disruptor", "fusion", "torc")),
    "bombs": ("50d10", ("bomb", "cremator", "nuclear device", "grand slam")),
}


def _spelt(tables: dict[str, Any], key: str) -> str:
    """A key as these tables spell it."""
    return next((typed for typed in tables if folded(typed) == key), key)


def _dice(dice: dict[str, Any]) -> dict[str, Any]:
    """Rolls were numbered in one stream. `format1_dice` names those of the step under way."""
    dice = dict(dice)
    keys = ("position", "answers", "boons", "rerolled")
    numbered = {key: dice.pop(key) for key in keys if key in dice}
    return dice | {"numbered": {"position": 0} | numbered}


def _exatmo_rulings(rulings: dict[str, Any]) -> dict[str, Any]:
    """How format 1 played: the first by default, the others with no switch."""
    given = set(map(folded, rulings))
    old = {"gunnery_for_all": True, "skill_adds_shots": True, "contact": False}
    return {key: was for key, was in old.items() if folded(key) not in given} | rulings


def _with_attempts_counted(ship: Any, lines: list[dict[str, Any]]) -> Any:
    """Format 1 counted an Exatmo ship's rams and boardings only for each target."""
    state = ship.get("state") if isinstance(ship, dict) else None
    if not isinstance(state, dict) or not state.get("attempts"):
        return ship
    own = [str(line.get("text")) for line in lines if line["ships"][0] == ship.get("id")]
    tried = {
        "ramming_tried": sum(" tries to ram " in text for text in own),
        "boarding_tried": sum(
            " tries to board " in text or text.endswith(" board each other") for text in own
        ),
    }
    return ship | {"state": tried | state}


def _spent_by_ship(pairs: Sequence[Any], ships: int) -> Sequence[Any]:
    """Format 1 kept one list of the attacks used in a turn, each with its ship."""
    spent: list[list[str]] = [[] for _ in range(ships)]
    for pair in pairs:
        match pair:
            case [int(ship), str(attack)] if 0 <= ship < ships:
                spent[ship].append(attack)
            case _:
                return pairs
    while spent and not spent[-1]:
        spent.pop()
    return spent


def _exatmo(tables: dict[str, Any]) -> None:
    rulings = _spelt(tables, "rulings")
    if isinstance(tables.get(rulings, {}), dict):
        tables[rulings] = _exatmo_rulings(tables.get(rulings, {}))
    match tables:
        case {"ships": [*ships], "shared": {"spent": [*pairs]} as shared}:
            tables["shared"] = {**shared, "spent": _spent_by_ship(pairs, len(ships))}
    match tables:
        case {"ships": list(ships), "history": {"log": list(log)}}:
            rows = (row for row in log if isinstance(row, dict))
            lines = [row for row in rows if isinstance(row.get("ships"), list) and row["ships"]]
            tables["ships"] = [_with_attempts_counted(ship, lines) for ship in ships]


def _rows(section: dict[str, Any], key: str) -> list[dict[str, Any]]:
    rows = section.get(_spelt(section, key))
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list | tuple) else []


def _name(row: dict[str, Any]) -> str:
    return str(row.get(_spelt(row, "name"), "")).strip().casefold()


def _ship(tables: Any) -> Any:
    """No Exatmo program acted in a fight, and most of the book's weapons were unknown."""
    if not isinstance(tables, dict) or not isinstance(tables.get(_spelt(tables, "exatmo")), dict):
        return tables
    key = _spelt(tables, "exatmo")
    section = deepcopy(tables[key])
    for row in _rows(section, "software"):
        if _name(row) in _IDLE_PROGRAMS:
            row.setdefault(_spelt(row, "running"), False)
    for system, (dice, known) in _WEAPONS.items():
        for row in _rows(section, system):
            if _name(row) and _name(row) not in known:
                row.setdefault(_spelt(row, "damage"), dice)
    return tables | {key: section}


def _is_tally(step: Any) -> bool:
    """Greinar's own summing up of a salvo, which the log now does for every book."""
    return isinstance(step, dict) and step.get("step") == "tally"


def _battle(tables: dict[str, Any]) -> dict[str, Any]:
    tables = dict(tables)
    if folded(str(tables.get(_spelt(tables, "rules")))) == "exatmo":
        _exatmo(tables)
    if isinstance(designs := tables.get(key := _spelt(tables, "designs")), dict):
        tables[key] = {name: _ship(design) for name, design in designs.items()}
    if isinstance(tables.get("agenda"), list | tuple):
        tables["agenda"] = [step for step in tables["agenda"] if not _is_tally(step)]
    dice, end = _spelt(tables, "dice"), _spelt(tables, "end")
    if isinstance(tables.get(dice), dict):
        tables[dice] = _dice(tables[dice])
    if isinstance(tables.get(end), dict) and "seal" in tables[end]:
        tables[end] = tables[end] | {"seal": SEALED}
    return tables


UPGRADES = {"battle": _battle, "ship": _ship}
