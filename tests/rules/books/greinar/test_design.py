import pytest

from shipyard_gui.controllers.design import book_figures
from shipyard_gui.rules.books.greinar import BOOK
from shipyard_gui.rules.books.greinar.design.catalogue import WEAPON_LIST
from shipyard_gui.rules.books.greinar.design.crew import ROLES
from shipyard_gui.rules.books.greinar.design.spec import spec_of
from shipyard_gui.rules.design.ship import template
from tests.rules.books.greinar.scenes import fight, figure, person, roll, ship, shoot

CLASS_KEYS = ("vep", "mc", "speed", "base_ac", "missile_shield_class", "deflection_class")


def figures(design):
    return design.figures("greinar", BOOK.design.fields)


def rated(**ratings):
    design = template("Frigate")
    for key, value in ratings.items():
        design = design.with_rating(key, value)
    return figures(design)


@pytest.mark.parametrize(
    ("name", "row"),
    {
        "Fast attack craft": (250, 3, 6, 10, 0, 0),
        "Patrol ship": (400, 1, 4, 10, 0, 0),
        "Corvette": (550, 2, 5, 10, 1, 0),
        "Frigate": (700, 1, 4, 9, 1, 0),
        "Destroyer": (850, 1, 4, 9, 1, 0),
        "Light cruiser": (1000, 0, 3, 9, 1, 0),
        "Heavy cruiser": (1150, 0, 3, 9, 2, 1),
        "Battlecruiser": (1300, 0, 3, 9, 2, 1),
        "Battleship": (1450, 0, 2, 8, 2, 1),
        "Dreadnought": (1600, 0, 2, 8, 3, 2),
        "Star fortress": (1750, 0, 1, 8, 3, 3),
    }.items(),
)
def test_gr_48_gives_each_class_its_figures(name, row):
    found = figures(template(name))
    assert tuple(found[key] for key in CLASS_KEYS) == row
    assert (found["plating"], found["ars_class"]) == (row[0], row[-1])


def test_gr_48_mass_6_and_engines_9():
    found = rated(mass=6, engines=9)
    assert (found["vep"], found["mc"], found["speed"]) == (1000, 2, 5)


def test_gr_48_holds_classes_to_0_to_5_and_no_engines_give_no_speed():
    high, low = rated(engines=20, defenses=20, mass=1), rated(engines=0, defenses=0)
    assert [high[key] for key in ("mc", "deflection_class", "missile_shield_class")] == [5] * 3
    assert [low[key] for key in ("mc", "speed", "ars_class")] == [0] * 3


def test_gr_48_crew_follows_computer_and_fills_roles_while_there_is_room():
    found = rated(computer=9, mass=5)
    assert (found["hn"], found["gunner_bonus"], found["skill"]) == (15, 2, 70)
    assert [row["team"] for row in found["crew"]] == [1, 1, 3, 3, 3, 3, 3]
    assert [row["roles"][0] for row in rated(mass=1)["crew"]] == list(ROLES[:5])


@pytest.mark.parametrize("rating", range(21))
def test_gr_49_load_outs_weigh_five_times_the_rating(rating):
    assert sum(row["size"] for row in rated(weapons=rating)["weapons"]) == 5 * rating


@pytest.mark.parametrize(
    ("rating", "names"), [(1, "B1"), (3, "B1 R1 M1"), (6, "B2 P2 M2"), (14, "B3 B3 P3 M3 M2")]
)
def test_gr_49_load_outs(rating, names):
    assert [row["name"] for row in rated(weapons=rating)["weapons"]] == names.split()


@pytest.mark.parametrize(
    "row",
    [
        ("B1", "beam", 5, "2d6x10", 2, 0, 0, 0, 2, 4, 6, 0, 1),
        ("P3", "projectile", 15, "1d10x30", 2, 0, -1, 2, 5, 10, 15, 40, 6),
        ("R2", "rocket", 10, "1d8x20", 3, 0, -2, 0, 3, 5, 0, 45, 5),
        ("M3", "missile", 15, "2d4x150", 1, 1, 0, 3, 8, 16, 24, 6, 9),
    ],
)
def test_gr_47_a_name_alone_gives_the_catalogue_weapon(row):
    assert tuple(figures(ship(row[0]))["weapons"][0].values())[1:-1] == row
    assert len(WEAPON_LIST.presets) == 12


def test_gr_49_the_weapon_list_and_the_weapons_rating_are_kept_apart():
    (shown,) = [f for f in book_figures(ship("R1"), "greinar") if f.field.key == "weapons"]
    assert [row["name"] for row in shown.value] == ["R1"]
    assert [row["name"] for row in shown.default] == ["B2", "P2", "M2"]
    assert shown.working == "the load-out for Weapons 6"


def test_a_groups_own_weapon_rolls_its_own_dice():
    lance = {"name": "Sun lance", "model": "P2", "damage": "3d8+2", "hit": 4}
    battle = fight(ship(lance), ship())
    assert roll(battle).needed == 2
    assert figure(shoot(battle, 10, "8 8 1"), 1, "plating") == 1000 - 19


def test_weapons_of_one_name_are_told_apart():
    assert [w.name for w in spec_of(ship("B3", "B3")).weapons] == ["B3", "B3 (2)"]


def test_gr_26_hull_points_follow_vep_and_gr_01_round_down():
    assert spec_of(ship("B2")).points == (2000, 1500, 1000, 500, 500, 100)
    assert spec_of(ship("B1", vep=250)).points[-1] == 12
    assert spec_of(ship("B1", vep=251)).points[1:4] == (376, 251, 125)


def test_gr_24_plating_is_vep_unless_more_is_bought():
    assert figures(ship())["plating"] == 1000
    shown = {fact.label: fact.value for fact in BOOK.design.derived(ship(plating=1200))}
    assert (shown["Bought plating"], shown["Hull"], shown["Weapon B2"]) == ("200", "2,000", "100")


@pytest.mark.parametrize(
    ("design", "fault"),
    [
        (ship(crew=[person("Ada", "gunner")]), "no pilot"),
        (ship(crew=[person("Ada", "pilot")]), "no gunner"),
        (ship(crew=[person("Ada", "pilot", "gunner", "engineer", team=1)]), "needs 2 to act"),
        (ship(crew=[person("Ada", "pilot", "gunner", team=81)]), "over the maximum of 80"),
        (ship({"name": "B2", "minimum": 10}), "cannot fire"),
        (ship({"name": "B2", "short": 7}), "should rise"),
        (ship({"name": "B2", "gunner": "Bo"}), "Bo, is no gunner"),
        (ship(mc=6), "above 5"),
        (ship(plating=0, ars_class=1), "no plating"),
    ],
)
def test_an_odd_design_has_its_fault_in_words(design, fault):
    (found,) = BOOK.design.faults(design)
    assert fault in found


def test_a_better_crew_lifts_named_people_too():
    crew = [person("Ada", "pilot", pilot=80), person("Bo", "gunner")]
    better = spec_of(BOOK.design.with_crew(ship(crew=crew), 2))
    assert (better.posts["pilot"].skill, better.gunners[0].bonus) == (100, 2)
