"""Shots and hits, shown for a moment. They are only ever drawn: nothing waits for them."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from ...art.sides import side_colour
from ...model import preferences
from ...play.log import Entry
from ...play.tally import tally
from . import sprites
from .labels import Labels
from .pieces import Piece
from .scene import Scene

_MOST = 12
EFFECTS = "effects"  # the key of the preference


def effects_wanted() -> bool:
    return bool(preferences.recall(EFFECTS, True))


def _streak(painter: QPainter, source: Piece, target: Piece, hit: bool, age: float) -> None:
    start, middle = QPointF(source.x, source.y), QPointF(target.x, target.y)
    arm = (middle if hit else middle + QPointF(target.radius, -target.radius) * 1.3) - start
    painter.setPen(QPen(side_colour(source.token.side).lighter(130), 3 if hit else 1))
    painter.drawLine(start + arm * min(1, age * 1.6) ** 2, start + arm * min(1, age * 5))
    if hit:
        blast = target.radius * (0.5 + age * 1.3)
        painter.setPen(QPen(QColor(sprites.AMBER), 3))
        painter.drawEllipse(middle, blast, blast)


class Shots(QVariantAnimation):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self.tally: dict[tuple[int, ...], list[Entry]] = {}
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(900)
        self.valueChanged.connect(lambda _: board.update())

    def fire(self, entries: Iterable[Entry]) -> None:
        shots: dict[tuple[int, ...], list[Entry]] = {}
        for entry in entries:
            if entry.is_shot:
                shots.setdefault(entry.ships[:2], []).append(entry)
        if shots and effects_wanted():
            self.tally = dict(list(shots.items())[-_MOST:])
            self.stop()
            self.start()

    def paint(
        self, painter: QPainter, scene: Scene, pieces: dict[int, Piece], labels: Labels
    ) -> None:
        if self.state() != QVariantAnimation.State.Running or (age := self.currentValue()) >= 1:
            return
        painter.setOpacity(min(1, 2.2 * (1 - age)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        suffered: dict[int, list[Entry]] = {}
        for ships, results in self.tally.items():
            shooter, victim = map(scene.token_for, ships)
            if shooter in pieces and victim in pieces:
                _streak(painter, pieces[shooter], pieces[victim], tally(results).struck, age)
                suffered.setdefault(victim, []).extend(results)
        for victim, results in suffered.items():
            target, salvo = pieces[victim], tally(results)
            colour = sprites.AMBER if salvo.struck else sprites.SOFT
            labels.near(salvo.briefly, colour, QPointF(target.x, target.y - target.half))
        painter.setOpacity(1)
