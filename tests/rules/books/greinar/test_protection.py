import pytest

from shipyard_gui.rules.battle.carry_over import sequel
from shipyard_gui.rules.books.greinar.combat.protection import run_ars
from shipyard_gui.rules.books.greinar.design.modules import HULL, SENSORS_COMMS
from shipyard_gui.rules.books.greinar.state import Edge
from shipyard_gui.rules.dice.sources import Scribe
from tests.rules.books.greinar.scenes import (
    checks,
    fight,
    figure,
    later,
    left,
    ordered,
    person,
    roll,
    set_figure,
    ship,
    with_state,
    worn,
)


def shielded(boosts=(0, 0, 0, 0), rulings=(), **figures):
    battle = fight(ship("B2", "M2", "R2", "P2"), ship(base_ac=0, **figures), **dict(rulings))
    return ordered(battle, 1, boosts=boosts)


def acs(battle):
    """Against beams, missiles, rockets and projectiles."""
    return [15 - roll(battle, weapon).need for weapon in range(4)]


def with_ars(strength=3, rate=0, capacity=0, spent=0):
    battle = with_state(fight(ship(ars_class=strength, skill=200), ship()), 0, ars_used=spent)
    rolls = [1] * (bool(rate) + bool(capacity))
    return checks(ordered(battle, 0, boosts=(0, 0, rate, capacity)), *rolls)


def mends(battle, plating=500):
    battle = set_figure(battle, 0, "plating", plating)
    return figure(run_ars(battle, battle.ships[0], Scribe()), 0, "plating") - plating


def test_gr_40_a_class_5_shield_is_ac_minus_5_against_its_own_group_only():
    assert acs(shielded(deflection_class=5)) == [-5, 0, 0, 0]
    assert acs(shielded(missile_shield_class=5)) == [0, -5, 0, 0]


def test_gr_40_class_0_cannot_be_boosted():
    assert acs(checks(shielded((1, 1, 1, 1)), who=1)) == [0] * 4


@pytest.mark.parametrize(
    ("strength", "step", "total"),
    [*((1, step, -1 - step) for step in range(1, 7)), (2, 1, -4), (5, 6, -15)],
)
def test_gr_41_the_articles_shield_totals(strength, step, total):
    classes = {"deflection_class": strength, "missile_shield_class": strength}
    battle = checks(shielded((step, step, 0, 0), skill=101, **classes), 1, 1, who=1)
    assert acs(battle) == [total, total, 0, 0]


def test_gr_41_sensors_boost_deflection_and_comms_the_missile_shield():
    crew = [
        person("Ada", "sensor operator", "comms operator", operate_sensors=30, operate_comms=70)
    ]
    battle = shielded((1, 1, 0, 0), crew=crew, deflection_class=1, missile_shield_class=1)
    assert acs(checks(battle, 50, 50, who=1))[:2] == [-1, -2]


@pytest.mark.parametrize(("die", "ac"), [(60, -2), (61, -1)])
def test_gr_42_there_is_one_try_and_it_stands_for_the_battle(die, ac):
    battle = checks(shielded((1, 0, 0, 0), deflection_class=1), die, who=1)
    assert acs(checks(later(battle, 50), who=1))[0] == ac


@pytest.mark.parametrize("rounds", [1, 2])
def test_gr_42_the_gm_may_let_it_stand_for_one_or_two_rounds(rounds):
    battle = checks(shielded((1, 0, 0, 0), {"boost_rounds": rounds}, deflection_class=1), 1, who=1)
    assert acs(checks(later(battle, rounds - 1), who=1))[0] == -2
    assert acs(checks(later(battle, rounds), 100, who=1))[0] == -1


def test_gr_42_a_boost_uses_no_action_and_ignores_the_cap():
    battle = ordered(shielded(deflection_class=5), 1, ("lock on", 1), boosts=(3, 0, 0, 0))
    battle = checks(battle, 1, 1, who=1)
    assert battle.ships[1].state.edge.hit == 1
    assert acs(with_state(battle, 1, edge=Edge(ac=-9)))[0] == -5 - 7 - 5


def test_gr_39_a_boost_ends_with_the_sensors_and_the_shield_stays():
    battle = checks(shielded((1, 0, 0, 0), deflection_class=2), 1, who=1)
    assert acs(worn(battle, 1, (SENSORS_COMMS, 0)))[0] == -2


@pytest.mark.parametrize(("strength", "held", "rate"), [(3, 600, 30), (5, 1000, 50)])
def test_gr_43_the_articles_ars_on_plating_1000(strength, held, rate):
    assert (figure(with_ars(strength), 0, "ars"), mends(with_ars(strength))) == (held, rate)


def test_gr_43_repair_stops_at_full_plating_at_the_points_held_and_at_0():
    battle = with_ars(rate=1)
    assert [mends(battle, 980), mends(battle, 0)] == [20, 0]
    assert mends(set_figure(battle, 0, "ars", 7)) == 7


def test_gr_43_bought_plating_counts():
    battle = fight(ship(plating=2000, ars_class=1), ship())
    assert (figure(battle, 0, "ars"), mends(battle)) == (400, 20)


def test_gr_44_a_normal_check_on_class_3_gives_60_a_round():
    assert mends(with_ars(rate=1)) == 60


def test_gr_45_a_difficult_check_with_100_spent_holds_650_at_the_same_rate():
    assert figure(with_ars(capacity=3), 0, "ars") == 750
    battle = with_ars(rate=1, capacity=3, spent=100)
    assert (figure(battle, 0, "ars"), mends(battle)) == (650, 60)


@pytest.mark.parametrize("strength", [1, 3])
def test_gr_45_impossible_adds_30_per_cent_whatever_the_class_and_is_tried_once(strength):
    battle = checks(later(with_ars(strength, capacity=6)))
    assert figure(battle, 0, "ars") == 200 * strength + 300


@pytest.mark.parametrize(("used", "after"), [(0, 500), (240, 260), (600, 0)])
def test_gr_46_the_150_come_off_after_the_battle(used, after):
    battle = set_figure(with_ars(rate=1, capacity=3, spent=100), 0, "ars", 650 - used)
    assert figure(sequel(battle, [0], "none"), 0, "ars") == after


def test_gr_46_what_is_left_mends_plating_even_from_0_and_nothing_else():
    battle = sequel(worn(with_ars(capacity=3, spent=100), 0, (HULL, 900)), [0], "ars")
    assert [figure(battle, 0, "plating"), figure(battle, 0, "ars")] == [500, 0]
    assert left(battle, 0, HULL) == 900
