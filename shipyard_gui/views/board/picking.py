"""Choosing ships or an area on the board, in place of playing."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...rules import hexes
from ...rules.areas import WIDEST, Area
from ...rules.hexes import Hex
from . import ground, sprites
from .camera import Camera
from .pieces import Piece


class Picking(Struct, frozen=True, kw_only=True):
    """What `TableBoard.pick` asks for. Its owner hears of each pick, and asks again or stops."""

    on_escape: Callable[[], object]
    on_ship: Callable[[int], object] | None = None
    ships: frozenset[int] = frozenset()  # those that may be picked
    chosen: tuple[int, ...] = ()
    on_area: Callable[[Area], object] | None = None
    area: Area | None = None  # as picked so far
    radius: int = 1  # of an area that is picked with a click and not a drag

    def area_from(self, start: Hex, end: Hex) -> Area:
        """A click picks the centre. A drag from the centre also picks the radius."""
        if start == end:
            return Area(start, self.radius)
        return Area(start, min(WIDEST, hexes.distance(start, end)))

    def take(self, ship: int, at: Hex) -> None:
        """A click, on a ship or on NOBODY."""
        if self.on_ship and ship in self.ships:
            self.on_ship(ship)
        elif self.on_area:
            self.on_area(self.area_from(at, at))


def paint_picks(
    painter: QPainter, camera: Camera, pieces: dict[int, Piece], picking: Picking
) -> None:
    """A faint ring round each ship that may be picked, and a bold one round each that is."""
    if picking.area:
        ground.paint_area(painter, camera, picking.area, QColor(sprites.LIT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ship in picking.ships & pieces.keys():
        piece = pieces[ship]
        if ship in picking.chosen:
            painter.setPen(QPen(QColor(sprites.LIT), 3))
        else:
            painter.setPen(QPen(QColor(sprites.LIT), 1, Qt.PenStyle.DashLine))
        middle = QPointF(piece.x, piece.y) + QPointF(*camera.corner)
        painter.drawEllipse(middle, piece.half, piece.half)
