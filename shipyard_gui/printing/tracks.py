"""Lays out a track as pencil boxes, crossed off from the left.

A numbered box shows what is left while it is the first one not crossed off.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise

from PySide6.QtCore import QLineF, QRectF

from ..rules.blocks import Mark, Track
from .density import Density
from .drawing import CENTRE, HAIR, HEAVY, THIN, Drawing
from .text import SMALL, SMALLEST, STRONG, Style, measure, wrap

_NUMBER = Style(SMALLEST, grey=90)
_GUTTER, _APART = 6, 12
_NARROWEST = 10  # a box
_MANY = 6  # tracks, which if they are alike are set a line each
_MOST_SINGLES = 60  # stores of up to this many have a box each, on a few lines
_MOST_BOXES = 24  # on a track whose boxes are worth several points


def _worths() -> Iterator[int]:
    yield from (2, 5)
    for power in count():
        yield from (step * 10**power for step in (10, 20, 25, 50))


def box_values(track: Track, worth: int) -> list[int]:
    """What is left at each box. The full figure and every threshold have a box of their own."""
    exact = {track.full, *(mark.left for mark in track.marks if 0 < mark.left < track.full)}
    steps = range(worth, track.full, worth)
    apart = (step for step in steps if all(abs(step - fixed) * 2 >= worth for fixed in exact))
    return sorted({*exact, *apart}, reverse=True) if track.full > 0 else []


def _single_limit(track: Track) -> int:
    """The most points that always get a box each, even on several lines."""
    return _MOST_BOXES if track.marks else _MOST_SINGLES


def _worth(track: Track, most: int, singles: int) -> int:
    """The points to a box: one if that takes no more than `singles`, else enough for `most`."""
    if track.full <= singles:
        return 1
    fitting = (worth for worth in _worths() if track.full // worth <= most)
    return next(w for w in fitting if len(box_values(track, w)) <= most or w > track.full)


def _caption(track: Track, worth: int) -> str:
    full = f"{track.full:,} {track.unit}".rstrip().replace(" %", "%")
    amount = full if track.left >= track.full else f"{track.left:,} of {full}"
    return f"{amount} · {worth:,}\xa0a\xa0box" if worth > 1 else amount


def margins(tracks: Sequence[Track], width: float, density: Density) -> tuple[float, float]:
    """The room for names before the boxes and for penalties after them, so that all line up."""
    captions = (
        _caption(t, max(10, t.full // 10) if t.full > _single_limit(t) else 1) for t in tracks
    )
    names = max(
        *(measure(track.label, density.strong) for track in tracks),
        *(measure(caption, density.label) for caption in captions),
    )
    last = [m.text for track in tracks for m in track.marks if m.left <= 0 and m.text]
    after = max((measure(text, SMALL) + 5 for text in last), default=0)
    return round(min(names + _GUTTER + 1, width * 0.3, 125)), round(min(after, width * 0.19))


def _edges(values: list[int], stops: list[int], length: float, least: float) -> list[float]:
    """Where boxes that fill `length` meet. If they can, thresholds stand in proportion."""
    full, edges = values[0], [0.0]
    for high, low in pairwise([full, *stops, 0]):
        number = sum(low < value <= high for value in values)
        start, wide = edges[-1], length * (high - low) / full / number
        if wide < least:
            return [length * place / len(values) for place in range(len(values) + 1)]
        edges += [start + wide * (place + 1) for place in range(number)]
    return edges


def _fill_boxes(
    row: Drawing, track: Track, boxes: list[QRectF], values: list[int], numbered: bool
) -> None:
    """Cross off what is spent. A box that is partly spent shows exactly what is left."""
    crosses = []
    for box, value, following in zip(boxes, values, [*values[1:], 0], strict=False):
        if track.left <= following:
            crosses.append(QLineF(box.topLeft(), box.bottomRight()))
            crosses.append(QLineF(box.bottomLeft(), box.topRight()))
        elif numbered or value % 5 == 0 or value == track.full:
            middle, style = box.center(), STRONG if track.left < value else _NUMBER
            row.text(middle.x(), middle.y() - 4.5, str(min(value, track.left)), style, CENTRE)
    row.boxes(THIN, boxes)
    row.lines(THIN, crosses)


def _unbroken(text: str) -> str:
    """A modifier stays on the line of what it modifies."""
    return text.replace(" −", "\xa0−").replace(" +", "\xa0+")


def _beside_marks(
    row: Drawing, marks: Sequence[Mark], bars: Sequence[float], last: QRectF
) -> float | None:
    """Each penalty under the stretch of boxes where it applies. None if they do not all fit."""
    notes, end = [], row.width + 3
    open_end = all(m.left > 0 or measure(m.text, SMALL) <= end - last.right() - 6 for m in marks)
    for mark, (x, until) in zip(marks, pairwise([*bars, end]), strict=True):
        if (
            open_end and mark.left > 0 and until == last.right()
        ):  # nothing hangs below the end of the track
            until = end
        if mark.text:
            room = until - x - 6
            if any(measure(word, SMALL) > room for word in mark.text.split()):
                return None
            notes.append((mark, x, wrap(_unbroken(mark.text), SMALL, room)))
    if any(len(lines) > 4 for *_, lines in notes):
        return None
    bottom = last.bottom()
    for mark, x, lines in notes:
        level = last.top() + max(-1, (last.height() - SMALL.leading * len(lines)) / 2)
        y = level if mark.left <= 0 else last.bottom() + 0.5  # past the last box is open space
        bottom = max(bottom, row.column(x + 3, y, lines, SMALL))
    return bottom


@lru_cache(maxsize=1024)
def track_row(track: Track, width: float, indent: float, tail: float, density: Density) -> Drawing:
    row, room, tall, top = Drawing(width), width - indent - 1, density.box, density.padding + 1
    marks = sorted((m for m in track.marks if m.left < track.full), key=lambda m: -m.left)
    length = room - tail if marks or track.full > _MOST_SINGLES else room
    least = max(_NARROWEST, measure(str(track.full), STRONG) + 3)
    squeezed = 0 < track.full * least <= length  # narrower boxes keep it to one line
    wide = max(least, min(tall, length / track.full) if squeezed else tall)
    across = int(length / wide + 1e-6)
    singles = max(across, min(4 * across, _single_limit(track)))
    worth = _worth(track, min(across, _MOST_BOXES) if across >= 6 else across * 2, singles)
    values = box_values(track, worth)
    y = row.paragraph(0, top - 1, indent - _GUTTER, track.label, density.strong)
    y = row.paragraph(0, y - 0.5, indent - _GUTTER, _caption(track, worth), density.label)

    one_line = len(values) <= across
    if one_line and (worth > 1 or (marks and len(values) > across / 2)):
        stops = sorted({mark.left for mark in marks if mark.left > 0}, reverse=True)
        edges = pairwise(_edges(values, stops, length, wide - 1))
        boxes = [QRectF(indent + left, top, right - left, tall) for left, right in edges]
    else:
        across -= across % 5 if across >= 10 and not one_line else 0
        places = (divmod(index, across) for index in range(len(values)))
        boxes = [QRectF(indent + x * wide, top + y * tall, wide, tall) for y, x in places]
    _fill_boxes(row, track, boxes, values, numbered=worth > 1 or bool(marks))

    last = boxes[-1] if boxes else QRectF(indent, top, 0, tall)
    bars = [boxes[values.index(m.left)].topLeft() if m.left > 0 else last.topRight() for m in marks]
    under = _beside_marks(row, marks, [bar.x() for bar in bars], last) if one_line else None
    drops = (tall + (7 if under and m.left > 0 and m.text else 1) for m in marks)
    strokes = zip(bars, drops, strict=True)
    row.lines(HEAVY, [QLineF(p.x(), p.y() - 1, p.x(), p.y() + drop) for p, drop in strokes])

    unsaid = (m for m in track.marks if m.text and (under is None or m not in marks))
    notes = [f"At\xa0{mark.left:,}: {_unbroken(mark.text)}" for mark in unsaid]
    if track.status and track.left < track.full:
        notes.append(f"Now: {_unbroken(track.status)}")
    bottom, text = under or last.bottom(), " · ".join(notes)
    after = width - last.right() - _GUTTER
    before = bars[0].x() - indent - _GUTTER if bars else 0
    if one_line and not (under and marks) and after >= min(measure(text, SMALL), room * 0.45):
        lines = wrap("\n".join(notes) if len(notes) <= 3 else text, SMALL, after)
        start = top + max(0, (tall - SMALL.leading * len(lines)) / 2)
        bottom = max(bottom, row.column(last.right() + _GUTTER, start, lines, SMALL))
    elif text and under and before > 60:  # no penalty is written under the first stretch
        bottom = max(bottom, row.paragraph(indent, last.bottom() + 0.5, before, text, STRONG))
    elif text:
        bottom = row.paragraph(indent, bottom + 1, room, text, SMALL)
    row.height = max(y, bottom + 1) + density.padding
    row.rule(HAIR, row.height)
    return row


def alike(tracks: Sequence[Track]) -> bool:
    """Whether these are many tracks of one size, each with at most one brief mark."""
    return (
        len(tracks) >= _MANY
        and len({(track.full, track.unit) for track in tracks}) == 1
        and tracks[0].full > 0
        and all(len(track.marks) <= 1 for track in tracks)
        and all(m.left < t.full and measure(m.text, SMALL) < 50 for t in tracks for m in t.marks)
    )


@lru_cache(maxsize=1024)
def _slim_row(
    track: Track, worth: int, width: float, indent: float, tail: float, density: Density
) -> Drawing:
    row, tall, top = Drawing(width), density.box - 1, density.padding + 0.7
    values = box_values(track, worth)
    wide = min((width - indent - tail) / len(values), 2 * tall)
    boxes = [QRectF(indent + place * wide, top, wide, tall) for place in range(len(values))]
    _fill_boxes(row, track, boxes, values, numbered=True)
    for mark in track.marks:
        x = indent + wide * sum(value > mark.left for value in values)
        row.lines(HEAVY, [QLineF(x, top - 0.5, x, top + tall + 0.5)])
        row.text(boxes[-1].right() + 3, top + tall / 2 - 4.5, mark.text, SMALL)
    level = top + (tall - density.strong.leading) / 2
    row.height = max(top + tall, row.paragraph(0, level, indent - 3, track.label, density.strong))
    return row


def slim_rows(tracks: Sequence[Track], width: float, density: Density) -> tuple[str, list[Drawing]]:
    """Tracks that are `alike`, a line each and in columns, and the caption that they share."""
    indent = min(max(measure(track.label, density.strong) for track in tracks) + 4, 95)
    tail = max((measure(m.text, SMALL) + 4 for track in tracks for m in track.marks), default=1)
    wide = measure(str(tracks[0].full), STRONG) + 1
    columns = 2 if (width - _APART) / 2 - indent - tail >= 8 * wide else 1
    each = (width + _APART) / columns - _APART
    across = max(2, int((each - indent - tail) // wide))
    worth = max(_worth(track, across, singles=across) for track in tracks)
    lines = [_slim_row(track, worth, each, indent, tail, density) for track in tracks]
    rows, down = [], -(-len(lines) // columns)
    for first in range(down):
        pair = lines[first::down]
        rows.append(row := Drawing(width, max(line.height for line in pair)))
        for column, line in enumerate(pair):
            row.put(column * (each + _APART), 0, line)
    caption = "Each " + _caption(
        Track("", tracks[0].full, tracks[0].full, (), tracks[0].unit), worth
    )
    marked = any(mark.text for track in tracks for mark in track.marks)
    return caption + " · the word after a track applies past its heavy line" * marked, rows
