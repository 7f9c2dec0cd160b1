"""What is being typed: whether it is a value yet, and the note that says why not."""

from collections.abc import Callable
from weakref import WeakSet

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
    QStackedWidget,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)

_unfinished: WeakSet["Typing"] = WeakSet()


def _ancestors(widget: QWidget) -> list[QWidget]:
    """The widget, and all that holds it in its window."""
    found = [widget]
    while not found[-1].isWindow() and (parent := found[-1].parentWidget()):
        found.append(parent)
    return found


class _Note(QLabel):
    """It floats under its box, so that it moves no control, and follows the box about."""

    def __init__(self, box: QWidget) -> None:
        super().__init__(box.window(), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._box = box
        self.setProperty("role", "fault")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for widget in _ancestors(box):
            widget.installEventFilter(self)

    def say(self, text: str) -> None:
        self.setText(text)
        box, window, advance = self._box, self.window(), self.fontMetrics().horizontalAdvance
        if not (text and isValid(box) and box.isVisible()) or box.visibleRegion().isEmpty():
            self.hide()
            return
        width = min(advance(text) + 28, advance("0") * 48, window.width())
        self.ensurePolished()
        self.resize(width, self.heightForWidth(width))
        corner = box.mapTo(window, QPoint(0, 0))
        top = corner.y() + box.height() + 2
        if top + self.height() > window.height():
            top = corner.y() - self.height() - 2
        self.move(min(corner.x(), window.width() - width), max(0, top))
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self.say(self.text())
        return False


class Typing(QObject):
    """Each of `boxes` has one. `drop` gives the box its value back."""

    def __init__(self, box: QWidget, drop: Callable[[], None]) -> None:
        super().__init__(box)
        self.box, self.drop = box, drop
        self.fault = ""
        self.note: _Note | None = None

    def mark(self, fault: str) -> None:
        """After each edit. The note waits until the typing is done, unless it is up already."""
        _unfinished.add(self)
        self.box.installEventFilter(self)
        self._set_fault(fault)

    def end(self) -> None:
        """The text is a value, and has been given."""
        _unfinished.discard(self)
        self._set_fault("")
        self.box.removeEventFilter(self)

    @property
    def under_way(self) -> bool:
        return self in _unfinished

    def finish(self) -> bool:
        """Take what is typed, or say why not."""
        if self.fault:
            self.explain()
            return False
        self.end()
        if isinstance(self.box, QSpinBox):
            self.box.interpretText()
        return True

    def explain(self) -> None:
        if self.note is None:
            self.note = _Note(self.box)
            self.destroyed.connect(self.note.deleteLater)
        self.note.say(self.fault)

    def _set_fault(self, fault: str) -> None:
        if bool(fault) != bool(self.fault):
            self.box.setProperty("invalid", bool(fault))
            self.box.style().polish(self.box)
            self.box.update()
        self.fault = fault
        if self.note and fault:
            self.note.say(fault)
        elif self.note:
            self.note.say("")
            self.note.deleteLater()
            self.note = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and isValid(self.box):
            self.finish()
        elif event.type() == QEvent.Type.KeyPress:
            assert isinstance(event, QKeyEvent)
            if event.key() == Qt.Key.Key_Escape and self.fault:
                self.drop()
            elif event.key() in _ENTER and not isinstance(self.box, QPlainTextEdit):
                return not self.finish()
        return False


def _counts(box: QWidget) -> bool:
    """A box on another tab of a dialog counts. One in another document, or put away, does not."""
    if box.isVisible() or not isinstance(box.window(), QDialog):
        return box.isVisible() and box.isEnabled()
    hidden = (widget for widget in _ancestors(box) if widget.isHidden())
    return all(isinstance(widget.parentWidget(), QStackedWidget) for widget in hidden)


def _bring_into_view(box: QWidget) -> None:
    holders = _ancestors(box)
    for holder in holders:
        if isinstance(holder, QTabWidget):
            for page in holders:
                if holder.indexOf(page) >= 0:
                    holder.setCurrentWidget(page)
        elif isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(box)
    box.setFocus()


def all_typed(widget: QWidget) -> bool:
    """Finish the typing in this widget's window. If a box is refused, go to it and give False."""
    for typing in list(_unfinished):
        box = typing.box
        if isValid(box) and box.window() is widget.window() and _counts(box):
            if typing.fault:
                _bring_into_view(box)
            if not typing.finish():
                return False
    return True


def drop_typing(widget: QWidget) -> None:
    """Give each refused box in this widget its value back."""
    for typing in list(_unfinished):
        if typing.fault and isValid(typing.box) and widget in _ancestors(typing.box):
            typing.drop()
