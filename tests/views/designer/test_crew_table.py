"""The designer's table of people and posts."""

import pytest

from shipyard_gui.model import preferences
from shipyard_gui.paths import bundled
from shipyard_gui.rules.crew.people import people, person
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES
from shipyard_gui.storage import files, ship_file
from tests.views.driving import focused, press, settle, write
from tests.views.gm import click, enter

FRIGATE = template("Frigate")


@pytest.fixture
def opened(window):
    def open_(book_id="zerospace", design=FRIGATE):
        preferences.remember("book", book_id)
        page = window.open_value(design)
        settle()
        return page, page.form.lines[book_id, "crew"]

    return open_


def shown(table):
    return {
        line.name.text(): [post for post, box in line.ticks.boxes.items() if box.isChecked()]
        for line in table.rows
    }


def test_one_click_and_four_names_crew_a_ship_under_every_book(opened):
    page, table = opened()
    click(table.party)
    for name in ("Ada Lovelace", "Ace <b>", "Medical Mo", "Di"):
        write(name)
        press("Return")
    assert people(page.document.value) == ("Ada Lovelace", "Ace <b>", "Medical Mo", "Di")
    assert page.document.undo.count() == 5
    for book_id in MODULES:
        click(page.book_buttons[book_id])
        assert shown(page.form.lines[book_id, "crew"])["Ace <b>"][0] == "gunner"
        assert not page.faults.isVisible()


def test_a_person_is_added_ticked_skilled_copied_and_removed(opened, book_id):
    page, table = opened(book_id)
    before = shown(table)
    click(table.add)
    write("Ada")
    click(table.rows[0].ticks.boxes["pilot"])
    assert shown(table)["Ada"] == ["pilot"]
    assert person(page.document.value, "Ada").posts["exatmo"] == ("pilot",)
    click(table.rows[0].opener)
    click(table.copy)
    assert shown(table)["Ada 2"] == ["pilot"]
    for _ in range(2):
        click(table.rows[0].remove)
    assert shown(table) == before and page.document.value == FRIGATE


def test_a_skill_is_set_under_one_book_alone(opened):
    page, table = opened("greinar")
    click(table.party)
    click(table.rows[0].opener)
    enter(table.cells["pilot"].control, 85)
    skills = person(page.document.value, "Ace").skills
    assert (skills["greinar"]["pilot"], skills["zerospace"]["agility"]) == (85, 3)


def test_typing_over_a_hand_makes_one_person_whatever_the_name_passes_through(opened):
    page, table = opened()
    enter(table.rows[0].name, "Gunnerson")
    assert people(page.document.value) == ("Gunnerson",)
    press("Ctrl+Z")
    assert page.document.value == FRIGATE and table.rows[0].name.text() == "Pilot"


def test_a_name_that_is_taken_is_refused_in_words_and_changes_nothing(opened):
    page, table = opened()
    click(table.party)
    party = page.document.value
    write("Bolt")
    press("Return")
    assert "already aboard" in table.rows[0].name.typing.fault
    assert page.document.value == party and focused() is table.rows[0].name


def test_somebody_whom_only_another_book_lists_comes_aboard_with_a_tick(opened):
    design = ship_file.read({"class": "Frigate", "greinar": {"crew": [{"name": "Echo"}]}})
    page, table = opened("zerospace", design)
    assert shown(table)["Echo"] == [] and page.document.value == design
    click(table.rows[-1].ticks.boxes["medic"])
    assert shown(table)["Echo"] == ["medic"] and "Medic" not in shown(table)
    assert "exatmo" not in page.document.value.sections


def test_the_arrows_and_space_tick_a_post(opened):
    _, table = opened()
    table.rows[3].name.setFocus()
    press("Tab", "Left", "Space")
    assert shown(table)["Medic"] == ["medic", "captain"]


def test_somebody_is_brought_from_another_ship_with_their_skills(opened, window):
    opened("zerospace", files.load(bundled("ships") / "kestrel.toml"))
    press("Ctrl+S")
    window.library.wait()
    page, table = opened()
    menu = table.elsewhere.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Wren\tKestrel").trigger()
    assert person(page.document.value, "Wren").skills["greinar"]["pilot"] == 75
