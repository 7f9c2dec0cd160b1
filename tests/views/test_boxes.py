"""No box acts on part of its text."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from shipyard_gui.model import preferences
from shipyard_gui.rules.design.fields import Field, Number, Text
from shipyard_gui.rules.design.ship import NAME, template
from shipyard_gui.storage import files
from shipyard_gui.views.asking import FormDialog
from shipyard_gui.views.boxes import NumberBox
from shipyard_gui.views.designer.lines import FigureLine
from shipyard_gui.views.printing.dialogs import print_sheets
from tests.views.driving import press, settle
from tests.views.gm import Gm, click, enter, scenario


@pytest.fixture
def asked(window, qtbot):
    """A form with each kind of box, and the list of what it has handed on."""
    fields = (
        Field("number", "Number", Number(-50, 5000, "hexes"), 7),
        Field("name", "Name", Text(10), "Heron"),
        Field("notes", "Notes", Text(20, lines=True), "Old"),
    )
    taken = []
    dialog = FormDialog(window, "Test", fields, "Apply", taken.append)
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog, taken


def paste(box, text):
    QApplication.clipboard().setText(text)
    box.setFocus()
    box.selectAll()
    press("Ctrl+V")


@pytest.mark.parametrize("text", ["12,5", "12.5", "1.200", "1e3", "3x", "50000", "1 2", "-", "4-"])
def test_what_is_not_a_whole_number_in_range_is_refused_in_place(asked, text):
    dialog, taken = asked
    box = dialog.form.editors["number"].widget
    enter(box, text)
    press("Return")
    click(dialog.confirm)
    assert not taken and dialog.form.values["number"] == 7
    assert box.text() == f"{text} hexes" and box.hasFocus()
    assert box.typing.note.isVisible()
    assert box.typing.note.text() == "Type a whole number from -50 to 5,000."
    enter(box, "125")
    press("Return")
    assert taken[0]["number"] == 125


@pytest.mark.parametrize(
    ("text", "number"), [("1,200", 1200), ("1 200", 1200), ("–3", -3), ("+4", 4), (" 9 hexes", 9)]
)
def test_a_number_is_read_as_people_write_it(asked, text, number):
    dialog, taken = asked
    paste(dialog.form.editors["number"].widget, text)
    press("Return")
    assert taken[0]["number"] == number


def test_refused_text_stays_when_the_focus_leaves_and_an_arrow_drops_it(asked):
    dialog, _ = asked
    box = dialog.form.editors["number"].widget
    enter(box, "12,5")
    press("Tab")
    assert box.cleanText() == "12,5" and box.typing.note.isVisible()
    box.setFocus()
    press("Up")
    assert box.cleanText() == "8" and box.typing.note is None


@pytest.mark.parametrize("key", ["name", "notes"])
def test_text_that_is_too_long_is_refused_and_not_cut(asked, key):
    dialog, taken = asked
    box, before = dialog.form.editors[key].widget, dialog.form.values
    paste(box, "x" * 25)
    click(dialog.confirm)
    assert not taken and dialog.form.values == before
    assert box.typing.note.text().startswith("This is 25 characters, and the most is ")


@pytest.mark.parametrize("gap", ["\f", "\v", "\r\n", "\r", "\x85", "\u2028"])
def test_any_pasted_line_break_parts_the_words(asked, gap):
    dialog, _ = asked
    for key in ("name", "notes"):
        paste(dialog.form.editors[key].widget, f"one{gap}two")
    assert dialog.form.values["name"] == "one two"
    assert dialog.form.values["notes"] == "one\ntwo"


def test_saving_waits_for_dice_that_are_refused(window):
    preferences.remember("book", "greinar")
    page = window.open_value(before := template("Frigate"))
    weapons = page.form.lines["greinar", "weapons"]
    weapons.open_row(0)
    box = weapons.cells["damage"].control
    enter(box, "2d6+1d")
    press("Ctrl+S")
    assert page.document.path is None and page.document.value == before
    assert box.text() == "2d6+1d" and box.typing.note.isVisible()
    enter(box, "2d6+4")
    press("Ctrl+S")
    assert files.load(page.document.path).section("greinar")["weapons"][0]["damage"] == "2d6+4"


def test_no_number_in_the_designer_keeps_a_part_of_what_was_typed(window, book_id):
    preferences.remember("book", book_id)
    page = window.open_value(before := template("Frigate"))
    lines = [line for line in page.findChildren(FigureLine) if isinstance(line.control, QSpinBox)]
    assert lines
    for line in lines[:12]:
        enter(line.control, "2,5")
        assert page.document.value == before, line.control.accessibleName()
        press("Esc")
        assert line.control.cleanText() == str(line.figure.value)


def test_a_name_that_grows_too_long_is_not_kept_in_part(window):
    page = window.open_value(before := template("Frigate"))
    enter(page.form.identity.name.box, "n" * (NAME.longest + 1))
    assert page.document.value == before and not window.save()


def test_a_refused_box_on_another_tab_stops_apply_and_is_shown(window, darts):
    gm = Gm.starting(window, scenario(darts, ["Frigate"], ["Frigate"]))
    gm.right_click("Frigate 1", "Edit figures")
    dialog, before = gm.dialog, gm.battle
    box = next(box for box in dialog.findChildren(NumberBox) if box.isVisible())
    enter(box, "1,5")
    dialog.tabs.setCurrentIndex(1)
    click(dialog.confirm)
    assert dialog.isVisible() and box.isVisible() and gm.battle == before


def test_an_order_takes_a_setting_whose_box_still_has_the_focus(window):
    one_gun = template("Frigate").with_rating("weapons", 1)
    gm = Gm.starting(window, scenario("greinar", [one_gun], ["Frigate"], apart=2))
    settings = gm.page.panels.orders.settings

    def boxes():
        return [e.widget for e in settings.editors.values() if isinstance(e.widget, NumberBox)]

    gm.play_until(lambda: any(box.maximum() > box.minimum() for box in boxes()))
    box = next(box for box in boxes() if box.maximum() > box.minimum())
    before, wanted = gm.battle, box.minimum() + (box.value() == box.minimum())
    enter(box, f"{wanted},5")
    gm.choose(gm.controller.primary.verb)
    gm.go()
    assert gm.battle == before
    enter(box, wanted)
    gm.choose(gm.controller.primary.verb)
    assert gm.controller.game.last.command.order.picks[box.objectName()] == wanted


def test_a_pdf_has_the_margin_that_was_just_typed(window, qtbot, monkeypatch):
    printing, asked_for = print_sheets(window, [template("Frigate")], "zerospace"), []
    qtbot.waitUntil(lambda: printing.isActiveWindow() and printing.pdf_button.isEnabled())
    monkeypatch.setattr(printing, "_ask_path", lambda *_: asked_for.append(printing.setup.paper))
    left = printing.setup.margins[0]
    for text in ("1,5", "21"):
        enter(left, text)
        QTest.keyClick(left, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
        settle()
    assert left.value() == 21 and asked_for == [printing.setup.paper]
    printing.reject()
