"""The hex mat at true size, in tiles that are trimmed and joined, and its range rulers."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import ceil
from string import ascii_uppercase

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from ..art.geometry import ROOT3, centre
from ..rules import hexes
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import Refused, clamp
from .blocks import text_rows
from .drawing import CENTRE, CUT, NO_PEN, RULE, THIN, Drawing, grey, pen, stack
from .flow import Flow, Page, paged
from .headings import page_heading
from .maps import (
    Area,
    add_clipped,
    add_goal_areas,
    add_scenery,
    add_zones,
    edges,
    marker_rect,
    occupied,
)
from .paper import MM, Paper
from .text import MUTED, SMALL, STRONG, Style, shortened, wrap

MOST_HEXES = 60  # along either side of a mat
_BORDER = 8  # round a tile, for its join marks
_GRID, _NUMBER = pen(0.6, 90), Style(7, grey=90)
_STRIP = 40  # the width of a ruler
_LONGEST_RULER = 30  # hexes


class Tile(Struct, frozen=True):
    name: str
    window: QRectF  # its share of the mat
    joins: tuple[str, str, str, str]  # the tiles to the left, above, to the right and below


def usual_area(battle: Battle) -> Area:
    """Where the ships are, widened to fill the pages: each holds about 8 columns and 9 rows."""
    area = occupied(battle, 1)
    across, down = clamp(ceil(area.columns / 8), 2, 4), clamp(ceil((area.rows + 1) / 9), 1, 4)
    return area.sized(8 * across, 9 * down - 1)


def _cuts(start: float, end: float, first: float, pitch: float, room: float) -> list[float]:
    """From `start` to `end` in stretches of at most `room`, cut only at `first` + n × `pitch`."""
    cuts = [start]
    while end - cuts[-1] > room:
        cuts.append(first + (cuts[-1] + room - first) // pitch * pitch)
    return [*cuts, end]


def tiles(area: Area, hex_mm: float, paper: Paper) -> list[Tile]:
    """The cuts run between the hexes' numbers. Rows of tiles are lettered from the top."""
    if not (0 < area.columns <= MOST_HEXES and 0 < area.rows <= MOST_HEXES):
        raise Refused(f"A mat is 1 to {MOST_HEXES} hexes each way.")
    size = hex_mm * MM / ROOT3
    whole, tall = area.bounds(size), paper.height - 2 * _BORDER - 2 * MUTED.leading
    xs = _cuts(whole.left(), whole.right(), 0.75 * size, 1.5 * size, paper.width - 2 * _BORDER)
    ys = _cuts(whole.top(), whole.bottom(), 0, hex_mm * MM / 2, tall)

    def name(row: int, column: int) -> str:
        if not (0 <= row < len(ys) - 1 and 0 <= column < len(xs) - 1):
            return ""
        return f"{ascii_uppercase[row]}{column + 1}"

    return [
        Tile(
            name(r, c),
            QRectF(left, top, right - left, bottom - top),
            (name(r, c - 1), name(r - 1, c), name(r, c + 1), name(r + 1, c)),
        )
        for (r, (top, bottom)), (c, (left, right)) in product(
            enumerate(pairwise(ys)), enumerate(pairwise(xs))
        )
    ]


def _join_marks(made: Drawing, tile: Tile) -> None:
    """A line to cut along on each edge that joins, with two targets that the neighbour shares."""
    box = tile.window
    sides = (
        QLineF(box.topLeft(), box.bottomLeft()),
        QLineF(box.topLeft(), box.topRight()),
        QLineF(box.topRight(), box.bottomRight()),
        QLineF(box.bottomLeft(), box.bottomRight()),
    )
    joined = [side for side, other in zip(sides, tile.joins, strict=True) if other]
    made.lines(CUT, joined)
    targets = QPainterPath()
    for side, share in product(joined, (0, 1)):
        point = side.pointAt(share)
        targets.addEllipse(point, 3.5, 3.5)
        for arm in (QPointF(7, 0), QPointF(0, 7)):
            targets.moveTo(point - arm)
            targets.lineTo(point + arm)
    made.shape(THIN, targets)


