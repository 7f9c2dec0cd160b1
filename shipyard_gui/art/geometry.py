"""Where hexes lie on a surface. `size` is the distance from a hex's centre to a corner."""

from functools import lru_cache
from math import cos, pi, sin, sqrt

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from ..rules import hexes
from ..rules.hexes import Hex

ROOT3 = sqrt(3)  # a hex is this many sizes from flat to flat
# Corners i and i + 1 bound the edge that faces heading i.
CORNERS = tuple((cos(pi / 3 * (i - 2)), sin(pi / 3 * (i - 2))) for i in range(6))


def centre(at: Hex, size: float) -> QPointF:
    return QPointF(1.5 * size * at[0], ROOT3 * size * (at[1] + at[0] / 2))


def hex_at(point: QPointF, size: float) -> Hex:
    x, y = point.x() / size, point.y() / size
    return hexes.nearest(x * 2 / 3, (y * ROOT3 - x) / 3)


def outline(at: Hex, size: float) -> QPolygonF:
    middle = centre(at, size)
    return QPolygonF([middle + QPointF(x * size, y * size) for x, y in CORNERS])


@lru_cache(maxsize=256)
def boundary(radius: int, size: float) -> QPolygonF:
    """The hex edges that enclose everything within `radius` of the origin."""
    if radius == 0:
        return outline(hexes.ORIGIN, size)
    points = []
    for index, at in enumerate(hexes.ring(hexes.ORIGIN, radius)):
        side, place = divmod(index, radius)
        middle = centre(at, size)
        for corner in range(side - (place == 0), side + 2):
            x, y = CORNERS[corner % 6]
            points.append(middle + QPointF(x * size, y * size))
    return QPolygonF(points)
