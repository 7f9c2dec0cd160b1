"""A small picture of where everything starts."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...art.geometry import ROOT3, boundary, centre
from ...art.paint import square
from ...art.scenery import COLOURS, draw_scenery
from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...art.terrain import draw_zone
from ...rules.battle.briefing import goal_areas
from ...rules.battle.state import Battle
from ..tiles import paint_space
from ..widgets import letters

_LINES, _CORNER = 11, 6
_UNSEEN = 0.45  # the opacity of a ship that is hidden, or still to come


def _frame(battle: Battle) -> QRectF:
    """All that there is to show, where a hex is of size 1."""
    things = [(ship.at, 1) for ship in battle.ships if ship.in_play]
    things += [(zone.at, zone.radius) for zone in battle.zones]
    things += [(marker.at, marker.radius) for marker in battle.markers]
    frame = QRectF()
    for at, radius in things:
        frame |= square((radius + 1) * ROOT3, centre(at, 1))
    return frame


class Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.battle: Battle | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(letters(self, 12), self.fontMetrics().height() * _LINES)

    def show_battle(self, battle: Battle | None) -> None:
        self.battle = battle
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = QPainterPath()
        edge.addRoundedRect(QRectF(self.rect()), _CORNER, _CORNER)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setClipPath(edge)
            paint_space(painter, self.rect(), len(self.battle.name) if self.battle else 0)
            if self.battle:
                frame = _frame(self.battle)
                size = min(self.width() / frame.width(), self.height() / frame.height())
                painter.translate(QRectF(self.rect()).center() - frame.center() * size)
                _paint_places(painter, self.battle, size)
                _paint_ships(painter, self.battle, size)


def _paint_places(painter: QPainter, battle: Battle, size: float) -> None:
    for zone in battle.zones:
        painter.save()
        painter.translate(centre(zone.at, size))
        painter.scale(size, size)
        draw_zone(painter, zone, square(2 * zone.radius + 2, QPointF()))
        painter.restore()
    for marker in battle.markers:
        if marker.kind in COLOURS:
            half = (marker.radius + 1) * size * 1.4
            draw_scenery(painter, marker.kind, square(half, centre(marker.at, size)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for goal in goal_areas(battle):
        painter.setPen(QPen(side_colour(goal.side), 1.5))
        painter.drawPolygon(boundary(goal.area.radius, size).translated(centre(goal.area.at, size)))


def _paint_ships(painter: QPainter, battle: Battle, size: float) -> None:
    for ship in battle.ships:
        if ship.in_play:
            half = max(7.0, size * (1.3 + 0.14 * min(10, ship.design.ratings.mass)))
            painter.setOpacity(_UNSEEN if ship.hidden or ship.out else 1)
            place = square(half, centre(ship.at, size))
            draw_ship(
                painter, ship.design, place, QColor(side_colour(ship.side)), 60 * ship.heading
            )
