"""Small helpers for whatever paints."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor


def faded(colour: QColor | str, alpha: int) -> QColor:
    made = QColor(colour)
    made.setAlpha(alpha)
    return made


def square(half: float, middle: QPointF = QPointF()) -> QRectF:  # noqa: B008
    return QRectF(middle.x() - half, middle.y() - half, 2 * half, 2 * half)
