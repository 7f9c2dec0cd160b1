"""Lays out grids and facts, one drawing to a row."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF

from ..rules.blocks import Fact, Grid
from .density import Density
from .drawing import CENTRE, HAIR, LEFT, THIN, Drawing, stack
from .text import Style, measure, wrap

_GUTTER = 7  # between columns
_LONGEST_WORD = 70  # a column is not widened for a word beyond this
_SHORT = 28  # a column of cells no wider than this is centred
_MOST_LINES = 12  # a taller row is cut into several, so that it can cross pages

Cell = tuple[float, float, Style, Sequence[str]]  # x, alignment, style, lines


def _row(cells: Sequence[Cell], width: float, density: Density) -> list[Drawing]:
    tallest, pieces = max(1, *(len(lines) for *_, lines in cells)), []
    for first in range(0, tallest, _MOST_LINES):
        piece = Drawing(width)
        top = 0 if first else density.padding
        piece.height = top + density.label.leading
        for x, align, style, lines in cells:
            end = piece.column(x, top, lines[first : first + _MOST_LINES], style, align)
            piece.height = max(piece.height, end)
        pieces.append(piece)
    pieces[-1].height += density.padding
    return pieces


def _shared_out(least: list[float], most: list[float], width: float) -> list[float]:
    """Column widths: what each wants if there is room, else the wordiest give way."""
    spare = width - sum(most)
    if spare >= 0:
        return [wanted + spare * (wanted + 15) / (sum(most) + 15 * len(most)) for wanted in most]
    wants = [(high - low) ** 0.35 for low, high in zip(least, most, strict=True)]
    widths, room = list(least), width - sum(least)
    for column in sorted(range(len(most)), key=wants.__getitem__):
        share = room * wants[column] / sum(wants) if wants[column] else 0
        widths[column] = min(most[column], least[column] + share)
        room -= widths[column] - least[column]
        wants[column] = 0
    return widths


def _longest_word(texts: Sequence[str], style: Style) -> float:
    words = {word for text in texts for word in text.split()}
    return min(_LONGEST_WORD, max((measure(word, style) for word in words), default=0))


def grid_tables(grid: Grid, width: float, density: Density) -> list[tuple[Drawing, list[Drawing]]]:
    """Column headings and rows. A grid too wide for the page becomes several of them."""
    count = max(map(len, (grid.headers, *grid.rows)))
    if not count:
        return []
    columns = list(
        zip(
            *((*row, *[""] * (count - len(row))) for row in (grid.headers, *grid.rows)), strict=True
        )
    )
    key = columns[0][0]  # a table folded to save room repeats its first column
    keys = [not at or (key != "" and column[0] == key) for at, column in enumerate(columns)]
    styles = [density.strong if is_key else density.body for is_key in keys]
    least, most = [], []
    aligns: list[float] = []
    for (header, *cells), style in zip(columns, styles, strict=True):
        widest = max((measure(cell, style) for cell in cells), default=0)
        word = widest if widest <= 1.5 * _SHORT else _longest_word(cells, style)
        least.append(max(word, _longest_word([header], density.label)) + 0.5)
        most.append(max(widest, measure(header, density.label), least[-1]) + 0.5)
        aligns.append(CENTRE if style is density.body and widest <= _SHORT else LEFT)

    groups = [[0]]
    for column in range(1, count):
        needed = sum(least[c] + _GUTTER for c in groups[-1]) + least[column]
        if needed > width and len(groups[-1]) > 1:
            groups.append([0])
        groups[-1].append(column)

    tables = []
    for group in groups:
        room = width - _GUTTER * (len(group) - 1)
        widths = _shared_out([least[c] for c in group], [most[c] for c in group], room)
        places, x = [], 0.0
        for column, wide in zip(group, widths, strict=True):
            places.append((column, x + wide * aligns[column], wide))
            x += wide + _GUTTER
        rows = []
        for index in range(len(grid.rows) + 1):
            cells_here: list[Cell] = []
            for column, x, wide in places:
                style = styles[column] if index else density.label
                lines = wrap(columns[column][index], style, wide)
                cells_here.append((x, aligns[column], style, lines))
            pieces = _row(cells_here, width, density)
            pieces[-1].rule(HAIR if index else THIN, pieces[-1].height)
            rows.append(pieces)
        head = stack(width, rows[0] if any(grid.headers) else [])
        tables.append((head, [piece for pieces in rows[1:] for piece in pieces]))
    return tables


def _tiles(facts: Sequence[Fact], across: int, width: float, density: Density) -> list[Drawing]:
    """Short figures, large, each over its label."""
    rows, pitch = [], width / across
    for first in range(0, len(facts), across):
        row, here = Drawing(width), facts[first : first + across]
        for place, fact in enumerate(here):
            x = (place + 0.5) * pitch
            y = row.column(x, density.padding, [fact.value], density.figure, CENTRE)
            lines = wrap(fact.label, density.label, pitch - _GUTTER)
            end = row.column(x, y - 1, lines, density.label, CENTRE) + density.padding + 0.5
            row.height = max(row.height, end)
        edges = (place * pitch for place in range(1, min(len(here) + 1, across)))
        row.lines(HAIR, [QLineF(x, 2.5, x, row.height - 2.5) for x in edges])
        row.rule(HAIR, row.height)
        rows.append(row)
    return rows


def _pairs(facts: Sequence[Fact], width: float, density: Density) -> list[Drawing]:
    """Longer facts, each beside its label, in as many columns as they fit without wrapping."""
    label = min(max(measure(fact.label, density.strong) for fact in facts) + 0.5, width * 0.38)
    value = max(measure(fact.value, density.body) for fact in facts) + 0.5
    across = max(1, min(len(facts), int((width + 14) // (label + _GUTTER + value + 14))))
    pitch, rows = (width + 14) / across, []
    for first in range(0, len(facts), across):
        cells: list[Cell] = []
        for place, fact in enumerate(facts[first : first + across]):
            x, room = place * pitch, pitch - 14 - label - _GUTTER
            cells.append((x, LEFT, density.strong, wrap(fact.label, density.strong, label)))
            lines = wrap(fact.value, density.body, room)
            cells.append((x + label + _GUTTER, LEFT, density.body, lines))
        rows += _row(cells, width, density)
        rows[-1].rule(HAIR, rows[-1].height)
    return rows


def fact_rows(facts: Sequence[Fact], width: float, density: Density) -> list[Drawing]:
    """The short facts as tiles, if there are enough of them, and then the long ones."""
    tile = density.box * 5.5
    short = [
        fact
        for fact in facts
        if measure(fact.value, density.figure) <= tile
        and measure(fact.label, density.label) <= tile * 1.3
    ]
    if len(short) < 2 or len(short) * 3 < len(facts) * 2:
        return _pairs(facts, width, density) if facts else []
    widest = max(
        max(measure(fact.value, density.figure) for fact in short),
        min(max(measure(fact.label, density.label) for fact in short), tile),
    )
    lines = -(-len(short) // max(1, int(width // (widest + _GUTTER + 1))))
    tiles = _tiles(short, -(-len(short) // lines), width, density)
    rest = [fact for fact in facts if fact not in short]
    return tiles + (_pairs(rest, width, density) if rest else [])
