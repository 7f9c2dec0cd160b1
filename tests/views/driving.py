"""Drives windows as a user does: by keys, by clicks, and by what things are called."""

from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QMessageBox


def settle():
    for _ in range(3):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def focused():
    settle()
    return QApplication.focusWidget() or QApplication.activeWindow()


def press(*keys):
    for key in keys:
        QTest.keySequence(focused(), QKeySequence(key))


def write(text):
    QTest.keyClicks(focused(), text)


def click(parent, text=None):
    """Click a widget, or the button inside it that has this text."""
    settle()
    buttons = (b for b in parent.findChildren(QAbstractButton) if b.isVisible())
    widget = next(b for b in buttons if b.text() == text) if text else parent
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def menu(window, title):
    """One of a window's menus, filled as it is when it opens."""
    found = next(m for m in window.findChildren(QMenu) if m.title().replace("&", "") == title)
    found.aboutToShow.emit()
    return found


@contextmanager
def answering(*answers):
    """Press these buttons in the questions that come up, all of which must."""
    left, timer, windows = list(answers), QTimer(interval=5), []

    def answer():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            windows.append(box.parentWidget().window())
            wanted = left.pop(0) if left else "Cancel"
            next(button for button in box.buttons() if button.text() == wanted).click()

    timer.timeout.connect(answer)
    timer.start()
    yield
    timer.stop()
    assert not left, f"nobody asked: {left}"
    windows[-1].activateWindow()
    settle()
