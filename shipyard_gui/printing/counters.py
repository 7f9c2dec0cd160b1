"""Counters to cut out, each the size and shape of a hex of the mat."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from ..art.geometry import ROOT3, outline
from ..art.sides import side_colour, side_shape
from ..rules.battle.ship import Ship
from ..rules.blocks import Grid
from ..rules.hexes import ORIGIN
from .drawing import CENTRE, NO_PEN, THIN, Drawing, grey, pen
from .flow import Flow, Page, paged
from .headings import page_heading, ship_art, side_badge
from .paper import MM, Paper
from .text import STRONG, measure, shortened, wrap

_APART = 5


def _name_lines(name: str, size: float) -> tuple[tuple[str, ...], bool]:
    """The name in the two lines that the foot of a hex has room for, and whether it was cut."""
    name, upper, lower = " ".join(name.split()), size * 1.32, size * 1.06
    first, *rest = wrap(name, STRONG, upper) or ("",)
    remainder = name[len(first) :].lstrip()
    lines = (first, shortened(remainder, STRONG, lower)) if rest else (first,)
    return lines, measure(remainder, STRONG) > lower


def _counter(ship: Ship, size: float) -> Drawing:
    made = Drawing(2 * size, ROOT3 * size)
    middle = QPointF(size, made.height / 2)
    edge = QPainterPath()
    edge.addPolygon(outline(ORIGIN, size).translated(middle))
    edge.closeSubpath()
    made.shape(THIN, edge)
    colour, radius = side_colour(ship.side, False), size * 0.5
    tint = QColor.fromHslF(colour.hslHueF(), colour.hslSaturationF(), 0.93)
    heart = middle - QPointF(0, size * 0.2)
    made.shape(pen(2, colour), side_shape(ship.side, radius).translated(heart), tint)
    art = QRectF(-radius * 0.66, -radius * 0.66, radius * 1.32, radius * 1.32)
    ship_art(made, ship.design, art.translated(heart))
    for x in (size * 0.26, size * 1.74):  # a broad hull or a picture may cover the large shape
        side_badge(made, ship.side, x, middle.y(), 4.2)
    nose = QPainterPath()
    nose.addPolygon(QPolygonF([QPointF(0, 0.6), QPointF(3, 3.6), QPointF(-3, 3.6)]))
    made.shape(NO_PEN, nose.translated(size, 0), grey(0))
    lines, _ = _name_lines(ship.name, size)
    made.column(size, made.height - 20.5, lines, STRONG, CENTRE)
    return made


def counter_pages(ships: Sequence[Ship], hex_mm: float, paper: Paper, source: str) -> list[Page]:
    size, flow = hex_mm * MM / ROOT3, Flow(paper.width, paper.height)
    advice = f"Print at 100% to fit {hex_mm:g} mm hexes. The arrow at the top is the bow."
    flow.add(page_heading("Counters", advice, paper.width))
    ships = sorted(ships, key=lambda ship: ship.side)
    across = int((paper.width + _APART) // (2 * size + _APART))
    for first in range(0, len(ships), across):
        line = Drawing(paper.width, ROOT3 * size)
        for place, ship in enumerate(ships[first : first + across]):
            line.put(place * (2 * size + _APART), 0, _counter(ship, size))
        flow.add(line)
    names = [(*_name_lines(ship.name, size), ship.name) for ship in ships]
    if key := tuple((" ".join(lines), name) for lines, cut, name in names if cut):
        flow.blocks([Grid("Names in full", ("Counter", "Ship"), key)])
    return paged(flow.areas, paper, "Counters", source)
