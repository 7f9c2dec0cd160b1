"""Dice, function and crew: EX-01 to EX-04, EX-50."""

from fractions import Fraction
from itertools import product

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of
from shipyard_gui.rules.books.exatmo.combat.rolls import success_roll
from shipyard_gui.rules.books.exatmo.combat.salvo import Salvo, shot_roll
from shipyard_gui.rules.books.exatmo.design.catalogue import WEAPONS
from shipyard_gui.rules.books.exatmo.design.systems import (
    FULL,
    POINT,
    damage_grade,
    portion,
    scaled,
)
from shipyard_gui.rules.books.exatmo.state import lone_ship
from tests.playing import resolve, run, scripted
from tests.rules.books.exatmo.scenes import (
    CARGO,
    CRITICAL,
    MAJOR,
    MINOR,
    design,
    duel,
    hurt,
    left,
    person,
    scenario,
    settings,
    stance,
)


def artillery(battle):
    return shot_roll(*battle.ships, WEAPONS["artillery"], battle.rulings)


@pytest.mark.parametrize(
    ("ar", "computer", "roll", "hits"),
    [(1100, 3, 800, False), (1100, 3, 801, True), (420, 10, 10, False), (420, 10, 11, True)],
)
def test_ex_01_the_roll_and_its_bonus_must_exceed_ar(ar, computer, roll, hits):
    battle = duel(design(computer_level=computer), design(hull_ar=ar))
    with scripted(battle, roll) as dice:
        assert dice.check(artillery(battle)) is hits


def test_ex_01_a_natural_990_hits_ar_2500_with_no_bonus():
    question = artillery(duel(design(crew=(), gunnery_program=False), design(hull_ar=2500)))
    assert (question.roll.bonus, question.needed, question.chance) == (0, 990, Fraction(11, 1000))


@pytest.mark.parametrize(("chance", "needed"), [(48, 52), (-20, 100), (0, 100), (150, 2)])
def test_ex_02_a_success_roll_needs_100_less_the_chance(chance, needed):
    assert success_roll("Try", "other", 0, (("chance", chance),), "", "").needed == needed


@pytest.mark.parametrize(
    ("base", "per_cent", "level"),
    [
        (10, 60, 6),
        (8, 50, 4),
        (8, 25, 2),
        (10, 10.8, 1),
        (5, 10.8, 1),
        (6, 60, 4),
        (5, 90, 5),
        (2, 10, 1),
        (9, 9.9, 0),
    ],
)
def test_ex_03_levels_round_half_up_and_are_at_least_1(base, per_cent, level):
    battle = duel(design(computer_level=base, exatmo_drive=base))
    found = condition_of(hurt(battle, 0, computer=per_cent, exatmo_drive=per_cent).ships[0])
    assert (found.computer, found.drive) == (level, level)


def test_ex_03_damage_multiplies_function():
    battle, seen = duel(), []
    for extent in (MAJOR, MAJOR, CRITICAL, MINOR):
        battle = resolve(battle, [Salvo(0, 1, "artillery", 1)], 999, 78, CARGO, extent)
        seen.append(left(battle, 1, "cargo"))
    assert seen == [60, 36, 10.8, 9.72]
    assert damage_grade(battle.ships[1].state.function.cargo) == "Disabled"


def test_ex_03_no_run_of_hits_gives_another_level_or_label_than_exact_fractions():
    for minors, majors, criticals in product(range(45), range(10), range(4)):
        parts, exact = FULL, Fraction(FULL)
        for tenths in [9] * minors + [6] * majors + [3] * criticals:
            parts, exact = parts * tenths // 10, exact * tenths / 10
        assert damage_grade(parts) == damage_grade(exact)
        assert all(scaled(base, parts) == scaled(base, exact) for base in (3, 7, 10, 50))
        assert portion(2000, parts) == portion(2000, exact)


def test_ex_04_a_skill_of_2_makes_a_level_3_computer_act_as_5():
    crew = (person("Ada", "gunner", gunnery=2), person("Bo", "ecm", ecm=2))
    battle = duel(design(computer_level=3, crew=crew))
    assert artillery(battle).roll.bonus == 500
    assert artillery(battle).roll.who == "Ada"
    assert (condition_of(battle.ships[0]).ecm, condition_of(battle.ships[0]).computer) == (5, 3)


@pytest.mark.parametrize(("level", "skill"), [(1, 3 + 2), (2, 1 + 3 + 2)])
def test_ex_04_a_leader_takes_one_member_for_each_level(level, skill):
    others = [person(name, "gunner", gunnery=n) for name, n in (("Bo", 2), ("Cy", 3))]
    crew = (person("Ada", "gunner", gunnery=1, level=level), *others)
    assert condition_of(lone_ship(design(crew=crew))).gunnery == 4 + skill


def test_ex_04_nobody_assists_and_repairs_in_one_turn():
    handy = design(crew=(person("Ada", "gunner", "mechanic", gunnery=2),))
    battle = run(engine.begun(scenario(handy)))
    assert settings(battle)["repair_1"].default == "nothing"
    assert condition_of(battle.ships[0]).gunnery == 6
    assert condition_of(stance(battle, 0, busy=(0,)).ships[0]).gunnery == 4


@pytest.mark.parametrize(
    ("per_cent", "label"),
    [
        (100, "Operational"),
        (90, "Minor"),
        (89, "Major"),
        (31, "Major"),
        (30, "Critical"),
        (10, "Critical"),
        (9, "Disabled"),
        (1, "Disabled"),
        (0, "Destroyed"),
    ],
)
def test_ex_50_labels(per_cent, label):
    assert damage_grade(per_cent * POINT) == label
