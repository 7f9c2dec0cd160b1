"""The board that the GM handles, by mouse or keyboard."""

from collections.abc import Callable
from math import exp
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QWheelEvent,
)

from ...rules import hexes
from ...rules.areas import Area
from ...rules.hexes import Hex
from ...rules.values import NOBODY, counted
from .. import dragging
from ..theme import Colours, colours
from . import ground, sprites
from .board import Board
from .dashboard.layout import Layout
from .dashboard.painting import paint_outline
from .gestures import Swipes
from .picking import Picking, paint_picks
from .scene import Marks, Scene

_SLACK = 6  # pixels that the pointer may stray before a click is a drag
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Hint(NamedTuple):
    """What is shown beside the pointer: a heading and more lines, and perhaps a path."""

    lines: tuple[str, ...] = ()
    path: tuple[Hex, ...] = ()
    refused: bool = False
    area: Area | None = None


class TableBoard(Board):
    picked = Signal(int)
    struck = Signal(int)  # a double click on a ship
    moved = Signal(int, object, bool)  # ship, hex, and whether the GM insists
    asked_about = Signal(int, object, QPoint)  # a right click: ship or NOBODY, hex, screen point
    dropped = Signal(list, object)  # designs, hex

    def __init__(
        self,
        about_ship: Callable[[int], Hint],
        about_move: Callable[[int, Hex, bool], Hint],
        about_terrain: Callable[[Hex, Hex | None], list[str]] = lambda at, start: [],
    ) -> None:
        """`about_terrain` gives the lines for a hex or, given its start, for the ruler."""
        super().__init__()
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("Arrow keys move a cursor. Space picks a ship or a lit hex.")
        self.measuring = False
        self.picking: Picking | None = None
        self.hint = Hint()
        self._about_ship, self._about_move = about_ship, about_move
        self._about_terrain = about_terrain
        self._pointer: Hex | None = None
        self._pointed: tuple[object, ...] = ()
        self._pressed: QPointF | None = None
        self._held = self._pointed_ship = NOBODY
        self._swipes = Swipes()
        self._drag: Literal["", "pan", "ship", "ruler", "area"] = ""

    def show_scene(self, scene: Scene, marks: Marks) -> None:
        if scene is not self.scene:
            self.hint, self._pointed = Hint(), ()
        if self._held != NOBODY and self._held not in scene.tokens:
            self._pressed, self._drag, self._held = None, "", NOBODY
        super().show_scene(scene, marks)

    def pick(self, picking: Picking | None) -> None:
        """Until this is called with None, clicks choose ships or an area, and play nothing."""
        self.picking, self.hint, self._pointed = picking, Hint(), ()
        self.update()

    @property
    def look(self) -> Colours:
        return colours()

    def hex_at(self, point: QPointF) -> Hex:
        return (self.dashboard or self.camera).hex_at(point)

    def ship_at(self, point: QPointF) -> int:
        if dashboard := self.dashboard:
            return dashboard.ship_at(point)
        point = point - QPointF(*self.camera.corner)
        x, y = point.x(), point.y()
        near = [
            (gap, piece.token.id)
            for piece in self.pieces.values()
            if (gap := (piece.x - x) ** 2 + (piece.y - y) ** 2) <= (piece.radius + 3) ** 2
        ]
        return min(near)[1] if near else NOBODY

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        if not self.scene.has_map:
            return
        self.camera.zoom(factor, about or QRectF(self.rect()).center())
        self.fitted = False
        self.update()

    def pan(self, by: QPointF) -> None:
        self.camera.origin += by
        self.fitted = False
        self._point_at(None)
        self.update()

    def show_hex(self, at: Hex) -> None:
        if self.scene.has_map and not self._pressed:
            self.camera.bring_into(at, QRectF(self.rect()))
            self.update()

    def _point_at(self, at: Hex | None, ship: int = NOBODY, as_gm: bool = False) -> None:
        if self._pointed == (pointed := (at, ship, as_gm, self._drag)):
            return
        self._pointer, self._pointed, self.hint = at, pointed, Hint()
        self._pointed_ship = ship
        if at and self._drag == "ruler" and self._pressed:
            start = self.camera.hex_at(self._pressed)
            length = counted(hexes.distance(start, at), "hex", "hexes")
            self.hint = Hint(
                (length, *self._about_terrain(at, start)), (start, *hexes.line(start, at))
            )
        elif at and self.picking:
            self.hint = self._about_pick(self.picking, at, ship)
        elif at and self._drag == "ship":
            self.hint = self._about_move(self._held, at, as_gm)
        elif ship != NOBODY:
            self.hint = self._about_ship(ship)
        elif at and at in self.marks.reach and not self.measuring:
            self.hint = self._about_move(self.marks.acting, at, False)
        elif at and self.scene.zones:
            self.hint = Hint(tuple(self._about_terrain(at, None)))
        self.update()

    def _about_pick(self, picking: Picking, at: Hex, ship: int) -> Hint:
        if self._drag == "area" and self._pressed:
            area = picking.area_from(self.camera.hex_at(self._pressed), at)
            return Hint((f"Radius {area.radius}",), area=area)
        if ship in picking.ships:
            verb = "Leave out" if ship in picking.chosen else "Pick"
            return Hint((f"{verb} {self.scene.tokens[ship].name}",))
        return Hint(area=picking.area_from(at, at)) if picking.on_area else Hint()

    def _kind_of_drag(self) -> Literal["pan", "ship", "ruler", "area"]:
        if self.measuring:
            return "ruler"
        if self.picking:
            return "area" if self.picking.on_area else "pan"
        return "pan" if self._held == NOBODY else "ship"

    def _click(self, ship: int, at: Hex) -> None:
        if self.picking:
            self.picking.take(ship, at)
        elif ship != NOBODY:
            self.picked.emit(ship)
        elif at in self.marks.reach:
            self.moved.emit(self.marks.acting, at, False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            left = event.button() == Qt.MouseButton.LeftButton
            self._pressed, self._drag = event.position(), "" if left else "pan"
            self._held = self.ship_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not self.scene.has_map:  # nothing there can be dragged
            self._point_at(self.hex_at(point), self.ship_at(point))
            return
        if self._pressed and not self._drag and QLineF(self._pressed, point).length() > _SLACK:
            self._drag = self._kind_of_drag()
        if self._pressed and self._drag == "pan":
            self.pan(point - self._pressed)
            self._pressed = point
        else:
            self._point_at(self.camera.hex_at(point), self.ship_at(point), _insists(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drag, at = self._pressed, self._drag, self.camera.hex_at(event.position())
        self._pressed, self._drag = None, ""
        if pressed and drag == "ship" and self._held in self.pieces:
            self._point_at(at)
            if at == self.pieces[self._held].token.at:
                self.picked.emit(self._held)
            else:
                self.moved.emit(self._held, at, _insists(event))
        elif pressed and drag == "area" and self.picking and self.picking.on_area:
            self.picking.on_area(self.picking.area_from(self.camera.hex_at(pressed), at))
        elif pressed and not drag and not (self.measuring and self.scene.has_map):
            self._click(self._held, at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (ship := self.ship_at(event.position())) != NOBODY and not self.picking:
            self.struck.emit(ship)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (by := self._swipes.pan(event)) is None:
            self.zoom(1.0015 ** event.angleDelta().y(), event.position())
        else:
            self.pan(by)

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(exp(event.value()), event.position())
            return True
        return super().event(event)

    def leaveEvent(self, event: object) -> None:
        self._point_at(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = QPointF(event.pos())
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if by_key and (dashboard := self.dashboard):
            ship = self._ship_under_cursor(dashboard)
            point = dashboard.cards.get(ship, dashboard.lane).center()
            at = dashboard.hex_at(point)
        elif by_key:
            at = self._cursor()
            point, ship = self.camera.point(at), self._ship_in(at, self.marks.selected)
        else:
            at, ship = self.hex_at(point), self.ship_at(point)
        self.asked_about.emit(ship, at, self.mapToGlobal(point.toPoint()))

    def _cursor(self) -> Hex:
        piece = self.pieces.get(self.marks.selected)
        middle = self.camera.hex_at(QRectF(self.rect()).center())
        return self._pointer or (piece.token.at if piece else middle)

    def _ship_in(self, at: Hex, wanted: int, skip: bool = False) -> int:
        """`wanted` if it is in this hex, or with `skip` the ship after it; else the first."""
        here = [piece.token.id for piece in self.pieces.values() if piece.token.at == at]
        if wanted in here:
            return here[(here.index(wanted) + skip) % len(here)]
        return here[0] if here else NOBODY

    def _ship_under_cursor(self, dashboard: Layout) -> int:
        ships = (self._pointed_ship, self.marks.selected)
        return next((ship for ship in ships if ship in dashboard.cards), NOBODY)

    def _key_on_cards(self, dashboard: Layout, key: Qt.Key) -> None:
        ship = self._ship_under_cursor(dashboard)
        if key in _ARROWS or ship == NOBODY:
            ship = dashboard.next_ship(ship, _ARROWS.get(key, (0, 0)))
        if ship != NOBODY:
            self._point_at(self.scene.tokens[ship].at, ship)
            if key == Qt.Key.Key_Space:
                self._click(ship, self.scene.tokens[ship].at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at, selected, key = self._cursor(), self.marks.selected, Qt.Key(event.key())
        if (dashboard := self.dashboard) and (key in _ARROWS or key == Qt.Key.Key_Space):
            self._key_on_cards(dashboard, key)
        elif step := _ARROWS.get(Qt.Key(event.key())):
            column, row = hexes.to_grid(at)
            at = hexes.from_grid(column + step[0], row + step[1])
            self.show_hex(at)
            self._point_at(at, self._ship_in(at, selected))
        elif event.key() == Qt.Key.Key_Space and _insists(event) and selected in self.pieces:
            self.moved.emit(selected, at, True)
        elif event.key() == Qt.Key.Key_Space:
            self._click(self._ship_in(at, selected, skip=True), at)
        elif event.key() == Qt.Key.Key_Escape:
            self._pressed, self._drag = None, ""
            self._point_at(None)
            if self.picking:
                self.picking.on_escape()
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(dragging.MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._point_at(self.hex_at(event.position()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit(dragging.from_mime(event.mimeData()), self.hex_at(event.position()))

    def paint_over(self, painter: QPainter) -> None:
        camera, hint = self.camera, self.hint
        if self.picking:
            paint_picks(painter, camera, self.pieces, self.picking)
        if self._pointer is None:
            return
        if dashboard := self.dashboard:
            paint_outline(painter, dashboard, self._pointed_ship, self.look.muted, 1, out=2.5)
            ship = self._pointed_ship
            if ship in dashboard.cards and hint.lines and dashboard.lacks(ship, hint.lines):
                card = dashboard.cards[ship]
                self._paint_card(painter, card.translated(0, card.height()), sprites.SOFT)
            return
        if hint.area:
            ground.paint_area(painter, camera, hint.area, QColor(sprites.SOFT))
        colour = sprites.ALARM if hint.refused else sprites.LIT if hint.path else sprites.SOFT
        middle = camera.point(self._pointer)
        ground.paint_hex(painter, camera, self._pointer, colour)
        ground.paint_path(painter, camera, hint.path, colour)
        if self._drag == "ship" and (piece := self.pieces.get(self._held)):
            painter.setOpacity(0.75)
            painter.drawPixmap(middle - QPointF(piece.half, piece.half), piece.picture)
            painter.setOpacity(1)
        place = sprites.words(hexes.label(self._pointer), sprites.SOFT, self.points, camera.ratio)
        sprites.stamp(
            painter, place, self.width() - self.points * 4, self.height() - self.points * 2.4
        )
        if hint.lines:
            reach = QPointF(camera.size, camera.size)
            self._paint_card(painter, QRectF(middle - reach, middle + reach), colour)

    def _paint_card(self, painter: QPainter, beside: QRectF, edge: str) -> None:
        inks = (sprites.BRIGHT, *[sprites.SOFT] * len(self.hint.lines))
        lines = [
            sprites.words(text, colour, self.points, self.camera.ratio, "", widest=48)
            for text, colour in zip(self.hint.lines, inks, strict=False)
        ]
        sizes = [line.deviceIndependentSize() for line in lines]
        card = QRectF(0, 0, max(s.width() for s in sizes) + 16, sum(s.height() for s in sizes) + 10)
        right = beside.right() + 8 + card.width() < self.width()
        card.moveLeft(beside.right() + 8 if right else max(2, beside.left() - 8 - card.width()))
        card.moveTop(min(max(2, beside.top() - 8 - card.height()), self.height() - card.height()))
        painter.setPen(QColor(edge))
        painter.setBrush(QColor("#f0141c2c"))
        painter.drawRoundedRect(card, 6, 6)
        top = card.top() + 5
        for line, size in zip(lines, sizes, strict=True):
            painter.drawPixmap(round(card.left() + 8), round(top), line)
            top += size.height()


def _insists(event: QMouseEvent | QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
