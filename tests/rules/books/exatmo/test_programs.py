"""Programs, gravity couches, and ships with no exatmo drive."""

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.closing import can_close
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of
from shipyard_gui.rules.books.exatmo.combat.ending import health, update_fate
from shipyard_gui.rules.books.exatmo.combat.locations import has_location
from shipyard_gui.rules.books.exatmo.combat.movement import Escape, hindrance
from shipyard_gui.rules.books.exatmo.combat.orders import Declare
from shipyard_gui.rules.books.exatmo.combat.patches import Repair, can_work
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import Table
from tests.playing import scripted

from .scenes import design, duel, hurt, left, person, plan, stance, weapon


def running(*names, **figures):
    return design(software=tuple(Table(name=name) for name in names), **figures)


def now(ship, **damage):
    return condition_of(hurt(duel(ship), 0, **damage).ships[0])


def fate(ship, **damage):
    return update_fate(hurt(duel(ship), 0, **damage), 0, Scribe()).ships[0].out


def after(battle, step, *rolls):
    with scripted(battle, *rolls) as dice:
        return engine.step(replace(battle, agenda=(step,)), dice)


def test_ex74_the_computer_runs_one_program_a_level_from_the_top():
    ship = running("Library", "Piloting", "fuel control", "Engineering", computer_level=2)
    assert spec_of(ship).running == ("Piloting", "Fuel Control")
    assert any("not Engineering (EX-74)" in fault for fault in BOOK.design.faults(ship))


def test_ex74_a_program_may_be_switched_off_or_go_by_its_published_name():
    rows = (
        Table(name="Fuel Control", running=False),
        Table(name="Pilot", group="crew"),
        Table(name="Mechanical", group="crew"),
    )
    assert spec_of(design(software=rows)).running == ("Piloting", "Engineering")
    assert spec_of(running("Mechanical")).running == ()


def test_ex75_fuel_control_makes_12_months_last_18():
    assert duel(running("Fuel Control", fuel_months=12)).ships[0].state.fuel == 18 * 28


@pytest.mark.parametrize(
    ("damage", "needed"), [({}, 43), ({"computer": 50}, 53), ({"software": 9}, 63)]
)
def test_ex76_engineering_adds_5_a_computer_level_to_a_repair(damage, needed):
    """Five points need 56 + 20 − skill 3, less INT 10."""
    battle = hurt(duel(running("Engineering", computer_level=4)), 0, hull=50, **damage)
    battle = plan(battle, 0, repairs=("hull",), points=5)
    assert left(after(battle, Repair(0, (0,)), needed), 0, "hull") == 55
    assert left(after(battle, Repair(0, (0,)), needed - 1), 0, "hull") == 50


def test_ex76_with_no_mechanic_somebody_stands_in_while_the_software_works():
    crew = (person("Ada", "gunner", gunnery=2, level=5), person("Bo", "pilot"))
    assert not spec_of(design(crew=crew)).mechanics
    battle = duel(running("Engineering", crew=crew))
    [mechanic] = spec_of(battle.ships[0].design).mechanics
    assert (mechanic.level, mechanic.repair) == (1, 0)
    assert not spec_of(running("Engineering", crew=())).mechanics
    assert can_work(battle.ships[0].state, mechanic)
    assert not can_work(hurt(battle, 0, software=9).ships[0].state, mechanic)


def test_ex77_piloting_flies_unless_the_pilot_is_better():
    ship = running("Piloting", computer_level=8, crew=())
    assert [now(ship, **d).piloting for d in ({}, {"computer": 50}, {"software": 9})] == [3, 2, 0]
    ace = running("Piloting", computer_level=8, crew=(person("Ada", "pilot", piloting=5),))
    assert (now(ace).piloting, now(ace, crew=9).piloting) == (5, 3)


def test_ex77_navigation_lets_anybody_fly():
    assert now(running("Navigation", crew=(person("Cook"),))).piloting == 1
    assert now(running("Navigation", crew=(person("Ada", "pilot", piloting=4),))).piloting == 4
    assert now(running("Navigation", crew=())).piloting == 0


def test_ex77_weapons_replaces_every_gunner_and_gunnery_only_aims():
    bare = {"crew": (), "gunnery_program": False, "naval_artillery": weapon("Howitzer")}
    ships = design(**bare), running("Gunnery", **bare), running("Weapons", **bare)
    assert [(now(s).aim, now(s).naval) for s in ships] == [(0, False), (50, False), (50, True)]
    assert not now(ships[2], software=9).naval


@pytest.mark.parametrize(("software", "days"), [(100, 14), (9, 28)])
def test_ex78_astrogation_jumps_on_two_weeks_of_fuel(software, days):
    battle = stance(hurt(duel(running("Astrogation")), 0, software=software), 0, move="jump")
    short = battle.altered(0, fuel=days - 1)
    assert hindrance(short, short.ships[0], "jump")
    ship = after(battle.altered(0, fuel=days), Escape(0)).ships[0]
    assert (ship.out, ship.state.fuel) == ("escaped", 0)


def test_ex79_with_a_couch_for_each_of_five_it_fights_on_without_gravity():
    assert fate(design(gravity_couches=4), gravity=29) == "defeated"
    assert fate(design(gravity_couches=5), gravity=0) == ""
    assert fate(design(gravity_couches=5), gravity=0, life_support=0) == "destroyed"
    battle = hurt(duel(design(gravity_couches=5)), 0, gravity=0)
    assert health(battle.ships[0]) > 0.9
    assert all(danger.margin for danger in BOOK.display.dangers(battle, battle.ships[0]))


def test_ex80_a_bot_with_no_drive_neither_pursues_nor_raises_its_shields():
    jumper = design(exatmo_drive=0, special_drive=3)
    battle = stance(duel(jumper, jumper), 1, move="jump")
    picks = engine.bot_order(battle, Declare(0)).picks
    assert (picks["move"], picks["shields"]) == ("hold", False)


def test_ex80_with_no_exatmo_drive_it_fights_and_can_only_jump():
    jumper = design(exatmo_drive=0, special_drive=3)
    battle = duel(jumper)
    ship, enemy = battle.ships
    assert fate(jumper, consumption=0) == ""
    assert not any(has_location(spec_of(jumper), at) for at in ("exatmo_drive", "exatmo_feed"))
    barred = [move for move in ("run", "pursue", "jump") if hindrance(battle, ship, move)]
    assert barred == ["run", "pursue"]
    assert not any(can_close(battle, ship, enemy, kind) for kind in ("ramming", "boarding"))
    assert can_close(battle, enemy, ship, "boarding")
