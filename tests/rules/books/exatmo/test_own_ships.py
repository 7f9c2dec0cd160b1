"""The weapons, particulars and rolled ships of EXP's spacecraft chapter."""

from collections import Counter
from random import Random

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import new_battle, skirmish
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.design import armoury
from shipyard_gui.rules.books.exatmo.design.rolling import roll_ship
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.books.exatmo.design.value import value
from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.design.ship import unrated
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import Table
from shipyard_gui.storage import files

from .scenes import design, duel, hurt, weapon


def alone(**figures):
    return unrated("Tern", "exatmo", Table(figures))


def printed(ship, state=None):
    rulings = new_battle("exatmo").rulings
    blocks = BOOK.paper.sheet(ship, state or BOOK.combat.fresh(ship), rulings)
    return {block.title: block for block in blocks}


def build(ship):
    return {fact.label: fact.value for fact in printed(ship)["Build"].facts}


@pytest.fixture(scope="module")
def rolled():
    return [roll_ship(seed) for seed in range(400)]


def test_ex81_the_three_tables_hold_84_weapons_and_cover_1_to_99():
    tables = armoury.ARTILLERY, armoury.GRENADES, armoury.BOMBS
    assert [len({row.name for row in table}) for table in tables] == [27, 30, 27]
    for table in (*tables, armoury.GUNS):
        lasts = [row.last for row in table]
        assert (lasts, lasts[-1]) == (sorted(set(lasts)), 99)


@pytest.mark.parametrize(
    ("system", "name", "dice"),
    [
        ("artillery", "annihilator", "15d10+90"),
        ("artillery", "Howglizter", "15d10"),
        ("grenades", "Big Bertha", "12d12"),
        ("bombs", "Diffusion Bomb", "12d8×10"),
        ("naval_artillery", "Water cannon", "9d6×3"),
    ],
)
def test_ex81_a_weapon_of_the_book_brings_its_hps(system, name, dice):
    assert str(spec_of(design(**{system: weapon(name)})).arms[system].damage) == dice


def test_ex82_a_weapon_with_no_hps_does_1d6_and_the_sheet_says_whose_ruling_that_is():
    ship = design(bombs=weapon("Paint bomb"))
    assert str(spec_of(ship).arms["bombs"].damage) == "1d6"
    grid = printed(ship)["Range and area"]
    assert ("Bombs: Paint bomb", "none *", "–", "80") in grid.rows
    assert "Shipyard's ruling" in grid.footnote


def test_ex83_range_and_area_are_the_books_or_your_own_and_scale_with_damage():
    ship = alone(
        artillery=weapon("Howitzer", range=900, area="4"),
        naval_artillery=weapon("Howitzer"),
        guns=True,
        airlock_gun=weapon("Plasma rifle"),
    )
    state = hurt(duel(ship), 0, artillery=60).ships[0].state
    assert printed(ship, state)["Range and area"].rows == (
        ("Artillery: Howitzer", "12d12", "12 to 900 × 60%", "4 × 60%"),
        ("Naval artillery: Howitzer", "12d12×3", "1,200 to 120,000", "2d6×30"),
        ("Airlock gun: Plasma rifle", "4d12", "160", "–"),
    )


def test_ex84_the_drives_name_the_craft_and_smart_metal_costs_five_times_as_much():
    ship = alone(tonnes=100, hull_ar=700, special_drive=2, special_type="Warp", fuel_type="Gas")
    facts = build(ship)
    assert (facts["Craft"], facts["Special drive"]) == ("Starcruiser", "2, Warp")
    smart = ship.with_figure("exatmo", "hull_material", "smart metal")
    assert value(smart) - value(ship) == 4 * 70_000_000
    assert "Build" not in printed(design())


def test_ex85_spaces_and_equipment_take_the_books_tonnage():
    ship = alone(
        tonnes=100,
        exatmo_drive=10,
        fuel_months=5,
        computer_level=4,
        spaces=(
            Table(name="Cabins", count=6),
            Table(name="Corridor hex", count=10),
            Table(name="Cargo airlock", capacity=10),
            Table(name="Cargo space", capacity=60),
        ),
        equipment=(Table(name="Life bloat", count=4),),
    )
    assert fit_of(ship, "exatmo").spare == 81 - 6 - 2 - 5 - 1
    assert "Cargo airlock (10 tonnes)" in printed(ship)["Spaces"].paragraphs[0]


def test_ex86_a_stated_figure_prints_in_place_of_ours():
    ship = alone(tonnes=200, computer_level=4, fuel_months=10)
    assert (build(ship)["Computer wate"], build(ship)["Fuel wate"]) == ("8 tonnes", "20 tonnes")
    stated = Table(name="fuel wate", value="19 t"), Table(name="Tech level", value="10")
    facts = build(ship.with_figure("exatmo", "stated", stated))
    assert (facts["Fuel wate"], facts["Tech level"]) == ("19 t", "10")


def test_ex87_one_seed_gives_one_ship(rolled):
    assert roll_ship(7) == rolled[7]
    assert len({each.design for each in rolled}) == len(rolled)


def test_ex87_ships_come_as_often_as_the_tables_say(rolled):
    ships = [spec_of(each.design) for each in rolled]
    kinds = Counter(each.design.class_name for each in rolled)
    shares = {"Starship": 42, "Starcruiser": 26, "Spaceship": 12, "Spacecruiser": 10}
    for kind, share in (shares | {"Starjumper": 9}).items():
        assert kinds[kind] / 4 == pytest.approx(share, abs=6)
    assert {spec.ar for spec in ships} == {800, 900, 1000, 1100, 1500, 2000, 2500}
    shielded = sum("shields" in spec.fitted for spec in ships)
    assert shielded / 4 == pytest.approx(8 * 5.5, abs=6)
    assert not any(spec.arms for spec in ships if not spec.drive)


def test_ex87_a_rolled_ship_fits_its_hull_is_crewed_and_saves_whole(rolled):
    for each in rolled[:120]:
        ship = each.design
        assert fit_of(ship, "exatmo").spare >= 0
        assert not any("EX-33" in f or "pilot" in f for f in BOOK.design.faults(ship))
        assert spec_of(ship).couched == bool(spec_of(ship).arms)
        assert files.loads(files.dumps(ship)) == ship


@pytest.mark.parametrize("first", range(0, 24, 4))
def test_ex87_bots_fight_rolled_ships_to_an_end(rolled, first):
    ships = [each.design for each in rolled[first : first + 4]]
    battle = engine.begun(skirmish("exatmo", [ships[:2], ships[2:]]))
    assert engine.play_out(battle, Sampler(Random(first).random)).result


def test_ex88_a_ship_with_no_ratings_has_only_what_it_is_given():
    ship = alone(tonnes=4300, exatmo_drive=7, computer_level=8, hull_ar=1500)
    assert {"inatmo_drive", "special_drive", "guns", "shields"}.isdisjoint(spec_of(ship).fitted)
    assert (spec_of(ship).arms, spec_of(ship).units) == ({}, 0)
    armed = ship.with_figure("exatmo", "bombs", weapon("Bomb"))
    assert fit_of(armed, "exatmo").used == fit_of(ship, "exatmo").used
    assert (armed.ratings.mass, armed.ratings.defenses, armed.ratings.weapons) == (9, 16, 2)
