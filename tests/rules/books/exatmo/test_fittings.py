import pytest

from shipyard_gui.rules.books.exatmo.combat import ecm
from shipyard_gui.rules.books.exatmo.combat.boarding import party_roll
from shipyard_gui.rules.books.exatmo.combat.closing import closing_roll
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of
from shipyard_gui.rules.books.exatmo.combat.rolls import initiative_roll
from shipyard_gui.rules.books.exatmo.design.systems import FULL
from shipyard_gui.rules.books.exatmo.design.value import in_words, value
from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Table

from .scenes import UNARMED, design, duel, weapon

BARE = {
    **UNARMED,
    **dict.fromkeys(("shields", "guns", "ramming", "boarding"), False),
    **dict.fromkeys(("ecm_units", "party_level", "inatmo_drive", "special_drive"), 0),
}
BUS = {**BARE, "tonnes": 100, "hull_ar": 700, "exatmo_drive": 10, "fuel_months": 5}


def spare(**figures):
    return fit_of(design(**figures), "exatmo").spare


def test_ex_70_the_books_space_bus_has_81_tonnes_left():
    assert spare(**BUS, computer_level=4) == 81


def test_ex_71_a_bulk_is_a_share_of_the_hull():
    assert spare(shields=False) - spare() == pytest.approx(160 * 30 / 450)


@pytest.mark.parametrize(
    ("build", "kept"),
    [
        ({"bombs": weapon("Grand Slam"), "computer_level": 8, "grenades": ()}, "grenades"),
        ({"hull_ar": 1500, "actives": True, "bombs": ()}, "bombs"),
        ({"party_level": 12, "modules": (Table(room=6),), "grenades": ()}, "grenades"),
    ],
    ids=["missile boat", "brawler", "boarding ship"],
)
def test_ex_71_each_kind_of_frigate_leaves_something_out(build, kept):
    assert spare(**build) >= 0 > spare(**Table(build).without(kept))


def test_ex_72_a_module_adds_to_each_of_its_rolls():
    module = Table(name="X", initiative=1, closing=2, boarders=3, ecm_rolls=4, hull_ar=150)
    battle = duel(design(modules=(module,)))
    ship, other = battle.ships
    rolls = (
        initiative_roll(0, condition_of(ship)).roll,
        closing_roll(ship, other, "boarding", battle.rulings).roll,
        party_roll(ship, other).roll,
        party_roll(other, ship).against,
        ecm.control_roll(ship, 1, FULL).roll,
        ecm.break_roll(ship, FULL).roll,
        ecm.hide_roll(ship, FULL).roll,
    )
    assert [dict(roll.modifiers)["X"] for roll in rolls] == [1, 2, 3, 3, 4, 4, 4]
    assert ship.state.ar == 1150


def test_ex_72_a_module_adds_to_damage():
    class Watching(Sampler):
        def ask(self, question):
            asked[question.roll.label] = question.roll.modifiers
            return super().ask(question)

    asked, battle = {}, duel(design(modules=(Table(name="X", damage=40),)))
    step = book("exatmo").combat.volley(battle, *battle.ships)[0]
    step.run(battle, Watching(lambda: 0.999))
    assert asked["HPS"] == (("X", 40),)


def test_ex_73_value_follows_the_books_table():
    hull, drive, fuel, computer, armour = 70e6, 1000e6, 12.5e6, 16e6, 7e6
    bus = design(**BUS, computer_level=4)
    assert value(bus) == hull + drive + fuel + computer + armour
    assert value(bus.with_figure("exatmo", "bombs", weapon("Bomb"))) - value(bus) == 500 * 100_000
    assert [in_words(n) for n in (value(bus), 999_600, -720_000, 0)] == [
        "1.11B",
        "1M",
        "-720k",
        "0",
    ]
