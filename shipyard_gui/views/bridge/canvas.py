"""The bridge's colours, lettering and shapes. Lengths are in units of the smallest lettering."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPen,
    QPolygonF,
)

from ...bidi import isolated

NIGHT, PANEL, RAISED, EDGE = "#03060d", "#0a1322", "#13233b", "#22405f"
WHITE, PALE, MUTED = "#f3f8ff", "#bccde4", "#8399b8"
CYAN, GREEN, AMBER, RED = "#54d2ff", "#5fe8b0", "#ffc555", "#ff6b62"

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.28
_WORD = re.compile(r"[A-Z]\S* \d{1,3}\b[,:]?(?!\S)|\S+")  # a copy keeps its number
_SQUEEZES = (100, 90, 80)  # per cent of a font's width, tried before words are cut short


class Type(NamedTuple):
    """A style of lettering. No size is under 1, which is a fortieth of the screen's height."""

    size: float = 1.0
    bold: bool = False
    spaced: bool = False  # capitals, for the bridge's own headings


PLAIN, STRONG, CAPTION = Type(), Type(bold=True), Type(bold=True, spaced=True)


def faded(colour: QColor | str, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(min(1.0, max(0.0, alpha)))
    return made


def health_colour(share: float) -> str:
    return GREEN if share > 0.66 else AMBER if share > 0.33 else RED


def chamfered(box: QRectF, cut: float) -> QPolygonF:
    """A panel's outline, with its top left and bottom right corners cut off."""
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    corners = (
        (left + cut, top),
        (right, top),
        (right, bottom - cut),
        (right - cut, bottom),
        (left, bottom),
        (left, top + cut),
    )
    return QPolygonF([QPointF(x, y) for x, y in corners])


@lru_cache(maxsize=256)
def _font(style: Type, unit: int, squeeze: int = 100) -> tuple[QFont, QFontMetricsF]:
    font = QFont(QGuiApplication.font().family())
    font.setPixelSize(round(style.size * unit))
    font.setWeight(QFont.Weight.Bold if style.bold else QFont.Weight.Normal)
    if squeeze != 100:
        font.setStretch(squeeze)
    elif style.spaced:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.size * unit * 0.09)
    return font, QFontMetricsF(font)


def _as_shown(text: str, style: Type) -> str:
    text = " ".join(text[:400].split())
    return isolated(text.upper() if style.spaced else text)


@lru_cache(maxsize=4096)
def _fitted(text: str, style: Type, unit: int, room: int) -> tuple[str, QFont, float, float]:
    """The words and font that fit the room, their width, and the height of their capitals."""
    text = _as_shown(text, style)
    for squeeze in _SQUEEZES:
        font, metrics = _font(style, unit, squeeze)
        if (width := metrics.horizontalAdvance(text)) <= room:
            return text, font, width, metrics.capHeight()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    return text, font, metrics.horizontalAdvance(text), metrics.capHeight()


@lru_cache(maxsize=4096)
def text_width(text: str, style: Type, unit: int) -> float:
    return _font(style, unit)[1].horizontalAdvance(_as_shown(text, style))


@lru_cache(maxsize=1024)
def wrapped(text: str, style: Type, unit: int, room: int, most: int) -> tuple[str, ...]:
    """Up to `most` lines. The last takes all that is left, and is cut short when it is drawn."""
    lines: list[str] = []
    for word in _WORD.findall(text[: 200 * most]):
        longer = f"{lines[-1]} {word}" if lines else word
        if lines and (len(lines) == most or text_width(longer, style, unit) <= room):
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)


