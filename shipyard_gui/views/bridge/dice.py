"""Dice, as large as their room allows: thrown, or waiting to be."""

from collections.abc import Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPen, QPolygonF

from ...play.shown_rolls import Dice
from .canvas import CENTRE, NIGHT, Canvas, Type, faded, inside

MOST = 5  # more than this are shown by their sum
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}
_CORNERS = {4: 3, 8: 4, 10: 5, 12: 5, 20: 6}  # of each die's outline; any other has eight
_TILTS = (-7, 5, -3, 8, -5)  # degrees, as they happen to lie


def _outline(canvas: Canvas, sides: int, half: float) -> None:
    painter = canvas.painter
    if sides == 6:
        square = QRectF(-half, -half, 2 * half, 2 * half)
        painter.drawRoundedRect(inside(square, half * 0.12), half * 0.24, half * 0.24)
        return
    count = _CORNERS.get(sides, 8)
    angles = [2 * pi * (corner + (count == 8) / 2) / count for corner in range(count)]
    painter.drawPolygon(QPolygonF([QPointF(sin(a), -cos(a)) * half * 1.04 for a in angles]))


def _number(canvas: Canvas, text: str, half: float, colour: str) -> None:
    size = max(1.0, half / canvas.unit * (1.0, 0.9, 0.72, 0.56)[min(len(text), 4) - 1])
    box = QRectF(-half, -half, 2 * half, 2 * half)
    canvas.text(inside(box, half * 0.1), text, Type(round(size, 1), bold=True), colour, CENTRE)


def _thrown(canvas: Canvas, sides: int, face: int, half: float, colour: str) -> None:
    painter, shade = canvas.painter, QLinearGradient(-half, -half, half, half)
    shade.setColorAt(0, QColor("#ffffff"))
    shade.setColorAt(1, QColor(colour).lighter(125))
    painter.setBrush(QBrush(shade))
    painter.setPen(QPen(QColor(colour), half * 0.07))
    _outline(canvas, sides, half)
    if sides != 6 or face not in _PIPS:
        _number(canvas, str(face), half, NIGHT)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(NIGHT))
    for x, y in _PIPS[face]:
        painter.drawEllipse(QPointF(x, y) * half * 0.44, half * 0.15, half * 0.15)


def _side(box: QRectF, count: int) -> float:
    return min(box.height(), box.width() / (count * 1.06))


def paint_thrown(canvas: Canvas, box: QRectF, dice: Dice, colour: str, settled: float = 1) -> float:
    """From the left of the box. They tumble until `settled` is 1. Gives the width taken."""
    faces, sides = dice.throw.faces, dice.sides
    if not 0 < len(faces) <= MOST:
        faces, sides = (dice.throw.natural,), 0
    side, painter = _side(box, len(faces)), canvas.painter
    for place, face in enumerate(faces):
        spin = (1 - settled) ** 2 * (200 + 90 * place) * (-1) ** place
        painter.save()
        painter.translate(box.left() + side * (1.06 * place + 0.5), box.center().y())
        painter.rotate(spin + (_TILTS[place] if sides == 6 else 0))
        _thrown(canvas, sides, face, side * 0.47, colour)
        painter.restore()
    return side * 1.06 * len(faces)


def paint_waiting(canvas: Canvas, box: QRectF, dice: Sequence[int], colour: str) -> float:
    """The outline of each die to pick up, from the left of the box. Gives the width taken."""
    dice = dice[:MOST]
    side, painter = _side(box, len(dice)), canvas.painter
    for place, sides in enumerate(dice):
        painter.save()
        painter.translate(box.left() + side * (1.06 * place + 0.5), box.center().y())
        painter.setBrush(faded(colour, 0.12))
        painter.setPen(QPen(QColor(colour), side * 0.035))
        _outline(canvas, sides, side * 0.47)
        _number(canvas, f"d{sides}", side * 0.4, colour)
        painter.restore()
    return side * 1.06 * len(dice)
