"""Large buttons with a picture, for the start page and the class gallery."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QKeyEvent,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from ..bidi import isolated
from .theme import colours
from .widgets import Slot, letters, literal, scaled

Art = Callable[[QPainter, QRect], None]
_PAD = 10


def paint_space(painter: QPainter, rect: QRect, seed: int = 0) -> None:
    """A night sky, which is dark in both themes."""
    sky = QLinearGradient(rect.topLeft(), rect.bottomRight())
    sky.setColorAt(0, QColor("#0a1122"))
    sky.setColorAt(1, QColor("#1c3260"))
    painter.fillRect(rect, sky)
    painter.setPen(Qt.PenStyle.NoPen)
    chance = Random(seed).random
    for _ in range(min(160, rect.width() * rect.height() // 1100)):
        at = QPointF(rect.x() + chance() * rect.width(), rect.y() + chance() * rect.height())
        size = 0.5 + chance() ** 4
        painter.setBrush(QColor(205, 225, 255, 50 + int(chance() * 140)))
        painter.drawEllipse(at, size, size)


def _wrapped(text: str, metrics: QFontMetrics, width: int, most: int) -> list[str]:
    """At most `most` lines, the last ending in … if there is more."""
    lines: list[str] = []
    for word in text.split():
        room = lines and metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width
        if room or len(lines) == most:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]


class Tile(QAbstractButton):
    """A title with a tag at its right, and `lines` lines of detail, under or beside a picture."""

    def __init__(
        self,
        title: str,
        detail: str,
        clicked: Slot,
        art: Art,
        art_height: int = 0,
        lines: int = 1,
        tag: str = "",
    ) -> None:
        """With no `art_height`, the picture is a small square at the left."""
        super().__init__()
        self.title, self._detail, self._tag = " ".join(title.split()), detail, tag
        self._art, self._art_height, self._lines = art, art_height, lines
        self.setText(literal(title))
        self.setAccessibleName(self.title)
        self.setAccessibleDescription(f"{tag} {detail}".strip())
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: clicked())

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(letters(self, 27), self._art_height + line * (1 + self._lines) + 2 * _PAD)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, marked = colours(), self.hasFocus() or self.isChecked()
        edge = QPainterPath()
        edge.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)
        words = self.rect().adjusted(_PAD + 2, self._art_height + _PAD - 1, -_PAD - 2, -_PAD)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(edge, QColor(look.tint if self.underMouse() else look.panel))
            painter.save()
            painter.setClipPath(edge)
            if self._art_height:
                self._art(painter, QRect(0, 0, self.width(), self._art_height))
            else:
                self._art(painter, QRect(_PAD + 2, (self.height() - 22) // 2, 22, 22))
                words.setLeft(words.left() + 32)
            painter.restore()
            lit = marked or self.underMouse()
            painter.strokePath(edge, QPen(QColor(look.accent if lit else look.line), 1 + marked))
            self._write(painter, words)

    def _write(self, painter: QPainter, rect: QRect) -> None:
        look, line = colours(), self.fontMetrics().height()
        base = rect.top() + self.fontMetrics().ascent()
        painter.setFont(scaled(self.font(), 0.9, bold=True))
        painter.setPen(QColor(look.accent))
        tag = painter.fontMetrics().horizontalAdvance(self._tag)
        painter.drawText(rect.right() - tag, base, self._tag)
        painter.setFont(scaled(self.font(), 1.08, bold=True))
        painter.setPen(QColor(look.text))
        room = rect.width() - tag - 8 * bool(tag)
        title = painter.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, room)
        painter.drawText(rect.left(), base, title)
        painter.setFont(scaled(self.font(), 0.94))
        painter.setPen(QColor(look.muted))
        metrics = painter.fontMetrics()
        shown: list[str] = []
        for paragraph in self._detail.split("\n"):
            if len(shown) < self._lines:
                shown += _wrapped(paragraph, metrics, rect.width(), self._lines - len(shown))
        for number, text in enumerate(shown, 1):
            painter.drawText(rect.left(), base + 2 + number * line, isolated(text))
