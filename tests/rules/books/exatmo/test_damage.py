"""Damage and repair: EX-41 to EX-52."""

import pytest

from shipyard_gui.rules.battle.carry_over import FULL_REFIT, sequel
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.attacks import salvo_size
from shipyard_gui.rules.books.exatmo.combat.closing import closing_roll
from shipyard_gui.rules.books.exatmo.combat.condition import (
    condition_of,
    other_drive,
    turns_of_fuel,
)
from shipyard_gui.rules.books.exatmo.combat.damage import Victim, wounds
from shipyard_gui.rules.books.exatmo.combat.locations import location_roll
from shipyard_gui.rules.books.exatmo.combat.patches import Repair, repair_need
from shipyard_gui.rules.books.exatmo.combat.salvo import Salvo
from shipyard_gui.rules.books.exatmo.design.catalogue import WEAPONS
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.books.exatmo.design.systems import POINT, damage_grade, portion
from shipyard_gui.rules.dice.sources import Scribe
from tests.playing import resolve, scripted
from tests.rules.books.exatmo.scenes import (
    ACTIVES,
    ARMOUR,
    ARTILLERY,
    BOMBS,
    CARGO,
    CONSUMPTION,
    CRITICAL,
    DESTROYED,
    FUEL,
    GRAVITY,
    GRENADES,
    HULL,
    INATMO,
    MAJOR,
    MINOR,
    SHIELDS,
    design,
    duel,
    hurt,
    left,
    person,
    plan,
    text_of,
    weapon,
)

BARE = design(shields=False, guns=False)


def struck(battle, hps, *rolls):
    """Ship 1 after one damage roll."""
    with scripted(battle, *rolls) as dice:
        victim = Victim(battle.ships[1], 0, battle.rulings, dice)
        victim.damage(victim.locate(), hps)
    return BOOK.combat.check_ending(battle.with_state(battle.ships[1], victim.state), Scribe())


def repaired(battle, *rolls, jobs=("urgent",), points=0):
    battle = plan(battle, 0, repairs=jobs, points=points)
    return resolve(battle, [Repair(0, tuple(range(len(jobs))))], *rolls)


def test_ex_41_a_missing_location_its_feed_and_the_referees_choice_are_rolled_again():
    battle = struck(duel(design(), design(inatmo_drive=0)), 50, INATMO, 24, 100, CARGO, MINOR)
    assert left(battle, 1, "cargo") == 90


def test_ex_41_the_odds_of_a_location_leave_out_the_rerolls():
    question = location_roll(0, False, spec_of(design()), "shields", False)
    outcomes, ways, _ = question.ladder
    assert sum(ways) == 100 - 2 - 2 - 1 - 1  # robots, actives, naval artillery, referee
    assert all(question.lands[outcome] for outcome in outcomes)


def test_ex_41_the_option_moves_it_within_its_group():
    battle = duel(design(), design(inatmo_drive=0), move_missing=True)
    assert left(struck(battle, 50, INATMO, MINOR), 1, "exatmo_drive") == 90


def test_ex_41_a_destroyed_location_wastes_the_hit():
    battle = hurt(duel(), 1, cargo=0.9)
    assert struck(battle, 50, CARGO).ships == battle.ships


@pytest.mark.parametrize(
    ("rolled", "after"),
    [(10, 100), (11, 90), (60, 90), (61, 60), (90, 60), (91, 30), (99, 30), (100, 0)],
)
def test_ex_42_extent(rolled, after):
    assert left(struck(duel(), 50, CARGO, rolled), 1, "cargo") == after


@pytest.mark.parametrize(("option", "total"), [("per point", 85), ("per five", 61)])
def test_ex_43_a_roll_of_55_with_30_hps_is_major(option, total):
    battle = duel(damage_adjustment=option)
    assert f"= {total}" in text_of(battle, [Salvo(0, 1, "artillery", 1)], 999, 30, CARGO, 55)
    assert left(struck(battle, 30, CARGO, 55), 1, "cargo") == 60


