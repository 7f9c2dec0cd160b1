"""Each side's colour and shape. Either alone tells the sides apart."""

from functools import cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QTransform

# Bright for the starfield and deep for paper, in hues that stay apart for colour-blind eyes.
_BRIGHT = ("#56b4e9", "#f5a623", "#2fd0a0", "#e88fc0", "#f0e442", "#a78bfa", "#e8ecf2", "#ff6b57")
_DEEP = ("#0072b2", "#b86e00", "#00825f", "#b0508a", "#857a00", "#6a4bd0", "#4a5260", "#c8371f")
SHAPES = ("circle", "diamond", "square", "triangle", "pentagon", "cross", "shield", "star")


def side_colour(side: int, on_dark: bool = True) -> QColor:
    return QColor((_BRIGHT if on_dark else _DEEP)[side % len(SHAPES)])


def _spokes(radii: tuple[float, ...]) -> list[tuple[float, float]]:
    turn = 2 * pi / len(radii)
    return [(r * sin(turn * i), -r * cos(turn * i)) for i, r in enumerate(radii)]


@cache
def _unit_shape(name: str) -> QPainterPath:
    path = QPainterPath()
    if name == "circle":
        path.addEllipse(QPointF(), 0.92, 0.92)
        return path
    arm = ((-0.5, -0.92), (0.5, -0.92), (0.5, -0.5))
    points = {
        "diamond": _spokes((1.1,) * 4),
        "square": [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
        "triangle": [(0, -1.1), (1.08, 0.78), (-1.08, 0.78)],
        "pentagon": _spokes((1.02,) * 5),
        "cross": [
            (x * c - y * s, x * s + y * c)
            for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))
            for x, y in arm
        ],
        "shield": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.3), (0, 1.05), (-0.85, 0.3)],
        "star": _spokes((1.1, 0.74) * 6),
    }[name]
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


def side_shape(side: int, radius: float) -> QPainterPath:
    """Centred on the origin, and about `radius` in every direction."""
    return QTransform.fromScale(radius, radius).map(_unit_shape(SHAPES[side % len(SHAPES)]))


@cache
def side_icon(side: int, on_dark: bool = True) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(24, 24)
        painter.fillPath(side_shape(side, 19), side_colour(side, on_dark))
    return QIcon(picture)
