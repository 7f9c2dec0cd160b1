import pytest

from shipyard_gui.rules.books.greinar import BOOK
from shipyard_gui.rules.books.greinar.combat.attacks import Shot
from shipyard_gui.rules.books.greinar.combat.checks import skill_check
from shipyard_gui.rules.books.greinar.combat.condition import condition_of
from shipyard_gui.rules.books.greinar.combat.initiative import Initiative
from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.design.overfull import what_to_drop
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Table
from tests.playing import resolve

from .scenes import fight, rows, ship


def frigate(weapons="B2 P2 M2", **figures):
    design = template("Frigate")
    for key, value in {"weapons": rows(*weapons.split()), **figures}.items():
        design = design.with_figure("greinar", key, value)
    return fit_of(design, "greinar")


def test_gr_60_a_frigate_takes_64_of_its_76():
    fit = frigate()
    assert (fit.used, fit.room) == (30 + 14 + 4 + 3 + 4 * 2 + 5, 76)


def test_gr_60_a_frigate_has_no_room_for_nine_missile_launchers():
    assert frigate("M1 " * 9).spare < 0
    assert what_to_drop(frigate("M3 " * 9)).words == "7 × M3"


@pytest.mark.parametrize(
    ("build", "kept"),
    [
        ({"weapons": "M3 M3 M3 M1", "plating": 300}, {"plating": 700}),
        ({"weapons": "B2 R2 R2", "plating": 1300, "ars_class": 1, "mc": 0}, {"mc": 1}),
        ({"weapons": "B1", "speed": 7, "modules": (Table(room=10),) * 3}, {"weapons": "B2 P2 M2"}),
    ],
    ids=["missile boat", "brawler", "boarding ship"],
)
def test_gr_60_each_kind_of_frigate_leaves_something_out(build, kept):
    assert frigate(**build).spare >= 0 > frigate(**build | kept).spare


def test_gr_61_modules_add_to_damage_initiative_and_plating():
    module = Table(name="X", damage=25, initiative=-3, plating=500)
    battle = fight(ship(modules=(module,)), ship(modules=(module,)))
    hit = resolve(battle, (Shot(0, 1, 0),), 19, 7)
    assert BOOK.combat.harm(hit.ships[1]) == 7 * 20 + 25
    assert condition_of(hit.ships[1]).spec.plating == 1500
    assert resolve(battle, (Initiative(0),), 8).ships[0].state.initiative[0] == 5


@pytest.mark.parametrize(("role", "bonus"), [("pilot", 15), ("engineer", 5)])
def test_gr_61_modules_add_to_checks(role, bonus):
    battle = fight(ship(modules=(Table(name="X", pilot_checks=15, crew_checks=5),)), ship())
    ours, theirs = (skill_check(0, condition_of(s), role, 1, 0, "") for s in battle.ships)
    assert ours.needed - theirs.needed == bonus and ("X", bonus) in ours.roll.modifiers
