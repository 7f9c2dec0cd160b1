"""Whatever is clicked, in any order, nothing raises and the battle still saves."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QMenu, QSpinBox

from shipyard_gui.storage import files
from tests.views.gm import LEFT, Gm, middle_of, scenario, settle

KEYS = [Qt.Key.Key_Return] * 8 + [Qt.Key.Key_Left, Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_4]
LEAVES_THE_PAGE = (
    "Save",
    "Forecast",
    "Is it fair",
    "Continue",
    "Set up",
    "Open a copy",
    "Read rule",
    "Let a GM take over",  # it waits for an answer
)


def stays(control):
    return not control.text().replace("&", "").startswith(LEAVES_THE_PAGE)


def trigger(menu, random):
    menu.aboutToShow.emit()
    actions = [a for a in menu.actions() if a.isEnabled() and a.text() and stays(a)]
    if actions:
        action = random.choice(actions)
        trigger(inner, random) if (inner := QMenu.menuInAction(action)) else action.trigger()


def fiddle(parent, random):
    """Use one control."""
    kinds = (QAbstractButton, QComboBox, QSpinBox)
    controls = [w for k in kinds for w in parent.findChildren(k) if w.isVisible() and w.isEnabled()]
    control = random.choice(controls)
    if isinstance(control, QComboBox):
        QTest.keyClick(control, random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
    elif isinstance(control, QSpinBox):
        control.stepBy(random.randint(-3, 3))
    elif stays(control) and not getattr(control, "menu", lambda: None)():
        control.click()


def do_anything(gm, random):
    page, board = gm.page, gm.board
    spots = [middle_of(board, ship).toPoint() for ship in board.pieces] * 2
    spots += [QPoint(random.randrange(board.width()), random.randrange(board.height()))] * 2
    spot, what = random.choice(spots), random.randrange(12)
    dialogs = [dialog for dialog in page.findChildren(QDialog) if dialog.isVisible()]
    if dialogs and random.random() < 0.6:
        dialog = random.choice(dialogs)
        fiddle(dialog, random)
        if random.random() < 0.5 and dialog.isVisible() and stays(dialog.confirm):
            dialog.confirm.click()
    elif what < 4:
        QTest.keyClick(page.panels.roll.entry if gm.controller.ask else board, random.choice(KEYS))
    elif what < 6:
        fiddle(page, random)
    elif what == 6:
        QTest.mousePress(board, LEFT, pos=spot)
        QTest.mouseMove(
            board, end := spot + QPoint(random.randint(-90, 90), random.randint(-90, 90))
        )
        if random.random() < 0.3:  # the battle changes in mid-drag
            page.document.undo.undo()
        QTest.mouseMove(board, end + QPoint(40, 0))
        QTest.mouseRelease(board, LEFT, pos=end)
    elif what == 7:
        widget, point = random.choice([(board, spot), (page.log.viewport(), QPoint(60, 30))])
        QApplication.sendEvent(
            widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
        )
        if menu := QApplication.activePopupWidget():
            trigger(menu, random)
            menu.close()
    elif what == 8:
        trigger(random.choice(page.menus), random)
    elif what == 9:
        undo = page.document.undo
        undo.setIndex(random.randint(max(0, undo.index() - 4), undo.count()))
    elif what == 10 and gm.controller.bot_timer.isActive():
        gm.controller.bot_timer.timeout.emit()
    else:
        QTest.mouseMove(board, spot)
        QTest.mouseDClick(board, LEFT, pos=spot)
    gm.controller.bot_timer.setInterval(10**6)  # so that a run repeats
    settle()


@pytest.mark.parametrize("seed", (3, 4))
def test_random_use(window, book_id, seed):
    random = Random(seed)
    play = scenario(
        book_id, ["Frigate", "Corvette"], ["Light cruiser"], apart=5, players=seed % 2 == 1
    )
    gm = Gm(window, window.open_value(play))
    for _ in range(120):
        do_anything(gm, random)
    whole = gm.page.document.value
    saved = files.loads(files.dumps(whole))
    assert (saved.battle, saved.log) == (whole.battle, whole.log)
