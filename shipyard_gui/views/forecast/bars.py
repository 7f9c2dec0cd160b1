"""The forecast's two pictures: a list of chances, and the spread of rounds."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ...analysis.forecast import Tally
from ...art.sides import side_colour, side_shape
from ...rules.dice.working import percent
from ...rules.values import NOBODY
from ..theme import colours
from ..widgets import scaled

_ALIGN = Qt.AlignmentFlag
_MOST_COLUMNS = 30


class Chance(NamedTuple):
    name: str
    side: int
    text: str = "…"
    share: float = 0
    margin: float = 0


class Chances(QWidget):
    """A line each: the side's mark, a name, a bar with its margin, and the figure."""

    def __init__(self, name: str, scale: float = 1) -> None:
        super().__init__()
        self.chances: list[Chance] = []
        self._scale = scale
        self.setAccessibleName(name)

    @property
    def _line(self) -> int:
        return round(self.fontMetrics().height() * self._scale * 1.35)

    def show_chances(self, chances: list[Chance]) -> None:
        self.chances = chances
        self.setFixedHeight(self._line * len(chances))
        self.setAccessibleDescription("; ".join(f"{c.name} {c.text}" for c in chances))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, line, width = colours(), self._line, self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled(self.font(), self._scale, bold=self._scale > 1))
            metrics = painter.fontMetrics()
            figure, named = metrics.horizontalAdvance(">99% ± 88"), round(width * 0.42)
            for place in range(event.rect().top() // line, event.rect().bottom() // line + 1):
                if place >= len(self.chances):
                    break
                chance, top = self.chances[place], place * line
                colour = QColor(look.faint)
                if chance.side != NOBODY:
                    colour = side_colour(chance.side, look.dark)
                    painter.fillPath(
                        side_shape(chance.side, 6).translated(7, top + line / 2), colour
                    )
                painter.setPen(QColor(look.text))
                name = metrics.elidedText(chance.name, Qt.TextElideMode.ElideMiddle, named)
                painter.drawText(QRectF(20, top, named, line), _ALIGN.AlignVCenter, name)
                right = _ALIGN.AlignVCenter | _ALIGN.AlignRight
                painter.drawText(QRectF(0, top, width, line), right, chance.text)
                bar = QRectF(
                    named + 26, top + line * 0.32, width - named - figure - 32, line * 0.36
                )
                self._paint_bar(painter, bar, chance, colour)

    def _paint_bar(self, painter: QPainter, bar: QRectF, chance: Chance, colour: QColor) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for share, brush in ((1, QColor(colours().line)), (chance.share, colour)):
            painter.setBrush(brush)
            painter.drawRoundedRect(bar.adjusted(0, 0, (share - 1) * bar.width(), 0), 3, 3)
        if chance.margin:
            low, high = max(0, chance.share - chance.margin), min(1, chance.share + chance.margin)
            painter.setPen(QPen(QColor(colours().text), 1.5))
            painter.drawLine(
                *(QPointF(bar.x() + bar.width() * x, bar.center().y()) for x in (low, high))
            )


class Rounds(QWidget):
    """The share of the fights that ended in each round."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[tuple[str, range, float]] = []
        self.setAccessibleName("The round in which the battle ends")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() * 4)

    def show_tally(self, tally: Tally | None) -> None:
        self.columns = []
        if tally:
            # A few stalemates must not squeeze the rest, so the last column takes the stragglers.
            first, last = min(tally.rounds), max(tally.rounds)
            shown = min(last, 2 * tally.round_by(0.9))
            span = ceil((shown - first + 1) / _MOST_COLUMNS)
            for start, stop in pairwise((*range(first, shown + 1, span), last + 1)):
                rounds = range(start, stop)
                name = f"{start}+" if len(rounds) > span else str(start)
                self.columns.append(
                    (name, rounds, sum(tally.rounds[r] for r in rounds) / tally.runs)
                )
        self.update()

    @property
    def _pitch(self) -> float:
        return self.width() / max(len(self.columns), 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, pitch = colours(), self._pitch
        with QPainter(self) as painter:
            painter.setFont(scaled(self.font(), 0.88))
            floor = self.height() - painter.fontMetrics().height() - 1
            painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(look.line))
            painter.setPen(QColor(look.muted))
            tallest = max((share for *_, share in self.columns), default=1)
            every = ceil(painter.fontMetrics().horizontalAdvance("8888") / pitch)
            for place, (name, _, share) in enumerate(self.columns):
                height = ceil(floor * share / tallest)
                bar = QRectF(place * pitch + 1, floor - height, pitch - 2, height)
                painter.fillRect(bar, QColor(look.accent))
                if (len(self.columns) - 1 - place) % every == 0:
                    below = QRectF(bar.x() - 20, floor, bar.width() + 40, self.height() - floor)
                    painter.drawText(below, _ALIGN.AlignCenter, name)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            for _, rounds, share in self.columns[int(event.x() / self._pitch) :][:1]:
                span = f"s {rounds[0]} to {rounds[-1]}" if len(rounds) > 1 else f" {rounds[0]}"
                QToolTip.showText(event.globalPos(), f"{percent(share)} end in round{span}", self)
            return True
        return super().event(event)
