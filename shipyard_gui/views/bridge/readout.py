"""What a scan has found: one enemy's figures, at the sensor station."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from ...play.audience import Audience
from ...rules.battle.ship import Ship
from ...rules.blocks import Facts
from ...rules.registry import book
from ...rules.values import NOBODY
from .canvas import (
    AMBER,
    CAPTION,
    MUTED,
    PALE,
    PLAIN,
    RIGHT,
    STRONG,
    Canvas,
    health_colour,
    right_of,
    top_of,
)

LEAST_LINES = 3


class Readout(NamedTuple):
    name: str
    rows: tuple[tuple[str, str, str], ...]  # label, figure and colour, the most telling first


def readout(audience: Audience, own: Ship) -> Readout | None:
    """Of the enemies whose figures are known: their target, or else the last one in the log."""
    battle = audience.battle
    known = {ship.id for ship in battle.enemies(own) if not ship.masked}
    if not known:
        return None
    target = audience.choosing.target if audience.choosing else NOBODY
    told = (ship for entry in reversed(audience.entries) for ship in entry.ships if ship in known)
    ship = battle.ships[target if target in known else next(told, min(known))]
    display = book(battle.book).display
    bars = [(t.label, t.amount, health_colour(t.share)) for t in display.bars(battle, ship)]
    blocks = [block for block in display.panel(battle, ship) if isinstance(block, Facts)]
    facts = [(fact.label, fact.value, PALE) for block in blocks for fact in block.facts]
    return Readout(ship.name, (*bars, *facts))


def paint_readout(canvas: Canvas, room: QRectF, shown: Readout) -> None:
    """As many rows as fit."""
    room, line = QRectF(room), canvas.line()
    heading = top_of(room, line)
    if canvas.width(shown.name, STRONG) + canvas.width("Scan ", CAPTION) < heading.width():
        right_of(heading, canvas.text(heading, "Scan", CAPTION, MUTED, RIGHT))
    canvas.text(heading, shown.name, STRONG, AMBER)
    for label, figure, colour in shown.rows[: int(room.height() / line + 0.1)]:
        row = top_of(room, line)
        right_of(row, canvas.text(row, figure, STRONG, colour, RIGHT) + canvas.unit / 2)
        canvas.text(row, label[:1].upper() + label[1:], PLAIN, MUTED)
