"""A GM at the battle page, who has only a mouse and a keyboard."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QComboBox, QMenu, QWidget

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.views import dragging
from shipyard_gui.views.asking import Asking
from tests.views.driving import settle

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def scenario(book_id, *sides, apart=3, players=False, typed=False):
    """Sides of class names or designs. With `typed`, people make every roll."""
    designs = [[template(d) if isinstance(d, str) else d for d in side] for side in sides]
    battle = skirmish(book_id, designs, apart)
    ships = tuple(replace(ship, rolls=KINDS if typed else None) for ship in battle.ships)
    return Play(replace(battle, ships=ships, sides=(Side("Blue", players), *battle.sides[1:])))


def middle_of(board, ship):
    piece = board.pieces[ship]
    return QPointF(*board.camera.corner) + QPointF(piece.x, piece.y)


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    middle = widget.rect().center()
    if isinstance(widget, QCheckBox):
        middle.setX(8)
    QTest.mouseClick(widget, LEFT, pos=middle)
    settle()


def press(parent, text):
    """Click the one visible button whose text starts so."""
    for _ in range(200):  # parts of the start page come a moment after the window
        buttons = [b for b in parent.findChildren(QAbstractButton) if b.isVisible()]
        if found := [b for b in buttons if b.text().replace("&", "").startswith(text)]:
            break
        QTest.qWait(10)
    assert len(found) == 1, text
    click(found[0])


def enter(widget, value):
    """Give a form's control a value: tick it, pick the entry that starts so, or type."""
    if isinstance(widget, QCheckBox):
        if widget.isChecked() != value:
            click(widget)
    elif isinstance(widget, QComboBox):
        row = widget.findText(value, Qt.MatchFlag.MatchStartsWith)
        assert row >= 0, [widget.itemText(i) for i in range(widget.count())]
        widget.showPopup()
        widget.view().setCurrentIndex(widget.model().index(row, 0))
        QTest.keyClick(widget.view(), Qt.Key.Key_Return)
    else:
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, str(value))
    settle()


def choose_in(menu, *path):
    """Click through a menu by the start of each entry's text."""
    for text in path:
        [action] = [a for a in menu.actions() if a.text().replace("&", "").startswith(text)]
        assert action.isEnabled(), text
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        menu = QMenu.menuInAction(action)
        while menu and not menu.isVisible():
            QTest.qWait(10)
    settle()


class Gm:
    def __init__(self, window, page=None):
        self.window, self.page = window, page or window.page
        self.board, self.controller = self.page.board, self.page.controller
        settle()

    @classmethod
    def starting(cls, window, play):
        gm = cls(window, window.open_value(play))
        press(gm.page, "Start the battle")
        return gm

    @property
    def battle(self):
        return self.controller.battle

    @property
    def log(self):
        return "\n".join(f"{entry.text} | {entry.working}" for entry in self.controller.play.log)

    @property
    def dialog(self):
        [dialog] = [dialog for dialog in self.page.findChildren(Asking) if dialog.isVisible()]
        return dialog

    def ship(self, name):
        return next(ship for ship in self.battle.ships if ship.name == name)

    def spot(self, where):
        """The board's point for a ship's name or a hex."""
        if isinstance(where, str):
            return middle_of(self.board, self.ship(where).id).toPoint()
        return self.board.camera.point(where).toPoint()

    def key(self, key, modifier=NONE):
        self._front()
        QTest.keyClick(self.window.focusWidget(), key, modifier)
        settle()

    def _front(self):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            assert QTest.qWaitForWindowActive(self.window)

    def go(self):
        self.key(Qt.Key.Key_Return)

    def undo(self):
        self.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    def type(self, text):
        self._front()
        for character in str(text):
            QTest.keyClicks(self.window.focusWidget(), character)
        self.go()

    def roll(self, dice=lambda ask: ""):
        """Type what `dice` gives for each roll that is asked for."""
        while ask := self.controller.ask:
            self.type(dice(ask))

    def click(self, where):
        QTest.mouseClick(self.board, LEFT, pos=self.spot(where))
        settle()

    def double_click(self, where):
        self.click(where)
        QTest.mouseDClick(self.board, LEFT, pos=self.spot(where))
        settle()

    def hover(self, where):
        QTest.mouseMove(self.board, self.spot(where))
        return self.board.hint

    def drag(self, start, end, modifier=NONE):
        start, end = self.spot(start), self.spot(end)
        QTest.mousePress(self.board, LEFT, modifier, start)
        QTest.mouseMove(self.board, (start + end) / 2)
        QTest.mouseMove(self.board, end)
        hint = self.board.hint
        self.board.repaint()
        QTest.mouseRelease(self.board, LEFT, modifier, end)
        settle()
        return hint

    def drop(self, designs, at):
        data, point = dragging.to_mime(designs), self.spot(at)
        how = (Qt.DropAction.CopyAction, data, LEFT, NONE)
        QApplication.sendEvent(self.board, QDragEnterEvent(QPointF(point), *how))
        QApplication.sendEvent(self.board, QDropEvent(QPointF(point), *how))
        settle()

    def offered(self, verb):
        return next((b for b in self.page.panels.orders.buttons if b.offer.verb == verb), None)

    def choose(self, verb):
        click(self.offered(verb))

    def set(self, **settings):
        for key, value in settings.items():
            enter(self.page.panels.orders.settings.editors[key].widget, value)

    def menu(self, title, *path):
        self._front()
        bar = self.window.menuBar()
        [action] = [a for a in bar.actions() if a.text().replace("&", "") == title]
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(action).center())
        choose_in(QMenu.menuInAction(action), *path)

    def _pop_up(self, widget, point, path):
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))
        choose_in(QApplication.activePopupWidget(), *path)

    def right_click(self, where, *path):
        self._pop_up(self.board, self.spot(where), path)

    def right_click_entry(self, place, *path):
        log = self.page.log
        log.open_all(True)
        log.verticalScrollBar().setValue(place)
        self._pop_up(log.viewport(), dict(log.boxes())[place].center(), path)

    def right_click_last_hit(self, *path):
        log = self.controller.play.log
        hits = (
            place for place, entry in enumerate(log) if entry.kind == "attack" and entry.success
        )
        self.right_click_entry(max(hits), *path)

    def fill(self, **values):
        """Fill in the open dialog, and press its main button."""
        dialog = self.dialog
        for key, value in values.items():
            [widget] = [w for w in dialog.findChildren(QWidget, key) if w.isVisible()]
            enter(widget, value)
        click(dialog.confirm)

    def let_bots_play(self):
        """As their timer would, without its pauses."""
        while self.controller.bot_timer.isActive():
            self.controller.bot_timer.timeout.emit()
        settle()

    def play_until(self, done, most=1500):
        """Press Enter, whatever is asked."""
        for _ in range(most):
            self.let_bots_play()
            if done():
                return
            assert self.battle.result is None, "the battle ended first"
            self.go()
        raise AssertionError("it never happened")
