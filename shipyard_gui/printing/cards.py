"""A card for each crew post, to cut out and hand round."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from ..rules.battle import Ship
from ..rules.blocks import Card
from .density import USUAL
from .drawing import CUT, HEAVY, Drawing
from .flow import Flow, Page, paged
from .headings import ship_art, side_badge
from .paper import Paper
from .text import Style

_PADDING, _APART, _EMBLEM = 9, 8, 34
_NARROWEST = 220
Crew = tuple[Ship, str, Sequence[Card]]  # a ship, what to call it, and its cards


def _heading(ship: Ship, name: str, post: str, who: str, width: float) -> Drawing:
    made, room = Drawing(width), width - _EMBLEM - 6
    ship_art(made, ship.design, QRectF(width - _EMBLEM, 0, _EMBLEM, _EMBLEM))
    y = made.paragraph(0, 0, room, post, Style(13, True))
    y = made.paragraph(0, y, room, who, Style(9, True))
    side_badge(made, ship.side, 4, y + 5.5, 3.5)
    y = made.paragraph(11, y, room - 11, name, Style(8, grey=50))
    made.height = max(y, _EMBLEM) + 4
    made.rule(HEAVY, made.height - 0.8)
    return made


def _faces(ship: Ship, name: str, card: Card, width: float, height: float) -> Iterator[Drawing]:
    """What is inside a card's border. One too long for the page goes on to another card."""
    more = _heading(ship, name, f"{card.post}, continued", card.who, width)
    flow = Flow(width, height - more.height - USUAL.gap)
    flow.blocks(card.blocks)
    for index, area in enumerate(flow.areas):
        face = Drawing(width)
        face.add(more if index else _heading(ship, name, card.post, card.who, width))
        face.add(area, USUAL.gap / 2)
        yield face


def card_pages(crews: Sequence[Crew], paper: Paper, source: str) -> list[Page]:
    """Cards side by side are of one height, so that every cut is straight."""
    across = 2 if paper.width >= 2 * _NARROWEST else 1
    width, flow = (paper.width + _APART) / across - _APART, Flow(paper.width, paper.height)
    faces = [
        face
        for ship, name, cards in crews
        for card in cards
        for face in _faces(ship, name, card, width - 2 * _PADDING, paper.height - 2 * _PADDING)
    ]
    for first in range(0, len(faces), across):
        here = faces[first : first + across]
        line = Drawing(paper.width, max(face.height for face in here) + 2 * _PADDING)
        for place, face in enumerate(here):
            x, border = place * (width + _APART), QPainterPath()
            border.addRoundedRect(QRectF(x, 0, width, line.height), 6, 6)
            line.shape(CUT, border)
            line.put(x + _PADDING, _PADDING, face)
        flow.add(line)
    return paged(flow.areas, paper, "Crew cards", source) if faces else []