def tile_page(
    tile: Tile, area: Area, battle: Battle, hex_mm: float, paper: Paper, source: str
) -> list[Page]:
    size, window, markers = hex_mm * MM / ROOT3, tile.window, battle.markers
    near = window.adjusted(-size, -size, size, size)
    columns, rows = int(near.width() / 1.5 / size) + 2, int(near.height() / ROOT3 / size) + 3
    around = Area(
        int(near.left() // (1.5 * size)), int(near.top() // (ROOT3 * size)), columns, rows
    )
    cells = [at for at in around if area.holds(at)]
    made, ground = Drawing(paper.width), Drawing(paper.width)
    add_scenery(ground, (m for m in markers if marker_rect(m, size).intersects(window)), size)
    add_zones(ground, (z for z in battle.zones if marker_rect(z, size).intersects(near)), size)
    ground.lines(_GRID, edges(cells, size))
    add_goal_areas(ground, battle, size)
    add_clipped(made, ground, window.adjusted(-0.4, -0.4, 0.4, 0.4))
    captions = {marker.at: marker.text for marker in markers if marker.text}
    captions |= {zone.at: zone.caption for zone in battle.zones}
    for at in cells:
        middle = centre(at, size)
        top = middle.y() - ROOT3 * size / 2 + 2
        if window.contains(middle.x(), top):
            made.text(middle.x(), top, hexes.label(at), _NUMBER, CENTRE)
        if at in captions and window.contains(middle.x(), middle.y() + 4):
            lines = wrap(shortened(captions[at], STRONG, size * 3.2), STRONG, size * 1.3)
            made.column(middle.x(), middle.y() + 3, lines[:4], STRONG, CENTRE)
    _join_marks(made, tile)

    body = Drawing(paper.width, paper.height)
    ways = zip(tile.joins, ("left", "above", "right", "below"), strict=True)
    joins = ", ".join(f"{other} {way}" for other, way in ways if other)
    body.text(0, 0, f"Tile {tile.name}" + (f" · joins {joins}" if joins else ""), STRONG)
    advice = f"Print at 100%: a hex is {hex_mm:g} mm across its flats."
    body.text(0, MUTED.leading, advice + " Cut on the dashes." * bool(joins), MUTED)
    body.overlay(_BORDER - window.left(), _BORDER + 2 * MUTED.leading - window.top(), made)
    return paged([body], paper, f"Hex mat, tile {tile.name}", source)


Reaches = tuple[tuple[str, int, int], ...]  # each band's label, nearest hex and farthest


def _strip(bands: Reaches, first: int, last: int, pitch: float, width: float) -> Drawing:
    """The ruler from hex `first` to hex `last`, each number on the middle of its hex."""
    made, length = Drawing(width, _STRIP + 1), (last + 1 - first) * pitch
    for index, (label, near, far) in enumerate(bands):
        start, end = (max(near, first) - first) * pitch, (min(far, last) + 1 - first) * pitch
        if start < end:
            band = QRectF(start, 19, end - start, _STRIP - 19)
            made.boxes(NO_PEN, [band], grey(238 if index % 2 else 255))
            made.lines(RULE, [QLineF(end, 0, end, _STRIP)] if far <= last else [])
            room = band.width() - 6
            upper, *rest = wrap(label, STRONG, room) or ("",)
            lines = [upper, shortened(" ".join(rest), STRONG, room)] if rest else [upper]
            made.column(band.center().x(), 29.5 - 4.5 * len(lines), lines, STRONG, CENTRE)
    middles = [(place + 0.5) * pitch for place in range(last + 1 - first)]
    made.lines(RULE, [QLineF(x, 0, x, 6) for x in middles])
    for distance, x in enumerate(middles, first):
        made.text(x, 6, str(distance), Style(9, True), CENTRE)
    made.boxes(THIN, [QRectF(0, 0, length, _STRIP)])
    return made


def ruler_pages(
    battle: Battle, ships: Sequence[Ship], area: Area, hex_mm: float, paper: Paper, source: str
) -> list[Page]:
    """A ruler for each different set of range bands among these ships' weapons."""
    display, users = book(battle.book).display, dict[Reaches, list[str]]()
    for ship in ships:
        for weapon, its_bands in display.rulers(battle, ship).items():
            bands = tuple((band.label, band.near, band.far) for band in its_bands)
            users.setdefault(bands, []).append(f"{ship.name}'s {weapon}" if weapon else ship.name)
    users = {bands: names for bands, names in users.items() if bands} or {(): []}
    pitch, flow = hex_mm * MM, Flow(paper.width, paper.height)
    across = int(paper.width // pitch)
    advice = "Cut out the strips and tape them end to end. Lay 0 on your ship and read "
    if any(users):
        advice += "the band at the target. Off a line of hexes, count them and read that number."
    else:
        advice += "the distance along a line of hexes."
    flow.add(page_heading("Range ruler", advice, paper.width))
    for bands, names in users.items():
        farthest = max((far for _, _, far in bands), default=_LONGEST_RULER)
        last = min(farthest, max(area.columns, area.rows), _LONGEST_RULER)
        strips = [
            _strip(bands, first, first + across - 1, pitch, paper.width)
            for first in range(0, last + 1, across)
        ]
        others = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
        notes = [f"For {', '.join(names[:3])}{others}."] if len(users) > 1 else []
        if beyond := [b for b in bands if b[1] >= len(strips) * across]:
            notes.append(f"Farther: {', '.join(f'{n} {a}–{b}' for n, a, b in beyond)}.")
        rows = text_rows(" ".join(notes), SMALL, paper.width, 0)
        if rows:
            flow.add(stack(paper.width, rows), keep=_STRIP + flow.density.gap + 1)
        for strip in strips:
            flow.add(strip)
    return paged(flow.areas, paper, "Range ruler", source)
