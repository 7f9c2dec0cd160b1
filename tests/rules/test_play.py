"""Real dice and the GM's overrides, under the tiny book, where a dart hits on 4."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from shipyard_gui.play import flow as play
from shipyard_gui.play import gm, gm_dice, recap
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine, scenario
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.state import MOST_SHIPS, Side, Step
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.luck import Boon
from shipyard_gui.rules.dice.pools import D6
from shipyard_gui.rules.dice.questions import ATTACK, DEFENCE, Contest, Roll
from shipyard_gui.rules.values import NOBODY, Refused
from tests.tinybook import Dart

FRIGATE = template("Frigate")
THROW, WAIT = Order("throw"), Order("wait")


@pytest.fixture
def duel(darts):
    battle = scenario.skirmish(darts, [[FRIGATE], [FRIGATE]], apart=3)
    return play.begin(play.Play(replace(battle, sides=(Side("Us", True), Side("Them")))), 1)


def holes(now, ship):
    return now.battle.ships[ship].state.count


def acting(now):
    return engine.decision(now.battle).ship


def test_a_players_roll_waits_for_real_dice_and_the_enemys_does_not(duel):
    now = play.decide(duel, THROW)
    ask = play.asked(now)
    assert (ask.need, ask.chance) == ("needs 4 or more", Fraction(1, 2))
    assert holes(play.answer(now, "3"), 1) == 0
    now = play.answer(now, "4")
    assert holes(now, 1) == 1
    assert play.asked(play.decide(now, THROW)) is None


def test_enter_alone_and_handing_over_give_the_battles_own_dice(duel):
    now = play.decide(duel, THROW)
    by_app = play.decide(replace(duel, battle=replace(duel.battle, real_dice=False)), THROW)
    assert play.answer(now, "").log == play.hand_over(now).log == by_app.log
    assert play.asked(play.decide(play.decide(play.hand_over(now), WAIT), THROW))


def test_an_order_that_the_menu_refuses_says_why(duel):
    with pytest.raises(Refused, match="1 to 2 hexes"):
        play.decide(duel, Order(MOVE, to=(0, 0)))
    with pytest.raises(Refused, match="cannot be the target"):
        play.decide(duel, Order("throw", target=0))


def test_overruling_goes_back_to_the_roll_and_keeps_its_dice(duel):
    moments = []
    hit = play.answer(play.decide(duel, THROW), "6", moments)
    play.decide(hit, WAIT)
    now = gm_dice.overrule(moments[0], 0, "cover")
    assert holes(hit, 1) == 1 and holes(now, 1) == 0 and acting(now) == 1
    assert now.log[-2].working == "cover"
    assert now.log[-1].faces == (6,) and "the GM makes it miss" in now.log[-1].working


def test_a_reroll_asks_a_person_again_and_gives_the_app_new_dice(duel):
    moments = []
    now = play.answer(play.decide(duel, THROW), "6", moments)
    assert play.asked(gm_dice.overrule(moments[0], None))
    play.decide(now, THROW, moments)
    faces = {gm_dice.overrule(moments[-1], None, moments=moments).log[-1].faces for _ in range(20)}
    assert len(faces) > 3


def test_a_boon_waits_for_its_ship_and_is_spent_once(duel):
    now = gm.apply(duel, gm_dice.grant(duel.battle, Boon(1, force="success")))
    now = play.answer(play.decide(now, THROW), "1")
    assert now.luck.boons and holes(now, 1) == 0
    now = play.decide(now, THROW)
    assert not now.luck.boons and holes(now, 0) == 1


def test_an_edit_can_end_the_battle_and_another_can_reopen_it(duel):
    over = gm.apply(duel, gm.set_figure(duel.battle, duel.battle.ships[1], "hull", 0))
    assert over.battle.verdict == "Victory for Us" == over.log[-1].text
    again = gm.apply(over, gm.set_figure(over.battle, over.battle.ships[1], "hull", 2))
    assert again.battle.result is None and acting(again) == 0
    assert recap.recap(again) == "Round 1 · Frigate 1 to act. Hurt: Frigate 2 (Hull 2)."


def test_the_gm_ends_a_battle_until_the_gm_resumes_it(duel):
    over = gm.apply(duel, gm.end(NOBODY))
    over = gm.apply(over, gm.move(over.battle.ships[0], (1, 1)))
    assert over.battle.verdict == "A draw"
    assert acting(gm.apply(over, gm.resume())) == 0


def test_reinforcements_come_in_their_round_and_turns_follow_the_gms_order(duel):
    now = gm.apply(duel, gm.reinforce(template("Corvette"), 1, copies=2, arrives=2))
    assert [ship.on_board for ship in now.battle.ships] == [True, True, False, False]
    now = play.decide(gm.apply(now, gm.skip(now.battle)), WAIT)
    assert now.battle.order == (0, 1, 2, 3) and now.log[-1].text == "Corvette 2 arrives"
    now = gm.apply(now, gm.reorder(now.battle, now.battle.ships[3], 0))
    assert acting(play.decide(now, WAIT)) == 3


def test_bots_alone_call_a_draw_after_round_100(duel):
    ships = tuple(replace(ship, bot=True) for ship in duel.battle.ships)
    late = replace(duel, battle=replace(duel.battle, ships=ships, round=101))
    over = gm.apply(play.bot_move(late), gm.set_battle("edits the notes", notes="A long night"))
    assert over.battle.verdict == "A draw: no result after 100 rounds"
    assert gm.apply(over, gm.resume()).battle.result is None


def test_a_free_roll_leaves_the_battles_dice_alone(duel):
    now = gm_dice.roll_freely(duel, "3d6+1", seed=9)
    assert now.luck == duel.luck
    assert now.log[-1].text == f"Free roll of 3d6+1: {sum(now.log[-1].faces) + 1}"


def test_the_next_battle_keeps_damage_unless_refitted(duel):
    battle = play.answer(play.decide(duel, THROW), "6").battle
    kept, fresh = (scenario.sequel(battle, [1], how) for how in ("none", scenario.FULL_REFIT))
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
    now = play.answer(with_steps(duel, TwoDarts()), "3")
    now = gm.apply(now, gm_dice.grant(now.battle, Boon(whose, 2)))
    assert play.asked(now).need == "needs 2 or more"
    now = play.answer(now, "2")
    assert [entry.success for entry in now.log if entry.kind] == [False, True]
    assert not now.luck.boons


def test_anybodys_tilt_helps_the_defender_who_is_being_asked(duel):
    class Shot(Step, frozen=True):
        def run(self, battle, dice):
            dice.ask(Contest(Roll("Shot", ATTACK, 1, D6), Roll("Dodge", DEFENCE, 0, D6)))
            return battle

    now = with_steps(duel, Shot())
    now = gm.apply(now, gm_dice.grant(now.battle, Boon(bonus=6)))
    assert (play.asked(now).roll.label, play.asked(now).need) == ("Dodge", "cannot fail")


def test_dice_typed_for_a_step_that_the_gm_voids_serve_no_other_roll(duel):
    now = gm.apply(duel, gm.reinforce(FRIGATE, 1))
    now = play.answer(with_steps(now, TwoDarts(), Dart(0, 2)), "6")
    now = gm.apply(now, gm.remove(now.battle.ships[1]))
    assert play.asked(now).ships == (0, 2) and holes(now, 2) == 0


def test_a_side_called_after_its_colour_keeps_in_step_when_another_is_dropped(darts):
    battle = scenario.skirmish(darts, [[FRIGATE]] * 4)
    battle = replace(battle, sides=(*battle.sides[:2], Side("Pirates"), battle.sides[3]))
    battle = scenario.with_side(scenario.without_side(battle, 0))
    assert [side.name for side in battle.sides] == ["Blue", "Pirates", "Green", "Pink"]
    assert [ship.side for ship in battle.active()] == [0, 1, 2]
    with pytest.raises(Refused, match="at least two sides"):
        scenario.without_side(scenario.new_battle(darts), 0)
