"""Hexes on paper: an area of the board, its grid and its scenery."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from ..art.geometry import CORNERS, ROOT3, boundary, centre
from ..art.scenery import draw_scenery
from ..art.sides import side_colour
from ..art.terrain import LAYERS, draw_zone_in_ink
from ..rules import hexes
from ..rules.battle.briefing import goal_areas
from ..rules.battle.scenario import home
from ..rules.battle.state import Battle, Marker
from ..rules.hexes import Hex
from ..rules.zones import Zone
from .drawing import Drawing, paint, pen


class Area(Struct, frozen=True):
    """Columns and rows of the board, from the top left hex."""

    column: int
    row: int
    columns: int
    rows: int

    def __iter__(self) -> Iterator[Hex]:
        for row in range(self.row, self.row + self.rows):
            for column in range(self.column, self.column + self.columns):
                yield hexes.from_grid(column, row)

    def holds(self, at: Hex) -> bool:
        column, row = hexes.to_grid(at)
        return 0 <= column - self.column < self.columns and 0 <= row - self.row < self.rows

    def bounds(self, size: float) -> QRectF:
        """Round all of it, with hexes where `geometry.centre` puts them."""
        left, top = (1.5 * self.column - 1) * size, (self.row - 0.5) * ROOT3 * size
        return QRectF(
            left, top, (1.5 * self.columns + 0.5) * size, (self.rows + 0.5) * ROOT3 * size
        )

    def sized(self, columns: int, rows: int) -> "Area":
        """Another size, about the same middle."""
        column = self.column + (self.columns - columns) // 2
        return Area(column, self.row + (self.rows - rows) // 2, columns, rows)


def occupied(battle: Battle, margin: int) -> Area:
    """The area that holds every ship, marker, zone and goal, with hexes to spare all round."""
    places = [ship.at for ship in battle.ships if ship.on_board]
    for marker in battle.markers:
        places += [hexes.shifted(marker.at, way, marker.radius) for way in hexes.DIRECTIONS]
    places += [at for each in goal_areas(battle) for at in each.area.corners]
    places += [at for zone in battle.zones for at in zone.area.corners]
    columns, rows = zip(*map(hexes.to_grid, places or (home(0), home(1))), strict=True)
    left, top = min(columns) - margin, min(rows) - margin
    return Area(left, top, max(columns) + margin + 1 - left, max(rows) + margin + 1 - top)


def edges(cells: Iterable[Hex], size: float) -> list[QLineF]:
    """Each edge of these hexes, once."""
    cells = dict.fromkeys(cells)
    corners = [QPointF(x * size, y * size) for x, y in (*CORNERS, CORNERS[0])]
    sides = [QLineF(corners[way], corners[way + 1]) for way in range(6)]
    return [
        sides[way].translated(centre(at, size))
        for at in cells
        for way, step in enumerate(hexes.DIRECTIONS)
        if way < 3 or hexes.shifted(at, step) not in cells
    ]


def marker_rect(marker: Marker | Zone, size: float) -> QRectF:
    reach = (marker.radius + 0.45) * ROOT3 * size
    return QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(centre(marker.at, size))


def add_goal_areas(drawing: Drawing, battle: Battle, size: float) -> None:
    for each in goal_areas(battle):
        edge = QPainterPath()
        edge.addPolygon(boundary(each.area.radius, size).translated(centre(each.area.at, size)))
        edge.closeSubpath()
        drawing.shape(pen(1.2 + size / 30, side_colour(each.side, False), dashed=True), edge)


def add_scenery(drawing: Drawing, markers: Iterable[Marker], size: float) -> None:
    for marker in markers:
        if marker.kind != "label":
            rect = marker_rect(marker, size)
            drawing.art.append(partial(draw_scenery, kind=marker.kind, rect=rect, ink=True))


def add_zones(drawing: Drawing, zones: Iterable[Zone], size: float) -> None:
    for zone in sorted(zones, key=lambda zone: LAYERS.index(zone.kind)):
        drawing.art.append(partial(draw_zone_in_ink, zone=zone, size=size))


def add_clipped(drawing: Drawing, art: Drawing, window: QRectF) -> None:
    """Only as much of `art` as lies in `window`."""

    def draw(painter: QPainter) -> None:
        painter.save()
        painter.setClipRect(window, Qt.ClipOperation.IntersectClip)
        paint(painter, art)
        painter.restore()

    drawing.art.append(draw)
