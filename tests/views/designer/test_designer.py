import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QWidget

from shipyard_gui.controllers.design import book_figures
from shipyard_gui.model import places, preferences
from shipyard_gui.rules import registry
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.fields import Choice, Listing, Number, Switch, Text
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.design.summary import all_faults
from shipyard_gui.storage import files
from shipyard_gui.views.designer.crew_table import CrewTable
from shipyard_gui.views.designer.gallery import Gallery
from shipyard_gui.views.designer.listing import ListingEditor
from shipyard_gui.views.focus import focus_order
from shipyard_gui.views.forecast.dialog import DesignForecast
from tests.views.driving import click, focused, press, settle, write


@pytest.fixture
def design(window):
    """Opens a frigate under a book."""

    def opened(book="zerospace"):
        preferences.remember("book", book)
        return window.open_value(template("Frigate"))

    return opened


def enter(control, text):
    control.setFocus()
    press("Ctrl+A")
    write(text)


def pick(listing, text):
    listing.menu.aboutToShow.emit()
    next(a for a in listing.menu.actions() if a.text().split("\t")[0] == text).trigger()


def test_a_new_ship_starts_from_the_gallery_with_its_name_ready_to_type(qtbot, window):
    press("Ctrl+N")
    gallery = window.findChild(Gallery)
    assert list(gallery.tiles) == [*CLASSES, "Greinar ship", "Exatmo ship"]
    qtbot.waitUntil(gallery.isActiveWindow)
    press("Down", "Return")
    window.activateWindow()
    write("Vigil")
    assert window.page.document.value == replace(template("Battlecruiser"), name="Vigil")


def test_a_run_of_typing_is_one_undo_step_even_in_a_text_field(design):
    page = design()
    enter(page.form.identity.name.box, "Heron")
    press("Tab", "Shift+Tab", "End")
    write(" II")
    for keys, name in (("Ctrl+Z", "Heron"), ("Ctrl+Z", "Frigate"), ("Ctrl+Y", "Heron")):
        press(keys)
        assert page.document.name == page.form.identity.name.box.text() == name


