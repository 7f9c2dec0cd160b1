"""Format 2 files and autosaves, frozen by `tests/freeze.py`. Never regenerate them."""

import json
from pathlib import Path

import pytest

from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files, recovery
from tests.frozen import known_then, meaning, played_on

HERE = Path(__file__).parent
MEANINGS = json.loads((HERE / "meanings.json").read_bytes())


@pytest.mark.parametrize("name", MEANINGS)
def test_a_file_opens_whole_and_a_battle_plays_on(name):
    value = files.load(HERE / "files" / f"{name}.toml")
    assert known_then(meaning(value), MEANINGS[name]) == MEANINGS[name]
    assert files.loads(files.dumps(value)) == value
    if value.kind == "battle" and value.battle.started:
        later = played_on(value, 25)
        assert later.battle.result or len(later.log) > len(value.log)


def test_an_autosave_of_each_kind_comes_back_as_its_file():
    kinds = set()
    for folder in (HERE / "autosaves").iterdir():
        value = recovery.latest(folder).value
        assert value == files.load(HERE / "files" / f"{folder.name}.toml")
        kinds.add(value.kind)
    assert kinds == {"ship", "class", "part", "battle", "campaign"}


def test_the_default_formulas_are_part_of_the_format():
    for name, frozen in json.loads((HERE / "classes.json").read_bytes()).items():
        assert known_then(meaning(template(name)), frozen) == frozen
