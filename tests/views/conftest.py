from random import Random

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, QStandardPaths

from shipyard_gui.views import theme
from shipyard_gui.views.window import MainWindow
from shipyard_gui.views.window.application import introduce


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings, documents and autosaves go to a folder of this test's own."""
    folder = tmp_path / "home"
    introduce()
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(folder / kind.name))
    return folder


@pytest.fixture
def start(qapp, qtbot, home, request):
    """Gives a new main window at each call, as starting the app again would."""
    for name in {"darts", "book_id"}.intersection(request.fixturenames):
        request.getfixturevalue(name)  # the library's thread must not see the books change
    if not qapp.styleSheet() or theme.colours().dark:
        theme.apply(qapp, "light")
    windows = []

    def started():
        window = MainWindow()
        windows.append(window)
        with qtbot.waitActive(window):
            window.showNormal()
            window.resize(1280, 720)
            window.activateWindow()
        window.furnish()
        return window

    yield started
    for window in windows:
        window.shut()
        window.library.wait()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(start):
    """A shown, active main window. Its tabs close at the end without a question."""
    return start()


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """A battle begun in the window takes its seed from the system. In tests they repeat."""
    monkeypatch.setattr("shipyard_gui.play.game.randbits", Random(1).getrandbits)
