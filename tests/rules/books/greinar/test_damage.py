import pytest

from shipyard_gui.rules.books.greinar.combat.attacks import Shot
from shipyard_gui.rules.books.greinar.combat.checks import skill_check
from shipyard_gui.rules.books.greinar.combat.condition import condition_of, mc
from shipyard_gui.rules.books.greinar.design.modules import (
    CONTROLS,
    ENGINE,
    FIRST_WEAPON,
    HULL,
    LIFE_SUPPORT,
    SENSORS_COMMS,
)
from shipyard_gui.rules.books.greinar.state import NO_EDGE
from tests.rules.books.greinar.scenes import (
    do,
    fight,
    figure,
    later,
    left,
    logged,
    menu,
    person,
    roll,
    set_figure,
    ship,
    shoot,
    worn,
)

HIT_FOR_100 = (20, 5)  # with a B2 at short range


def lost(battle):
    return battle.ships[1].state.lost


def penalties(*parts):
    """Hit, Pilot, Navigate, initiative and MC of a ship of MC 3."""
    battle = worn(fight(ship(mc=3), ship()), 0, *parts)
    now = condition_of(battle.ships[0])
    skills = (now.skills["pilot"], now.skills["navigator"])
    return roll(battle).roll.bonus, *skills, now.initiative, mc(now, NO_EDGE, battle.rulings)


def test_gr_24_plating_takes_all_damage_first():
    battle = shoot(fight(), *HIT_FOR_100)
    assert (figure(battle, 1, "plating"), any(lost(battle))) == (900, False)


def test_gr_25_plating_30_hit_for_100_sends_70_to_a_location():
    battle = shoot(set_figure(fight(), 1, "plating", 30), *HIT_FOR_100, 11)
    assert (figure(battle, 1, "plating"), lost(battle)[ENGINE]) == (0, 70)


@pytest.mark.parametrize(("plating", "option"), [(30, True), (100, False)])
def test_gr_25_no_location_is_rolled_if_the_excess_is_lost_or_there_is_none(plating, option):
    battle = shoot(set_figure(fight(excess_lost=option), 1, "plating", plating), *HIT_FOR_100)
    assert (figure(battle, 1, "plating"), figure(battle, 1, "total")) == (0, 0)


def test_gr_26_the_location_table():
    parts = [lost(shoot(worn(fight(), 1), *HIT_FOR_100, die)).index(100) for die in range(1, 20)]
    expected = [HULL] * 10 + [ENGINE] * 4 + [LIFE_SUPPORT] * 2
    assert parts == [*expected, CONTROLS, SENSORS_COMMS, FIRST_WEAPON]


def test_gr_26_called_shots_have_their_penalties():
    battle = worn(fight(), 1)
    assert [roll(battle, aim=part).roll.bonus for part in range(1, 6)] == [-5, -8, -12, -12, -15]


def test_gr_26_plating_then_hull_alone_is_destroyed_at_3_vep():
    battle = fight()
    for shot in range(30):
        assert not battle.ships[1].out
        battle = later(shoot(battle, *HIT_FOR_100, *[1] * (shot >= 10)))
    assert (battle.ships[1].out, battle.result.winner) == ("destroyed", 0)


def test_gr_27_on_a_20_the_attacker_picks_any_module_or_weapon():
    battle = shoot(worn(fight(), 1), *HIT_FOR_100, 20)
    assert len(menu(battle).offers) == 6
    assert lost(do(battle, f"part {FIRST_WEAPON}")) == (0, 0, 0, 0, 0, 100)


def test_gr_27_a_19_picks_among_surviving_weapons():
    battle = worn(fight(ship(), ship("B3", "P3", "R3")), 1, (FIRST_WEAPON, 0))
    assert lost(shoot(battle, *HIT_FOR_100, 19, 2))[FIRST_WEAPON:] == (150, 0, 100)


def test_gr_27_a_missed_call_hits_nothing():
    assert not any(lost(shoot(worn(fight(), 1), 9, aim=ENGINE)))


@pytest.mark.parametrize(("before", "out"), [(2900, ""), (2901, "destroyed")])
def test_gr_28_a_total_of_3000_is_survived_and_3001_is_not(before, out):
    battle = set_figure(worn(fight(), 1), 1, "total", before)
    assert shoot(battle, *HIT_FOR_100, 15).ships[1].out == out


