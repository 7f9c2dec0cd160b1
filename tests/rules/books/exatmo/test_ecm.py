"""ECM: EX-14 to EX-20."""

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.secrets import view
from shipyard_gui.rules.books.exatmo.combat.attacks import Fire, salvo_size, shots
from shipyard_gui.rules.books.exatmo.combat.closing import can_close, closing_roll
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of
from shipyard_gui.rules.books.exatmo.combat.ecm import (
    Control,
    Defend,
    Hide,
    break_roll,
    control_roll,
    hide_roll,
)
from shipyard_gui.rules.books.exatmo.combat.movement import Escape, hindrance
from shipyard_gui.rules.books.exatmo.combat.patches import Repair
from shipyard_gui.rules.books.exatmo.combat.round import NewRound, Reveal
from shipyard_gui.rules.books.exatmo.combat.salvo import Salvo, shot_roll
from shipyard_gui.rules.books.exatmo.design.catalogue import WEAPONS
from shipyard_gui.rules.books.exatmo.design.systems import FULL
from shipyard_gui.rules.books.exatmo.state import Hold, lone_ship, with_shared
from tests.playing import resolve, run
from tests.rules.books.exatmo.scenes import (
    DESTROYED,
    MAJOR,
    design,
    duel,
    hurt,
    left,
    menu,
    person,
    plan,
    scenario,
    settings,
    stance,
)


def roll(battle, key="artillery"):
    return shot_roll(*battle.ships[:2], WEAPONS[key], battle.rulings)


def controlling(system, *designs):
    return plan(stance(duel(*designs), 0, ecm=("control",)), 0, ecm=("control",), control=system)


def held(system, amount=0, victim=None):
    battle = controlling(system, design(), victim or design())
    return battle.altered(1, held=(Hold(0, system, amount),))


def test_ex_14_equal_modes_do_not_stack_and_the_better_unit_counts():
    battle = stance(duel(design(ecm_units=2)), 0, ecm=("assist", "assist"))
    assert roll(battle).roll.bonus == roll(hurt(battle, 0, attack_ecm_1=30)).roll.bonus == 400 + 600


def test_ex_14_a_hit_lowers_the_best_function_of_its_kind():
    battle = hurt(duel(design(), design(ecm_units=2)), 1, defensive_ecm_1=90)
    battle = resolve(battle, [Salvo(0, 1, "artillery", 1)], 999, 78, 68, MAJOR)
    assert [left(battle, 1, s) for s in ("defensive_ecm_1", "defensive_ecm_2", "attack_ecm_2")] == [
        90,
        60,
        100,
    ]


def test_ex_14_a_unit_with_its_defence_disabled_can_still_attack():
    battle = hurt(run(engine.begun(scenario())), 0, defensive_ecm_1=9)
    assert [option.value for option in settings(battle)["ecm_1"].kind.options] == [
        "assist",
        "control",
    ]


def test_ex_15_level_2_assists_by_300_and_6_but_never_mines():
    battle = stance(duel(design(computer_level=2)), 0, ecm=("assist",))
    assert dict(roll(battle, "missiles").roll.modifiers)["ECM assist"] == 300
    assert (
        dict(closing_roll(*battle.ships, "ramming", battle.rulings).roll.modifiers)["ECM assist"]
        == 6
    )
    assert roll(battle, "mines").roll.bonus == roll(battle, "mini-mines").roll.bonus == 0


@pytest.mark.parametrize(("function", "each"), [(100, 200), (50, 100), (9, 0)])
def test_ex_16_defence_adds_200_ar_a_level_scaled_by_function(function, each):
    battle = hurt(stance(duel(), 1, ecm=("defence",)), 1, defensive_ecm_1=function)
    assert roll(battle).need == 1001 + 4 * each
    assert roll(battle, "mines").need == 1001


def test_ex_16_defence_takes_3_a_level_off_rams_and_boarding():
    battle = stance(duel(), 1, ecm=("defence",))
    assert closing_roll(*battle.ships, "ramming", battle.rulings).needed == 44 + 12
    assert closing_roll(*battle.ships, "boarding", battle.rulings).needed == 76 + 12


def test_ex_17_level_6_controls_on_52():
    assert control_roll(lone_ship(design(computer_level=6)), 1, FULL).needed == 52


def test_ex_17_a_system_that_resists_cannot_be_tried_again():
    battle = resolve(controlling("computer"), [Control(0), NewRound()], 67)
    systems = settings(battle)["control"]
    assert systems.default == "drives"
    assert "computer" not in [option.value for option in systems.kind.options]


def test_ex_17_control_lasts_without_a_roll_until_it_is_released():
    battle = resolve(controlling("drives"), [Control(0)], 68, 3)
    battle = resolve(with_shared(battle, spent=()), [Reveal(), Control(0)])
    assert condition_of(battle.ships[1]).drive == 3
    assert condition_of(resolve(plan(battle, 0, ecm=("assist",)), [Reveal()]).ships[1]).drive == 6


