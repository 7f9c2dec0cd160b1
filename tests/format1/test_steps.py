"""Battles and autosaves written by 1.0.0, which between them hold every kind of step.

The JSON beside them says where each stood when 1.0.0 opened it. Never regenerate any of them.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from shipyard_gui.controllers.filing import Filing
from shipyard_gui.play.flow import asked
from shipyard_gui.storage import files, recovery
from shipyard_gui.storage.migrations import upgraded
from tests.frozen import played_out, standing

HERE = Path(__file__).parent
BOOKS = ("zerospace", "greinar", "exatmo")
STOOD = {
    name: stood
    for book_id in BOOKS
    for name, stood in json.loads((HERE / "steps" / f"{book_id}.json").read_bytes()).items()
}


@pytest.mark.parametrize("name", STOOD)
def test_a_battle_opens_where_it_stood_and_plays_to_its_end(name):
    now = files.load(HERE / "steps" / name)
    assert standing(now) == STOOD[name]
    assert files.loads(files.dumps(now)) == now
    assert played_out(now).result


@pytest.mark.parametrize("book_id", BOOKS)
def test_the_battles_hold_every_kind_of_step(book_id):
    paths = json.loads((HERE / "schema.json").read_bytes())
    kinds = {found[1] for p in paths if (found := re.fullmatch(rf"{book_id}\.agenda\.(\w+)", p))}
    text = "".join(path.read_text("utf-8") for path in HERE.glob(f"steps/{book_id}-*.toml"))
    assert kinds == set(re.findall(r'\bstep = "(\w+)"', text))


@pytest.mark.parametrize("book_id", BOOKS)
def test_an_autosave_comes_back_whole(book_id):
    ship = recovery.latest(HERE / "autosaves" / f"{book_id}-ship")
    assert ship.value == files.load(HERE / f"{book_id}-ship.toml")
    battle = recovery.latest(HERE / "autosaves" / f"{book_id}-battle")
    assert battle.value == files.load(HERE / "autosaves" / f"{book_id}-battle.toml")
    assert battle.origin.path == b"Battles/evening.toml"
    assert played_out(battle.value).result


def test_opening_an_old_file_or_autosave_never_rewrites_it(qapp, tmp_path):
    path = Path(shutil.copy(HERE / "steps" / "greinar-01.toml", tmp_path))
    autosave = shutil.copytree(HERE / "autosaves" / "exatmo-battle", tmp_path / "autosave" / "old")
    before = {each: each.read_bytes() for each in (path, *autosave.iterdir())}
    filing = Filing(folder=tmp_path)
    assert not filing.open(path).modified and len(filing.recoverable()) == 1
    assert {each: each.read_bytes() for each in before} == before


def test_a_1_0_0_battle_opens_without_its_format_line():
    text = (HERE / "zerospace-battle.toml").read_text("utf-8")
    assert files.loads(text.replace("format = 1\n", "")) == files.loads(text)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("zerospace-02", "[6 3]"), ("zerospace-03", "[4 2]"), ("zerospace-10", "[1 2 6 1]")],
)
def test_the_apps_half_of_a_waiting_roll_keeps_the_dice_that_were_shown(name, shown):
    assert shown in asked(files.load(HERE / "steps" / f"{name}.toml")).against


def test_ex_21_rams_and_boardings_already_tried_are_counted_from_the_log():
    said = ("A tries to ram B", "A tries to board B", "A and B board each other", "A fires")
    log = [{"text": text, "ships": [0, 1]} for text in said]
    ships = [{"id": ship, "state": {"attempts": [1]}} for ship in range(2)]
    old = {"rules": "exatmo", "ships": ships, "history": {"log": log}}
    states = [ship["state"] for ship in upgraded("battle", old, 1)["ships"]]
    assert [(s["ramming_tried"], s["boarding_tried"]) for s in states] == [(1, 2), (0, 0)]