@pytest.mark.parametrize(
    ("rolled", "system"), [(SHIELDS, "shields"), (BOMBS, "bombs"), (99, "naval_artillery")]
)
def test_ex_43_shields_bombs_and_naval_artillery_are_exempt(rolled, system):
    battle = duel(design(), design("Light cruiser"), damage_adjustment="per point")
    assert left(struck(battle, 30, rolled, 55), 1, system) == 90


@pytest.mark.parametrize(
    ("low", "high", "system"),
    [
        (12, 15, "inatmo_drive"),
        (16, 19, "exatmo_drive"),
        (20, 23, "special_drive"),
        (24, 28, "inatmo_feed"),
        (29, 33, "exatmo_feed"),
        (34, 38, "special_feed"),
        (44, 48, "consumption"),
        (49, 49, "computer"),
        (50, 51, "robots"),
        (52, 53, "software"),
        (54, 60, "cargo"),
        (61, 62, "crew"),
        (68, 71, "defensive_ecm_1"),
        (72, 75, "shields"),
        (76, 79, "guns"),
        (80, 81, "actives"),
        (82, 83, "attack_ecm_1"),
        (84, 86, "ramming"),
        (87, 89, "artillery"),
        (90, 92, "boarding"),
        (93, 95, "grenades"),
        (96, 98, "bombs"),
        (99, 99, "naval_artillery"),
    ],
)
def test_ex_44_locations(low, high, system):
    crew = (person("Ada", "pilot"), person("K9", "gunner", robot=True))
    everything = design(actives=True, naval_artillery=weapon("Howitzer"), crew=crew)
    battle = duel(design(), everything).altered(1, charges=0)
    for rolled in (low, high):
        after = struck(battle, 50, rolled, MINOR)
        assert (left(after, 1, system), BOOK.combat.harm(after.ships[1])) == (90, 10)


def test_ex_44_major_damage_to_10_months_of_fuel_leaves_6_jumps_or_24_turns():
    state = struck(duel(design(), design(fuel_months=10)), 50, FUEL, MAJOR).ships[1].state
    assert (state.fuel, turns_of_fuel(state)) == (6 * 28, 24)
    assert struck(duel(), 50, FUEL, DESTROYED).result.winner == 0


def test_ex_44_each_feed_counts_as_its_function_times_consumption():
    battle = hurt(duel(), 1, special_feed=30, exatmo_feed=36)
    after = struck(battle, 50, CONSUMPTION, CRITICAL).ships[1]
    assert (after.out, other_drive(spec_of(after.design), after.state, "special")) == ("", 0)
    assert struck(hurt(battle, 1, exatmo_feed=30), 50, CONSUMPTION, CRITICAL).ships[1].out


@pytest.mark.parametrize(
    ("full", "after"), [(100, 60), (500, 300), (20, 12), (15_000, 9000), (200, 120)]
)
def test_ex_44_major_damage_scales_ranges_and_areas(full, after):
    assert portion(full, 60 * POINT) == after


def test_ex_44_major_damage_scales_artillery_hps():
    battle = hurt(duel(design(), BARE), 0, artillery=60)
    assert resolve(battle, [Salvo(0, 1, "artillery", 1)], 999, 100, ARMOUR).ships[1].state.ar == 940


@pytest.mark.parametrize(("key", "computer"), [("mines", 10), ("mini-mines", 2)])
def test_ex_44_ten_mines_at_60_per_cent_are_six(key, computer):
    battle = hurt(duel(design(computer_level=computer)), 0, bombs=60, grenades=60)
    assert salvo_size(battle.ships[0], WEAPONS[key], battle.rulings) == 6


def test_ex_44_crew_damage_scales_skills_and_the_program_lasts_until_disabled():
    battle = duel(design(crew=(person("Ada", "pilot", "gunner", piloting=5),)))
    assert condition_of(hurt(battle, 0, crew=60).ships[0]).piloting == 3
    assert condition_of(hurt(battle, 0, crew=9, software=10).ships[0]).aim == 50
    assert condition_of(hurt(battle, 0, crew=9, software=9).ships[0]).aim == 0