class Canvas:
    """A painter, with the length of a unit in pixels."""

    def __init__(self, painter: QPainter, unit: int) -> None:
        self.painter, self.unit = painter, unit
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )

    def width(self, text: str, style: Type = PLAIN) -> float:
        return text_width(text, style, self.unit)

    def line(self, style: Type = PLAIN) -> float:
        return style.size * self.unit * LEADING

    def text(
        self,
        box: QRectF,
        text: str,
        style: Type = PLAIN,
        colour: QColor | str = WHITE,
        align: float = LEFT,
    ) -> float:
        """One line, in the middle of the box's height. Gives its width."""
        if not text or box.width() < self.unit / 2:
            return 0
        text, font, width, height = _fitted(text, style, self.unit, int(box.width()) + 1)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))
        start = box.left() + (box.width() - width) * align
        self.painter.drawText(QPointF(round(start), round(box.center().y() + height / 2)), text)
        return width

    def wrap(self, text: str, style: Type, room: float, most: int) -> tuple[str, ...]:
        return wrapped(text, style, self.unit, int(room), most) if most > 0 else ()

    def paragraph(
        self,
        room: QRectF,
        text: str,
        style: Type = PLAIN,
        colour: QColor | str = WHITE,
        most: int = 99,
        align: float = LEFT,
    ) -> None:
        """As many lines as fit at the top of `room`, which then lacks them."""
        most = min(most, int(room.height() / self.line(style) + 0.01))
        for line in self.wrap(text, style, room.width(), most):
            self.text(top_of(room, self.line(style)), line, style, colour, align)

    def shape(
        self,
        outline: QPolygonF,
        fill: QBrush | QColor | str | None,
        edge: QColor | str | None = None,
        weight: float = 0.06,
    ) -> None:
        painter = self.painter
        painter.setBrush(QColor(fill) if isinstance(fill, str) else fill or Qt.BrushStyle.NoBrush)
        if edge:
            painter.setPen(QPen(QColor(edge), max(1, round(weight * self.unit))))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
        painter.drawPolygon(outline)

    def plate(
        self,
        box: QRectF,
        fill: QColor | str | None,
        edge: QColor | str | None = None,
        weight: float = 0.06,
    ) -> None:
        self.shape(chamfered(box, min(box.height() / 4, self.unit * 0.4)), fill, edge, weight)

    def rule(self, box: QRectF, colour: QColor | str = EDGE) -> None:
        """A thin line across the middle of a box."""
        weight = max(1, self.unit // 16)
        line = QRectF(box.left(), round(box.center().y()), box.width(), weight)
        self.painter.fillRect(line, QColor(colour))

    def bar(self, box: QRectF, share: float, colour: str, full: int = 0) -> None:
        """In cells: one for each point if they are few."""
        cells = full if 0 < full <= 12 else 20
        step, gap = box.width() / cells, max(1, round(self.unit * 0.1))
        lit, dark = QColor(colour), faded(colour, 0.16)
        count = max(1, round(share * cells)) if share > 0 else 0
        if share < 1:
            count = min(count, cells - 1)
        for cell in range(cells):
            left, right = (round(box.left() + edge * step) for edge in (cell, cell + 1))
            fill = lit if cell < count else dark
            self.painter.fillRect(left, int(box.top()), right - left - gap, int(box.height()), fill)


def top_of(room: QRectF, height: float) -> QRectF:
    """Cut a strip off the top of `room`."""
    strip = QRectF(room.left(), room.top(), room.width(), height)
    room.setTop(room.top() + height)
    return strip


def bottom_of(room: QRectF, height: float) -> QRectF:
    room.setBottom(room.bottom() - height)
    return QRectF(room.left(), room.bottom(), room.width(), height)


def left_of(room: QRectF, width: float) -> QRectF:
    strip = QRectF(room.left(), room.top(), width, room.height())
    room.setLeft(room.left() + width)
    return strip


def right_of(room: QRectF, width: float) -> QRectF:
    room.setRight(room.right() - width)
    return QRectF(room.right(), room.top(), width, room.height())


def inside(box: QRectF, across: float, down: float | None = None) -> QRectF:
    down = across if down is None else down
    return box.adjusted(across, down, -across, -down)
