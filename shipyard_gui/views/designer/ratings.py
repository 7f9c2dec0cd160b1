"""The five ratings, each with a bar that can be dragged."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...controllers.design import DesignController, rating_figures
from ...rules.design.classes import RATING_FIELDS
from ...rules.design.fields import Number
from ...rules.values import clamp
from ..theme import colours
from ..widgets import column, letters
from .lines import FigureLine


class Pips(QWidget):
    """For the mouse: the number beside it serves the keyboard. A mark shows the class's rating."""

    pressed = Signal()
    picked = Signal(int)

    def __init__(self, kind: Number) -> None:
        super().__init__()
        self._kind = kind
        self._value = self._usual = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumWidth(80)

    def sizeHint(self) -> QSize:
        return QSize(self._kind.high * 9, 22)

    def show_rating(self, value: int, usual: int) -> None:
        if (value, usual) != (self._value, self._usual):
            self._value, self._usual = value, usual
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            pip = int(event.position().x() * self._kind.high // self.width()) + 1
            self.picked.emit(clamp(pip, self._kind.low, self._kind.high))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, step = colours(), self.width() // self._kind.high
        top = (self.height() - 10) // 2
        with QPainter(self) as painter:
            for pip in range(self._kind.high):
                left = pip * self.width() // self._kind.high
                colour = QColor(look.accent if pip < self._value else look.line)
                painter.fillRect(QRectF(left, top, step - 2, 10), colour)
                if pip + 1 == self._usual != self._value:
                    painter.fillRect(QRectF(left, top + 12, step - 2, 2), QColor(look.text))


class Ratings(QWidget):
    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self.lines: dict[str, FigureLine] = {}
        self.pips: dict[str, Pips] = {}
        for field in RATING_FIELDS:
            assert isinstance(field.kind, Number)
            rate = partial(controller.set_rating, field)
            pips = self.pips[field.key] = Pips(field.kind)
            pips.pressed.connect(controller.end_run)
            pips.picked.connect(rate)
            line = FigureLine(field, rate, partial(controller.reset_rating, field))
            line.parts.insertWidget(1, pips)
            line.control.setFixedWidth(letters(self, 3) + 32)
            self.lines[field.key] = line
        self.setLayout(column(*self.lines.values(), spacing=3))

    def refresh(self) -> None:
        for figure in rating_figures(self._controller.design):
            self.lines[figure.field.key].show_figure(figure)
            self.pips[figure.field.key].show_rating(figure.value, figure.default)