@pytest.mark.parametrize(("option", "hull"), [(False, 2000), (True, 1940)])
def test_gr_28_controls_with_40_left_hit_for_100(option, hull):
    before = worn(fight(overkill_to_hull=option), 1, (CONTROLS, 40))
    battle = shoot(before, *HIT_FOR_100, 17)
    assert (left(battle, 1, CONTROLS), left(battle, 1, HULL)) == (0, hull)
    assert figure(battle, 1, "total") == figure(before, 1, "total") + 100


def test_gr_28_a_19_with_no_weapon_left_adds_only_to_the_total():
    battle = shoot(worn(fight(ship(), ship(weapons=())), 1), *HIT_FOR_100, 19)
    assert (any(lost(battle)), figure(battle, 1, "total")) == (False, 100)


@pytest.mark.parametrize(
    ("points", "hit", "pilot"), [(1501, 0, 0), (1500, -2, 0), (1000, -4, -25), (500, -6, -50)]
)
def test_gr_29_gr_30_a_hull_of_2000(points, hit, pilot):
    assert penalties((HULL, points)) == (hit, pilot, 0, 0, 3)


def test_gr_29_different_modules_add():
    assert penalties((HULL, 1000), (CONTROLS, 375)) == (-6, -50, -25, 2, 3)


def test_gr_29_thresholds_are_unrounded():
    battle = fight(ship(vep=250), ship())  # Controls 125, of which 75% is 93.75
    assert [roll(worn(battle, 0, (CONTROLS, points))).roll.bonus for points in (94, 93)] == [0, -2]


@pytest.mark.parametrize(("points", "skill"), [(1125, 60), (750, 35), (375, 10), (0, 10)])
def test_gr_31_a_damaged_engine_hinders_the_engineer(points, skill):
    now = condition_of(worn(fight(), 0, (ENGINE, points)).ships[0])
    assert skill_check(0, now, "engineer", 1, 0, "").needed == skill


@pytest.mark.parametrize(
    ("points", "report"),
    [(850, "75% (60 of 80 people)"), (600, "40 of 80"), (350, "no gravity"), (100, "nobody")],
)
def test_gr_32_gr_38_life_support_is_reported_to_the_gm(points, report):
    battle = worn(fight(), 1, (LIFE_SUPPORT, points))
    entries = logged(battle, Shot(0, 1, 0), *HIT_FOR_100, 15)
    assert report in next(entry for entry in entries if "GR-32" in entry)


@pytest.mark.parametrize(
    ("points", "row"),
    [
        (375, (-2, -25, -25, 2, 3)),
        (250, (-5, -50, -50, 5, 2)),
        (125, (-8, -100, -100, 8, 1)),
        (0, (-10, -100, -100, 10, 0)),
    ],
)
def test_gr_33_controls(points, row):
    assert penalties((CONTROLS, points)) == row


@pytest.mark.parametrize(
    ("points", "row"),
    [
        (375, (0, -20, -20, 0, 3)),
        (250, (-3, -40, -40, 3, 2)),
        (125, (-5, -60, -60, 5, 1)),
        (0, (-14, -120, -60, 5, 0)),
    ],
)
def test_gr_34_sensors_and_comms(points, row):
    assert penalties((SENSORS_COMMS, points)) == row


def test_gr_35_a_weapon_of_12_has_minus_10_at_6_and_is_gone_at_0():
    battle = fight(ship("B1", "B1", vep=250), ship(), apart=1)
    assert [roll(worn(battle, 0, (FIRST_WEAPON, n))).roll.bonus for n in (7, 6, 1)] == [0, -10, -10]
    assert roll(worn(battle, 0, (FIRST_WEAPON, 6)), weapon=1).roll.bonus == 0
    gone = worn(battle, 0, (FIRST_WEAPON, 0))
    assert shoot(gone) == gone


@pytest.mark.parametrize(("dice", "out"), [((11,), ""), ((10, 10), ""), ((10, 11), "destroyed")])
def test_gr_36_a_destroyed_engine_explodes_unless_the_engineer_averts_it(dice, out):
    battle = shoot(worn(fight(), 1, (ENGINE, 100)), *HIT_FOR_100, 11, *dice)
    assert battle.ships[1].out == out


def test_gr_36_it_is_rolled_once_and_no_engineer_means_no_check():
    battle = worn(fight(ship(), ship(crew=[person("Ada", "pilot")])), 1, (ENGINE, 100))
    assert shoot(battle, *HIT_FOR_100, 11, 1).ships[1].out == "destroyed"
    assert not shoot(shoot(battle, *HIT_FOR_100, 11, 50), *HIT_FOR_100, 11).ships[1].out
