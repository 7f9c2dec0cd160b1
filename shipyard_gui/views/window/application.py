"""The running app: its names, its look, and the files that the system hands it."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ... import __version__
from ...art.icons import app_icon
from ...model import preferences
from .. import theme
from .main_window import MainWindow
from .mishaps import Mishaps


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
        theme.apply(self, preferences.recall("scheme", "system"))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window:  # macOS: Open With, or the Dock
            self.window.open_path(Path(event.file()))
            return True
        return super().event(event)


def _started(no_display: str) -> Application:
    """Qt aborts when it cannot reach the display. End with a word of advice instead."""

    def tell(kind: QtMsgType, _context: object, message: str) -> None:
        fatal = kind == QtMsgType.QtFatalMsg
        print(no_display if fatal else message, file=sys.stderr, flush=True)
        if fatal:
            os._exit(1)

    previous = qInstallMessageHandler(tell)
    app = Application()
    qInstallMessageHandler(previous)
    return app


def run(files: list[str], no_display: str) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work is offered back at the next start
    app = _started(no_display)
    window = app.window = MainWindow()
    Mishaps(window, window.notice).install()
    window.furnished.connect(lambda: app.setWindowIcon(app_icon()))
    window.furnished.connect(lambda: window.open_paths(map(Path, files)))
    window.show()
    return app.exec()