def test_dragging_a_rating_is_one_undo_step(design):
    page = design()
    settle()
    pips, left = page.form.ratings.pips["mass"], Qt.MouseButton.LeftButton
    QTest.mousePress(pips, left, pos=QPoint(pips.width() // 2 + 2, 5))
    QTest.mouseMove(pips, QPoint(pips.width() - 1, 5))
    QTest.mouseRelease(pips, left)
    assert (page.document.value.ratings.mass, page.document.undo.count()) == (20, 1)


def test_a_default_follows_the_ratings_until_it_is_set_and_resets_in_one_click(design):
    page = design("greinar")
    vep, mass = page.form.lines["greinar", "vep"], page.form.ratings.lines["mass"].control
    enter(mass, "6")
    assert vep.control.value() == 1000 and "100 + 150 × Mass 6" in vep.control.toolTip()
    assert vep.control.font().italic() and not vep.reset.isVisible()
    enter(vep.control, "850")
    enter(mass, "8")
    assert page.document.value.section("greinar") == {"vep": 850}
    assert vep.control.font().bold() and not vep.control.font().italic()
    click(vep.reset)
    assert vep.control.value() == 1300 and not page.document.value.sections


def test_a_switch_put_back_leaves_nothing_in_the_file(design):
    page = design()
    page.form.lines["zerospace", "point_defense"].control.setFocus()
    press("Space")
    assert page.document.value.section("zerospace") == {"point_defense": True}
    press("Space")
    assert not page.document.modified


def test_every_field_of_every_book_can_be_set_and_saved(book_id, design):
    page = design(book_id)

    def change(line):
        kind = line.figure.field.kind
        if isinstance(kind, Number):
            line.control.setValue(kind.low if line.figure.value == kind.high else kind.high)
        elif isinstance(kind, Switch):
            line.control.click()
        elif isinstance(kind, Choice):
            line.control.setCurrentIndex(int(line.control.currentIndex() == 0))
        elif isinstance(kind, Text):
            line.control.insert("x")

    for line in page.form.lines.values():
        if isinstance(line.figure.field.kind, Listing):
            if isinstance(line, CrewTable):
                line.add.click()
                line.open_row(0)
            elif line.kind.presets or line.kind.reusable:
                pick(line, f"&Your own {line.kind.noun}")
            else:
                line.add.click()
            for cell in line.cells.values():
                change(cell)
        else:
            change(line)
    value = page.document.value
    assert [f.field.key for f in book_figures(value, book_id) if not f.overridden] == []
    assert files.loads(files.dumps(value)) == value
    page.document.undo.setIndex(0)
    assert not any(line.figure.overridden for line in page.form.lines.values())


def test_the_filter_sets_the_form_and_the_sheet_and_is_remembered(design, window):
    first = design()
    click(first, "Sheet")
    before = first.sheet.grab().toImage()
    click(first, "Exatmo")
    assert {book for book, _ in first.form.lines} == {"exatmo"}
    assert first.sheet.grab().toImage() != before
    click(first.all_books)
    second = window.open_value(template("Corvette"))
    assert second.book_id == "exatmo"
    assert {book for book, _ in second.form.lines} == set(registry.MODULES)


def test_a_groups_own_weapon_is_reused_on_another_ship(design, window):
    weapons = design("greinar").form.lines["greinar", "weapons"]
    pick(weapons, "&Your own weapon")
    write("Sun lance")
    enter(weapons.cells["damage"].control, "3d8+2")
    press("Ctrl+S")
    window.library.wait()
    page = design("greinar")
    pick(page.form.lines["greinar", "weapons"], "Sun lance")
    last = page.document.value.section("greinar")["weapons"][-1]
    assert last == {"name": "Sun lance", "damage": "3d8+2"}


def test_a_change_of_class_keeps_the_ratings_that_were_set(design):
    page = design()
    enter(page.form.ratings.lines["engines"].control, "9")
    click(page.form.identity.ship_class)
    click(page.findChild(Gallery), "Battleship")
    assert page.document.value.ratings == replace(CLASSES["Battleship"].ratings, engines=9)


def test_an_odd_design_lists_its_faults_and_still_saves(design):
    page = design("greinar")
    assert not page.faults.isVisible()
    enter(page.form.lines["greinar", "mc"].control, "6")
    click(page, "Sheet")
    faults = all_faults(page.document.value, "greinar")
    assert page.faults.isVisible() and page.faults.faults == list(faults)
    click(page, "Save to library")
    assert files.load(places.ships_folder() / "Frigate.toml") == page.document.value


def test_a_picture_is_kept_in_the_design_and_a_bad_one_is_refused(design, tmp_path, monkeypatch):
    page, path = design(), tmp_path / "ship.png"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    path.write_text("not a picture")
    click(page, "Picture…")
    assert "ship.png" in page.notice.message.text() and not page.document.modified
    picture = QImage(900, 600, QImage.Format.Format_RGB32)
    picture.fill("teal")
    picture.save(str(path))
    click(page, "Picture…")
    assert 0 < QImage.fromData(page.document.value.picture).width() < 900
    click(page.form.identity.no_picture)
    assert not page.document.value.picture


def test_duplicate_opens_an_unsaved_copy(design, window):
    design()
    press("Ctrl+D")
    assert window.page.document.name == "Frigate copy" and window.page.document.modified


def test_charts_and_forecast_open_on_request(design):
    page = design()
    assert page.charts is None
    press("Ctrl+K")
    assert page.charts.isVisible()
    click(page, "Forecast…")
    assert page.findChild(DesignForecast).isVisible()


def test_tab_visits_the_form_in_reading_order_and_every_control_has_a_name(book_id, design):
    page = design(book_id)
    if crew := page.form.lines.get((book_id, "crew")):
        click(crew.rows[0].opener)
    settle()
    order = [w for w in focus_order(page.form.widget().layout()) if w.isVisible()]
    order[0].setFocus()
    for control in order:
        assert focused() is control
        assert control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())
        press("Tab")


def test_it_fits_a_small_screen_with_every_book_shown(design, window):
    page = design()
    click(page.all_books)
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 690
    assert page.form.widget().width() <= page.form.viewport().width()
    assert not [w for w in page.findChildren(QWidget) if w.isWindow() and w.isVisible()]


def test_every_figure_of_an_open_row_has_its_control_in_view(design, book_id):
    page = design(book_id)
    for listing in page.form.lines.values():
        if isinstance(listing, ListingEditor) and listing.rows:
            listing.open_row(0)
            settle()
            for key, line in listing.cells.items():
                assert line.rect().contains(line.control.geometry()), key


def test_dice_that_cannot_be_read_are_refused_in_words(design):
    weapons = design("greinar").form.lines["greinar", "weapons"]
    weapons.open_row(0)
    damage = weapons.cells["damage"]
    enter(damage.control, "3d6x")
    typing = damage.control.typing
    assert typing.note is None
    press("Return")
    assert typing.note.isVisible() and typing.note.text().startswith("Damage ")
    write("25")
    assert typing.note is None


def test_go_to_brings_the_crew_into_view_with_the_focus(design, book_id):
    page = design(book_id)
    settle()
    page.parts_menu.aboutToShow.emit()
    next(action for action in page.parts_menu.actions() if action.text() == "&Crew").trigger()
    assert page.form.parts()["Crew"].isAncestorOf(focused())
    assert not focused().visibleRegion().isEmpty()


def test_tab_reaches_the_bar_and_comes_back_to_the_name(design):
    page = design()
    settle()
    reached = set()
    for _ in range(90):
        press("Tab")
        reached.add(focused())
    assert {page.save_button, page.parts_button, page.form.identity.name.box} <= reached
