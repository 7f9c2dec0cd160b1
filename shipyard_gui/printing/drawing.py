"""What layout makes and every device is painted from: text and line art at fixed places."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import inf

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from ..bidi import isolated
from .text import Style, font, measure, wrap

Art = Callable[[QPainter], None]
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


@cache
def grey(level: int) -> QColor:
    return QColor(level, level, level)


def pen(width: float, colour: QColor | int = 0, dashed: bool = False) -> QPen:
    made = QPen(grey(colour) if isinstance(colour, int) else colour, width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    made.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if dashed:
        made.setDashPattern([3 / width, 2 / width])
    return made


HAIR, THIN, RULE, HEAVY = pen(0.35, 170), pen(0.5, 60), pen(0.8), pen(1.6)
CUT, NO_PEN = pen(0.5, 110, dashed=True), QPen(Qt.PenStyle.NoPen)
_NO_BRUSH = QBrush()


class Drawing:
    """A line of a table, a card or a whole page. Once laid out it is shared, and never changed."""

    __slots__ = ("art", "height", "parts", "texts", "width")

    def __init__(self, width: float, height: float = 0) -> None:
        self.width, self.height = width, height
        self.texts: list[tuple[QPointF, Style, str]] = []  # each at the start of its baseline
        self.art: list[Art] = []
        self.parts: list[tuple[float, float, Drawing]] = []

    def text(self, x: float, top: float, text: str, style: Style, align: float = LEFT) -> None:
        """One line, which starts at `x`, is centred on it or ends at it."""
        if text:
            start = x - measure(text, style) * align if align else x
            self.texts.append((QPointF(start, top + style.size), style, text))

    def column(
        self, x: float, top: float, lines: Iterable[str], style: Style, align: float = LEFT
    ) -> float:
        """Lines one below another. Gives where they end."""
        for line in lines:
            self.text(x, top, line, style, align)
            top += style.leading
        return top

    def paragraph(self, x: float, top: float, width: float, text: str, style: Style) -> float:
        return self.column(x, top, wrap(text, style, width), style)

    def lines(self, stroke: QPen, lines: Sequence[QLineF]) -> None:
        def draw(painter: QPainter) -> None:
            painter.setPen(stroke)
            painter.drawLines(lines)

        if lines:
            self.art.append(draw)

    def rule(self, stroke: QPen, y: float, start: float = 0) -> None:
        self.lines(stroke, [QLineF(start, y, self.width, y)])

    def boxes(self, stroke: QPen, boxes: Sequence[QRectF], fill: QColor | None = None) -> None:
        def draw(painter: QPainter) -> None:
            painter.setPen(stroke)
            painter.setBrush(_NO_BRUSH if fill is None else fill)
            painter.drawRects(boxes)

        if boxes:
            self.art.append(draw)

    def shape(self, stroke: QPen, path: QPainterPath, fill: QColor | None = None) -> None:
        def draw(painter: QPainter) -> None:
            painter.setPen(stroke)
            painter.setBrush(_NO_BRUSH if fill is None else fill)
            painter.drawPath(path)

        self.art.append(draw)

    def put(self, x: float, y: float, part: "Drawing") -> None:
        self.parts.append((x, y, part))

    def overlay(self, x: float, y: float, part: "Drawing") -> None:
        """Take in the art and text of something with its own coordinates, such as the board."""
        shift = QPointF(x, y)
        self.texts += [(point + shift, style, text) for point, style, text in part.texts]

        def draw(painter: QPainter) -> None:
            painter.translate(shift)
            for art in part.art:
                art(painter)
            painter.translate(-shift)

        self.art.append(draw)

    def add(self, part: "Drawing", gap: float = 0) -> None:
        """Grow downwards to hold `part`."""
        self.parts.append((0, self.height + gap, part))
        self.height += gap + part.height

    def strings(self) -> Iterator[str]:
        yield from (text for _, _, text in self.texts)
        for _, _, part in self.parts:
            yield from part.strings()


def stack(width: float, parts: Iterable[Drawing], gap: float = 0) -> Drawing:
    whole = Drawing(width)
    for part in parts:
        whole.add(part, gap if whole.parts else 0)
    return whole


def paint(painter: QPainter, drawing: Drawing, top: float = -inf, bottom: float = inf) -> None:
    """The one painter. Parts that lie wholly outside `top` to `bottom` are passed over."""
    for art in drawing.art:
        art(painter)
    current = None
    for point, style, text in drawing.texts:
        if style is not current:
            current = style
            painter.setFont(font(style))
            painter.setPen(grey(style.grey))
        painter.drawText(point, isolated(text))
    for x, y, part in drawing.parts:
        if y < bottom + 2 and y + part.height > top - 2:
            painter.translate(x, y)
            paint(painter, part, top - y, bottom - y)
            painter.translate(-x, -y)
