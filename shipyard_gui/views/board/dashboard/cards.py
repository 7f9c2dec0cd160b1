"""One ship's card, with as much as its size has room for. Each is drawn once and then copied."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from ....art.paint import faded
from ....art.ships import draw_ship
from ....art.sides import side_colour
from ....rules.blocks import Facts, Track, Tracks
from ...theme import Colours
from ...widgets import text_width
from .. import sprites
from ..scene import Details, Token
from .gauges import ROW, Rows
from .lettering import CENTRE, RIGHT, Lettering, write

# In lines of text.
LEAST_WIDTH, LEAST_HEIGHT = 6, 1.9  # a card with less has no name, only its emblem and bars
ROOMY = 7  # the height from which a card has a heading of two lines
_PAD = 0.4
_FEW = 4  # so many tracks share a row or two; more are set as chips
_NEAR = 0.5  # the margin within which a danger comes before any damaged system


class _Form(NamedTuple):
    facts: bool
    headings: bool
    dangers_across: int
    whole_systems: bool


_FORMS = (  # the fullest first
    _Form(facts=True, headings=True, dangers_across=1, whole_systems=True),
    _Form(facts=True, headings=True, dangers_across=2, whole_systems=True),
    _Form(facts=True, headings=True, dangers_across=1, whole_systems=False),
    _Form(facts=True, headings=True, dangers_across=2, whole_systems=False),
    _Form(facts=False, headings=True, dangers_across=2, whole_systems=False),
    _Form(facts=False, headings=False, dangers_across=2, whole_systems=False),
)


def _is_nameless(size: QSizeF, line: float) -> bool:
    return size.width() < (LEAST_WIDTH - 0.5) * line or size.height() < line


def emblem_box(size: QSizeF, line: float) -> QRectF:
    if _is_nameless(size, line):
        side = min(size.width(), size.height()) * 0.8
        return QRectF((size.width() - side) / 2, 1, side, side)
    if size.height() >= ROOMY * line:
        return QRectF(_PAD * line, _PAD * line, 2.4 * line, 2.4 * line)
    return QRectF(line / 4, line / 6, 1.15 * line, 1.15 * line)


def _damaged(details: Details) -> list[Track]:
    """Of the tracks that are set as chips, worst first."""
    groups = [b.tracks for b in details.blocks if isinstance(b, Tracks) and len(b.tracks) > _FEW]
    found = [track for tracks in groups for track in tracks if track.share < 1]
    return sorted(found, key=lambda track: track.share)


def _in_full(rows: Rows, details: Details, form: _Form) -> Rows:
    for block in details.blocks:
        if isinstance(block, Facts) and form.facts:
            rows.facts(block.facts)
    if form.headings:
        rows.heading("Ways to lose")
    rows.grid(details.dangers, form.dangers_across)
    for block in details.blocks:
        if not isinstance(block, Tracks):
            continue
        few = len(block.tracks) <= _FEW
        tracks = [t for t in block.tracks if few or form.whole_systems or t.share < 1]
        if form.headings:
            rows.heading(block.title if tracks else f"{block.title}: all whole")
        if few:
            rows.grid(tracks, 3 if len(tracks) == 3 else 2)
        else:
            rows.chips(tracks)
    return rows


def _in_brief(
    box: QRectF, token: Token, details: Details, letters: Lettering, look: Colours
) -> Rows:
    """Its outer defence and near dangers; then its worst systems and other dangers, as fit."""
    damaged, dangers = _damaged(details), sorted(details.dangers, key=lambda each: each.margin)
    outer = token.bars[:-1] if dangers else token.bars
    near = max(1, sum(danger.margin < _NEAR for danger in dangers))
    counts = [(len(damaged), count) for count in range(len(dangers), near, -1)]
    counts += [(count, near) for count in range(len(damaged), 0, -1)]
    counts += [(0, count) for count in range(near, 0, -1)]
    for systems, ways in counts:
        rows, more = Rows(box, letters, look), len(damaged) - systems
        rows.grid([*outer, *dangers[:ways]], 2)
        rows.chips([*damaged[:systems], *([Track(f"+{more}", 1, 1)] if systems and more else ())])
        if rows.fits:
            break
    return rows


def _paint_thin_bars(painter: QPainter, box: QRectF, token: Token, look: Colours) -> None:
    for place, bar in enumerate(token.bars):
        width = (box.width() + 2) / len(token.bars)
        trough = QRectF(box.left() + place * width, box.top(), width - 2, box.height())
        painter.fillRect(trough, QColor(look.line))
        trough.setWidth(trough.width() * bar.share)
        painter.fillRect(trough, look.health(bar.share))


def _paint_heading(
    painter: QPainter, box: QRectF, token: Token, letters: Lettering, look: Colours
) -> None:
    """Its name, and its marks beside or under that."""
    marks, line = " · ".join(token.marks), letters.line
    name, notable = (look.muted, look.bad) if token.out else (look.text, look.fair)
    if token.out == "waiting":
        notable = look.muted
    if box.height() > 2 * line:
        write(painter, box.adjusted(0, 0, 0, -line), token.name, letters.title, name)
        under = box.adjusted(0, box.height() - line * 1.1, 0, 0)
        about = marks or token.design.sort
        write(painter, under, about, letters.plain, notable if marks else look.muted)
        return
    write(painter, box, token.name, letters.bold, name)
    rest = box.adjusted(text_width(letters.bold, token.name) + line / 2, 0, 0, 0)
    if rest.width() > 3 * line:
        write(painter, rest, marks, letters.plain, notable, RIGHT)


def _paint_unknown(
    painter: QPainter, box: QRectF, token: Token, letters: Lettering, look: Colours
) -> None:
    """In place of figures that are not known: the ship itself, as large as may be."""
    side = min(box.width(), box.height() - 2 * letters.line, 14 * letters.line) * 0.9
    words = QRectF(box.left(), box.center().y() - letters.line / 2, box.width(), letters.line)
    if side > 1.5 * letters.line:
        picture = QRectF(0, 0, side, side)
        picture.moveCenter(box.center() - QPointF(0, letters.line * 0.7))
        painter.setOpacity(0.35 if token.out else 0.9)
        draw_ship(painter, token.design, picture, side_colour(token.side, look.dark))
        painter.setOpacity(1)
        words.moveTop(picture.bottom() + letters.line * 0.3)
    write(painter, words, "Figures unknown", letters.plain, look.muted, CENTRE)


def _paint_body(
    painter: QPainter,
    box: QRectF,
    token: Token,
    details: Details | None,
    letters: Lettering,
    look: Colours,
) -> None:
    thin = QRectF(box.topLeft(), QSizeF(box.width(), min(box.height(), letters.line / 4)))
    if box.height() < letters.line * (ROW - 0.2) or box.width() < LEAST_WIDTH * letters.line:
        _paint_thin_bars(painter, thin, token, look)
        return
    if not token.bars:
        _paint_unknown(painter, box, token, letters, look)
        return
    full = (_in_full(Rows(box, letters, look), details, form) for form in _FORMS if details)
    chosen = next((each for each in full if each.fits), None)
    chosen = chosen or _in_brief(box, token, details or Details((), ()), letters, look)
    if not chosen.fits:
        _paint_thin_bars(painter, thin, token, look)
        return
    for stroke in chosen.strokes:
        stroke(painter)


@lru_cache(maxsize=1024)
def _card(
    token: Token,
    details: Details | None,
    size: tuple[float, float],
    letters: Lettering,
    look: Colours,
    ratio: float,
) -> QPixmap:
    box, line = QRectF(0, 0, *size), letters.line
    picture = QPixmap(max(1, ceil(box.width() * ratio)), max(1, ceil(box.height() * ratio)))
    emblem, colour = emblem_box(box.size(), line), side_colour(token.side, look.dark)
    with sprites.canvas(picture, ratio) as painter:
        edge = QPen(faded(colour, 70 if token.out else 150), 1)
        edge.setStyle(Qt.PenStyle.DashLine if token.faint else Qt.PenStyle.SolidLine)
        painter.setPen(edge)
        painter.setBrush(QColor(look.panel))
        corner = min(line / 2.5, box.height() / 5)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)
        radius = max(2, int(emblem.width() / 2.3))
        body = sprites.body(token.design, token.side, 0, token.look, radius, ratio)
        half = sprites.half_width(radius)
        painter.drawPixmap((emblem.center() - QPointF(half, half)).toPoint(), body)
        if _is_nameless(box.size(), line):
            thick = max(1.5, box.height() / 12)
            foot = QRectF(2, box.bottom() - thick - 1.5, box.width() - 4, thick)
            _paint_thin_bars(painter, foot, token, look)
            return picture
        pad = emblem.left()
        heading = QRectF(emblem.topRight() + QPointF(pad, 0), QPointF(box.right() - pad, 0))
        heading.setHeight(emblem.height())
        _paint_heading(painter, heading, token, letters, look)
        inside = box.adjusted(pad, emblem.bottom() + emblem.top() / 2, -pad, -emblem.top() / 1.5)
        painter.setOpacity(0.55 if token.out else 1)
        _paint_body(painter, inside, token, details, letters, look)
    return picture


def card_picture(
    token: Token,
    details: Details | None,
    size: QSizeF,
    letters: Lettering,
    look: Colours,
    ratio: float,
) -> QPixmap:
    if _is_nameless(size, letters.line):  # so that a fleet shares a few pictures
        token = replace(token, id=0, name="", at=(0, 0), heading=0, summary="", marks=())
    return _card(token, details, (size.width(), size.height()), letters, look, ratio)
