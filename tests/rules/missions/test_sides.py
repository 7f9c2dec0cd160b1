"""Allied and neutral sides."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.secrets import unseen
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Refused

SIDES = (Side("Convoy", team="A"), Side("Navy", team="A"), Side("Tarn", neutral=True), Side("Red"))


def crowd(book_id, sides=SIDES):
    classes = ("Frigate", "Frigate", "Corvette", "Destroyer")[: len(sides)]
    return replace(skirmish(book_id, [[template(name)] for name in classes], 4), sides=sides)


def test_allies_and_neutrals_are_nobodys_target(book_id):
    battle = crowd(book_id)
    assert [[each.id for each in battle.enemies(ship)] for ship in battle.ships] == [
        [3],
        [3],
        [],
        [0, 1],
    ]
    end = engine.play_out(engine.begun(battle), Sampler(Random(1).random))
    assert end.result and not end.result.called and not end.contested
    assert book(book_id).combat.harm(end.ships[2]) == 0


def test_allies_see_each_others_hidden_ships(darts):
    battle = crowd(darts)
    battle = battle.put(replace(battle.ships[0], hidden=True))
    assert [0 in unseen(battle, side) for side in range(4)] == [False, False, True, True]


def test_a_battle_needs_enemies(darts):
    with pytest.raises(Refused, match="allied or neutral"):
        engine.begun(crowd(darts, SIDES[:3]))
