"""A ship's tracks as gauges, set out in rows down its card."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap

from ....art.paint import faded
from ....rules.blocks import Danger, Fact, Track
from ...theme import Colours
from ...widgets import text_width
from .. import sprites
from .lettering import RIGHT, Lettering, write

ROW = 1.3  # the height of a gauge with the gap under it, in lines
_NARROWEST = 5.2  # lines


def _paint_gauge(
    painter: QPainter,
    box: QRectF,
    track: Track,
    letters: Lettering,
    look: Colours,
    danger: Danger | None = None,
    quiet: bool = False,
) -> None:
    """Its name and figures over a bar of those figures. A `quiet` one has only its name."""
    pad, thick = letters.line / 4, max(2.0, letters.line / 7)
    colour = look.health(danger.margin if danger else track.share)
    if quiet:
        colour = QColor(look.line)
    elif danger is None and track.share < 1 and colour == QColor(look.good):
        colour = QColor(look.fair)  # any damage must catch the eye
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(look.line, 90))
    painter.drawRoundedRect(box, 3, 3)
    words = box.adjusted(pad, 0, -pad, 0 if quiet else -thick / 2)
    if quiet:
        write(painter, words, track.label, letters.plain, look.muted)
        return
    filled = QRectF(box.left(), box.top(), box.width() * track.share, box.height())
    painter.fillRect(filled, faded(colour, 22 if track.share == 1 else 48))
    painter.fillRect(filled.adjusted(0, box.height() - thick, 0, 0), colour)
    if danger and danger.limit:
        fatal = box.width() * danger.limit / track.full
        painter.fillRect(QRectF(box.left(), box.bottom() - thick, fatal, thick), QColor(look.bad))
    amount = track.amount
    if (
        text_width(letters.plain, track.label) + text_width(letters.bold, amount)
        > words.width() - pad
    ):
        amount = amount if track.unit == "%" else f"{track.left:,}"
    write(painter, words, amount, letters.bold, look.text if track.left else look.bad, RIGHT)
    words.setRight(words.right() - text_width(letters.bold, amount) - pad)
    write(painter, words, track.label, letters.plain, look.text)
    words.setLeft(words.left() + text_width(letters.plain, track.label) + 2 * pad)
    if danger:
        notes = (f"{track.status} · {danger.outcome}" if track.status else "", track.status)
        for note in filter(None, (*notes, danger.outcome)):
            if text_width(letters.plain, note) < words.width():
                write(painter, words, note, letters.plain, look.muted)
                break


@lru_cache(maxsize=1024)
def _gauge_picture(
    size: tuple[int, int],
    track: Track,
    letters: Lettering,
    look: Colours,
    danger: Danger | None,
    quiet: bool,
    ratio: float,
) -> QPixmap:
    """A hit changes few of a card's gauges, so the rest are copied."""
    picture = QPixmap(ceil(size[0] * ratio), ceil(size[1] * ratio))
    with sprites.canvas(picture, ratio) as painter:
        _paint_gauge(painter, QRectF(0, 0, *size), track, letters, look, danger, quiet)
    return picture


class Rows:
    """Collects what is to be painted, so that its height is known first."""

    def __init__(self, box: QRectF, letters: Lettering, look: Colours) -> None:
        self.box, self.letters, self.look, self.y = box, letters, look, box.top()
        self.strokes: list[Callable[[QPainter], None]] = []
        self._gap = letters.line * 0.18

    @property
    def fits(self) -> bool:
        return self.y - self._gap <= self.box.bottom()

    def _text(self, x: float, text: str, font: QFont, colour: str) -> None:
        box = QRectF(x, self.y, self.box.right() - x, self.letters.line)
        self.strokes.append(partial(write, box=box, text=text, font=font, colour=colour))

    def heading(self, title: str) -> None:
        self.y += self._gap
        self._text(self.box.left(), title, self.letters.bold, self.look.muted)
        self.y += self.letters.line * 1.05

    def facts(self, facts: Sequence[Fact]) -> None:
        letters, x = self.letters, self.box.left()
        for fact in facts:
            name = text_width(letters.plain, f"{fact.label} ")
            value = text_width(letters.bold, fact.value)
            if x > self.box.left() and x + name + value + 1 > self.box.right():
                x, self.y = self.box.left(), self.y + letters.line
            self._text(x, fact.label, letters.plain, self.look.muted)
            self._text(x + name, fact.value, letters.bold, self.look.text)
            x += name + value + letters.line * 0.7
        self.y += letters.line + self._gap

    def _gauge(
        self, x: float, width: float, track: Track, danger: Danger | None, quiet: bool
    ) -> None:
        y, size = self.y, (ceil(width), round(self.letters.line * ROW - self._gap))

        def paint(painter: QPainter) -> None:
            ratio = painter.device().devicePixelRatio()
            picture = _gauge_picture(size, track, self.letters, self.look, danger, quiet, ratio)
            painter.drawPixmap(round(x), round(y), picture)

        self.strokes.append(paint)

    def grid(self, gauges: Sequence[Track | Danger], most_across: int) -> None:
        room = int(self.box.width() / (_NARROWEST * self.letters.line))
        across = max(1, min(most_across, room))
        for first in range(0, len(gauges), across):
            row = gauges[first : first + across]
            width = (self.box.width() + self._gap) / len(row)
            for place, gauge in enumerate(row):
                danger = gauge if isinstance(gauge, Danger) else None
                track = gauge.track if isinstance(gauge, Danger) else gauge
                self._gauge(
                    self.box.left() + place * width, width - self._gap, track, danger, False
                )
            self.y += self.letters.line * ROW

    def chips(self, tracks: Sequence[Track]) -> None:
        """Each as wide as its words need. Those that are whole keep quiet."""
        letters, x = self.letters, self.box.left()
        for track in tracks:
            whole = track.share == 1
            width = text_width(letters.plain, track.label) + letters.line / 2 + 2
            if not whole:
                width += text_width(letters.bold, track.amount) + letters.line / 3
            if x > self.box.left() and x + width > self.box.right():
                x, self.y = self.box.left(), self.y + letters.line * ROW
            self._gauge(x, min(width, self.box.width()), track, None, whole)
            x += width + self._gap
        if tracks:
            self.y += letters.line * ROW
