"""Shots and hits, shown for a moment. They are only ever drawn: nothing waits for them."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from ...art.sides import side_colour
from ...rules.log import Entry
from ...rules.questions import ATTACK
from . import sprites
from .pieces import Piece

_MOST = 12


class Shots(QVariantAnimation):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self.tally: dict[tuple[int, ...], list[bool]] = {}
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(900)
        self.valueChanged.connect(lambda _: board.update())

    def fire(self, entries: Iterable[Entry]) -> None:
        tally: dict[tuple[int, ...], list[bool]] = {}
        for entry in entries:
            if entry.kind == ATTACK and entry.success is not None and len(entry.ships) > 1:
                tally.setdefault(entry.ships[:2], []).append(entry.success)
        if tally:
            self.tally = dict(list(tally.items())[-_MOST:])
            self.stop()
            self.start()

    def paint(
        self, painter: QPainter, pieces: dict[int, Piece], points: float, ratio: float
    ) -> None:
        if self.state() != QVariantAnimation.State.Running or (age := self.currentValue()) >= 1:
            return
        painter.setOpacity(min(1, 2.2 * (1 - age)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for (shooter, victim), results in self.tally.items():
            if shooter not in pieces or victim not in pieces:
                continue
            source, target, hits = pieces[shooter], pieces[victim], sum(results)
            start, middle = QPointF(source.x, source.y), QPointF(target.x, target.y)
            end = middle if hits else middle + QPointF(target.radius, -target.radius) * 1.3
            painter.setPen(QPen(side_colour(source.token.side).lighter(130), 3 if hits else 1))
            arm = end - start
            painter.drawLine(start + arm * min(1, age * 1.6) ** 2, start + arm * min(1, age * 5))
            if hits:
                blast = target.radius * (0.5 + age * 1.3)
                painter.setPen(QPen(QColor(sprites.AMBER), 3))
                painter.drawEllipse(middle, blast, blast)
            text = (
                f"{hits} of {len(results)} hit" if len(results) > 1 else "Hit" if hits else "Miss"
            )
            picture = sprites.words(
                text, sprites.AMBER if hits else sprites.SOFT, points * 1.1, ratio
            )
            sprites.stamp(painter, picture, target.x, target.y - target.half - points * (2.5 + age))
        painter.setOpacity(1)
