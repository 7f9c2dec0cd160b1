"""What becomes of each ship in a forecast: lost, escaped or taken."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...analysis.forecast import FATES
from ...art.sides import side_colour, side_shape
from ...rules.dice.working import percent
from ..theme import colours

_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_RIGHT = _MIDDLE | Qt.AlignmentFlag.AlignRight


class ShipFates(NamedTuple):
    name: str
    side: int
    shares: tuple[float, ...] = ()  # of each of FATES, once there are any fights

    @property
    def figures(self) -> list[str]:
        return [percent(share) if share else "–" for share in self.shares] or ["…"] * len(FATES)


class Fates(QWidget):
    """Under a line of headings, a line each: a name, one bar in three colours, and the figures."""

    def __init__(self) -> None:
        super().__init__()
        self.ships: list[ShipFates] = []
        self.setAccessibleName("Each ship's chance to be lost, to escape and to be taken")

    @property
    def _line(self) -> int:
        return round(self.fontMetrics().height() * 1.35)

    def show_ships(self, ships: list[ShipFates]) -> None:
        self.ships = ships
        self.setFixedHeight(self._line * (1 + len(ships)))
        told = (f"{ship.name} {', '.join(ship.figures)}" for ship in ships)
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, line, metrics = colours(), self._line, self.fontMetrics()
        inks = [QColor(ink) for ink in (look.bad, look.good, look.fair)]
        wide = max(map(metrics.horizontalAdvance, FATES)) + 8
        left, named = self.width() - wide * len(FATES), round(self.width() * 0.33)
        first, last = event.rect().top() // line, event.rect().bottom() // line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for column, (fate, ink) in enumerate(zip(FATES, inks, strict=True)):
                painter.setPen(ink)
                painter.drawText(QRectF(left + column * wide, 0, wide, line), _RIGHT, fate)
            painter.setPen(QColor(look.text))
            for place in range(max(1, first), min(last, len(self.ships)) + 1):
                ship, top = self.ships[place - 1], place * line
                mark = side_shape(ship.side, 6).translated(7, top + line / 2)
                painter.fillPath(mark, side_colour(ship.side, look.dark))
                name = metrics.elidedText(ship.name, Qt.TextElideMode.ElideMiddle, named)
                painter.drawText(QRectF(20, top, named, line), _MIDDLE, name)
                for column, figure in enumerate(ship.figures):
                    painter.drawText(QRectF(left + column * wide, top, wide, line), _RIGHT, figure)
                bar = QRectF(named + 26, top + line * 0.32, max(0, left - named - 26), line * 0.36)
                painter.fillRect(bar, QColor(look.line))
                start = bar.left()
                for share, ink in zip(ship.shares, inks, strict=False):
                    painter.fillRect(QRectF(start, bar.y(), share * bar.width(), bar.height()), ink)
                    start += share * bar.width()
