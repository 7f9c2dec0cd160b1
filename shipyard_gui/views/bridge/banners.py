"""News in large letters. A banner never lies over the board."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPolygonF

from .canvas import CENTRE, NIGHT, WHITE, Canvas, Type, bottom_of, faded, inside, left_of, top_of
from .news import Banner

_CHEVRONS = 4


def _paint_band(canvas: Canvas, box: QRectF, colour: str, words: float) -> None:
    """With chevrons that point in at so wide a middle, where there is room for them."""
    painter, unit = canvas.painter, canvas.unit
    painter.fillRect(box, QColor(NIGHT))
    edges = [top_of(QRectF(box), unit / 9), bottom_of(QRectF(box), unit / 9)]
    for shade, parts in ((faded(colour, 0.26), [box]), (QColor(colour), edges)):
        across = QLinearGradient(box.topLeft(), box.topRight())
        across.setStops([(0, faded(shade, 0)), (0.3, shade), (0.7, shade), (1, faded(shade, 0))])
        for part in parts:
            painter.fillRect(part, QBrush(across))
    arm = box.height() * 0.22
    corners = ((0, 0), (0.8, -1), (1.4, -1), (0.6, 0), (1.4, 1), (0.8, 1))
    for place in range(_CHEVRONS):
        out = words / 2 + unit * 1.5 + place * arm * 1.2
        for way in (-1, 1) if out + arm * 1.4 < box.width() / 2 else ():
            points = [box.center() + QPointF(way * (out + x * arm), y * arm) for x, y in corners]
            canvas.shape(QPolygonF(points), faded(colour, 0.8 - place * 0.2))


def paint_banner(canvas: Canvas, box: QRectF, banner: Banner) -> None:
    """On one line."""
    title, detail, gap = Type(1.9, bold=True, spaced=True), Type(1.9), canvas.unit * 1.2
    first = canvas.width(banner.title, title) + gap
    width = min(first + canvas.width(banner.detail, detail), box.width() * 0.9)
    _paint_band(canvas, box, banner.colour, width)
    room = inside(box, (box.width() - width) / 2, 0)
    canvas.text(left_of(room, first), banner.title, title, banner.colour)
    canvas.text(room, banner.detail, detail, WHITE)


def paint_ending(canvas: Canvas, box: QRectF, banner: Banner) -> None:
    unit = canvas.unit
    if box.height() < 6 * unit:
        paint_banner(canvas, box, banner)
        return
    title, detail = Type(5.2, bold=True, spaced=True), Type(1.6, bold=True)
    room = inside(box, box.width() * 0.18, 0)
    lines = canvas.wrap(banner.detail, detail, room.width(), 2)
    widths = [canvas.width(banner.title, title), *(canvas.width(line, detail) for line in lines)]
    _paint_band(canvas, box, banner.colour, min(max(widths), room.width()))
    top_of(room, (room.height() - unit * 6.2 - len(lines) * canvas.line(detail)) / 2)
    canvas.text(top_of(room, unit * 6), banner.title, title, banner.colour, CENTRE)
    for line in lines:
        canvas.text(top_of(room, canvas.line(detail)), line, detail, WHITE, CENTRE)
