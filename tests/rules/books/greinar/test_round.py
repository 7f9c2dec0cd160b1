from itertools import groupby
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.changes.setting import SetRulings
from shipyard_gui.rules.battle.changes.ships import SetFigure
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.greinar.combat.attacks import Shot
from shipyard_gui.rules.books.greinar.combat.firing import Fire
from shipyard_gui.rules.books.greinar.combat.initiative import Initiative, Rank, firing_order
from shipyard_gui.rules.books.greinar.combat.movement import Move
from shipyard_gui.rules.books.greinar.combat.round import EndOfRound
from shipyard_gui.rules.books.greinar.design.modules import CONTROLS, ENGINE, LIFE_SUPPORT
from shipyard_gui.rules.books.greinar.state import Edge
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler, Scribe
from shipyard_gui.rules.values import NOBODY, Table
from tests.commands import begin, decide, overridden
from tests.playing import resolve
from tests.rules.books.greinar.scenes import (
    COMBAT,
    do,
    fight,
    menu,
    set_figure,
    ship,
    shoot,
    with_state,
    worn,
)


def ranked(battle, *rolls):
    return resolve(battle, [*(Initiative(each.id) for each in battle.ships), Rank()], *rolls)


def round_ended(battle):
    return EndOfRound().run(battle, Scribe())


def frigates():
    return skirmish("greinar", [[template("Frigate")]] * 2)


def test_gr_10_the_phases_come_in_order():
    battle, dice, phases = engine.begun(frigates()), Sampler(Random(1).random), []
    while battle.round < 2:
        if waiting := engine.decision(battle):
            battle = engine.obey(battle, engine.bot_order(battle, waiting), dice)
        else:
            battle = engine.step(battle, dice)
        phases.append(battle.phase)
    names = ["Crew checks", "Initiative", "Movement", "Shooting", "Missiles", "Crew checks"]
    assert [phase for phase, _ in groupby(phases)] == names


def test_gr_03_gr_11_mc_3_and_a_2_is_minus_1_and_gr_01_the_lowest_goes_first():
    battle = ranked(fight(ship(), ship(mc=3)), 1, 2)
    assert (battle.ships[1].state.initiative[0], battle.order) == (-1, (1, 0))


def test_gr_11_crew_bonuses_and_damage_count():
    battle = with_state(worn(fight(), 0, (CONTROLS, 250)), 0, edge=Edge(initiative=-2))
    assert ranked(battle, 4, 1).ships[0].state.initiative[0] == 4 + 5 - 2


def test_gr_11_ties_go_to_the_higher_mc_then_to_roll_offs():
    assert ranked(fight(ship(), ship(mc=2)), 3, 5).order == (1, 0)
    assert ranked(fight(ship(), ship(), ship()), 4, 9, 4, 6, 6, 10, 2).order == (2, 0, 1)


def test_gr_06_the_coordinator_quickens_only_shooting_and_missiles():
    battle = ranked(with_state(fight(), 1, edge=Edge(marked=2, mark=0)), 4, 5)
    assert (battle.order, firing_order(battle)) == ((0, 1), (1, 0))


def test_gr_06_a_wrecks_old_initiative_does_not_shift_the_firing_order():
    battle = ranked(fight(ship(), [ship(), ship()]), 5, 6, 1)
    battle = with_state(set_figure(battle, 2, "out", "destroyed"), 1, edge=Edge(marked=4, mark=0))
    assert firing_order(ranked(battle, 2, 9)) == (0, 1, 2)
    assert firing_order(ranked(battle, 8, 10)) == (1, 0, 2)


def test_gr_11_a_hidden_ship_wins_a_tie_with_no_roll_off_to_give_it_away():
    battle = fight(ship(), [ship(), ship()])
    battle = battle.put(replace(battle.ships[2], hidden=True))
    assert ranked(battle, 4, 9, 4).order == (2, 0, 1)
    assert ranked(battle, 4, 4, 4, 7, 3).order == (2, 1, 0)


def test_the_gms_order_outlasts_the_movement_phase():
    battle = ranked(with_state(fight(), 0, edge=Edge(marked=1, mark=1)), 1, 9)
    assert firing_order(replace(battle, order=(1, 0))) == (1, 0)


def test_gr_18_the_last_side_in_action_wins():
    battle = set_figure(fight(), 0, "part:0", 0)
    assert COMBAT.check_ending(battle, Scribe()).result.winner == 1
    assert COMBAT.check_ending(set_figure(battle, 1, "part:0", 0), Scribe()).result.winner == NOBODY


def test_gr_18_with_no_usable_weapon_it_is_a_draw():
    battle = worn(fight(ship("M1"), ship()), 1, (5, 0))
    assert round_ended(battle).result is None
    assert round_ended(set_figure(battle, 0, "ammo:0", 0)).result.winner == NOBODY


@pytest.mark.parametrize(("engine_left", "out"), [(1126, "escaped"), (1125, "")])
def test_gr_18_gr_31_a_departure_needs_the_engine_at_the_rounds_end(engine_left, out):
    battle = do(resolve(fight(), [Move(0)]), "leave")
    assert (battle.ships[0].at, battle.ships[0].out) == ((0, 0), "")
    battle = round_ended(worn(battle, 0, (ENGINE, engine_left)))
    assert (battle.ships[0].out, battle.ships[0].state.leaving) == (out, False)


def test_gr_18_only_the_engine_can_stop_a_departure():
    battle = worn(do(resolve(fight(), [Move(0)]), "leave"), 0, (CONTROLS, 0))
    assert round_ended(battle).ships[0].out == "escaped"


def test_gr_31_a_damaged_engine_cannot_begin_to_leave():
    assert menu(resolve(worn(fight(), 0, (ENGINE, 1125)), [Move(0)])).offer("leave").refusal


@pytest.mark.parametrize(("suited", "out"), [(False, "disabled"), (True, "")])
def test_gr_17_gr_38_no_life_support_puts_a_ship_out_at_once(suited, out):
    battle = worn(fight(suited_crews=suited), 1, (LIFE_SUPPORT, 10))
    battle = shoot(battle, 20, 5, 15)  # a hit for 100, on Life Support
    assert battle.ships[1].out == out
    assert (battle.result is None) == suited


def test_gr_38_a_ship_with_no_air_does_not_fire_back():
    battle = worn(fight(ship(), [ship(), ship()]), 1, (LIFE_SUPPORT, 10))
    battle = resolve(battle, [Shot(0, 1, 0), Fire(1), Shot(1, 0, 0)], 20, 5, 15)
    assert battle.agenda == () and battle.ships[0].state.plating_lost == 0


def test_gr_38_the_gm_taking_its_air_or_its_suits_puts_a_ship_out_at_once():
    now = overridden(Play(fight()), SetFigure(0, f"part:{LIFE_SUPPORT}", 0))
    assert now.battle.ships[0].out == "disabled"
    suited = Play(worn(fight(suited_crews=True), 0, (LIFE_SUPPORT, 0)))
    assert overridden(suited, SetRulings(Table(suited_crews=False))).battle.result.winner == 1


@pytest.mark.parametrize("seed", range(3))
def test_enter_alone_fights_a_duel_with_few_presses_a_round(seed):
    now, presses = begin(Play(frigates()), seed), []
    while waiting := engine.decision(now.battle):
        presses.append((now.battle.round, waiting.ship))
        offered = menu(now.battle)
        now = decide(now, offered.order(offered.primary.verb))
    assert now.battle.round < 15
    assert max(map(presses.count, presses)) <= 5
