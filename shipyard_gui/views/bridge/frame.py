"""Where each part of the bridge lies, and the hull that they are set in."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPen, QPolygonF

from .canvas import (
    EDGE,
    PANEL,
    Canvas,
    bottom_of,
    chamfered,
    faded,
    inside,
    left_of,
    right_of,
    top_of,
)

LINES = 40  # the smallest lettering is this share of the screen's height
CUT = 0.9  # off a panel's corner, in units


class Layout(NamedTuple):
    unit: int
    header: QRectF
    ship: QRectF
    view: QRectF
    story: QRectF
    orders: QRectF
    deck: QRectF


def lay_out(size: QSize, crewed: bool) -> Layout:
    """Without a crew there are no stations, and the view takes their room."""
    unit = ceil(min(size.height(), size.width() * 0.8) / LINES)
    gap = round(unit * 0.45)
    room = inside(QRectF(0, 0, size.width(), size.height()), round(unit * 0.7), gap)
    header = top_of(room, round(unit * 3.1))
    top_of(room, gap)
    deck = QRectF()
    if crewed:
        deck = bottom_of(room, round(unit * 10.6))
        bottom_of(room, gap)
    orders = bottom_of(room, round(unit * (2.2 if crewed else 3.1)))
    bottom_of(room, gap)
    across = min(room.width(), 76 * unit)
    ship = left_of(room, round(across * 0.215))
    story = right_of(room, round(across * 0.265))
    return Layout(unit, header, ship, inside(room, gap, 0), story, orders, deck)


def paint_panel(canvas: Canvas, box: QRectF, accent: str, glow: float = 0.07) -> None:
    """Dark glass, lit from above in the accent's colour."""
    shine = QLinearGradient(box.topLeft(), box.topLeft() + QPointF(0, canvas.unit * 7))
    base, tint = QColor(PANEL), QColor(accent)
    mixed = [a + (b - a) * glow for a, b in zip(base.getRgbF(), tint.getRgbF(), strict=True)]  # type: ignore[call-overload]
    shine.setColorAt(0, QColor.fromRgbF(*mixed))
    shine.setColorAt(1, base)
    canvas.shape(chamfered(inside(box, 0.5), canvas.unit * CUT), QBrush(shine), EDGE, 0.04)
    paint_corners(canvas, box, accent)


def paint_corners(canvas: Canvas, box: QRectF, accent: str) -> None:
    unit, painter = canvas.unit, canvas.painter
    weight = max(2, round(unit * 0.11))
    box, cut, arm = inside(box, weight / 2), unit * CUT, unit * 1.6
    painter.setPen(QPen(faded(accent, 0.9), weight, c=Qt.PenCapStyle.FlatCap))
    for corner, way in ((box.topLeft(), 1), (box.bottomRight(), -1)):
        steps = ((0, cut + arm / 2), (0, cut), (cut, 0), (cut + arm, 0))
        painter.drawPolyline(QPolygonF([corner + QPointF(x, y) * way for x, y in steps]))
