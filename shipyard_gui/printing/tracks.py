"""Lays out a track as pencil boxes, crossed off from the left.

A numbered box shows what is left while it is the first one not crossed off.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from PySide6.QtCore import QLineF, QRectF

from ..rules.blocks import Mark, Track
from .density import Density
from .drawing import CENTRE, HAIR, HEAVY, RULE, THIN, Drawing
from .text import SMALL, SMALLEST, Style, measure, wrap

_NUMBER = Style(SMALLEST, grey=90)
_GUTTER = 6
_MOST_SINGLE_ROWS = 2  # of boxes worth one point, before they become worth several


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


def _scale(track: Track, room: float, density: Density) -> tuple[int, float]:
    """What a box is worth, and how wide it is."""
    wide = max(density.box, measure(str(track.full), _NUMBER) + 3.5)
    across = int(room // wide)
    if track.full <= across * (1 if track.marks and across >= 20 else _MOST_SINGLE_ROWS):
        return 1, wide
    most = across if across >= 10 else across * 2
    fitting = (w for w in _worths() if track.full // w <= most)
    return next(w for w in fitting if len(box_values(track, w)) <= most or w > track.full), wide


def _caption(track: Track, worth: int) -> str:
    full = f"{track.full:,} {track.unit}".rstrip()
    amount = full if track.left >= track.full else f"{track.left:,} of {full}"
    return f"{amount} · {worth:,} a box" if worth > 1 else amount


def label_width(tracks: Sequence[Track], width: float, density: Density) -> float:
    """The room that these tracks' names take, so that their boxes line up."""
    names = max(measure(track.label, density.strong) for track in tracks)
    captions = max(measure(_caption(t, t.full // 20), density.label) for t in tracks)
    return round(min(max(names, captions) + _GUTTER + 1, width * 0.3, 125))


def _beside_marks(
    row: Drawing, marks: Sequence[Mark], bars: Sequence[float], top: float, end: float
) -> float | None:
    """Each penalty under the stretch of boxes where it applies. None if they do not all fit."""
    notes = []
    for mark, x, until in zip(marks, bars, [*bars[1:], row.width + 2], strict=True):
        if until - x < 26:
            return None
        lines = wrap(mark.text, SMALL, until - x - 5)
        if len(lines) > 2:
            return None
        notes.append((x, lines))
    bottom = top
    for x, lines in notes:
        level = x >= end  # past the last box there is room beside the track
        y = (top - SMALL.leading * len(lines) + 1) / 2 if level else top
        bottom = max(bottom, row.column(x + 3, max(y, 1), lines, SMALL))
    return bottom


@lru_cache(maxsize=1024)
def track_row(track: Track, width: float, indent: float, density: Density) -> Drawing:
    row, room, tall, top = Drawing(width), width - indent - 1, density.box, density.padding + 1
    marks = sorted((m for m in track.marks if m.left < track.full), key=lambda m: -m.left)
    last = marks[-1] if marks and marks[-1].left <= 0 else None
    tail = min(measure(last.text, SMALL) + 6, room * 0.2) if last and track.full > 20 else 0
    worth, wide = _scale(track, room - tail, density)
    values, across = box_values(track, worth), int((room - tail) // wide)
    if marks and values and len(values) <= across:  # wider boxes leave room for the penalties
        wide = min((room - tail) / len(values), wide * 1.6 if worth > 1 else wide)
    elif len(values) > across >= 5:
        across -= across % 5

    y = row.paragraph(0, top - 1, indent - _GUTTER, track.label, density.strong)
    y = row.paragraph(0, y - 0.5, indent - _GUTTER, _caption(track, worth), density.label)

    boxes = [
        QRectF(indent + index % across * wide, top + index // across * (tall + 2), wide, tall)
        for index in range(len(values))
    ]
    row.boxes(THIN, boxes)
    crosses = []
    for box, value, following in zip(boxes, values, [*values[1:], 0], strict=False):
        if track.left <= following:
            crosses += [QLineF(box.topLeft(), box.bottomRight())]
            crosses += [QLineF(box.bottomLeft(), box.topRight())]
            continue
        if track.left < value:  # partly spent
            crosses.append(QLineF(box.bottomLeft(), box.topRight()))
        if worth > 1 or marks or value % 5 == 0 or value == track.full:
            middle = box.center()
            row.text(middle.x(), middle.y() - 4.5, str(value), _NUMBER, CENTRE)
    row.lines(RULE, crosses)

    end, bottom = (boxes[-1].right(), boxes[-1].bottom()) if boxes else (indent, top)
    places = [
        boxes[values.index(mark.left)].topLeft() if mark.left > 0 else boxes[-1].topRight()
        for mark in (marks if boxes else ())
    ]
    bars = [place.x() for place in places]
    one_row = bool(places) and len(values) <= across
    under = _beside_marks(row, marks, bars, bottom + 0.5, end - 0.01) if one_row else None
    drop = 1.5 if under is None else 7
    row.lines(
        HEAVY,
        [
            QLineF(p.x(), p.y() - 1, p.x(), p.y() + tall + (drop if p.x() < end - 0.01 else 1))
            for p in places
        ],
    )
    unsaid = [m for m in track.marks if m not in marks] + (marks if under is None else [])
    notes = [f"At {mark.left:,}: {mark.text}" for mark in unsaid]
    if track.status and track.left < track.full:
        notes.append(f"Now: {track.status}")
    bottom = under or bottom
    if notes and under is None and len(values) <= across and width - end > room * 0.45:
        lines = wrap(" · ".join(notes), SMALL, width - end - _GUTTER)
        start = top + max(0, (tall - SMALL.leading * len(lines)) / 2)
        bottom = max(bottom, row.column(end + _GUTTER, start, lines, SMALL))
    elif notes:
        bottom = row.paragraph(indent, bottom + 1, room, " · ".join(notes), SMALL)
    row.height = max(y, bottom + 1) + density.padding
    row.rule(HAIR, row.height)
    return row
