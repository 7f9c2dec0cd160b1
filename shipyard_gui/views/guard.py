"""One guard between the user's hands and every window.

It watches each window's own events rather than the whole app's, which would cost every repaint.
"""

import sys

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QWidget,
)

REPEATS = "repeats"  # the property of a button that is meant to be clicked fast, such as Undo

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_EDITING = (Qt.Key.Key_Space, Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_LEAST_REPEAT_MS = 10
_TEXT = (QLineEdit, QPlainTextEdit, QAbstractSpinBox)
_TURNED_BY_WHEEL = (QAbstractSpinBox, QComboBox, QSlider)

# The Latin letter at each place of the keyboard, by the system's code for the first of its row.
_ROWS = ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
_ROW_STARTS = (16, 30, 44) if sys.platform == "win32" else (24, 38, 52)
_BY_PLACE = {
    code: letter
    for start, letters in zip(_ROW_STARTS, _ROWS, strict=True)
    for code, letter in enumerate(letters, start)
}
_BY_RUSSIAN = dict(zip("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", "".join(_ROWS), strict=True))  # for a Mac
_LAST_LATIN = 0x24F


def _latin(event: QKeyEvent) -> str | None:
    """The Latin letter on a key that gave a letter of another script."""
    if not _LAST_LATIN < event.key() <= 0xFFFF:
        return None
    return _BY_RUSSIAN.get(chr(event.key())) or _BY_PLACE.get(event.nativeScanCode())


def _under(window: QObject, point: QPointF) -> QWidget | None:
    """By the point in its window: Wayland has no places on the screen."""
    top = next((w for w in QApplication.topLevelWidgets() if w.windowHandle() is window), None)
    return top.childAt(point.toPoint()) if top else None


def _clicks_once(widget: QWidget | None) -> bool:
    if not isinstance(widget, QAbstractButton):
        return False
    return not (widget.isCheckable() or widget.autoRepeat() or widget.property(REPEATS))


class Guard(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._clicked: tuple[int, QPointF] | None = None  # when and where a button last was
        self._dropping = False  # the rest of a second click
        self._pressed = 0  # when a key last went down
        self._released = (0, 0)  # the code of the last key to come up after a hold, and when
        app.focusWindowChanged.connect(self.watch)

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.KeyRelease and isinstance(event, QKeyEvent):
            if event.nativeScanCode() and event.timestamp() - self._pressed >= _LEAST_REPEAT_MS:
                self._released = event.nativeScanCode(), event.timestamp()
        elif kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if self._is_unmarked_repeat(event) and not event.isAutoRepeat():
                event.accept()
                return True
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self._pressed = event.timestamp()
            return self._is_held(event) or self._pass_as_latin(watched, event)
        if kind in _CLICKS and isinstance(event, QMouseEvent):
            self._dropping = self._is_second_click(watched, event)
            return self._dropping
        if kind == QEvent.Type.MouseButtonRelease:
            dropping, self._dropping = self._dropping, False
            return dropping
        if kind == QEvent.Type.Wheel and isinstance(event, QWheelEvent):
            return self._scroll_form(watched, event)
        return False

    def _is_unmarked_repeat(self, event: QKeyEvent) -> bool:
        """X11 repeats a key by lifting and pressing it at one instant, and Qt often misses that."""
        code = event.nativeScanCode()
        return code != 0 and self._released == (code, event.timestamp())

    def _is_held(self, event: QKeyEvent) -> bool:
        """A key that acts does so once. Quick presses are not repeats, so each of them counts."""
        if not (event.isAutoRepeat() or self._is_unmarked_repeat(event)):
            return False
        focus = QApplication.focusWidget()
        if event.key() in _ENTER:
            return not isinstance(focus, QPlainTextEdit)
        if event.key() in _EDITING:
            return not isinstance(focus, _TEXT)
        return event.key() == Qt.Key.Key_Escape

    def _pass_as_latin(self, window: QObject, event: QKeyEvent) -> bool:
        """With no Latin layout installed, Qt matches no shortcut that has a letter."""
        letter = _latin(event)
        commands = event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        )
        focus = QApplication.focusWidget()
        takes_text = focus and focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if letter is None or (takes_text and not commands):
            return False
        text = "" if commands else event.text()
        key = QKeyEvent(event.type(), ord(letter), event.modifiers(), text, event.isAutoRepeat())
        QApplication.sendEvent(focus or window, key)
        return True

    def _is_second_click(self, window: QObject, event: QMouseEvent) -> bool:
        """On a button, or on whatever has taken the place of one that was just clicked."""
        if event.button() != Qt.MouseButton.LeftButton:
            return False
        now, place, hints = event.timestamp(), event.globalPosition(), QApplication.styleHints()
        on_button = _clicks_once(_under(window, event.position()))
        if event.type() == QEvent.Type.MouseButtonDblClick:
            return self._dropping or on_button
        if self._clicked:
            then, was = self._clicked
            near = (place - was).manhattanLength() <= hints.startDragDistance()
            if near and 0 <= now - then < hints.mouseDoubleClickInterval():
                return True
        self._clicked = (now, place) if on_button else None
        return False

    def _scroll_form(self, window: QObject, event: QWheelEvent) -> bool:
        """The wheel never changes a value that passes under the pointer."""
        under = _under(window, event.position())
        if isinstance(under, QLineEdit):
            under = under.parentWidget()
        if not isinstance(under, _TURNED_BY_WHEEL) or QApplication.activePopupWidget():
            return False
        while under and not under.isWindow():
            if isinstance(under, QScrollArea) and under.verticalScrollBar().maximum():
                under.wheelEvent(event)
                break
            under = under.parentWidget()
        return True


def guard(window: QWidget) -> None:
    """Guard this window, and every other that takes the focus from now on."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    found = app.findChild(Guard, options=Qt.FindChildOption.FindDirectChildrenOnly)
    (found or Guard(app)).watch(window.windowHandle())
