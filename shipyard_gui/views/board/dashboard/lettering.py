"""The dashboard's type. None of it is smaller than the board's, so that a TV can set the size."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QPainter

from ....bidi import isolated
from ...widgets import scaled

_ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
LEFT = Qt.AlignmentFlag.AlignLeft.value | _ONE_LINE
CENTRE = Qt.AlignmentFlag.AlignHCenter.value | _ONE_LINE
RIGHT = Qt.AlignmentFlag.AlignRight.value | _ONE_LINE


class Lettering:
    def __init__(self, points: float) -> None:
        base = QFont(QGuiApplication.font())
        base.setPointSizeF(points)
        self.points = points
        self.plain, self.bold = scaled(base), scaled(base, bold=True)
        self.title = scaled(base, 1.25, bold=True)
        self.line = QFontMetrics(self.plain).height()


lettering_at = lru_cache(maxsize=16)(Lettering)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: QColor | str,
    align: int = LEFT,
) -> None:
    """One line, cut short if the box is too narrow."""
    text = QFontMetrics(font).elidedText(
        isolated(text), Qt.TextElideMode.ElideRight, int(box.width())
    )
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align, text)