def test_ex_44_actives_get_a_free_roll_to_save_themselves():
    battle = duel(design(), design(actives=True))
    assert struck(battle, 50, ACTIVES, 10).ships == battle.ships
    assert left(struck(battle, 50, ACTIVES, 9, MINOR), 1, "actives") == 90


@pytest.mark.parametrize(("scales", "needed"), [(False, 44), (True, 72)])
def test_ex_44_ramming_keeps_its_chance_unless_the_option_scales_it(scales, needed):
    battle = hurt(duel(closing_scales=scales), 0, ramming=50)
    assert closing_roll(*battle.ships, "ramming", battle.rulings).needed == needed


def test_ex_45_gravity_rolled_with_shields_at_9_and_ar_900_lands_on_hull_ar():
    battle = hurt(duel(design(), design(hull_ar=900, guns=False)), 1, shields=9)
    assert struck(battle, 50, GRAVITY).ships[1].state.ar == 850


def test_ex_45_the_onion_peels_in_order_and_past_the_hull_only_gravity_goes_deeper():
    battle = duel(design(), BARE).altered(1, ar=420)
    battle = struck(battle, 50, SHIELDS, ARMOUR, DESTROYED)
    assert left(battle, 1, "hull") == 0
    battle = struck(battle, 50, HULL, ARMOUR, GRAVITY, DESTROYED)
    assert (left(battle, 1, "gravity"), left(battle, 1, "life_support")) == (0, 100)
    assert left(struck(battle, 50, GRAVITY, MINOR), 1, "life_support") == 90


@pytest.mark.parametrize(("before", "after"), [(1100, 1025), (450, 420)])
def test_ex_46_75_hps_wear_armour_but_never_below_420(before, after):
    assert struck(duel(design(), BARE).altered(1, ar=before), 75, ARMOUR).ships[1].state.ar == after


@pytest.mark.parametrize(
    ("method", "hps", "after"),
    [
        ("multiply", 75, 480),
        ("above 400", 75, 640),
        ("subtract", None, 480),
        ("above 400", None, 480),
    ],
)
def test_ex_46_major_damage_to_ar_800_by_each_method(method, hps, after):
    battle = duel(design(), BARE, armour_wear=method).altered(1, ar=800)
    assert struck(battle, hps, ARMOUR, MAJOR).ships[1].state.ar == after


@pytest.mark.parametrize(
    ("hull", "extent", "words"),
    [
        (100, DESTROYED, "decompresses"),
        (90, DESTROYED, "cannot be managed"),
        (10, MINOR, "can be managed"),
    ],
)
def test_ex_47_a_broken_hull_leaks(hull, extent, words):
    battle = hurt(duel(design(), BARE).altered(1, ar=420), 1, hull=hull)
    assert words in text_of(battle, [Salvo(0, 1, "artillery", 1)], 999, 50, HULL, extent)


def test_ex_47_losing_life_support_destroys_the_ship_and_its_computer():
    battle = hurt(duel(design(), BARE).altered(1, ar=420), 1, hull=0, gravity=0)
    battle = struck(battle, 50, GRAVITY, DESTROYED)
    assert (battle.ships[1].out, left(battle, 1, "computer")) == ("destroyed", 0)


@pytest.mark.parametrize(("rolled", "rolls"), [(ARTILLERY, 1), (GRENADES, 1), (BOMBS, 2), (99, 3)])
def test_ex_48_a_magazine_destroyed_at_a_stroke_may_explode(rolled, rolls):
    battle = duel(design(), design("Light cruiser"))
    after = struck(battle, 50, rolled, DESTROYED, 10, *[CARGO, MINOR] * rolls)
    assert left(after, 1, "cargo") == pytest.approx(100 * 0.9**rolls)


