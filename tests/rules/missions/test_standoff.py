"""Battles that would otherwise go on for ever."""

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.rules.battle import goals, standoff
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.battle.wants import FLEE, wants
from shipyard_gui.rules.design.ship import template
from tests.missions import played
from tests.rules.missions.scenes import mission, west_of

MAPS = pytest.mark.parametrize("book_id", ["zerospace", "greinar"])


def stations(book_id, *aims):
    return mission(
        book_id, ["Station"], ["Station"], apart=90, goals=aims, morale=["fanatical"] * 2
    )


@MAPS
def test_two_stations_out_of_reach_draw_after_twenty_rounds(book_id):
    end = played(stations(book_id), 1)
    assert (end.round, end.verdict) == (20, "A draw: no ship can reach and hurt an enemy")


def test_ships_that_cannot_hurt_each_other_draw_too():
    shelled = template("Patrol ship").with_rating("defenses", 20)
    end = played(mission("zerospace", [shelled], [shelled], apart=2, morale=["fanatical"] * 2), 1)
    assert (end.round, end.result.reason) == (20, standoff.REASON)


def test_a_deadline_is_waited_for():
    end = played(stations("zerospace", Goal(0, "protect", round=25)), 1)
    assert (end.round, end.result.winner) == (25, 0)


def test_a_person_is_never_stopped():
    battle = replace(ready(stations("zerospace")), round=20)
    assert standoff.holds(battle)
    assert not standoff.holds(battle.put(replace(battle.ships[0], bot=False)))


@MAPS
def test_a_station_cannot_be_sent_anywhere(book_id):
    battle = stations(book_id)
    goal = Goal(0, "reach", (0,), west_of(battle, 0, 5))
    assert goals.fault(battle, goal).startswith("Station 1 has no engines")


def test_zs50_a_runner_turns_on_a_weak_pursuer_that_it_cannot_outrun():
    def wanted(runner, pursuer):
        battle = mission("zerospace", [runner], [pursuer], goals=[Goal(0, "escape")], apart=2)
        return wants(battle, battle.ships[0])

    assert wanted("Star fortress", "Patrol ship").quarry == (1,)
    assert wanted("Freighter", "Corvette") == FLEE
    assert wanted("Corvette", "Freighter") == FLEE
