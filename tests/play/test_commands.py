"""Real dice and the GM's overrides, under the tiny book, where a dart hits on 4."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from shipyard_gui.play import recap
from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import FreeRoll, Skip, TiltRoll
from shipyard_gui.play.history import perform
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import carry_over, engine, scenario
from shipyard_gui.rules.battle.changes.setting import EndBattle, Resume, SetBattle
from shipyard_gui.rules.battle.changes.ships import (
    AddShips,
    MoveShip,
    RemoveShip,
    Reorder,
    SetFigure,
)
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.battle.state import MOST_SHIPS, Step
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.pools import D6
from shipyard_gui.rules.dice.questions import ATTACK, DEFENCE, Contest, Roll
from shipyard_gui.rules.dice.tilts import Tilt
from shipyard_gui.rules.values import NOBODY, Refused
from tests.commands import answer, begin, bot_move, decide, hand_over, overridden
from tests.tinybook import Dart

FRIGATE = template("Frigate")
THROW, WAIT = Order("throw"), Order("wait")


@pytest.fixture
def duel(darts):
    battle = scenario.skirmish(darts, [[FRIGATE], [FRIGATE]], apart=3)
    return begin(Play(replace(battle, sides=(Side("Us", True), Side("Them")))), 1)


def holes(now, ship):
    return now.battle.ships[ship].state.count


def acting(now):
    return engine.decision(now.battle).ship


def test_a_players_roll_waits_for_real_dice_and_the_enemys_does_not(duel):
    now = decide(duel, THROW)
    ask = asked(now)
    assert (ask.need, ask.chance) == ("needs 4 or more", Fraction(1, 2))
    assert holes(answer(now, "3"), 1) == 0
    now = answer(now, "4")
    assert holes(now, 1) == 1
    assert asked(decide(now, THROW)) is None


def test_handing_over_lasts_through_a_bots_shots_and_ends_at_a_persons_choice():
    battle = scenario.skirmish("zerospace", [[FRIGATE], [FRIGATE]], apart=2)
    battle = battle.put(replace(battle.ships[1], bot=True))
    now = begin(Play(replace(battle, sides=(Side("Us", True), Side("Them")))), 1)
    while not (asked(now) and asked(now).roll.label == "Defence"):
        if asked(now):
            now = answer(now, "")
        else:
            now = bot_move(now) if acting(now) else decide(now, Order("end"))
    now = hand_over(now)
    assert acting(now) == 1
    while engine.decision(now.battle) and acting(now) == 1:
        now = bot_move(now)
    assert asked(now) is None and not now.luck.handed_over
    assert sum(entry.kind == "attack" for entry in now.log) == 6


def test_a_tilt_for_a_ship_that_is_not_there_is_refused(duel):
    with pytest.raises(Refused, match="no such ship"):
        perform(duel, TiltRoll(Tilt(2, bonus=1)))


def test_enter_alone_and_handing_over_give_the_battles_own_dice(duel):
    now = decide(duel, THROW)
    by_app = decide(replace(duel, battle=replace(duel.battle, real_dice=False)), THROW)
    assert answer(now, "").log == hand_over(now).log == by_app.log
    assert asked(decide(decide(hand_over(now), WAIT), THROW))


def test_an_order_that_the_menu_refuses_says_why(duel):
    with pytest.raises(Refused, match="1 to 2 hexes"):
        decide(duel, Order(MOVE, to=(0, 0)))
    with pytest.raises(Refused, match="cannot be the target"):
        decide(duel, Order("throw", target=0))


def test_a_tilt_waits_for_its_ship_and_is_spent_once(duel):
    now = overridden(duel, TiltRoll(Tilt(1, force="success")))
    now = answer(decide(now, THROW), "1")
    assert now.luck.tilts and holes(now, 1) == 0
    now = decide(now, THROW)
    assert not now.luck.tilts and holes(now, 0) == 1


def test_an_edit_can_end_the_battle_and_another_can_reopen_it(duel):
    over = overridden(duel, SetFigure(1, "hull", 0))
    assert over.battle.verdict == "Victory for Us" == over.log[-1].text
    again = overridden(over, SetFigure(1, "hull", 2))
    assert again.battle.result is None and acting(again) == 0
    assert recap.recap(again) == "Round 1 · Frigate 1 to act. Hurt: Frigate 2 (Hull 2)."


def test_the_gm_ends_a_battle_until_the_gm_resumes_it(duel):
    over = overridden(duel, EndBattle(NOBODY))
    over = overridden(over, MoveShip(0, (1, 1)))
    assert over.battle.verdict == "A draw"
    assert acting(overridden(over, Resume())) == 0


def test_reinforcements_come_in_their_round_and_turns_follow_the_gms_order(duel):
    now = overridden(duel, AddShips(template("Corvette"), 1, copies=2, arrives=2))
    assert [ship.on_board for ship in now.battle.ships] == [True, True, False, False]
    now = decide(overridden(now, Skip()), WAIT)
    assert now.battle.order == (0, 1, 2, 3) and now.log[-1].text == "Corvette 2 arrives"
    now = overridden(now, Reorder(3, 0))
    assert acting(decide(now, WAIT)) == 3


def test_bots_alone_call_a_draw_after_round_100(duel):
    ships = tuple(replace(ship, bot=True) for ship in duel.battle.ships)
    late = replace(duel, battle=replace(duel.battle, ships=ships, round=101))
    over = overridden(bot_move(late), SetBattle("notes", "A long night"))
    assert over.battle.verdict == "A draw: no result after 100 rounds"
    assert overridden(over, Resume()).battle.result is None


def test_a_free_roll_leaves_the_battles_dice_alone(duel):
    now = perform(duel, FreeRoll("3d6+1", seed=9))
    assert now.luck == duel.luck
    assert now.log[-1].text == f"Free roll of 3d6+1: {sum(now.log[-1].faces) + 1}"


def test_the_next_battle_keeps_damage_unless_refitted(duel):
    battle = answer(decide(duel, THROW), "6").battle
    kept, fresh = (carry_over.sequel(battle, [1], how) for how in ("none", carry_over.FULL_REFIT))
    assert (kept.name, kept.ships[0].name, kept.round) == ("Skirmish 2", "Frigate 2", 0)
    assert (kept.ships[0].state.count, fresh.ships[0].state.count) == (1, 0)


@pytest.mark.parametrize("apart", range(16))
def test_a_skirmish_starts_at_the_range_asked(darts, apart):
    first, second = scenario.skirmish(darts, [[FRIGATE], [FRIGATE]], apart).ships
    assert hexes.distance(first.at, second.at) == apart


def test_copies_are_numbered_and_stand_apart_up_to_the_limit(darts):
    battle = scenario.with_ships(scenario.new_battle(darts), FRIGATE, 0, MOST_SHIPS)
    assert [ship.name for ship in battle.ships[:2]] == ["Frigate 1", "Frigate 2"]
    assert len({ship.at for ship in battle.ships}) == MOST_SHIPS
    with pytest.raises(Refused, match="at most 500"):
        scenario.with_ships(battle, FRIGATE, 1)
    with pytest.raises(Refused, match="two sides"):
        engine.begun(battle)


class TwoDarts(Step, frozen=True):
    def run(self, battle, dice):
        return Dart(0, 1).run(Dart(0, 1).run(battle, dice), dice)


def with_steps(now, *steps):
    return replace(now, battle=now.battle.then(*steps))


@pytest.mark.parametrize("whose", [0, NOBODY])
def test_a_tilt_in_mid_step_is_for_the_roll_asked_for_and_not_one_already_typed(duel, whose):
    now = answer(with_steps(duel, TwoDarts()), "3")
    now = overridden(now, TiltRoll(Tilt(whose, 2)))
    assert asked(now).need == "needs 2 or more"
    now = answer(now, "2")
    assert [entry.success for entry in now.log if entry.kind] == [False, True]
    assert not now.luck.tilts


def test_anybodys_tilt_helps_the_defender_who_is_being_asked(duel):
    class Shot(Step, frozen=True):
        def run(self, battle, dice):
            dice.ask(Contest(Roll("Shot", ATTACK, 1, D6), Roll("Dodge", DEFENCE, 0, D6)))
            return battle

    now = with_steps(duel, Shot())
    now = overridden(now, TiltRoll(Tilt(bonus=6)))
    assert (asked(now).roll.label, asked(now).need) == ("Dodge", "cannot fail")


def test_dice_typed_for_a_step_that_the_gm_voids_serve_no_other_roll(duel):
    now = overridden(duel, AddShips(FRIGATE, 1))
    now = answer(with_steps(now, TwoDarts(), Dart(0, 2)), "6")
    now = overridden(now, RemoveShip(1))
    assert asked(now).ships == (0, 2) and holes(now, 2) == 0


def test_a_side_called_after_its_colour_keeps_in_step_when_another_is_dropped(darts):
    battle = scenario.skirmish(darts, [[FRIGATE]] * 4)
    battle = replace(battle, sides=(*battle.sides[:2], Side("Pirates"), battle.sides[3]))
    battle = scenario.with_side(scenario.without_side(battle, 0))
    assert [side.name for side in battle.sides] == ["Blue", "Pirates", "Green", "Pink"]
    assert [ship.side for ship in battle.active()] == [0, 1, 2]
    with pytest.raises(Refused, match="at least two sides"):
        scenario.without_side(scenario.new_battle(darts), 0)
