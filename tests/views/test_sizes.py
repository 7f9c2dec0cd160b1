"""Every window fits a small screen, or scrolls. A new one is found here by itself."""

import ast
import importlib
import pkgutil
from pathlib import Path

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QScrollArea,
    QWidget,
)

from shipyard_gui import views
from shipyard_gui.model import preferences
from shipyard_gui.rules import registry
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views import theme
from shipyard_gui.views.battle import correcting
from shipyard_gui.views.campaign.homecoming import HomecomingDialog
from shipyard_gui.views.dialog import Dialog
from shipyard_gui.views.window.licences import Licences
from tests import campaigns
from tests.views.driving import settle
from tests.views.gm import Gm, scenario

BARS = QSize(0, 72)  # the task bar, and a title bar
CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit)


@pytest.fixture(
    params=[(1.25, 9), (1.5, 9), (1, 14)], ids=["125 per cent", "150 per cent", "14 points"]
)
def room(request, qapp, monkeypatch):
    """What a window may take of a screen of 1366 by 768."""
    scale, points = request.param
    free, usual = QSize(1366, 768) / scale - QSize(0, 40), qapp.font()
    monkeypatch.setattr(
        "shipyard_gui.views.dialog.screen_room", lambda _: QRect(0, 0, *free.toTuple())
    )
    qapp.setFont(QFont(usual.family(), points))
    theme.apply(qapp, "light")
    yield QSize(1366, 768) / scale - BARS
    qapp.setFont(usual)
    theme.apply(qapp, "light")


def kinds_of_dialog():
    for module in pkgutil.walk_packages(views.__path__, f"{views.__name__}."):
        importlib.import_module(module.name)
    found = [QDialog]
    for kind in found:
        found += kind.__subclasses__()
    return {kind for kind in found if kind.__module__.startswith(views.__name__)}


def out_of_reach(window):
    """The controls that are cut off by whatever holds them, where no scrolling helps."""
    for control in window.findChildren(QWidget):
        if not (isinstance(control, CONTROLS) and control.isVisible()):
            continue
        if control.window() is not window or control.parentWidget().inherits("QTabBar"):
            continue
        inner, box = control, control.rect()
        while inner is not window:
            holder = inner.parentWidget()
            box = box.translated(inner.pos())
            if isinstance(area := holder.parentWidget(), QScrollArea) and area.widget() is inner:
                box.moveTop(0)
                box.setHeight(1)
                if area.horizontalScrollBar().isVisible():
                    box = QRect(0, 0, 1, 1)
            if not holder.rect().adjusted(-2, -2, 2, 2).contains(box):
                yield control.accessibleName() or control.property("text")
                break
            inner = holder


def check(window, room):
    settle()
    name = window.windowTitle()
    assert window.size().boundedTo(room) == window.size(), name
    assert not window.scroller.horizontalScrollBar().isVisible(), name
    assert not list(out_of_reach(window)), name


def askers(menu):
    """Each entry that opens a window, in this menu and those under it."""
    menu.aboutToShow.emit()
    for action in menu.actions():
        if inner := QMenu.menuInAction(action):
            yield from askers(inner)
        elif action.isEnabled() and action.text().endswith(("…", "Manual", "Shipyard")):
            yield action.trigger


def openers(window):
    def menus():
        for action in window.menuBar().actions():
            yield from askers(QMenu.menuInAction(action))

    window.open_value(template("Frigate"))
    yield from menus()
    gm = Gm(window, window.open_value(scenario("zerospace", ["Frigate"], ["Frigate"])))
    yield from menus()
    gm.go()
    gm.play_until(lambda: any(entry.kind == "attack" for entry in gm.controller.play.log))
    yield from menus()
    yield lambda: correcting.correct_order(gm.page, gm.controller, len(gm.controller.play.log) - 1)
    yield lambda: Licences(window).open()
    page = window.open_value(campaigns.founded("greinar"))
    yield from menus()
    yield lambda: page.party.repair("Heron")
    yield lambda: page.party.people.advance("Heron", "Bolt")
    yield lambda: HomecomingDialog(page, *campaigns.away(page.document.value), bool)


def test_every_dialog_fits_or_scrolls(room, start, monkeypatch):
    for chooser in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_: ("", ""))
    monkeypatch.setattr(QDialog, "exec", lambda _: 0)
    monkeypatch.setattr("shipyard_gui.controllers.jobs.Job.start", lambda *_: None)
    window, seen = start(), set()
    for opener in openers(window):
        opener()
        settle()
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                assert isinstance(dialog, Dialog)
                check(dialog, room)
                seen.update(type(dialog).__mro__)
                dialog.reject()
    assert not kinds_of_dialog() - seen, "no menu opens these: add them to `openers`"


def test_every_page_of_the_main_window_fits_or_scrolls(room, start):
    window = start()
    window.resize(room)
    check(window, room)
    window.open_value(campaigns.home(campaigns.founded("greinar")))
    check(window, room)
    for book in registry.MODULES:
        preferences.remember("book", book)
        window.open_value(template("Frigate"))
        check(window, room)
        gm = Gm(window, window.open_value(scenario(book, ["Frigate"], ["Frigate"], typed=True)))
        for _ in range(8):
            check(window, room)
            gm.go()


def test_no_width_comes_from_the_height_of_a_line():
    def by_height(node):
        return any(word in ast.unparse(node) for word in ("etrics().height", "lineSpacing"))

    for path in Path(views.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and call.args:
                name = ast.unparse(call.func)
                if name.endswith(("Width", "QSize", "setSizes", "resize", "setFixedSize")):
                    assert not by_height(call.args[0]), f"{path.name}:{call.lineno}"
