"""Input as the system delivers it: to a window, not straight to a widget."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QToolButton,
)

from shipyard_gui.model import preferences
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.printing.dialogs import print_pack
from tests.views.driving import settle
from tests.views.gm import LEFT, NONE, Gm, enter, scenario

CTRL = Qt.KeyboardModifier.ControlModifier


def key(window, code, modifiers=NONE, text="", repeat=False, place=0):
    event = QKeyEvent(QEvent.Type.KeyPress, code, modifiers, place, 0, 0, text, repeat)
    QApplication.sendEvent(window.windowHandle(), event)
    settle()


def spot(widget):
    settle()
    return widget.window().windowHandle(), widget.mapTo(widget.window(), widget.rect().center())


def double_click(widget):
    handle, point = spot(widget)
    QTest.mouseDClick(handle, LEFT, NONE, point)
    settle()


def wheel(widget):
    handle, point = spot(widget)
    turn = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, NONE, Qt.ScrollPhase.NoScrollPhase)
    QApplication.sendEvent(
        handle, QWheelEvent(QPointF(point), QPointF(handle.mapToGlobal(point)), *turn, False)
    )
    settle()


@pytest.fixture
def gm(window):
    return Gm.starting(window, scenario("zerospace", ["Frigate"] * 2, ["Frigate"] * 2, typed=True))


def steps(gm):
    return gm.page.document.undo.index()


def test_a_held_enter_plays_one_step_and_quick_presses_all_count(gm):
    before = steps(gm)
    for repeat in (False, *[True] * 8):
        key(gm.window, Qt.Key.Key_Return, repeat=repeat)
    assert steps(gm) == before + 1
    for _ in range(8):
        key(gm.window, Qt.Key.Key_Return)
    assert steps(gm) == before + 9


def test_repeats_that_qt_does_not_mark_are_known_by_their_times(gm):
    def stroke(down, up):
        for kind, time in ((QEvent.Type.KeyPress, down), (QEvent.Type.KeyRelease, up)):
            event = QKeyEvent(kind, Qt.Key.Key_Return, NONE, 36, 0, 0)
            event.setTimestamp(10**9 + time)
            QApplication.sendEvent(gm.window.windowHandle(), event)

    before = steps(gm)
    for down, up in ((0, 660), (660, 700), (700, 740)):
        stroke(down, up)
    assert steps(gm) == before + 1
    stroke(745, 750)
    assert steps(gm) == before + 2


def test_a_held_key_still_repeats_in_text(window):
    page = window.open_value(template("Frigate"))
    page.form.notes.box.setFocus()
    for code, text in ((Qt.Key.Key_Return, "\r"), (Qt.Key.Key_Space, " ")):
        key(window, code, text=text, repeat=True)
    assert page.document.value.notes == "\n "


def test_a_double_click_enters_one_roll(gm):
    before = steps(gm)
    double_click(gm.page.panels.roll.enter)
    assert steps(gm) == before + 1


def test_a_double_click_ends_one_turn_and_two_clicks_end_two(gm):
    def end_turn():
        return next(b for b in gm.page.panels.orders.buttons if b.text().startswith("End"))

    gm.play_until(lambda: any(b.text().startswith("End") for b in gm.page.panels.orders.buttons))
    before = steps(gm)
    double_click(end_turn())
    assert steps(gm) == before + 1
    for more in (2, 3):
        handle, point = spot(gm.page.panels.orders.buttons[0])
        QTest.mouseClick(handle, LEFT, NONE, point)
        assert steps(gm) == before + more
        gm.roll()
        before = steps(gm) - more


def test_a_double_click_removes_one_weapon_but_undoes_twice(window):
    preferences.remember("book", "greinar")
    page = window.open_value(template("Heavy cruiser"))
    weapons = page.form.lines["greinar", "weapons"]
    weapons.copy(0)
    count = len(weapons.rows)
    settle()
    page.form.ensureWidgetVisible(weapons.rows[0])
    double_click(weapons.rows[0].remove)
    assert len(weapons.rows) == count - 1
    buttons = window.findChildren(QToolButton)
    double_click(next(b for b in buttons if b.defaultAction() is window.menus.undo))
    assert page.document.undo.index() == 0


@pytest.mark.parametrize("focused", [False, True])
@pytest.mark.parametrize("kind", [QAbstractSpinBox, QComboBox])
def test_the_wheel_scrolls_the_designer(window, kind, focused):
    preferences.remember("book", "greinar")
    page = window.open_value(before := template("Frigate"))
    page.form.lines["greinar", "weapons"].open_row(0)
    settle()
    box = next(box for box in page.form.findChildren(kind) if box.isVisible())
    page.form.ensureWidgetVisible(box)
    if focused:
        box.setFocus()
    was = page.form.verticalScrollBar().value()
    wheel(box)
    assert page.document.value == before and page.form.verticalScrollBar().value() > was


def test_the_wheel_scrolls_the_print_window(window, qtbot, darts):
    printing = print_pack(window, scenario(darts, ["Frigate"], ["Frigate"]))
    printing.resize(760, 400)
    qtbot.waitUntil(printing.isActiveWindow)
    options, top = printing.options, printing.whose.mapTo(printing, QPoint()).y()
    wheel(printing.whose)
    assert printing.options == options and printing.whose.mapTo(printing, QPoint()).y() < top
    printing.reject()


@pytest.mark.parametrize("letters", ["КЯ", "ΡΖ"], ids=["russian", "greek"])
def test_shortcuts_work_with_no_latin_layout(gm, letters, monkeypatch):
    monkeypatch.setattr("shipyard_gui.views.guard._BY_PLACE", {27: "R", 52: "Z"})
    gm.roll()
    before = steps(gm)
    key(gm.window, ord(letters[0]), text=letters[0].lower(), place=27)
    assert gm.board.measuring
    gm.go()
    key(gm.window, ord(letters[1]), CTRL, place=52)
    assert steps(gm) == before


def test_russian_is_still_typed_into_a_box(window):
    page = window.open_value(template("Frigate"))
    key(window, ord("К"), text="к")
    assert page.document.value.name == "к"


@pytest.mark.parametrize(
    "path",
    [("Battle", "Continue with"), ("Battle", "Roll dice"), ("GM", "Tilt"), ("Battle", "Forecast")],
)
def test_asking_twice_gives_one_window(gm, path):
    for _ in range(2):
        gm.menu(*path)
    assert len([each for each in gm.page.findChildren(QDialog) if each.isVisible()]) == 1


def test_the_window_that_is_open_keeps_what_was_typed(gm):
    gm.menu("Battle", "Name and notes")
    enter(gm.dialog.form.editors["notes"].widget, "A trap")
    gm.menu("Battle", "Name and notes")
    gm.fill()
    assert gm.battle.notes == "A trap"
