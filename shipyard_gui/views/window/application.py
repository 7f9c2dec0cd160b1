"""The running app: its names, its look, and the files that the system hands it."""

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ... import __version__
from ...art.icons import app_icon
from ...controllers.inbox import Inbox
from ...model import preferences
from .. import theme
from .main_window import MainWindow
from .mishaps import Mishaps

_CLOSED_MS = 500  # by then Qt has deleted the page


def introduce() -> None:
    """The names under which the system keeps our settings."""
    QCoreApplication.setOrganizationName("Shipyard")
    QCoreApplication.setApplicationName("Shipyard")
    QCoreApplication.setApplicationVersion(__version__)


class Application(QApplication):
    window: MainWindow | None = None

    def __init__(self) -> None:
        introduce()
        super().__init__(sys.argv[:1])
        self.setDesktopFileName("shipyard")
        self.dress()
        self.styleHints().colorSchemeChanged.connect(self.dress)

    def dress(self) -> None:
        theme.apply(self, preferences.scheme())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window:  # macOS: Open With, or the Dock
            open_in(self.window, [Path(event.file())])
            return True
        return super().event(event)


def open_in(window: MainWindow, paths: list[Path]) -> None:
    """Open files that were asked for outside the window, and bring it to the front."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    window.open_paths(paths)


def collect_after_closing(window: MainWindow) -> None:
    """A full hunt for cycles would stall a vast battle. Only a closed tab leaves much to find."""
    young, middling, _ = gc.get_threshold()
    gc.set_threshold(young, middling, 2**30)
    window.tabs.closed.connect(lambda: QTimer.singleShot(_CLOSED_MS, window, gc.collect))


def _started(cannot_start: Callable[[str], NoReturn]) -> Application:
    """Qt aborts when it cannot reach the display, and its warnings until then give the cause."""
    warnings: list[str] = []

    def hear(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            cannot_start("\n".join(warnings) or message)
        warnings.append(message)

    previous = qInstallMessageHandler(hear)
    app = Application()
    qInstallMessageHandler(previous)
    for warning in warnings:
        print(warning, file=sys.stderr)
    return app


def run(files: list[str], inbox: Inbox, cannot_start: Callable[[str], NoReturn]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work is offered back at the next start
    app = _started(cannot_start)
    window = app.window = MainWindow()
    collect_after_closing(window)
    Mishaps(window, window.notice).install()
    inbox.arrived.connect(lambda paths: open_in(window, paths))
    window.furnished.connect(lambda: app.setWindowIcon(app_icon()))
    window.furnished.connect(lambda: window.open_paths(map(Path, files)))
    window.furnished.connect(inbox.listen)
    # Of two windows the first listens. When that one has closed, the other takes over.
    window.furnished.connect(lambda: app.applicationStateChanged.connect(inbox.listen))
    window.show()
    return app.exec()
