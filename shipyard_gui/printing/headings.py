"""The tops of pages, and the emblems of ships and sides."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from ..art.ships import draw_ship
from ..art.sides import side_colour, side_shape
from ..rules.design.classes import CLASSES, RATING_FIELDS
from ..rules.design.points import in_words
from ..rules.design.ship import Design
from .drawing import CENTRE, HAIR, HEAVY, NO_PEN, RULE, Drawing, grey
from .text import MUTED, Style, wrap

Allegiance = tuple[int, str]  # a side and its name
_DETAIL = Style(8, grey=50)


def ship_art(drawing: Drawing, design: Design, rect: QRectF, heading: int = 0) -> None:
    def draw(painter: QPainter) -> None:
        painter.save()
        draw_ship(painter, design, rect, grey(0), heading * 60, ink=True)
        painter.restore()

    drawing.art.append(draw)


def side_badge(drawing: Drawing, side: int, x: float, y: float, radius: float) -> None:
    drawing.shape(NO_PEN, side_shape(side, radius).translated(x, y), side_colour(side, False))


def _name(drawing: Drawing, x: float, width: float, name: str, largest: int) -> float:
    """A name in the largest type that keeps it short. Gives where it ends."""
    for size, most in ((largest, 1), (largest * 3 // 4, 2), (11, 3)):
        if len(wrap(name, style := Style(size, True), width)) <= most:
            break
    return drawing.paragraph(x, 0, width, name, style)


def page_heading(title: str, detail: str, width: float) -> Drawing:
    made = Drawing(width)
    y = _name(made, 0, width, title, 20)
    made.height = made.paragraph(0, y, width, detail, _DETAIL) + 5
    made.rule(HEAVY, made.height - 0.8)
    return made


def side_heading(side: int, name: str, width: float) -> Drawing:
    made = Drawing(width)
    side_badge(made, side, 6.5, 7.5, 5.5)
    made.height = made.paragraph(17, 0, width - 17, name, Style(11, True))
    return made


def _ratings(design: Design, pitch: float, small: bool) -> Drawing:
    if design.made_for:
        return Drawing(0)
    figure = Style(10 if small else 16, True)
    made = Drawing(pitch * len(RATING_FIELDS), figure.leading + MUTED.leading + (3 if small else 7))
    frame = QPainterPath()
    frame.addRoundedRect(QRectF(0.4, 0.4, made.width - 0.8, made.height - 0.8), 4, 4)
    made.shape(RULE, frame)
    edges = [place * pitch for place in range(1, len(RATING_FIELDS))]
    made.lines(HAIR, [QLineF(x, 4, x, made.height - 4) for x in edges])
    for place, field in enumerate(RATING_FIELDS):
        x, value = (place + 0.5) * pitch, getattr(design.ratings, field.key)
        y = made.column(x, 1 if small else 3, [str(value)], figure, CENTRE)
        made.text(x, y - 0.5, field.label, MUTED, CENTRE)
    return made


def ship_heading(
    design: Design,
    name: str,
    side: Allegiance | None,
    width: float,
    small: bool = False,
    points: int = 0,
) -> Drawing:
    """Outline, name, class, points, side and ratings. A small one is for a page that is shared."""
    made, emblem = Drawing(width), 28 if small else 56
    ship_art(made, design, QRectF(0, 0, emblem, emblem))
    ratings, x = _ratings(design, 41, small), emblem + 9
    beside = width - x - ratings.width - 10 >= 150
    room = width - x - (ratings.width + 10 if beside else 0)
    y = _name(made, x, room, name or design.outline, 12 if small else 22)
    kind = CLASSES.get(design.ship_class)
    details = [design.class_name or "Own design"]
    if points:
        details.append(in_words(points))
    if kind and not small:
        details += [f"{kind.metres} m", f"{kind.name} hull" if design.own_class else kind.role]
    if design.faction and not small:
        details.append(design.faction)
    if side and small:
        details.append(side[1])
    elif side:
        y = made.paragraph(x, y, room, " · ".join(details), _DETAIL) + 2
        details = [side[1]]
    if side:
        side_badge(made, side[0], x + 4.5, y + 5.2, 4)
    indent = 12 if side else 0
    y = made.paragraph(x + indent, y, room - indent, " · ".join(details), _DETAIL)
    top = max(0, (emblem - ratings.height) / 2) if beside else y + 4
    made.put(width - ratings.width if beside else x, top, ratings)
    made.height = max(y, emblem, top + ratings.height) + (3 if small else 6)
    made.rule(HEAVY, made.height - 0.8)
    return made
