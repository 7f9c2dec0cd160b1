"""What a station shows while it waits: a dial that suits its job."""

from collections.abc import Iterator
from functools import cache
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QConicalGradient, QPainter, QPen, QPolygonF

from .canvas import Canvas, faded


def _way(turns: float) -> QPointF:
    return QPointF(sin(2 * pi * turns), -cos(2 * pi * turns))


@cache
def _spokes(count: int, near: float, far: float) -> list[QLineF]:
    return [QLineF(_way(i / count) * near, _way(i / count) * far) for i in range(count)]


def _polygon(*corners: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in corners])


def _star(points: int, near: float, far: float) -> QPolygonF:
    return QPolygonF([_way(i / points / 2) * (near if i % 2 else far) for i in range(2 * points)])


def _cog(teeth: int) -> Iterator[QPointF]:
    for tooth in range(teeth):
        for part, radius in ((-0.3, 0.5), (-0.18, 0.68), (0.18, 0.68), (0.3, 0.5)):
            yield _way((tooth + part) / teeth) * radius


def _face(painter: QPainter, job: str, colour: str) -> None:
    """In a circle of radius 1."""
    middle = QPointF()
    if job == "pilot":
        painter.drawPolygon(_polygon((0, -0.62), (0.42, 0.48), (0, 0.22), (-0.42, 0.48)))
        painter.drawLines([QLineF(-0.78, 0, -0.42, 0), QLineF(0.78, 0, 0.42, 0)])
    elif job == "navigator":
        painter.drawPolygon(_star(4, 0.2, 0.72))
    elif job == "gunner":
        painter.drawEllipse(middle, 0.46, 0.46)
        painter.drawEllipse(middle, 0.05, 0.05)
        painter.drawLines(_spokes(4, 0.24, 0.76))
    elif job == "engineer":
        painter.drawPolygon(QPolygonF(list(_cog(8))))
        painter.drawEllipse(middle, 0.24, 0.24)
    elif job == "sensors":
        painter.drawEllipse(QPointF(0.3, -0.42), 0.05, 0.05)
        painter.drawLine(middle, _way(0.17) * 0.76)
        sweep = QConicalGradient(middle, 29)
        sweep.setColorAt(0, faded(colour, 0.5))
        sweep.setColorAt(0.3, faded(colour, 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(middle, 0.38, 0.38)
        painter.setBrush(QBrush(sweep))
        painter.drawEllipse(middle, 0.76, 0.76)
    elif job == "captain":
        painter.drawPolygon(_star(5, 0.28, 0.68))
    else:
        wave = [(x / 30, sin(x * 0.62) * 0.5 * cos(x * pi / 46) ** 2) for x in range(-23, 24)]
        painter.drawPolyline(_polygon(*wave))


def paint_instrument(canvas: Canvas, box: QRectF, job: str, colour: str) -> None:
    painter, radius = canvas.painter, min(box.width(), box.height()) / 2
    if radius <= 0:
        return
    painter.save()
    painter.translate(box.center())
    painter.scale(radius, radius)
    painter.setPen(QPen(faded(colour, 0.3), 0.02))
    painter.drawLines(_spokes(36, 0.9, 1))
    reach = min(box.width() / 2 / radius - 0.15, 2.4)
    for side in (-1, 1) if reach > 1.4 else ():
        for y, share in ((-0.3, 0.55), (0, 1), (0.3, 0.55)):
            painter.drawLine(QLineF(side * 1.2, y, side * (1.2 + (reach - 1.2) * share), y))
    painter.setPen(QPen(faded(colour, 0.6), 0.035))
    painter.setBrush(faded(colour, 0.12))
    _face(painter, job, colour)
    painter.restore()
