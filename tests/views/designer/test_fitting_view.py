import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from shipyard_gui.model import preferences
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.designer.fitting.lists import BODY, LESS, MORE
from tests.views.driving import click, focused, press, settle, write

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def frigate(window):
    def opened(book="greinar"):
        preferences.remember("book", book)
        page = window.open_value(template("Frigate"))
        settle()
        return page

    return opened


def names(parts):
    return [line.name for line in parts.lines if line.item]


def place_of(parts, name):
    return [line.name for line in parts.lines].index(name)


def point(parts, name, zone=BODY):
    index = parts.model().index(place_of(parts, name))
    parts.scrollTo(index)
    rect = parts.visualRect(index)
    return (rect if zone == BODY else parts.buttons_in(rect)[zone]).center()


def tap(parts, name, zone=BODY):
    settle()
    QTest.mouseClick(parts.viewport(), LEFT, pos=point(parts, name, zone))


def test_one_click_adds_a_part_and_one_takes_it_out(frigate, book_id):
    page = frigate(book_id)
    view, name = page.fitting, names(page.fitting.catalogue)[-1]
    assert view.isVisible() and not page.sheet.isVisible()
    before, cost = view.fit.used, view.catalogue.lines[-1].item.costs(view.fit)[0]
    tap(view.catalogue, name)
    assert name in names(view.fitted) and view.fit.used == pytest.approx(before + cost)
    assert page.document.undo.undoText() == f"Add {name}"
    tap(view.fitted, name, LESS)
    assert page.document.value == template("Frigate")


def test_a_double_click_adds_two_and_the_catalogue_stays_still(frigate):
    view = frigate().fitting
    at = point(view.catalogue, "M1")
    QTest.mouseClick(view.catalogue.viewport(), LEFT, pos=at)
    QTest.mouseDClick(view.catalogue.viewport(), LEFT, pos=at)
    QTest.mouseRelease(view.catalogue.viewport(), LEFT, pos=at)
    assert "M1 ×2" in names(view.fitted)
    assert view.catalogue.indexAt(at).data() == "M1"


def test_nine_missile_launchers_are_flagged_saved_and_dropped(frigate, window):
    page = frigate()
    view = page.fitting
    assert not view.warning.isVisible()
    for _ in range(8):
        tap(view.catalogue, "M2")
    assert "Overfull by 68 WS" in view.advice.text() and "drop 7 × M2" in view.advice.text()
    assert view.catalogue.standing(place_of(view.catalogue, "B1")).note == "No room"
    assert (
        view.fitted.standing(place_of(view.fitted, "M2 ×9")).alarm and not page.faults.isVisible()
    )
    assert window.save() and files.load(page.document.path) == page.document.value
    click(page, "Sheet")
    assert "Drop 7 × M2" in page.faults.faults[0]
    press("Ctrl+E")
    click(view.drop)
    assert "M2 ×2" in names(view.fitted) and not view.warning.isVisible()


def test_pointing_at_a_part_previews_it_and_changes_nothing(frigate):
    page = frigate()
    view = page.fitting
    QTest.mouseMove(view.catalogue.viewport(), point(view.catalogue, "B3"))
    assert view.showcase.trial.used == view.fit.used + 15 and not page.document.modified
    view.showcase.grab()


def test_the_keyboard_finds_adds_and_drops(frigate):
    page = frigate("zerospace")
    view = page.fitting
    view.search.setFocus()
    write("megaw")
    assert names(view.catalogue) == ["Megaweapon"]
    press("Return", "Return")
    assert page.document.value.section("zerospace") == {"megaweapon": True}
    view.fitted.setFocus()
    press("Home", "Down", "Delete", "Up", "+")
    assert page.document.value == template("Frigate").with_rating("weapons", 7)


def test_a_shelf_shows_only_its_parts(frigate):
    view = frigate().fitting
    QTest.mouseClick(view.shelves, LEFT, pos=view.shelves.tabRect(3).center())
    assert names(view.catalogue) == ["Speed +1", "Manoeuvrability Class +1"]


def test_exatmo_swaps_its_one_weapon_and_shows_value_beside_room(frigate):
    view = frigate("exatmo").fitting
    assert view.catalogue.cost_names == ("Room", "Points", "Value")
    assert view.catalogue.standing(place_of(view.catalogue, "Mag cannon")).costs[::2] == (
        "+1.4",
        "+360k",
    )
    tap(view.catalogue, "Mag cannon")
    assert "Mag cannon" in names(view.fitted) and "Howitzer" not in names(view.fitted)
    assert not view.fitted.standing(place_of(view.fitted, "Mag cannon")).usable.count(MORE)


def test_a_click_on_a_fitted_part_opens_its_figures(frigate):
    page = frigate()
    tap(page.fitting.fitted, "Speed 4 hexes")
    assert focused() is page.form.lines["greinar", "speed"].control
    tap(page.fitting.fitted, "P2")
    write("Old Faithful")
    assert "Old Faithful" in names(page.fitting.fitted)


def test_a_module_of_ones_own_is_made_kept_and_copied_into_another_ship(frigate, window):
    page = frigate()
    next(a for a in page.fitting.own.menu().actions() if a.text() == "New module…").trigger()
    write("Lucky <b>charm")
    listing = page.form.lines["greinar", "modules"]
    listing.cells["attack"].control.setValue(2)
    click(listing, "Save as a part")
    window.library.wait()
    other = frigate()
    tap(other.fitting.catalogue, "Lucky <b>charm")
    assert other.document.value == page.document.value
    window.library.parts[0].path.unlink()
    window.library.refresh()
    window.library.wait()
    assert "Lucky <b>charm" not in names(other.fitting.catalogue)
    assert "Lucky <b>charm" in names(other.fitting.fitted)


def test_a_fitted_weapon_is_kept_from_its_menu(frigate, window):
    view = frigate().fitting
    view.fitted.customContextMenuRequested.emit(point(view.fitted, "P2"))
    popup = next(menu for menu in view.findChildren(QMenu) if menu.isVisible())
    next(action for action in popup.actions() if action.text() == "&Save as a part").trigger()
    popup.close()
    window.library.wait()
    assert [part.name for part in window.library.own_parts()] == ["P2"]


def test_craft_are_fitted_from_the_catalogue_and_take_room(frigate):
    page = frigate()
    view, used = page.fitting, page.fitting.fit.used
    tap(view.catalogue, "Shuttle")
    tap(view.fitted, "Shuttle", MORE)
    assert "Shuttle ×2" in names(view.fitted) and view.fit.used == used + 6
    tap(view.fitted, "Shuttle ×2", LESS)
    tap(view.fitted, "Shuttle", LESS)
    assert page.document.value == template("Frigate")


def test_a_search_heads_each_group_once(frigate):
    view = frigate("exatmo").fitting
    view.search.setText("board")
    headings = [line.name for line in view.catalogue.lines if line.item is None]
    assert "Modules" in headings and len(headings) == len(set(headings))


def test_a_rating_says_when_parts_fitted_by_hand_leave_it_nothing_to_give(frigate):
    page = frigate("greinar")
    page.form.ratings.lines["weapons"].control.stepUp()
    settle()
    assert not page.form.idle.isVisible()
    tap(page.fitting.catalogue, "B1")
    settle()
    assert (
        page.form.idle.isVisible() and "Weapons: no effect under Greinar" in page.form.idle.text()
    )