@pytest.mark.parametrize(
    ("sphincter", "explodes"), [((90,), False), ((50, 49), False), ((50, 50), True)]
)
def test_ex_48_between_11_and_89_the_owner_must_beat_a_second_d100(sphincter, explodes):
    after = struck(duel(), 50, ARTILLERY, DESTROYED, *sphincter, *[CARGO, MINOR] * explodes)
    assert left(after, 1, "cargo") == (90 if explodes else 100)


def test_ex_48_a_weapon_that_was_already_damaged_does_not_explode():
    assert left(struck(hurt(duel(), 1, bombs=90), 50, BOMBS, DESTROYED), 1, "bombs") == 0


def test_ex_49_people_take_the_hps_less_a_tenth_of_hull_ar():
    battle = duel(design(), design(hull_ar=800))
    assert "30 HPS each" in text_of(battle, [Salvo(0, 1, "artillery", 1)], 999, 110, 61, MINOR)
    assert wounds(42, 800) == 0


@pytest.mark.parametrize(
    ("points", "skill", "need"), [(10, 8, 80), (6, 11, 47), (2, 18, -8), (20, 15, 76), (30, 9, 149)]
)
def test_ex_51_the_published_needs(points, skill, need):
    assert repair_need(points, skill) == need


@pytest.mark.parametrize(
    ("before", "points", "after", "label"), [(8, 10, 18, "Critical"), (40, 20, 60, "Major")]
)
def test_ex_51_a_repair_of_n_points_has_difficulty_n(before, points, after, label):
    able = design(crew=(person("Ada", "mechanic", level=5, repair=10),))
    battle, needed = hurt(duel(able), 0, special_drive=before), 56 + 4 * points - 60 - 10
    assert left(repaired(battle, needed - 1, points=points), 0, "special_drive") == before
    battle = repaired(battle, needed, points=points)
    assert left(battle, 0, "special_drive") == after
    assert damage_grade(battle.ships[0].state.function.special_drive) == label


def test_ex_51_a_team_rolls_on_its_summed_skill_and_one_success_is_enough():
    two = design(crew=(person("Ada", "mechanic", repair=3), person("Bo", "mechanic", repair=3)))
    battle = hurt(duel(two), 0, cargo=50, guns=50)
    assert left(repaired(battle, 69, 70, jobs=("cargo", "cargo"), points=10), 0, "cargo") == 60
    apart = repaired(battle, 81, 82, jobs=("cargo", "guns"), points=10)
    assert (left(apart, 0, "cargo"), left(apart, 0, "guns")) == (50, 60)


def test_ex_51_left_to_itself_the_mechanic_sees_to_what_could_lose_the_battle():
    battle = repaired(hurt(duel(), 0, cargo=10, exatmo_drive=60), 71)
    assert left(battle, 0, "exatmo_drive") == 67


def test_ex_52_no_repair_of_the_destroyed_or_the_defeated_and_none_past_100():
    wrecked = hurt(duel(), 0, cargo=0.9).altered(0, ar=500, fuel=20)
    assert repaired(wrecked).ships == wrecked.ships
    beaten = BOOK.combat.check_ending(
        hurt(duel(design(), design(), design()), 0, exatmo_drive=9), Scribe()
    )
    assert left(repaired(beaten), 0, "exatmo_drive") == 9
    assert left(repaired(hurt(duel(), 0, cargo=97.5), 100, points=10), 0, "cargo") == 100


def test_ex_52_every_patch_fails_after_the_battle():
    battle = repaired(hurt(duel(), 0, cargo=50), 100, points=10).altered(0, fuel=70, ar=800)
    battle = resolve(battle, [Salvo(1, 0, "artillery", 1)], 999, 50, CARGO, MAJOR)
    assert left(battle, 0, "cargo") == 36
    for repair, expected in (
        ("none", (30, 70, 800)),
        ("resupply", (30, 532, 800)),
        (FULL_REFIT, (100, 532, 1000)),
    ):
        after = sequel(battle, [0], repair)
        assert (
            left(after, 0, "cargo"),
            after.ships[0].state.fuel,
            after.ships[0].state.ar,
        ) == expected
