"""The craft that a design carries: their room, their file and their sheet."""

import pytest

from shipyard_gui.rules.design import hangars
from shipyard_gui.rules.design.catalogue import catalogue
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.design.overfull import what_to_drop
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.design.summary import added_blocks
from shipyard_gui.storage import ship_file
from shipyard_gui.storage.errors import Fault
from shipyard_gui.storage.syntax import parse, unparse
from tests.upgrades import upgrades

FIGHTER, CARRIER, BATTLESHIP = map(template, ("Fast attack craft", "Carrier", "Battleship"))
HORNET = FIGHTER.with_rating("weapons", 4).with_figure("zerospace", "overthrusters", True)


def carrying(design, *craft):
    return hangars.with_craft(design, (Craft(*each) for each in craft))


def test_only_the_carrier_comes_with_craft():
    assert {
        name: hangars.in_words(template(name)) for name in CLASSES if template(name).hangars
    } == {"Carrier": "12 × Fast attack craft"}


@pytest.mark.parametrize(("book_id", "room"), [("zerospace", 3), ("greinar", 3), ("exatmo", 80)])
def test_zs62_gr62_ex73_each_craft_takes_room(book_id, room):
    plain, fit = fit_of(BATTLESHIP, book_id), fit_of(carrying(BATTLESHIP, (FIGHTER, 5)), book_id)
    assert fit.used - plain.used == pytest.approx(5 * room) and fit.spare >= 0
    assert fit.parts[-1].title == "Fast attack craft ×5"


def test_the_catalogue_offers_the_users_small_ships_but_never_as_an_upgrade(book_id):
    found = catalogue(book_id, ships=[HORNET, template("Frigate")])
    first, *plain = [each for each in found if each.field is hangars.FIELD]
    assert first.own and len(plain) == 3
    assert first.added_to(fit_of(BATTLESHIP, book_id)).hangars == (Craft(HORNET, 1),)
    assert not any(design.hangars for _, design in upgrades(BATTLESHIP, book_id))


def test_an_overfull_carrier_is_told_to_drop_the_craft_that_were_added():
    fit = fit_of(carrying(CARRIER, (FIGHTER, 20)), "zerospace")
    assert what_to_drop(fit).design.hangars == (Craft(FIGHTER, 14),)


@pytest.mark.parametrize(("count", "sizes"), [(1, [1]), (6, [6]), (7, [4, 3]), (13, [5, 4, 4])])
def test_craft_fly_in_even_wings_of_up_to_six(count, sizes):
    design = carrying(BATTLESHIP, (FIGHTER, count))
    assert [wing.count for wing in hangars.in_wings(design)] == sizes
    assert len(added_blocks(design, "zerospace")[-1].rows) == len(sizes)


@pytest.mark.parametrize(
    "design",
    [CARRIER, carrying(CARRIER), carrying(BATTLESHIP, (HORNET, 2), (template("Shuttle"), 1))],
)
@pytest.mark.parametrize("filled", [False, True])
def test_a_file_keeps_them(design, filled):
    again = ship_file.read(parse(unparse(ship_file.write(design, filled)).encode()))
    assert hangars.in_words(again) == hangars.in_words(design)
    assert filled or again == design


def test_a_typed_row_needs_only_a_class():
    typed = {"class": "Battleship", "craft": [{"class": "fast attack craft", "Count": 4}]}
    assert ship_file.read(typed).hangars == (Craft(FIGHTER, 4),)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"count": 2}], "class.*is missing"),
        ([{"class": "Shuttle", "count": 0}], "count.*from 1 to 72"),
        ([{"class": "Shuttle", "count": 40}] * 2, "at most 72"),
        ([{"class": "Shuttle", "craft": [{"class": "Shuttle"}]}], "no craft of their own"),
    ],
)
def test_a_bad_row_names_its_cause(rows, message):
    with pytest.raises(Fault, match=message):
        ship_file.read({"class": "Battleship", "craft": rows})
