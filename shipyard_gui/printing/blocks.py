"""Turns a book's blocks into runs of rows, which a page may break between."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ..rules.blocks import Block, Facts, Grid, Prose, Tracks
from .density import Density
from .drawing import RULE, Drawing, stack
from .tables import fact_rows, grid_tables
from .text import Style, wrap
from .tracks import alike, margins, slim_rows, track_row


class Run(Struct, frozen=True):
    """Rows under a title and column headings, both of which are repeated after a break."""

    title: str
    headings: Drawing
    rows: list[Drawing]

    def head(self, density: Density, continued: bool = False) -> Drawing:
        width = self.headings.width
        title = f"{self.title}, continued" if continued and self.title else self.title
        return stack(width, [title_row(title, width, density), self.headings])


@lru_cache(maxsize=512)
def title_row(title: str, width: float, density: Density) -> Drawing:
    row = Drawing(width)
    if title:
        row.height = row.paragraph(0, 0, width, title, density.title) + 1.5
        row.rule(RULE, row.height - 0.4)
    return row


def text_rows(text: str, style: Style, width: float, above: float) -> list[Drawing]:
    """A paragraph, a few lines to a row."""
    lines, rows = wrap(text, style, width), []
    for first in range(0, len(lines), 3):
        row = Drawing(width)
        row.height = row.column(0, 0 if first else above, lines[first : first + 3], style)
        rows.append(row)
    return rows


@lru_cache(maxsize=512)
def runs(block: Block, width: float, density: Density) -> tuple[Run, ...]:
    """One run, but for a grid whose columns had to be shared out among several."""
    plain, above = Drawing(width), density.padding + 1
    match block:
        case Grid():
            tables = grid_tables(block, width, density) or [(plain, [])]
        case Facts():
            tables = [(plain, fact_rows(block.facts, width, density))]
        case Tracks() if alike(block.tracks):
            caption, lines = slim_rows(block.tracks, width, density)
            tables = [(stack(width, text_rows(caption, density.label, width, 1)), lines)]
        case Tracks():
            ends = margins(block.tracks, width, density) if block.tracks else (0, 0)
            few = len(block.tracks) <= 2 and all(track.full <= 12 for track in block.tracks)
            boxes = replace(density, box=density.box * 1.5) if few else density
            tables = [(plain, [track_row(t, width, *ends, boxes) for t in block.tracks])]
        case Prose():
            rows = (text_rows(text, density.body, width, above) for text in block.paragraphs)
            tables = [(plain, [row for paragraph in rows for row in paragraph])]
    if isinstance(block, Grid | Tracks):
        tables[-1][1].extend(text_rows(block.footnote, density.label, width, above))
    return tuple(Run(block.title, headings, rows) for headings, rows in tables)


@lru_cache(maxsize=512)
def whole(block: Block, width: float, density: Density) -> Drawing:
    """A block in one piece."""
    made = Drawing(width)
    for index, run in enumerate(runs(block, width, density)):
        made.add(run.head(density, index > 0), density.gap if index else 0)
        for row in run.rows:
            made.add(row)
    return made