def test_ex_17_control_ends_when_the_unit_is_disabled_or_the_target_jumps():
    battle = held("drives", 2)
    assert (
        not resolve(battle, [Salvo(1, 0, "artillery", 1)], 999, 78, 82, DESTROYED)
        .ships[1]
        .state.held
    )
    assert not resolve(stance(battle, 1, move="jump"), [Escape(1)]).ships[1].state.held


@pytest.mark.parametrize(("level", "face", "after"), [(4, 1, 4), (4, 3, 2), (2, 4, 1)])
def test_ex_18_the_computer_loses_1d4_less_1_levels_but_keeps_one(level, face, after):
    battle = controlling("computer", design(), design(computer_level=level))
    assert condition_of(resolve(battle, [Control(0)], 100, face).ships[1]).computer == after


def test_ex_18_locked_fuel_pays_only_for_the_basic_burn():
    battle = held("fuel", 6, design("Light cruiser", fuel_months=6))
    assert "fuel" in hindrance(battle, battle.ships[1], "jump")
    assert salvo_size(battle.ships[1], WEAPONS["naval"], battle.rulings) == 0
    after = resolve(battle, [Reveal()]).ships[1]
    assert (after.out, after.state.stance.shields, after.state.fuel) == ("", False, 161)


@pytest.mark.parametrize("system", ["gravity", "life support"])
def test_ex_18_discomfort_stops_skills_and_repairs(system):
    battle = plan(hurt(held(system), 1, cargo=50), 1, repairs=("urgent",))
    assert condition_of(battle.ships[1]).piloting == 0
    assert left(resolve(battle, [Repair(1, (0,))]), 1, "cargo") == 50


def test_ex_18_a_robot_gunner_stops_and_held_airlocks_cannot_board():
    robots = design(crew=(person("K9", "gunner", gunnery=2, robot=True),))
    assert (
        condition_of(lone_ship(robots)).gunnery,
        condition_of(held("robot", 0, robots).ships[1]).gunnery,
    ) == (
        6,
        4,
    )
    battle = held("airlocks")
    attacker, victim = battle.ships
    assert can_close(battle, victim, attacker, "ramming") and not can_close(
        battle, victim, attacker, "boarding"
    )


def test_ex_19_ex_20_computer_3_with_skill_2_breaks_on_25_and_hides_on_55():
    ship = lone_ship(design(computer_level=3, crew=(person("Bo", "ecm", ecm=2),)))
    assert (break_roll(ship, FULL).needed, hide_roll(ship, FULL).needed) == (25, 55)


@pytest.mark.parametrize(("rolled", "holds"), [(39, 1), (40, 0)])
def test_ex_19_a_defence_unit_may_break_a_control_instead_of_guarding(rolled, holds):
    battle = resolve(
        stance(controlling("drives"), 1, ecm=("defence",)), [Control(0), Defend(1, 0)], 100, 1
    )
    assert roll(run(battle, order=Order("guard"))).need == 1801
    battle = run(battle, rolled, order=Order("break 0"))
    assert (len(battle.ships[1].state.held), roll(battle).need) == (holds, 1001)


def test_ex_20_a_hidden_ship_cannot_be_targeted_while_it_keeps_the_mode():
    battle = plan(stance(duel(), 1, ecm=("hide",)), 1, ecm=("hide",))
    battle = resolve(battle, [Hide(1, 0), Fire(0, 1, "artillery"), Reveal(), NewRound()], 64)
    assert menu(battle).targets == ()
    assert view(battle, frozenset([0])).ships[1].out == "removed"
    assert not resolve(plan(battle, 1, ecm=("defence",)), [Reveal()]).ships[1].state.cloaked


def test_ex_20_an_attack_reveals_it_but_its_mines_find_the_enemy_unaware():
    battle = resolve(duel().altered(0, cloaked=True), [Fire(0, 1, "artillery")], 1)
    assert not battle.ships[0].state.cloaked
    assert shots(battle, *battle.ships, WEAPONS["mines"]) == 4
    assert shots(replace(battle, round=2), *battle.ships, WEAPONS["mines"]) == 0


def test_ex_20_a_ship_that_has_been_attacked_defends_instead():
    battle = resolve(stance(controlling("drives"), 1, ecm=("hide",)), [Control(0), Hide(1, 0)], 1)
    assert battle.ships[1].state.stance.ecm == ("defence",)


@pytest.mark.parametrize(("units", "enter"), [(1, "guard"), (2, "break 0")])
def test_enter_breaks_a_control_only_if_another_unit_still_guards(units, enter):
    battle = stance(held("drives", 2, design(ecm_units=units)), 1, ecm=("defence",) * units)
    assert menu(resolve(battle, [Defend(1, 0)])).primary.verb == enter
