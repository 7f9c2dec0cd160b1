"""Paints a whole dashboard."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ....art.paint import faded
from ....art.sides import side_colour
from ...theme import Colours
from ..scene import Camp, Marks
from .cards import card_picture
from .lane import paint_lane, paint_markers
from .layout import Layout
from .lettering import CENTRE, write


def _paint_zone(
    painter: QPainter, layout: Layout, camp: Camp, zone: QRectF, marks: Marks, look: Colours
) -> None:
    letters, colour = layout.lettering, side_colour(camp.side, look.dark)
    heading = QRectF(zone.left() + 2, zone.top(), zone.width() - 2, letters.line * 1.2)
    write(painter, heading, camp.name, letters.bold, colour)
    for home in marks.homes:
        if home.side == camp.side:
            box = zone.adjusted(1, letters.line * 1.3, -1, -letters.line / 3)
            painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(faded(colour, 18))
            painter.drawRoundedRect(box, letters.line / 2.5, letters.line / 2.5)
            write(painter, box, home.text, letters.bold, colour, CENTRE)


def paint_outline(
    painter: QPainter, layout: Layout, ship: int, colour: str, weight: float, out: float = 0
) -> None:
    """Round a ship's card, if it has one."""
    if card := layout.cards.get(ship):
        line = layout.lettering.line
        corner = min(line / 2.5, card.height() / 5) + out
        painter.setPen(QPen(QColor(colour), max(1.0, weight * line / 17)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(card.adjusted(-out, -out, out, out), corner, corner)


def paint_dashboard(
    painter: QPainter, view: QRectF, layout: Layout, marks: Marks, look: Colours
) -> None:
    scene = layout.scene
    painter.fillRect(view, QColor(look.window))
    for ship, card in layout.cards.items():
        token, details = scene.tokens[ship], scene.details.get(ship)
        picture = card_picture(token, details, card.size(), layout.lettering, look, layout.ratio)
        painter.drawPixmap(card.topLeft(), picture)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for camp, zone in layout.zones:
        _paint_zone(painter, layout, camp, zone, marks, look)
    paint_markers(painter, layout, look)
    paint_lane(painter, layout, marks, look)
    if marks.selected != marks.acting:
        paint_outline(painter, layout, marks.selected, look.text, 1, out=2.5)
    paint_outline(painter, layout, marks.target, look.bad, 2)
    paint_outline(painter, layout, marks.acting, look.accent, 2.5)
