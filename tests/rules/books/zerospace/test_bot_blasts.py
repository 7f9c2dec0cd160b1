"""The bot and an armed self destruct (ZS-35)."""

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.hexes import distance
from tests.benchmarks.league import cells
from tests.benchmarks.league.zerospace import TACTICS
from tests.rules.books.zerospace.scenes import FRIGATE, design, fight, with_state
from tests.rules.books.zerospace.test_bot import chosen, includes


def with_a_wreck(at, explodes=2, ours=FRIGATE, wreck=FRIGATE, apart=6):
    """Ship 0 is to act, ship 1 is on guard, and ship 2 is disabled."""
    battle = with_state(fight(ours, [FRIGATE, wreck], apart=apart), 1, stance="both", order="none")
    hulk = battle.ships[2].altered(explodes=explodes, lost=wreck.ratings.mass, order="none")
    return battle.put(replace(hulk, at=at, out="disabled"))


def goes_to(battle):
    return engine.bot_order(battle, engine.decision(battle)).to


def test_it_leaves_the_blast_of_a_wreck_on_guard():
    battle = with_a_wreck((3, 0))
    assert includes(battle, verb="move", stance="both", order="none")
    assert distance(goes_to(battle), (3, 0)) == 6


def test_it_does_not_close_into_a_blast_to_fire():
    battle = with_state(with_a_wreck((7, 0), apart=9), 1, stance="normal")
    assert includes(with_state(battle, 2, explodes=0), verb="close", stance="normal")
    assert includes(battle, verb="move", stance="both")
    assert distance(goes_to(battle), (7, 0)) >= 6


def test_it_backs_away_from_an_armed_enemy_that_can_follow():
    battle = with_state(fight(), 1, stance="both", explodes=4)
    assert includes(battle, verb="move", order="open", stance="both")
    assert distance(goes_to(battle), battle.ships[1].at) == 8  # a ninth hex would be contested


def test_it_still_fires_first_at_an_armed_enemy_off_its_guard():
    assert includes(with_state(fight(), 1, explodes=4), verb="shot", order="open")


@pytest.mark.parametrize(
    "details",
    [
        {"explodes": 101},
        {"ours": design("Battleship"), "wreck": design("Fast attack craft")},
    ],
)
def test_a_distant_or_a_slight_blast_changes_nothing(details):
    battle = with_a_wreck((3, 0), **details)
    assert chosen(battle) == chosen(with_state(battle, 2, explodes=0))


def test_a_time_bomb_loses():
    details = {"games": 20, "rulings": {"countdown": 4}}
    assert cells.mirror("zerospace", TACTICS["time bomb"], "Patrol ship", 3, **details).share < 0.6
