"""Small pieces that the campaign's columns and windows share."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...rules.design.ship import Design
from ..theme import colours
from ..widgets import STRETCH, Part, clear, column, framed, label, row, scrolling


class Portrait(QWidget):
    def __init__(self, design: Design, lines: float = 3, side: int = 0) -> None:
        super().__init__()
        self._design, self._side = design, side
        size = round(self.fontMetrics().height() * lines)
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_ship(painter, self._design, self.rect(), side_colour(self._side, colours().dark))


class HealthBar(QWidget):
    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = share
        self.setFixedHeight(6)
        self.setAccessibleName(f"Health {share:.0%}")

    def paintEvent(self, event: QPaintEvent) -> None:
        look, whole = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.line))
            painter.drawRoundedRect(whole, 3, 3)
            painter.setBrush(look.health(self._share))
            whole.setWidth(whole.width() * self._share)
            painter.drawRoundedRect(whole, 3, 3)


def card(*parts: Part) -> QFrame:
    return framed(column(*parts, margin=10, spacing=5), "card")


def beside(words: QLayout | QWidget, *buttons: QWidget, margin: int = 0) -> QLayout:
    """The words take all the room that the buttons leave."""
    layout = row(words, *buttons, margin=margin, spacing=8)
    layout.setStretch(0, 1)
    return layout


class Column(QWidget):
    """A heading and its buttons, over a list that scrolls and is remade when it changes."""

    def __init__(self, heading: str | QLayout, *buttons: QWidget) -> None:
        super().__init__()
        self.list, self._shown = column(spacing=8), None
        title = label(heading, "heading") if isinstance(heading, str) else heading
        inside = column(self.list, STRETCH)
        inside.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(row(title, STRETCH, *buttons), scrolling(framed(inside))))

    def is_stale(self, shown: object) -> bool:
        """Whether it was made from something else. If so, it is emptied."""
        if shown == self._shown:
            return False
        self._shown = shown  # type: ignore[assignment]
        clear(self.list)
        return True

    def say(self, text: str) -> None:
        self.list.addWidget(label(text, "muted", wrap=True))
