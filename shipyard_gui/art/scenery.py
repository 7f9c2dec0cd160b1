"""What the GM can put on the board besides ships."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from .drawings import draw_in_colour, draw_in_ink

# Muted, so that scenery is never taken for a side's ship.
COLOURS = {"planet": "#e0955a", "asteroid field": "#96704a", "station": "#8fa3b8"}


def draw_scenery(painter: QPainter, kind: str, rect: QRect | QRectF, ink: bool = False) -> None:
    """`kind` is a key of COLOURS."""
    if ink:
        draw_in_ink(painter, f"scenery/{kind}", QRectF(rect))
    else:
        draw_in_colour(painter, f"scenery/{kind}", QRectF(rect), QColor(COLOURS[kind]))
