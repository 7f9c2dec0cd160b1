from fractions import Fraction

import pytest

from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.greinar.combat.attacks import Shot, in_reach, loaded_weapons
from shipyard_gui.rules.books.greinar.design.modules import ENGINE
from shipyard_gui.rules.books.greinar.state import Edge
from shipyard_gui.rules.design.ship import template
from tests.playing import resolve, scripted
from tests.rules.books.greinar.scenes import (
    COMBAT,
    fight,
    figure,
    later,
    logged,
    roll,
    set_figure,
    ship,
    shoot,
    with_state,
    worn,
)


def attacks(battle):
    return {a.name: a.question for a in COMBAT.attacks(battle, *battle.ships)}


def test_gr_19_a_p2_at_5_hexes_needs_11_or_16_calling_the_engine():
    battle = worn(fight(ship("P2", gunner_bonus=1), ship(base_ac=9, mc=1), apart=5), 1)
    assert (roll(battle).needed, roll(battle, aim=ENGINE).needed) == (11, 16)


@pytest.mark.parametrize(
    ("mc", "crew", "words"),
    [
        (0, 0, "needs 5 (HN 15 − target's AC 10)"),
        (1, -4, "needs 10 (HN 15 − target's AC 5; AC is base 10 − MC 1 − crew 4)"),
        (8, -5, "needs 18 (HN 15 − target's AC −3; AC is base 10 − MC 8 − crew 5)"),
    ],
)
def test_gr_19_the_log_works_out_the_roll_needed(mc, crew, words):
    battle = with_state(fight(ship(), ship(mc=mc)), 1, edge=Edge(ac=crew))
    assert logged(battle, Shot(0, 1, 0), 2)[0].endswith(f"| 1d20 [2], {words} · GR-19")


def test_gr_19_a_natural_1_misses_and_a_natural_20_hits():
    assert roll(fight(ship(gunner_bonus=20), ship())).chance == Fraction(19, 20)
    assert roll(fight(ship(), ship(base_ac=-20))).chance == Fraction(1, 20)


@pytest.mark.parametrize(
    ("hexes", "modifier"), [(2, None), (3, 0), (8, 0), (9, -4), (17, -8), (24, -8), (25, None)]
)
def test_gr_20_an_m3_by_range(hexes, modifier):
    found = attacks(fight(ship("M3"), ship(), apart=hexes)).get("M3")
    assert (found and found.roll.bonus) == modifier


@pytest.mark.parametrize(("hexes", "damage"), [(2, 70), (4, 63), (6, 52)])
def test_gr_21_a_beam_that_rolls_70_weakens_with_range(hexes, damage):
    battle = shoot(fight(ship("B1"), ship(), apart=hexes), 20, 7)
    assert figure(battle, 1, "plating") == 1000 - damage


def test_gr_22_only_beams_weaken_and_rockets_have_no_long_band():
    assert figure(shoot(fight(ship("P1"), ship(), apart=9), 20, 7), 1, "plating") == 930
    assert set(attacks(fight(ship("B2", "P2", "R2"), ship(), apart=6))) == {"B2", "P2"}


def test_gr_23_rate_of_fire_limits_shots_and_each_uses_ammunition():
    battle = resolve(fight(ship("R2"), ship()), [Shot(0, 1, 0)] * 5, 1, 1, 1)
    assert figure(battle, 0, "ammo:0") == 42
    battle = later(set_figure(battle, 0, "ammo:0", 1))
    assert not attacks(resolve(battle, [Shot(0, 1, 0)] * 3, 1))


def test_gr_23_only_a_ships_own_side_learns_that_a_weapon_is_empty():
    battle = set_figure(fight(ship("R2"), ship()), 0, "ammo:0", 1)
    with scripted(battle, 1) as dice:
        Shot(0, 1, 0).run(battle, dice)
    alert = dice.entries[0]
    assert (alert.text, alert.audience) == ("Frigate 1 fires the last shot of its R2", (0,))


def test_gr_23_rof_one_half_reloads_for_a_round():
    battle = shoot(fight(ship("M2"), ship()), 1)
    assert [figure(later(battle, rounds), 0, "shots:0") for rounds in range(3)] == [0, 0, 1]


def test_damage_dice_below_zero_do_nothing():
    battle = shoot(fight(ship({"name": "Pop", "damage": "1d6-3"}), ship(), apart=1), 20, 1)
    assert COMBAT.harm(battle.ships[1]) == 0


def test_the_odds_of_a_frigate_on_a_frigate_count_mc_and_unattended_shields():
    battle = skirmish("greinar", [[template("Frigate")]] * 2, apart=5)
    assert {name: question.chance for name, question in attacks(battle).items()} == {
        "B2": Fraction(11, 20),
        "P2": Fraction(10, 20),
        "M2": Fraction(14, 20),
    }


def test_gr_20_a_weapon_is_in_reach_from_its_minimum_to_its_longest_range():
    loaded = loaded_weapons(fight(ship({"name": "B2", "minimum": 2})).ships[0], 1)
    reach = loaded[0][0].reach
    assert [apart for apart in range(reach + 3) if in_reach(loaded, apart)] == [
        *range(2, reach + 1)
    ]
