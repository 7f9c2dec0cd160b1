"""A picture of the whole board, with columns and rows numbered along its edges."""

from collections import defaultdict
from math import ceil, cos, pi, sin, sqrt

from PySide6.QtCore import QLineF, QPointF, QRectF

from ..art.geometry import ROOT3, centre
from ..art.paint import square
from ..art.sides import side_colour, side_shape
from ..rules.battle import wings
from ..rules.battle.briefing import goal_areas
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.hexes import Hex
from ..rules.registry import book
from .drawing import CENTRE, HAIR, NO_PEN, RIGHT, RULE, Drawing, grey, pen
from .headings import ship_art, side_badge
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
from .text import MUTED, SMALL, STRONG, Style, measure, shortened

_LARGEST, _FINEST = 20.0, 2.5  # hex sizes; a grid finer than that is left out
_LINK = pen(0.7, 60, dashed=True)
_WHITE = grey(255)


def _framing(battle: Battle, width: float, height: float) -> tuple[Area, float]:
    """The area to show, widened to fill the picture, and the size of its hexes."""
    area = occupied(battle, 2)
    unit = area.bounds(1)
    size = min(_LARGEST, width / unit.width(), height / unit.height())
    return area.sized(max(area.columns, int((width / size - 0.5) / 1.5)), area.rows), size


def _number_edges(made: Drawing, area: Area, size: float) -> None:
    frame = area.bounds(size)
    last = area.column + area.columns - 1
    widest = max(measure(str(column), MUTED) for column in (area.column, last))
    for column in range(area.column, last + 1, ceil((widest + 4) / (1.5 * size))):
        x = 1.5 * size * column
        if frame.left() - 2 <= x - widest / 2 and x + widest / 2 <= frame.right():
            made.text(x, frame.top() - MUTED.leading - 1, str(column), MUTED, CENTRE)
    for row in range(area.row, area.row + area.rows, ceil(MUTED.leading / (ROOT3 * size))):
        y = ROOT3 * size * (row + area.column % 2 / 2) - 4.5
        made.text(frame.left() - 3, y, str(row), MUTED, RIGHT)


def _berths(battle: Battle, size: float) -> dict[int, tuple[QPointF, float]]:
    """Each token's middle and radius. Ships that share a hex fan out."""
    sharing: dict[Hex, list[Ship]] = defaultdict(list)
    for ship in wings.one_each(battle, battle.ships):
        if ship.on_board:
            sharing[ship.at].append(ship)
    berths = {}
    for at, ships in sharing.items():
        radius, out = max(2.5, size * 0.72 / sqrt(len(ships))), size * 0.52 * (len(ships) > 1)
        for place, ship in enumerate(ships):
            angle = 2 * pi * place / len(ships)
            berths[ship.id] = centre(at, size) - QPointF(cos(angle), sin(angle)) * out, radius
    return berths


def _token(made: Drawing, ship: Ship, middle: QPointF, radius: float) -> None:
    if radius < 7:
        side_badge(made, ship.side, middle.x(), middle.y(), radius)
    else:
        stroke = pen(1.4, side_colour(ship.side, False), dashed=ship.hidden)
        made.shape(stroke, side_shape(ship.side, radius).translated(middle), _WHITE)
        ship_art(made, ship.design, square(radius * 0.68, middle), ship.heading)
    if ship.out:
        box = square(radius * 0.85, middle)
        cross = [QLineF(box.topLeft(), box.bottomRight()), QLineF(box.bottomLeft(), box.topRight())]
        made.lines(RULE, cross)


def _caption(
    made: Drawing, text: str, style: Style, near: QRectF, frame: QRectF, taken: list[QRectF]
) -> None:
    """Write beside `near`, wherever nothing else is. With no such place, the tables must tell."""
    text = shortened(text, style, 120)
    wide, tall = measure(text, style) + 2, style.leading
    x, y = near.center().x() - wide / 2, near.center().y() - tall / 2
    for corner in (
        (x, near.bottom() + 0.5),
        (near.right() + 1, y),
        (near.left() - wide - 1, y),
        (x, near.top() - tall - 0.5),
    ):
        box = QRectF(*corner, wide, tall)
        if text and frame.contains(box) and not any(map(box.intersects, taken)):
            taken.append(box)
            made.boxes(NO_PEN, [box], _WHITE)
            made.text(box.left() + 1, box.top(), text, style)
            return


def board_picture(battle: Battle, width: float, height: float) -> Drawing:
    """As wide as `width`, and no taller than `height`."""
    reach = occupied(battle, 2)
    indent = max(measure(str(row), MUTED) for row in (reach.row, reach.row + reach.rows)) + 4
    above = MUTED.leading + 2
    area, size = _framing(battle, width - indent, height - above - 5)
    frame, made, ground = area.bounds(size), Drawing(width), Drawing(width)
    if size >= _FINEST:
        ground.lines(HAIR, edges(area, size))
    else:
        ground.boxes(HAIR, [frame])
    add_scenery(ground, battle.markers, size)
    add_zones(ground, battle.zones, size)
    add_goal_areas(ground, battle, size)
    add_clipped(made, ground, frame.adjusted(-1, -1, 1, 1))
    _number_edges(made, area, size)

    berths = _berths(battle, size)
    links = book(battle.book).display.links(battle)
    ends = (
        (wings.leader(battle, battle.ships[end]).id for end in (k.source, k.target)) for k in links
    )
    made.lines(_LINK, [QLineF(berths[start][0], berths[end][0]) for start, end in ends])
    taken = [square(radius * 1.15, middle) for middle, radius in berths.values()]
    for ship, berth in berths.items():
        _token(made, battle.ships[ship], *berth)
    for ship, token in zip(berths, list(taken), strict=True):
        _caption(made, wings.title(battle, battle.ships[ship]), STRONG, token, frame, taken)
    for marker in battle.markers:
        point = square(1, centre(marker.at, size))
        near = point if marker.kind == "label" else marker_rect(marker, size)
        _caption(made, marker.text, SMALL, near, frame, taken)
    for zone in battle.zones:
        _caption(made, zone.caption, SMALL, marker_rect(zone, size), frame, taken)
    for each in goal_areas(battle):
        near = square((each.area.radius + 0.5) * ROOT3 * size, centre(each.area.at, size))
        _caption(made, each.label, SMALL, near, frame, taken)

    whole = Drawing(width, frame.height() + above + 5)
    whole.overlay(indent - frame.left(), above - frame.top(), made)
    return whole


def side_key(battle: Battle, width: float) -> Drawing:
    """Which shape is which side."""
    made, x, style = Drawing(width, 12), 0.0, Style(8)
    for index, side in enumerate(battle.sides):
        if not side.name:  # as a side in ambush is, in the players' copy
            continue
        name = shortened(side.name, style, 130)
        if x + 13 + measure(name, style) > width:
            x, made.height = 0, made.height + 12
        side_badge(made, index, x + 5, made.height - 6.5, 4.2)
        made.text(x + 13, made.height - 12, name, style)
        x += 27 + measure(name, style)
    return made
