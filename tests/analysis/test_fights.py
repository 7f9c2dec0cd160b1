from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import ABREAST, ROOM, Fights
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import NOBODY
from tests.playing import random_scenario


def assert_same_as_play_out(battle, runs, room=ROOM):
    fights = Fights(battle, room)
    for seed in (*range(runs), 0, 0):
        ours, plain = Random(seed), Random(seed)
        assert fights.fight(ours.random) == engine.play_out(battle, Sampler(plain.random))
        assert ours.random() == plain.random()


@pytest.mark.parametrize("room", [0, 100, ROOM])
def test_remembered_duels_end_exactly_as_plain_ones(book_id, room):
    corvette = template("Corvette")
    assert_same_as_play_out(engine.begun(skirmish(book_id, [[corvette], [corvette]])), 25, room)


@pytest.mark.parametrize("seed", range(3))
def test_remembered_fleet_battles_end_exactly_as_plain_ones(book_id, seed):
    assert_same_as_play_out(engine.begun(random_scenario(book_id, Random(seed))), 2)


@pytest.mark.parametrize("abreast", [0, 16, ABREAST])
def test_fights_played_side_by_side_end_as_they_do_alone(book_id, abreast, monkeypatch):
    monkeypatch.setattr("shipyard_gui.analysis.fights.ABREAST", abreast)
    battle = engine.begun(skirmish(book_id, [[template("Corvette")]] * 2))
    alone = [engine.play_out(battle, Sampler(Random(seed).random)) for seed in range(10)]
    together = Fights(battle).many(Random(seed).random for seed in range(10))
    assert Counter(together) == Counter(alone)


def test_fights_that_keep_straying_remember_less_and_end_the_same(monkeypatch):
    battle = engine.begun(skirmish("greinar", [[template("Corvette")]] * 2))

    def room_used():
        fights = Fights(battle)
        for seed in range(12):
            plain = engine.play_out(battle, Sampler(Random(seed).random))
            assert fights.fight(Random(seed).random) == plain
        return ROOM // 2 - fights._room

    patient = room_used()
    monkeypatch.setattr("shipyard_gui.analysis.fights.STRAYS", 2)
    assert room_used() < patient * 0.75


def test_round_100_is_the_last_however_the_fight_was_remembered(darts):
    tough = template("Frigate").with_figure(darts, "hull", 7)
    battle = replace(engine.begun(skirmish(darts, [[tough], [tough]], 2)), round=92)
    assert_same_as_play_out(battle, 60)
    end = Fights(replace(battle, round=99)).fight(Random(0).random)
    assert (end.round, end.result.winner) == (100, NOBODY)


def test_a_known_fight_runs_no_rule(darts, monkeypatch):
    patrol = template("Patrol ship")
    fights = Fights(engine.begun(skirmish(darts, [[patrol], [patrol]])))
    end = fights.fight(Random(1).random)
    monkeypatch.delattr(engine, "bot_step")
    assert fights.fight(Random(1).random) is end
