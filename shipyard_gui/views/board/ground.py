"""What lies flat on the board: range bands, lit hexes, scenery and paths."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from ...art import geometry
from ...art.paint import faded
from ...art.sides import side_colour
from ...rules import hexes
from ...rules.areas import Area
from ...rules.battle.briefing import GoalArea
from ...rules.battle.state import Marker
from ...rules.blocks import Band
from ...rules.hexes import Hex
from . import sprites
from .backdrop import thin
from .camera import Camera
from .scene import Home

_WIDEST_BAND = 300  # hexes: a band that reaches farther is drawn to here
_SHARPEST_SCENERY = 1024  # pixels


def _hairline(colour: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, 0, style)


@lru_cache(maxsize=64)
def _ring(near: int, far: int) -> QPainterPath:
    path = QPainterPath()
    for radius in (far, near - 1) if near else (far,):
        path.addPolygon(geometry.boundary(min(radius, _WIDEST_BAND), 1))
        path.closeSubpath()
    return path


def paint_bands(
    painter: QPainter, camera: Camera, at: Hex, side: int, bands: Sequence[Band]
) -> None:
    """Bands in reach are tinted and edged in the side's colour. The rest have only a faint edge."""
    colour = side_colour(side)
    painter.save()
    painter.setTransform(camera.transform(at), True)
    for index, band in enumerate(band for band in bands if band.in_reach):
        painter.fillPath(_ring(band.near, band.far), faded(colour, max(14, 46 - 11 * index)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for band in reversed(bands):
        painter.setPen(_hairline(faded(colour, 220) if band.in_reach else faded(sprites.SOFT, 95)))
        painter.drawPath(_ring(band.near, band.far))
    painter.restore()


@lru_cache(maxsize=4)
def _lit(places: frozenset[Hex]) -> QPainterPath:
    path = QPainterPath()
    small = QPolygonF([QPointF(x * 0.86, y * 0.86) for x, y in geometry.CORNERS])
    for at in places:
        path.addPolygon(small.translated(geometry.centre(at, 1)))
        path.closeSubpath()
    return path


def paint_reach(painter: QPainter, camera: Camera, reach: frozenset[Hex]) -> None:
    painter.save()
    painter.setTransform(camera.transform(), True)
    painter.fillPath(_lit(reach), faded(sprites.LIT, 34))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = QPen(faded(sprites.LIT, 130), thin(camera.ratio))
    pen.setCosmetic(True)
    painter.strokePath(_lit(reach), pen)
    painter.restore()


def paint_hex(painter: QPainter, camera: Camera, at: Hex, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(camera.transform(at).map(geometry.outline(hexes.ORIGIN, 1)))


def paint_path(painter: QPainter, camera: Camera, places: Sequence[Hex], colour: str) -> None:
    points = [camera.point(at) for at in places]
    painter.setPen(QPen(QColor(colour), 2))
    painter.drawLines([QLineF(a, b) for a, b in pairwise(points)])
    painter.setBrush(QColor(colour))
    for point in points[1:] if len(points) < 60 else points[-1:]:
        painter.drawEllipse(point, 2.5, 2.5)


def paint_markers(
    painter: QPainter, camera: Camera, view: QRectF, markers: Sequence[Marker]
) -> list[tuple[str, str, QPointF]]:
    """Paint the scenery, and give each caption with its colour and the place that it would like."""
    captions = []
    for marker in markers:
        middle = camera.point(marker.at)
        half = 0 if marker.kind == "label" else (marker.radius + 0.5) * camera.row
        box = QRectF(middle.x() - half, middle.y() - half, 2 * half, 2 * half)
        painter.setOpacity(0.45 if marker.hidden else 1)
        if half and box.intersects(view):
            width = min(_SHARPEST_SCENERY, 1 << round(2 * half * camera.ratio).bit_length())
            picture = sprites.scenery(marker.kind, width)
            painter.drawPixmap(box, picture, QRectF(picture.rect()))
        if text := f"{marker.text} (hidden)".strip() if marker.hidden else marker.text:
            captions.append((text, sprites.SOFT, QPointF(middle.x(), box.bottom())))
    painter.setOpacity(1)
    return captions


def paint_area(painter: QPainter, camera: Camera, area: Area, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(faded(colour, 26))
    painter.drawPolygon(camera.transform(area.at).map(geometry.boundary(area.radius, 1)))


def paint_goal_areas(
    painter: QPainter, camera: Camera, areas: Sequence[GoalArea]
) -> list[tuple[str, str, QPointF]]:
    """Gives their captions, as `paint_markers` does."""
    captions = []
    for each in areas:
        colour, area = side_colour(each.side), each.area
        paint_area(painter, camera, area, colour)
        above = QPointF(0, (area.radius + 0.5) * camera.row + 10)
        captions.append((each.label, colour.name(), camera.point(area.at) - above))
    return captions


def paint_homes(
    painter: QPainter, camera: Camera, homes: Sequence[Home]
) -> list[tuple[str, str, QPointF]]:
    """Gives their captions, as `paint_markers` does."""
    for home in homes:
        paint_area(painter, camera, Area(home.at, 2), side_colour(home.side))
    return [(home.text, side_colour(home.side).name(), camera.point(home.at)) for home in homes]
