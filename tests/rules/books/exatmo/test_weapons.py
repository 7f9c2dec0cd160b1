"""Weapons and defences: EX-29 to EX-40."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.attacks import Fire, shots
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of, shield_strength
from shipyard_gui.rules.books.exatmo.combat.movement import Escape
from shipyard_gui.rules.books.exatmo.combat.rolls import actives_roll, lookout_roll
from shipyard_gui.rules.books.exatmo.combat.round import Stage
from shipyard_gui.rules.books.exatmo.combat.salvo import Salvo, shot_roll
from shipyard_gui.rules.books.exatmo.design.catalogue import WEAPONS
from shipyard_gui.rules.books.exatmo.state import Flight, Grapple, lone_ship, with_shared
from shipyard_gui.rules.dice.sources import Dice, Sampler
from shipyard_gui.storage import files
from tests.commands import decide
from tests.playing import resolve, run, scripted
from tests.rules.books.exatmo.scenes import (
    ARMOUR,
    CARGO,
    DESTROYED,
    HULL,
    MAJOR,
    MINOR,
    SHIELDS,
    TRIVIAL,
    UNARMED,
    declare,
    design,
    duel,
    left,
    person,
    plan,
    scenario,
    stance,
    text_of,
    weapon,
    with_planet,
)

CRUISER = design("Light cruiser")


def bonus(battle, key):
    return shot_roll(*battle.ships, WEAPONS[key], battle.rulings).roll.bonus


def count(battle, key):
    return shots(battle, *battle.ships[:2], WEAPONS[key])


def hit_by(hps):
    """A frigate whose every shell does exactly this damage on a roll of 1."""
    return design(artillery=weapon("Test gun", damage=f"1d2+{hps - 1}"))


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({}, 400),
        ({"crew": ()}, 200),
        ({"crew": (), "gunnery_program": False}, 0),
        ({"crew": (person("K9", "gunner", robot=True),)}, 200),
    ],
)
def test_ex_29_a_living_gunner_adds_100_a_level_and_a_program_50(figures, expected):
    assert bonus(duel(design(**figures)), "artillery") == expected


def test_ex_29_range_does_not_matter():
    near, far = (skirmish("exatmo", [[design()], [design()]], apart) for apart in (1, 500))
    assert BOOK.combat.attacks(near, *near.ships) == BOOK.combat.attacks(far, *far.ships)


@pytest.mark.parametrize(("on", "expected"), [(True, 600), (False, 0)])
def test_ex_30_the_bonus_applies_to_every_weapon(on, expected):
    battle = duel(CRUISER, gunnery_for_all=on)
    assert [bonus(battle, key) for key in WEAPONS] == [600, *[expected] * 4, 600]


@pytest.mark.parametrize(("drive", "expected"), [(6, 12), (7, 0)])
def test_ex_31_a_drive_3_levels_faster_outruns_mini_missiles(drive, expected):
    battle = duel(design(exatmo_drive=4), design(exatmo_drive=drive))
    assert count(battle, "mini-missiles") == expected
    for caught in (
        stance(battle, 1, ramming=True),
        stance(battle, 1, boarding=True),
        battle.altered(0, grapple=Grapple(1)),
    ):
        assert count(caught, "mini-missiles") == 12


def test_ex_32_drive_4_against_8_takes_4_turns_and_those_in_flight_count():
    battle = duel(
        design(exatmo_drive=4, artillery=(), grenades=()), design(exatmo_drive=8, **UNARMED)
    )
    battle = with_shared(resolve(battle, [Stage(6)]), spent=())
    assert battle.shared.flights == (Flight(0, 1, 4, 1, 5),)
    assert resolve(replace(battle, round=4), [Stage(6)]).shared.flights == battle.shared.flights
    arrived = resolve(replace(battle, round=5), [Stage(6)], 1, 1, 1, 1)
    assert arrived.shared.flights == (Flight(0, 1, 4, 5, 9),)


def test_ex_32_a_missile_in_flight_survives_a_save():
    battle = run(engine.begun(scenario(design(exatmo_drive=4), design(exatmo_drive=8))))
    now = decide(decide(Play(battle), declare()), declare())
    assert now.battle.shared.flights
    assert files.loads(files.dumps(now)) == now


@pytest.mark.parametrize(
    ("key", "rolled", "damaged"),
    [
        ("missiles", 500, False),
        ("missiles", 501, True),
        ("mines", 501, True),
        ("naval", 599, False),
        ("naval", 600, True),
    ],
)
def test_ex_32_ex_33_a_near_miss_gives_one_damage_roll(key, rolled, damaged):
    damage = (100, CARGO, MINOR) if damaged else ()
    battle = resolve(duel(CRUISER, design(hull_ar=2500)), [Salvo(0, 1, key, 1)], rolled, *damage)
    assert left(battle, 1, "cargo") == (90 if damaged else 100)


def test_ex_33_a_hit_is_two_triple_rolls_and_shields_absorb_only_the_first():
    battle = stance(duel(CRUISER, design(guns=False)), 1, shields=True)
    after = resolve(battle, [Fire(0, 1, "naval")], 999, 100, DESTROYED, 100, ARMOUR)
    assert after.ships[1].state.ar == 1000 - 300
    assert after.ships[0].state.fuel == battle.ships[0].state.fuel - 1


@pytest.mark.parametrize(
    "figures", [{"gunnery_program": False}, {"crew": (person("Ada", "gunner"),)}]
)
def test_ex_33_it_needs_the_program_and_two_gunners(figures):
    lacking = design("Light cruiser", **figures)
    assert count(duel(lacking), "naval") == 0
    assert any("EX-33" in fault for fault in BOOK.design.faults(lacking))


@pytest.mark.parametrize(
    "fields", [{"move": "orbit"}, {"move": "pursue"}, {"ramming": True}, {"boarding": True}]
)
def test_ex_34_mines_reach_only_a_ship_that_is_open_to_them(fields):
    assert (count(duel(), "mini-mines"), count(duel(), "mines")) == (0, 0)
    battle = stance(duel(), 1, **fields)
    assert (count(battle, "mini-mines"), count(battle, "mines")) == (20, 4)


def test_ex_34_ecm_and_shields_do_nothing_against_mines():
    battle = stance(duel(design(), design(hull_ar=600)), 1, ecm=("defence",), shields=True)
    assert (
        left(resolve(battle, [Salvo(0, 1, "mini-mines", 1)], 601, 10, CARGO, MINOR), 1, "cargo")
        == 90
    )


def test_ex_35_one_awareness_roll_avoids_the_whole_salvo():
    battle = stance(duel(), 1, move="pursue")
    assert resolve(battle, [Fire(0, 1, "mines")], 10, 22).shared.mines[0].seen
    assert not resolve(battle, [Fire(0, 1, "mines")], 10, 23, 1, 1, 1, 1).shared.mines[0].seen
    assert lookout_roll(1, 12, "", 1000).chance == Fraction(45, 2000)


def test_ex_36_nothing_is_fired_at_a_ship_inside_an_atmosphere():
    battle = stance(with_planet(duel(design(), design(), design())), 1, move="dive")
    battle = resolve(battle, [Escape(1), *(Fire(0, 1, key) for key in WEAPONS)])
    assert battle.shared.spent == ()


def test_ex_37_computer_5_and_drive_3_stop_a_hit_on_28_and_300_tonnes_carry_600_charges():
    ship = lone_ship(design(computer_level=5, exatmo_drive=3, actives=True, tonnes=300))
    assert (actives_roll(0, ship.state, condition_of(ship)).needed, ship.state.charges) == (28, 600)


def test_ex_37_each_try_costs_a_charge_and_there_is_one_a_level():
    battle = duel(design(), design(actives=True, computer_level=2))
    rolls = 999, 100, 1, 999, 100, 999, 60, CARGO, MINOR
    battle = resolve(battle, [Salvo(0, 1, "mini-missiles", 4)], *rolls)
    assert (battle.ships[1].state.charges, left(battle, 1, "cargo")) == (318, 90)


@pytest.mark.parametrize(
    ("key", "policy"),
    [("naval", "all"), ("mini-missiles", "heavy"), ("artillery", "bombs"), ("missiles", "never")],
)
def test_ex_37_actives_never_stop_naval_artillery_or_what_their_owner_lets_by(key, policy):
    battle = plan(duel(CRUISER, design(actives=True)), 1, actives=policy)
    damage = (100, CARGO, TRIVIAL) * (2 if key == "naval" else 1)
    assert resolve(battle, [Salvo(0, 1, key, 1)], 999, *damage).ships[1].state.charges == 320


def test_ex_38_drive_4_lets_29_of_429_pass_and_absorbs_240_after_major_damage():
    battle = stance(duel(hit_by(429), design(exatmo_drive=4)), 1, shields=True)
    assert "29 HPS pass" in text_of(battle, [Salvo(0, 1, "artillery", 1)], 999, 1, SHIELDS, MAJOR)
    ship = resolve(battle, [Salvo(0, 1, "artillery", 1)], 999, 1, SHIELDS, MAJOR).ships[1]
    assert shield_strength(ship.state, condition_of(ship)) == 240


def test_ex_38_lowered_shields_absorb_nothing_but_stay_in_the_onion():
    assert (
        left(resolve(duel(), [Salvo(0, 1, "artillery", 1)], 999, 12, HULL, MAJOR), 1, "shields")
        == 60
    )


@pytest.mark.parametrize(("on", "rolls", "shields"), [(True, (MAJOR,), 60), (False, (), 100)])
def test_ex_39_400_hps_on_drive_4_rolls_only_the_shields_extent(on, rolls, shields):
    battle = stance(duel(hit_by(400), design(exatmo_drive=4), shields_wear=on), 1, shields=True)
    assert (
        left(resolve(battle, [Salvo(0, 1, "artillery", 1)], 999, 1, *rolls), 1, "shields")
        == shields
    )


def test_ex_40_a_hit_on_hull_ar_also_damages_the_guns():
    battle = resolve(
        duel(design(), design(shields=False)), [Salvo(0, 1, "artillery", 1)], 999, 75, ARMOUR, MAJOR
    )
    assert (battle.ships[1].state.ar, left(battle, 1, "guns")) == (925, 60)


def test_odds_list_each_weapon_in_reach_with_no_ecm():
    battle = scenario(design(), design(exatmo_drive=9, hull_ar=1100))
    found = {a.name: a.question.chance for a in BOOK.combat.attacks(battle, *battle.ships)}
    assert found == {"Artillery (Howitzer)": Fraction(3, 10), "Missiles (Bomb)": Fraction(11, 1000)}


class Same(Sampler):
    """Draws as a forecast does, but takes each shot as a step and words a log, as at the table."""

    logs = True
    attempt = Dice.attempt


@pytest.mark.parametrize("ship_class", ["Corvette", "Frigate", "Battleship"])
def test_a_forecast_fights_exactly_the_battle_that_the_table_would(ship_class):
    start = engine.begun(scenario(design(ship_class), design(ship_class)))
    for seed in range(6):
        quick, slow = (
            engine.play_out(start, dice(Random(seed).random)) for dice in (Sampler, Same)
        )
        assert (quick.ships, quick.result, quick.round) == (slow.ships, slow.result, slow.round)


def test_a_salvo_takes_the_same_steps_whether_or_not_it_is_logged():
    class Unlogged(Same):
        logs = False

    logged = unlogged = engine.begun(scenario())
    first, second = Same(Random(1).random), Unlogged(Random(1).random)
    while logged.result is None:
        logged, unlogged = (
            engine.bot_step(logged, first, 100),
            engine.bot_step(unlogged, second, 100),
        )
        assert logged == unlogged


def test_at_the_table_a_miss_is_a_whole_step_so_play_can_stop_between_two_shots():
    battle = replace(duel(), agenda=(Salvo(0, 1, "mini-missiles", 3),))
    with scripted(battle, 1) as dice:
        assert engine.step(battle, dice).agenda == (Salvo(0, 1, "mini-missiles", 2),)
