"""Tokens and labels, each drawn once and then copied."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QPainter, QPen, QPixmap

from ...art.scenery import draw_scenery
from ...art.ships import draw_ship
from ...art.sides import side_colour, side_shape
from ...bidi import isolated
from ...rules.design.ship import Design, template

SPACE = QColor("#090d17")
PLATE = "#d9090d17"
BRIGHT, SOFT, DIM, AMBER, ALARM, LIT = (
    "#eef3fb",
    "#a9b6cc",
    "#55637e",
    "#ffd782",
    "#ff8f80",
    "#6fe3c1",
)


@contextmanager
def canvas(picture: QPixmap, ratio: float) -> Iterator[QPainter]:
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        yield painter


def half_width(radius: int) -> int:
    """From the middle of a token's picture to its edge."""
    return ceil(radius * 1.15) + 2


_OPACITY = {"lost": 0.45, "taken": 0.6, "hidden": 0.6, "expected": 0.35}


def _white_flag(painter: QPainter, radius: int) -> None:
    arm = radius * 0.7
    painter.setOpacity(1)
    painter.setPen(QPen(QColor(BRIGHT), max(1.2, radius / 12), c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(QPointF(0, -arm), QPointF(0, arm * 0.6))
    painter.fillRect(QRectF(0, -arm, arm, arm * 0.7), QColor(BRIGHT))


@lru_cache(maxsize=1024)
def _body(
    outline: str, own: bytes, side: int, heading: int, look: str, radius: int, ratio: float
) -> QPixmap:
    half = half_width(radius)
    picture = QPixmap(ceil(2 * half * ratio), ceil(2 * half * ratio))
    colour = side_colour(side)
    plain = template(outline)
    with canvas(picture, ratio) as painter:
        painter.translate(half, half)
        painter.setOpacity(_OPACITY.get(look, 1))
        pen = QPen(colour, max(1.2, radius / 14))
        pen.setStyle(
            Qt.PenStyle.DashLine if look in ("hidden", "expected") else Qt.PenStyle.SolidLine
        )
        painter.setPen(pen)
        painter.setBrush(colour.darker(430) if radius > 7 else colour)
        painter.drawPath(side_shape(side, radius))
        if radius > 7:
            hull = radius * 0.76
            design = Design("", outline, plain.ratings, picture=own)
            draw_ship(
                painter, design, QRectF(-hull, -hull, 2 * hull, 2 * hull), colour, heading * 60
            )
        if look == "lost":
            arm = radius * 0.6
            painter.setOpacity(0.9)
            painter.setPen(QPen(QColor(ALARM), max(1.5, radius / 9), c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(-arm, -arm), QPointF(arm, arm))
            painter.drawLine(QPointF(-arm, arm), QPointF(arm, -arm))
        elif look == "taken":
            _white_flag(painter, radius)
    return picture


def body(design: Design, side: int, heading: int, look: str, radius: int, ratio: float) -> QPixmap:
    """A ship in its side's shape. `look` is "", "hidden", "expected", "lost" or "taken"."""
    heading = heading if radius > 7 else 0
    return _body(design.outline, design.picture, side, heading, look, radius, ratio)


@lru_cache(maxsize=4096)
def words(
    text: str, colour: str, points: float, ratio: float, plate: str = PLATE, widest: int = 16
) -> QPixmap:
    """One line on a dark plate, cut short at `widest` times the type's size."""
    font = QFont(QGuiApplication.font())
    font.setPointSizeF(points)
    font.setWeight(QFont.Weight.DemiBold if plate else QFont.Weight.Normal)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(isolated(text), Qt.TextElideMode.ElideMiddle, round(widest * points))
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + (8 if plate else 2), metrics.height())
    picture = QPixmap(ceil(box.width() * ratio), ceil(box.height() * ratio))
    with canvas(picture, ratio) as painter:
        if plate:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(plate))
            painter.drawRoundedRect(box, 4, 4)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return picture


@lru_cache(maxsize=24)
def scenery(kind: str, width: int) -> QPixmap:
    picture = QPixmap(width, width)
    with canvas(picture, 1) as painter:
        draw_scenery(painter, kind, QRectF(0, 0, width, width))
    return picture


def stamp(painter: QPainter, picture: QPixmap, x: float, y: float, middle: bool = False) -> float:
    """Draw a label centred on `x`, its top or its `middle` at `y`, and give its height."""
    size = picture.deviceIndependentSize()
    top = y - size.height() / 2 if middle else y
    painter.drawPixmap(round(x - size.width() / 2), round(top), picture)
    return size.height()
