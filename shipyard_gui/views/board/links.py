"""The lines between ships: targets, holds, missiles in flight and the like."""

from collections import Counter

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ...art.sides import side_colour
from . import sprites
from .pieces import Piece
from .scene import Marks, Scene

_FEW, _MOST = 4, 40  # with more than a few links, intentions show only for the selected ship
_INTENTIONS = ("target", "pursuit", "retreat", "comms")
PENS = {
    "target": (1, Qt.PenStyle.DashLine),
    "pursuit": (1, Qt.PenStyle.DotLine),
    "retreat": (1, Qt.PenStyle.DotLine),
    "comms": (1, Qt.PenStyle.DotLine),
    "control": (2, Qt.PenStyle.DashDotLine),
    "hold": (3, Qt.PenStyle.SolidLine),
    "attached": (4, Qt.PenStyle.SolidLine),
}


def paint_dart(painter: QPainter, tip: QPointF, way: QPointF, length: float) -> None:
    back, wing = tip - way * length, QPointF(-way.y(), way.x()) * length * 0.4
    painter.drawPolygon(QPolygonF([tip, back + wing, tip - way * length * 0.7, back - wing]))


def _retreat(
    painter: QPainter, piece: Piece, way: QPointF, label: str, points: float
) -> list[tuple[str, str, QPointF]]:
    """A short arrow from a ship, the way that it wants to go."""
    colour = side_colour(piece.token.side)
    start = QPointF(piece.x, piece.y) + way * (piece.radius + 4)
    end = start + way * max(piece.radius * 2, points * 3.5)
    painter.setPen(QPen(colour, *PENS["retreat"]))
    painter.drawLine(start, end)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    paint_dart(painter, end, way, points)
    return [(label, colour.name(), end - QPointF(0, points * 1.6))] if label else []


def paint_links(
    painter: QPainter, scene: Scene, pieces: dict[int, Piece], marks: Marks, points: float
) -> list[tuple[str, str, QPointF]]:
    """Paint them, and give each label with its colour and the place that it would like."""
    labels = []
    links = [
        link
        for link in scene.links
        if len(scene.links) <= _FEW or link.kind not in _INTENTIONS or link.source == marks.selected
    ]
    links.sort(key=lambda link: marks.selected not in (link.source, link.target))
    lanes: Counter[tuple[int, int]] = Counter()
    for link in links[:_MOST]:
        source, target = pieces.get(link.source), pieces.get(link.target)
        if source is None or target is None or (source.x, source.y) == (target.x, target.y):
            continue
        start, end = QPointF(source.x, source.y), QPointF(target.x, target.y)
        way = (end - start) / QLineF(start, end).length()
        if link.kind == "retreat":
            labels += _retreat(painter, source, -way, link.label, points)
            continue
        lanes[link.source, link.target] += 1
        lane = lanes[link.source, link.target]
        right = QPointF(-way.y(), way.x())
        aside = right * (0 if link.kind == "attached" else points * (1.7 * lane - 1.1))
        start, end = start + aside + way * source.radius, end + aside - way * (target.radius + 3)
        colour = side_colour(source.token.side)
        spot = start + (end - start) * min(max(link.progress, 0.08), 0.92)
        painter.setBrush(colour)
        if link.kind in PENS:
            painter.setPen(QPen(colour, *PENS[link.kind]))
            painter.drawLine(start, end)
            painter.setPen(Qt.PenStyle.NoPen)
            paint_dart(painter, end, way, points)
            spot = start + (end - start) * 0.36
        elif link.kind == "missile":
            painter.setPen(QPen(colour.darker(220), 1))
            painter.drawLine(start, spot)
            painter.setPen(QPen(QColor(sprites.BRIGHT), 1))
            paint_dart(painter, spot + way * points, way, points * 1.9)
            spot += right * points * 1.6
        else:
            painter.setPen(QPen(QColor(sprites.BRIGHT), 1))
            for step in (-1, 0, 1):
                painter.drawEllipse(end + right * step * points, points * 0.3, points * 0.3)
            spot = end - way * points * 4
        if link.label:
            labels.append((link.label, colour.name(), spot))
    return labels
