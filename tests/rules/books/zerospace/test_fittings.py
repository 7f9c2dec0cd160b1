import pytest

from shipyard_gui.rules.books.zerospace.combat import rolls
from shipyard_gui.rules.books.zerospace.combat.condition import Condition
from shipyard_gui.rules.books.zerospace.design.spec import spec_of
from shipyard_gui.rules.books.zerospace.state import Outage, State
from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.values import Table

from .scenes import design, scene

GUNBOAT = {"weapons": 7, "megaweapon": True, "defenses": 5}
BRAWLER = {"defenses": 8, "integrity": 6, "engines": 4}
BOARDER = {"tractor": 6, "overthrusters": True, "modules": (Table(room=10),), "weapons": 3}


def spare(**figures):
    return fit_of(design(**figures), "zerospace").spare


def test_zs_60_a_frigate_takes_70_of_its_78():
    fit = fit_of(design(), "zerospace")
    assert (fit.used, fit.room) == (4 * 6 + 3 * 6 + 3 * 4 + 2 * 6 + 4, 78)


@pytest.mark.parametrize(
    ("build", "kept"),
    [(GUNBOAT, {"defenses": 6}), (BRAWLER, {"engines": 6}), (BOARDER, {"weapons": 6})],
)
def test_zs_60_each_kind_of_frigate_leaves_something_out(build, kept):
    build = {**build, "computer": 3}
    assert spare(**build) >= 0 > spare(**build | kept)


def helped(column, state=None):
    """The labels of the rolls to which a module with +2 in this column adds."""
    now = Condition(
        0, spec_of(design(modules=(Table({"name": "X", column: 2}),))), state or State()
    )
    made = [roll(now) for roll in (rolls.offence, rolls.pursuit, rolls.sensors, rolls.medicine)]
    made += [rolls.defence(now, scene().rulings), rolls.initiative(now).roll]
    return {roll.label for roll in made if ("X", 2) in roll.modifiers}


@pytest.mark.parametrize(
    ("column", "labels"),
    [
        ("attack", {"Attack"}),
        ("defence", {"Defence"}),
        ("pursuit", {"Pursuit"}),
        ("sensors", {"Sensors", "Turn order"}),
        ("crew_rolls", {"Pursuit", "Sensors", "Medicine", "Turn order"}),
    ],
)
def test_zs_61_a_module_adds_to_its_rolls_until_the_equipment_is_offline(column, labels):
    assert helped(column) == labels
    assert helped(column, State(outages=(Outage("equipment", 3),))) == set()


def test_zs_61_a_module_adds_integrity():
    assert spec_of(design(modules=(Table(integrity=2),))).integrity == 6
