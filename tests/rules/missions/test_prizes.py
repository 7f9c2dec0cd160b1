"""Surrender, boarding, tractor beams and towing."""

import pytest
from msgspec.structs import replace

from shipyard_gui.play.flow import asked
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import carry_over, engine, prizes, travel
from shipyard_gui.rules.battle.changes.missions import OfferSurrender, SetCaptor
from shipyard_gui.rules.battle.changes.ships import MoveShip, Refit, SetFigure
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY
from shipyard_gui.storage import files
from tests.commands import begin, bot_move, decide, overridden
from tests.rules.missions.scenes import mission

TUG = template("Frigate").with_figure("zerospace", "tractor", 4)


def menu_of(now):
    return engine.decision(now.battle).menu(now.battle, Order())


def to_turn_of(now, ship):
    for _ in range(60):
        if engine.decision(now.battle).ship == ship and menu_of(now).offer(prizes.SURRENDER):
            return now
        now = bot_move(now)
    raise AssertionError("its turn never came")


def facing(book_id, ours="Frigate", goals=()):
    battle = mission(book_id, [ours], ["Corvette", "Patrol ship"], apart=40, goals=goals)
    return to_turn_of(begin(Play(replace(battle, real_dice=False)), 1), 0)


def with_wreck(now, apart):
    now = overridden(now, SetFigure(1, "integrity", 0))
    return overridden(now, MoveShip(1, hexes.shifted(now.battle.ships[0].at, (0, apart))))


def test_a_surrender_is_offered_and_the_enemy_accepts_or_refuses(book_id):
    before = facing(book_id)
    offered = decide(before, Order(prizes.SURRENDER))
    assert menu_of(offered).prompt == "Frigate 1 offers to surrender"
    assert files.loads(files.dumps(offered)) == offered
    assert decide(offered, Order(prizes.REFUSE)).battle == before.battle
    taken = bot_move(offered).battle
    assert (taken.ships[0].captor, taken.verdict) == (
        1,
        "Victory for Pirates: Frigate 1 surrenders",
    )


def test_a_whole_side_surrenders_once_the_roll_in_hand_is_made():
    battle = mission("zerospace", ["Frigate"], ["Corvette"] * 2)
    typed = battle.put(replace(battle.ships[0], rolls=KINDS))
    now = begin(Play(typed), 1)
    offered = overridden(now, OfferSurrender(1))
    assert asked(now) and asked(offered) == asked(now)
    assert offered.battle.agenda[1] == prizes.AnswerSurrender(0, (1, 2))


def test_a_prize_stays_taken_through_edits_until_it_is_given_back(book_id):
    now = facing(book_id)
    taken = overridden(overridden(now, SetCaptor(1, 0)), Refit(1, template("Frigate")))
    assert (taken.battle.ships[1].out, taken.battle.result) == ("captured", None)
    assert 1 not in menu_of(taken).targets
    assert overridden(taken, SetCaptor(1, NOBODY)).battle.ships[1].out == ""


@pytest.mark.parametrize(("apart", "verbs"), [(1, ["tractor", "board"]), (5, ["tractor"]), (6, [])])
def test_zs_51_a_wreck_is_boarded_from_alongside_or_tractored_from_the_beams_reach(apart, verbs):
    offers = menu_of(with_wreck(facing("zerospace", TUG), apart)).offers
    assert [offer.verb.split()[0] for offer in offers if "prize" in offer.verb] == verbs


def test_enter_takes_a_wreck_only_if_a_goal_asks_for_it():
    assert "Board" not in menu_of(with_wreck(facing("zerospace"), 1)).primary.label
    now = with_wreck(facing("zerospace", goals=[Goal(0, "capture", (1,))]), 1)
    assert menu_of(now).primary.label == "Board and take Corvette 1"
    taken = decide(now, Order(menu_of(now).primary.verb))
    assert taken.battle.verdict == "Victory for Convoy: Corvette 1 is taken"


def test_enter_tows_a_prize_that_the_mission_must_carry_off():
    mission = [Goal(0, "capture", (1,)), Goal(0, "escape")]
    now = overridden(with_wreck(facing("zerospace", goals=mission), 1), SetCaptor(1, 0))
    assert menu_of(now).primary.label == "Take Corvette 1 in tow"
    assert "tow" not in menu_of(decide(now, Order(menu_of(now).primary.verb))).primary.label


def test_a_prize_in_tow_follows_its_tug_and_leaves_with_it():
    now = decide(with_wreck(facing("zerospace", TUG), 4), Order(f"{prizes.TRACTOR} 1"))
    now = to_turn_of(now, 0)
    start = now.battle.ships[0].at
    moved = decide(now, Order(MOVE, to=hexes.shifted(start, (0, -3)))).battle
    assert moved.ships[1].at == hexes.shifted(start, (0, -2))
    assert travel.departed(moved, moved.ships[0], Scribe()).ships[1].out == "towed away"
    loose = decide(decide(now, Order(prizes.CAST_OFF)), Order("leave")).battle
    assert loose.ships[1].out == "captured" and carry_over.usual_ships(loose) == (1, 2)


def test_a_prize_joins_its_captors_in_the_next_battle_as_it_was(book_id):
    battle = overridden(facing(book_id), SetCaptor(1, 0)).battle
    battle = replace(battle, sides=(replace(battle.sides[0], players=True), battle.sides[1]))
    ships = carry_over.usual_ships(battle)
    after = carry_over.sequel(battle, ships, carry_over.usual_repair(book_id))
    assert [(ship.name, ship.side, ship.out) for ship in after.ships] == [
        ("Frigate 1", 0, ""),
        ("Corvette 1", 0, ""),
    ]
