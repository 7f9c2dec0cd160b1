"""The board and the battle page. A frame is 16 ms."""

import tracemalloc
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from shipyard_gui.art import geometry
from shipyard_gui.play.log import Entry, Log
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import scenario
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import EMPTY
from shipyard_gui.views.board.scene import Marks, scene_of
from shipyard_gui.views.board.table import Hint, TableBoard
from tests.commands import begin
from tests.views.conftest import home, start, window  # noqa: F401
from tests.views.gm import LEFT, NONE, Gm, middle_of, settle

FRAME = 0.016


def fleet(book_id, ships, across):
    """Ships of every class on two sides, scattered over a square of hexes."""
    random = Random(ships)
    sides = [[template(random.choice(list(CLASSES))) for _ in range(ships // 2)] for _ in range(2)]
    battle = scenario.skirmish(book_id, sides)
    places = (
        hexes.from_grid(random.randrange(across), random.randrange(across)) for _ in range(ships)
    )
    return replace(
        battle, ships=tuple(replace(s, at=at) for s, at in zip(battle.ships, places, strict=True))
    )


def seconds(work):
    began = perf_counter()
    work()
    QApplication.processEvents()
    return perf_counter() - began


def frames(record, name, times, at_most=1):
    """The time that nine in ten stay within."""
    slow = sorted(times)[len(times) * 9 // 10]
    detail = f"{slow * 1000:.1f} ms, median {median(times) * 1000:.1f} ms"
    record(f"{name}, in frames", slow / FRAME, at_most, detail)


@pytest.fixture
def board(qtbot):
    battle = fleet("zerospace", 200, 100)
    widget = TableBoard(lambda ship: Hint(), lambda ship, to, _: Hint(("GM move",)))
    qtbot.addWidget(widget)
    ship = min(battle.ships, key=lambda s: hexes.distance(s.at, hexes.from_grid(50, 50)))
    bands = book(battle.book).display.bands(battle, ship, EMPTY)
    widget.show_scene(scene_of(battle), Marks(ship.id, bands=bands))
    widget.resize(1920, 1080)
    with qtbot.waitExposed(widget):
        widget.show()
    return widget


def test_whole_board(board, qtbot, compare):
    scene = QGraphicsScene()
    for column in range(100):
        for row in range(100):
            scene.addPolygon(
                geometry.outline(hexes.from_grid(column, row), 20), QPen(QColor("gray"), 0)
            )
    for token in board.scene.tokens.values():
        middle = geometry.centre(token.at, 20)
        scene.addEllipse(
            QRectF(middle - QPointF(14, 14), middle + QPointF(14, 14)), brush=QColor("red")
        )
        scene.addSimpleText(token.name).setPos(middle)
    view = QGraphicsView(scene)
    qtbot.addWidget(view)
    view.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    view.resize(1920, 1080)
    with qtbot.waitExposed(view):
        view.show()
    view.fitInView(scene.itemsBoundingRect(), Qt.AspectRatioMode.KeepAspectRatio)
    assert board.sees_all()
    name = "Whole board, 100×100 hexes and 200 ships, against one item per hex"
    compare(name, board.repaint, view.viewport().repaint, at_most=0.25, rounds=30)


@pytest.mark.parametrize("size", [6, 12, 26, 70])
def test_panning_and_dragging(board, record, size):
    middle = middle_of(board, board.marks.selected)
    board.zoom(size / board.camera.size, middle)
    for name, grip in (("Dragging a ship", middle.toPoint()), ("Panning", board.rect().topLeft())):
        QTest.mousePress(board, LEFT, pos=grip)
        steps = (
            grip + QPointF(step * size * 1.5 % 700, step * 9).toPoint() for step in range(1, 41)
        )
        frames(
            record,
            f"{name} at hex size {size}",
            [seconds(lambda to=to: QTest.mouseMove(board, to)) for to in steps],
        )
        QTest.mouseRelease(board, LEFT, pos=grip)


def test_zooming(board, record):
    middle = middle_of(board, board.marks.selected)
    factors = [1.2] * 16 + [1 / 1.2] * 16
    frames(
        record, "Zooming in and out", [seconds(lambda f=f: board.zoom(f, middle)) for f in factors]
    )


def under_way(book_id, ships, entries):
    battle = fleet(book_id, ships, 4 + ships // 5)
    if ships == 2:
        battle = scenario.skirmish(book_id, [[template("Dreadnought")]] * 2, apart=10)
    now = begin(Play(battle), 1)
    levels = cycle(["line", "detail", "detail", "detail"])
    past = [Entry(0, f"Roll {n}", "2d6 [3 4] +9 = 16", next(levels)) for n in range(entries)]
    return replace(now, log=Log([*past, *now.log]))


def act_and_undo(gm, count):
    """Each time runs from the key to the end of the painting that it causes, panels and all."""

    def timed(key, modifier=NONE):
        time = seconds(lambda: QTest.keyClick(gm.window.focusWidget(), key, modifier))
        settle()
        return time

    acts, undos = [], []
    while len(acts) < count:
        if gm.battle.result:
            gm.page.document.undo.setIndex(0)
        acts.append(timed(Qt.Key.Key_Return))
        undos.append(timed(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier))
        gm.go()
    return acts, undos


@pytest.mark.parametrize("book_id", MODULES)
@pytest.mark.parametrize(("ships", "entries", "at_most"), [(2, 0, 1), (200, 10_000, 3)])
def test_an_action_and_an_undo(window, record, book_id, ships, entries, at_most):  # noqa: F811
    gm = Gm(window, window.open_value(under_way(book_id, ships, entries)))
    acts, undos = act_and_undo(gm, 100 if ships == 2 else 260)
    frames(record, f"An action, {book_id}, {ships} ships", acts, at_most)
    frames(record, f"An undo, {book_id}, {ships} ships", undos, at_most)


def test_ten_times_the_ships_and_the_log(window, record):  # noqa: F811
    def cost(ships, entries):
        now = under_way("zerospace", ships, entries)
        opening = seconds(lambda: window.open_value(now))
        acting = median(act_and_undo(Gm(window), 12)[0])
        tracemalloc.start()
        act_and_undo(Gm(window, window.open_value(under_way("zerospace", ships, entries))), 4)
        memory = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return opening, acting, memory

    cost(4, 10)
    for name, small, large in zip(
        ("opening", "an action", "memory"), cost(40, 2000), cost(400, 20_000), strict=True
    ):
        record(f"Ten times the ships and log: {name}", large / small, 12)
