"""A saved name, type or default may not change unless a migration sees to it."""

import json
from pathlib import Path

import pytest

from shipyard_gui.rules.registry import book
from shipyard_gui.storage.migrations import FORMAT, migration
from tests.schema import REQUIRED, schema

FROZEN = {
    int(path.parent.name.removeprefix("format")): json.loads(path.read_bytes())
    for path in Path(__file__).parents[1].glob("format*/schema.json")
}


def _covers(new, old):
    if not (isinstance(new, dict) and isinstance(old, dict) and "from" in new and "from" in old):
        return new == old
    low = new["from"] is None or (old["from"] is not None and new["from"] <= old["from"])
    return low and (new["to"] is None or (old["to"] is not None and new["to"] >= old["to"]))


def breaches(old, new, migrated=()):
    """How a file that fits `old` could be refused or misread by `new`."""
    found = []
    for path in dict.fromkeys([*old, *new]):
        if any(path == name or path.startswith((f"{name}.", f"{name}[")) for name in migrated):
            continue
        was, now, parent = old.get(path), new.get(path), path.rpartition(".")[0]
        if now is None:
            found.append(f"{path} is gone")
        elif was is None:
            new_kind_of_step = parent.endswith("agenda")
            needed = now["default"] == REQUIRED and not path.endswith("]")
            if needed and parent in old and not new_kind_of_step:
                found.append(f"{path} is new, and has no default")
        elif was["default"] not in (REQUIRED, now["default"]):
            found.append(f"{path} had the default {was['default']}")
        elif not all(any(_covers(n, each) for n in now["holds"]) for each in was["holds"]):
            found.append(f"{path} held {was['holds']}")
    return found


def test_every_released_format_is_frozen():
    assert set(range(1, FORMAT + 1)) == set(FROZEN)


@pytest.mark.parametrize("number", FROZEN)
def test_nothing_saved_has_changed_without_a_migration(number):
    migrated = [name for older in range(number, FORMAT) for name in migration(older).CHANGED]
    assert breaches(FROZEN[number], schema(), migrated) == []


@pytest.mark.parametrize(
    ("path", "change", "breach"),
    [
        ("greinar.agenda.reserves", None, "is gone"),
        ("zerospace.state.order", {"default": "hold"}, "had the default close"),
        ("zerospace.state.order", {"holds": [{"is": "close"}]}, "held"),
        ("battle.round", {"holds": [{"from": 1, "to": None}]}, "held"),
        ("battle.mood", {"holds": ["str"], "default": REQUIRED}, "is new"),
    ],
)
def test_each_kind_of_change_is_noticed(path, change, breach):
    old = FROZEN[1]
    new = {key: row for key, row in old.items() if key != path}
    if change:
        new[path] = old.get(path, {}) | change
    [found] = breaches(old, new)
    assert found.startswith(f"{path} {breach}")
    assert breaches(old, new, [path]) == []


def test_no_step_is_saved_under_its_class_name(book_id):
    assert all(step.__struct_config__.tag.islower() for step in book(book_id).saving.all_steps)
