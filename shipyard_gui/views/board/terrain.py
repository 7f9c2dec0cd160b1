"""Terrain on the board. It is drawn once into tiles, so that a frame only copies a few."""

from functools import lru_cache
from math import floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap

from ...art import geometry
from ...art.geometry import ROOT3
from ...art.terrain import COLOURS, LAYERS, draw_zone
from ...rules import hexes
from ...rules.hexes import Hex
from ...rules.zones import Zone, ground_of
from .camera import Camera

Zones = tuple[Zone, ...]

_TILE = 256  # device pixels
_LONGEST_SHADOW = 30  # hexes
_SHADOW = QColor(4, 6, 12, 165)


def _box(zone: Zone, column: float, row: float) -> QRectF:
    """Round a zone, on a board with this spacing."""
    q, r = zone.at
    across, down = (zone.radius + 0.8) * column + 2, (zone.radius + 0.6) * row + 2
    return QRectF(q * column - across, (r + q / 2) * row - down, 2 * across, 2 * down)


@lru_cache(maxsize=256)
def _tile(zones: Zones, column: float, row: float, ratio: float, x: int, y: int) -> QPixmap:
    """The spacing is in device pixels."""
    tile, window = QPixmap(_TILE, _TILE), QRectF(x * _TILE, y * _TILE, _TILE, _TILE)
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        for zone in zones:
            painter.resetTransform()
            painter.translate(_box(zone, column, row).center() - window.topLeft())
            painter.scale(column / 1.5, row / ROOT3)
            draw_zone(painter, zone, painter.transform().inverted()[0].mapRect(QRectF(tile.rect())))
    tile.setDevicePixelRatio(ratio)
    return tile


@lru_cache(maxsize=8)
def _tiles(
    zones: Zones, column: float, row: float, columns: range, rows: range
) -> list[tuple[Zones, int, int]]:
    """Those of these tiles that have any terrain, each with its zones."""
    found: dict[tuple[int, int], Zones] = {}
    for zone in sorted(zones, key=lambda zone: LAYERS.index(zone.kind)):
        box = _box(zone, column, row)
        for x in columns:
            if box.left() - _TILE < x * _TILE < box.right():
                for y in rows:
                    if box.top() - _TILE < y * _TILE < box.bottom():
                        found[x, y] = (*found.get((x, y), ()), zone)
    return [(here, x, y) for (x, y), here in found.items()]


def paint_zones(
    painter: QPainter, camera: Camera, view: QRectF, zones: Zones
) -> list[tuple[str, str, QPointF]]:
    """Gives their captions, as `ground.paint_markers` does."""
    (left, top), ratio = camera.corner, camera.ratio
    column, row, step = camera.column * ratio, camera.row * ratio, _TILE / ratio
    columns = range(floor(-left / step), floor((view.width() - left) / step) + 1)
    rows = range(floor(-top / step), floor((view.height() - top) / step) + 1)
    for here, x, y in _tiles(zones, column, row, columns, rows):
        corner = QPointF(left + x * step, top + y * step)
        painter.drawPixmap(corner, _tile(here, column, row, ratio, x, y))
    captions = []
    for zone in zones:
        foot = camera.point(zone.at) + QPointF(0, (zone.radius + 0.5) * camera.row)
        if view.contains(foot):
            captions.append((zone.caption, COLOURS[zone.kind], foot))
    return captions


@lru_cache(maxsize=16)
def _shadow(zones: Zones, at: Hex, far: int) -> QPainterPath:
    ground, path = ground_of(zones), QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if any(hexes.distance(at, zone.at) <= far + zone.radius for zone in zones):
        for to in hexes.within(at, far):
            if to not in ground.planets and ground.between("planet", at, to):
                path.addPolygon(geometry.outline(to, 1.0))
                path.closeSubpath()
    return path


def paint_shadows(painter: QPainter, camera: Camera, zones: Zones, at: Hex, far: int) -> None:
    """Darkens the hexes within a ship's reach that a planet hides from it."""
    planets = tuple([zone for zone in zones if zone.kind == "planet"])
    if planets and not (shadow := _shadow(planets, at, min(far, _LONGEST_SHADOW))).isEmpty():
        painter.save()
        painter.setTransform(camera.transform(), True)
        painter.fillPath(shadow, _SHADOW)
        painter.restore()
