"""Flows blocks down a page and on to the next, narrow ones side by side."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from ..rules.blocks import Block
from .blocks import runs, whole
from .density import ROOMY, TIGHT, USUAL, Density
from .drawing import RIGHT, Drawing, stack
from .paper import Paper
from .text import MUTED, measure, shortened

GUTTER = 16
_NARROWEST = 190  # a column
_BETWEEN_PARTS = 22
_KEPT_WHOLE = 110  # a block no taller than this moves to the next page in one piece


class Page(Struct, frozen=True):
    title: str
    drawing: Drawing  # the size of the paper
    body: Drawing | None = None  # all but its footer


class Flow:
    """Areas of one size, filled in turn: the bodies of pages, or cards."""

    def __init__(self, width: float, height: float, density: Density = USUAL) -> None:
        self.width, self.height, self.density = width, height, density
        self.areas = [Drawing(width)]

    @property
    def room(self) -> float:
        """For one more block in the present area."""
        used = self.areas[-1].height
        return self.height - used - (self.density.gap if used else 0)

    def turn(self) -> None:
        if self.areas[-1].height:
            self.areas.append(Drawing(self.width))

    def add(self, part: Drawing, keep: float = 0) -> None:
        """Something that cannot be split, with room for `keep` more below it."""
        if part.height + keep > self.room:
            self.turn()
        area = self.areas[-1]
        area.add(part, self.density.gap if area.height else 0)

    def blocks(self, blocks: Iterable[Block]) -> None:
        paired = (self.width - GUTTER) / 2 >= _NARROWEST
        for narrow, group in groupby(blocks, lambda block: block.narrow and paired):
            waiting = list(group)
            while waiting:
                taken = self._side_by_side(waiting) if narrow else 0
                if not taken:
                    self._across(waiting[0])
                del waiting[: taken or 1]

    def _side_by_side(self, blocks: Sequence[Block]) -> int:
        """Set as many as fit in two columns, and say how many that was."""
        half = (self.width - GUTTER) / 2
        parts = [whole(block, half, self.density) for block in blocks]
        for taken in range(len(parts), 1, -1):
            left, right = (stack(half, c, self.density.gap) for c in _balanced(parts[:taken]))
            both = Drawing(self.width, max(left.height, right.height))
            if both.height <= self.room:
                both.put(0, 0, left)
                both.put(half + GUTTER, 0, right)
                self.add(both)
                return taken
        if len(parts) > 1 and self.areas[-1].height and self.room < _KEPT_WHOLE:
            self.turn()
            return self._side_by_side(blocks)
        return 0

    def _across(self, block: Block) -> None:
        piece = whole(block, self.width, self.density)
        if piece.height <= max(self.room, _KEPT_WHOLE):
            self.add(piece)
            return
        for index, run in enumerate(runs(block, self.width, self.density)):
            self.add(run.head(self.density, index > 0), sum(r.height for r in run.rows[:2]))
            for row in run.rows:
                if self.areas[-1].height + row.height > self.height:
                    self.turn()
                    self.add(run.head(self.density, continued=True))
                self.areas[-1].add(row)


def _balanced(parts: Sequence[Drawing]) -> tuple[Sequence[Drawing], Sequence[Drawing]]:
    """Two columns in reading order, unless another order saves real room."""

    def height(column: Sequence[Drawing]) -> float:
        return sum(part.height + USUAL.gap for part in column)

    def taller(columns: tuple[Sequence[Drawing], ...]) -> float:
        return max(map(height, columns))

    in_order = min(((parts[:cut], parts[cut:]) for cut in range(1, len(parts))), key=taller)
    mixed: tuple[list[Drawing], list[Drawing]] = ([], [])
    for part in sorted(parts, key=lambda part: -part.height):
        min(mixed, key=height).append(part)
    if taller(in_order) <= taller(mixed) + 20:
        return in_order
    first, second = (sorted(column, key=parts.index) for column in mixed)
    return (first, second) if first[0] is parts[0] else (second, first)


def best_flow(paper: Paper, fill: Callable[[Flow], None]) -> Flow:
    """What `fill` adds, set larger if it is short and closer if that saves a page."""

    def filled(density: Density) -> Flow:
        flow = Flow(paper.width, paper.height, density)
        fill(flow)
        return flow

    usual = filled(USUAL)
    if len(usual.areas) > 1:
        tight = filled(TIGHT)
        return tight if len(tight.areas) < len(usual.areas) else usual
    if usual.room > paper.height * 0.2 and len((roomy := filled(ROOMY)).areas) == 1:
        return roomy
    return usual


def paged(bodies: Sequence[Drawing], paper: Paper, title: str, source: str) -> list[Page]:
    """Each body on the paper, over a footer that says what it is and where it is from."""
    pages = []
    for number, body in enumerate(bodies, 1):
        sheet = Drawing(*paper.size)
        sheet.put(paper.left, paper.top, body)
        count = f" · page {number} of {len(bodies)}" if len(bodies) > 1 else ""
        right = shortened(source, MUTED, paper.width * 0.45)
        room = paper.width - measure(right + count, MUTED) - GUTTER
        footer = Drawing(paper.width, MUTED.leading)
        footer.text(0, 0, shortened(title, MUTED, room) + count, MUTED)
        footer.text(paper.width, 0, right, MUTED, RIGHT)
        sheet.put(paper.left, paper.size[1] - paper.bottom - footer.height - 1, footer)
        pages.append(Page(title, sheet, body))
    return pages


def sharing_pages(parts: Iterable[Sequence[Page]], paper: Paper, source: str) -> list[Page]:
    """A part of one page goes below the one before it, if there is room."""
    pages: list[Page] = []
    for part in parts:
        above = pages[-1].body if pages else None
        below = part[0].body if len(part) == 1 else None
        if above and below and above.height + _BETWEEN_PARTS + below.height <= paper.height:
            both = stack(paper.width, [above, below], _BETWEEN_PARTS)
            pages[-1:] = paged([both], paper, f"{pages[-1].title} · {part[0].title}", source)
        else:
            pages += part
    return pages
