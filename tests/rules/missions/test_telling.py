"""What the table is told of goals, prizes and losses."""

import pytest
from msgspec.structs import replace

from shipyard_gui.play import goal_forms, recap
from shipyard_gui.rules.battle import briefing, prizes
from shipyard_gui.rules.battle.changes.ships import RemoveShip
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.dice.sources import Scribe
from tests.rules.missions.scenes import under_way, west_of, with_fates

OX, KESTREL, JACKAL, GNAT = range(4)
BOTH = Goal(0, "defeat", (JACKAL, GNAT))


def told(battle):
    [line] = briefing.goal_lines(battle, frozenset({0}))
    return line.words


def changed(battle, *ships, **fields):
    for ship in ships:
        battle = battle.put(replace(battle.ships[ship], **fields))
    return battle


@pytest.mark.parametrize("secret", [{"hidden": True}, {"out": "waiting", "arrives": 3}])
def test_a_goal_hints_at_an_ambush_only_when_the_rest_of_it_is_done(secret):
    battle = changed(under_way(BOTH), GNAT, **secret)
    assert told(battle) == told(RemoveShip(GNAT).apply(battle, Scribe())) == "Defeat Jackal"
    beaten = with_fates(battle, Jackal="disabled")
    assert told(beaten) == "Defeat Jackal and others not yet seen: 1 of 2"


def test_a_ship_that_was_seen_and_then_removed_is_not_called_unseen():
    battle = RemoveShip(GNAT).apply(under_way(BOTH), Scribe())
    assert told(battle) == "Defeat Jackal: 1 ship of it removed"
    assert told(with_fates(battle, Jackal="disabled")) == "Defeat Jackal: Met"


def test_the_ending_tells_of_the_surrender_that_brought_it_about():
    battle = with_fates(under_way(Goal(0, "capture", (JACKAL,))), Jackal="disabled", Gnat=0)
    assert battle.verdict == "Victory for Convoy: Jackal is taken; Gnat surrenders"


def test_the_ending_tells_of_a_prize_that_is_left_behind():
    battle = under_way(Goal(0, "capture", (JACKAL,)), Goal(0, "escape"))
    battle = with_fates(battle, Jackal=0, Ox="escaped", Kestrel="escaped")
    assert battle.result.reason == "Jackal is taken, but left behind; Ox and Kestrel escape"
    assert recap.losses(battle) == ""


def test_when_enemies_both_win_no_fate_is_told_twice():
    battle = under_way(Goal(0, "escape"), Goal(1, "protect"))
    ended = with_fates(battle, Ox="escaped", Kestrel="escaped")
    assert ended.result.reason.count("escape") == 1
    gate = west_of(battle, OX, 0)
    battle = replace(battle, goals=(Goal(0, "reach", (), gate, 5), Goal(1, "protect")))
    ended = with_fates(battle, Ox="got through", Kestrel="got through")
    assert ended.result.reason.count("Ox") == 1


def test_losses_are_told_by_side_and_a_wing_is_one_item():
    battle = changed(under_way(), JACKAL, GNAT, wing="Talon wing")
    assert recap.losses(with_fates(battle, Ox="destroyed", Jackal=0, Gnat=0)) == (
        "Convoy lost Ox (destroyed). Pirates lost 2 of Talon wing (surrendered)."
    )


def test_a_wing_surrenders_under_its_own_name():
    battle = changed(under_way(), JACKAL, GNAT, wing="Talon wing", at=(30, 0))
    answer = prizes.AnswerSurrender(OX, (JACKAL, GNAT))
    assert answer.menu(battle, Order("")).prompt == "Talon wing offers to surrender"
    after = answer.apply(battle, Order(prizes.ACCEPT), Scribe())
    assert [ship.captor for ship in after.ships[JACKAL:]] == [0, 0]


@pytest.mark.parametrize(("deadline", "late"), [(0, False), (3, True), (4, False)])
def test_the_goal_form_says_how_soon_an_area_can_be_reached(deadline, late):
    battle = under_way()
    goal = Goal(0, "reach", (OX,), west_of(battle, OX, 11), 1, deadline)
    words, too_late = goal_forms.timing(battle, goal)
    assert words.startswith("Ox has 10 hexes to go: at best it is there in round 4")
    assert too_late == late
