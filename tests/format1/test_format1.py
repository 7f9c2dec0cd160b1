"""Format 1 files, frozen. Every later release must open them whole: never regenerate them.

Each book's JSON says what its files mean, and what every class's defaults come to.
"""

import json
from pathlib import Path

import pytest

from shipyard_gui.play.flow import asked
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import files
from tests.commands import bot_move, hand_over
from tests.frozen import known_then

HERE = Path(__file__).parent
pytestmark = pytest.mark.parametrize("name", ["zerospace", "greinar", "exatmo"])


def meaning(name):
    return json.loads((HERE / f"{name}.json").read_text(encoding="utf-8"))


def assert_figures(design, name, frozen):
    figures = json.loads(json.dumps(design.figures(name, book(name).design.fields)))
    assert known_then(figures, frozen) == frozen


def test_a_ship_keeps_its_figures(name):
    assert_figures(files.load(HERE / f"{name}-ship.toml"), name, meaning(name)["ship"])


def test_the_default_formulas_are_part_of_the_format(name):
    for ship_class, frozen in meaning(name)["classes"].items():
        assert_figures(template(ship_class), name, frozen)


def test_a_battle_resumes_in_mid_turn_and_plays_to_its_end(name):
    now, frozen = files.load(HERE / f"{name}-battle.toml"), meaning(name)
    ask = asked(now)
    assert f"{ask.title}, {ask.need}" == frozen["asked"]
    assert (now.battle.round, len(now.log)) == (frozen["round"], frozen["entries"])
    assert list(map(book(name).combat.harm, now.battle.ships)) == frozen["harm"]
    assert now.luck.tilts[0].bonus == 2
    for _ in range(2000):
        if now.battle.result is None:
            now = hand_over(now) if asked(now) else bot_move(now)
    assert now.battle.result
