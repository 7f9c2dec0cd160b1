"""A card for each person, or for each post that none holds, to cut out and hand round."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from ..rules.battle.ship import Ship
from ..rules.blocks import Card, Grid
from .density import USUAL
from .drawing import CUT, HEAVY, Drawing, stack
from .flow import Flow, Page, paged
from .headings import ship_art, side_badge
from .paper import Paper
from .text import Style

_PADDING, _APART, _EMBLEM = 9, 8, 34
_MOST_SLIPS = 8
_NARROWEST, _MOST_COLUMNS = 220, 5  # of a card that shares its line
Crew = tuple[Ship, str, Sequence[Card]]  # a ship, what to call it, and its cards


def _heading(ship: Ship, name: str, post: str, who: str, width: float) -> Drawing:
    made, room = Drawing(width), width - _EMBLEM - 6
    ship_art(made, ship.design, QRectF(width - _EMBLEM, 0, _EMBLEM, _EMBLEM))
    y = made.paragraph(0, 0, room, post, Style(13, True))
    y = made.paragraph(0, y, room, "" if who == post else who, Style(9, True))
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


def _is_wide(card: Card) -> bool:
    return any(isinstance(b, Grid) and len(b.headers) > _MOST_COLUMNS for b in card.blocks)


def _line(faces: Sequence[Drawing], width: float) -> Drawing:
    """Cards side by side are of one height, so that every cut is straight."""
    line, x = Drawing(width, max(face.height for face in faces) + 2 * _PADDING), 0.0
    for face in faces:
        border = QPainterPath()
        border.addRoundedRect(QRectF(x, 0, face.width + 2 * _PADDING, line.height), 6, 6)
        line.shape(CUT, border)
        line.put(x + _PADDING, _PADDING, face)
        x += face.width + 2 * _PADDING + _APART
    return line


def card_pages(
    crews: Sequence[Crew], paper: Paper, source: str, title: str = "Crew cards"
) -> list[Page]:
    """A ship's cards go two across the page, or one if any of them has a wide table."""
    height = paper.height - 2 * _PADDING
    pages: list[Drawing] = []
    for ship, name, cards in crews:
        across = 1 if paper.width < 2 * _NARROWEST or any(map(_is_wide, cards)) else 2
        width = (paper.width + _APART) / across - _APART - 2 * _PADDING
        faces = [face for card in cards for face in _faces(ship, name, card, width, height)]
        if across > 1:  # cards of like height go together
            faces.sort(key=lambda face: -face.height)
        for first in range(0, len(faces), across):
            line = _line(faces[first : first + across], paper.width)
            room = paper.height - line.height - _APART
            if page := next((page for page in pages[-2:] if page.height <= room), None):
                page.add(line, _APART)
            else:
                pages.append(stack(paper.width, [line]))
    return paged(pages, paper, title, source)


def slip_pages(ship: Ship, slip: Card, paper: Paper, source: str) -> list[Page]:
    """One page, with as many copies of a slip as it holds."""
    for copies in range(_MOST_SLIPS, 0, -2):
        pages = card_pages([(ship, ship.name, [slip] * copies)], paper, source, "Slips")
        if len(pages) == 1:
            break
    return pages
