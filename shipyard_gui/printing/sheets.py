"""Record sheets: a page for a ship, or a share of one for a small craft."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QLineF

from ..rules.battle.scenario import new_battle
from ..rules.blocks import Block, Mark, Prose, Track, Tracks
from ..rules.design.points import points
from ..rules.design.ship import Design
from ..rules.design.summary import added_blocks
from ..rules.registry import book
from .blocks import title_row
from .density import TIGHT
from .drawing import HAIR, Drawing
from .flow import Flow, Page, best_flow, paged
from .headings import Allegiance, ship_heading
from .paper import Paper
from .tracks import alike

SMALL_CRAFT = 2  # the greatest Mass of a ship that shares its page
_PENCIL_LINE = 18


class Sheet(Struct, frozen=True):
    design: Design
    name: str
    blocks: tuple[Block, ...]
    side: Allegiance | None = None
    points: int = 0

    def heading(self, width: float, small: bool) -> Drawing:
        return ship_heading(self.design, self.name, self.side, width, small, self.points)

    @property
    def with_notes(self) -> tuple[Block, ...]:
        notes = self.design.notes.strip()
        return (*self.blocks, Prose("Notes", (notes,))) if notes else self.blocks


def _fill(sheet: Sheet, flow: Flow, small: bool = False) -> None:
    flow.add(sheet.heading(flow.width, small))
    flow.blocks(sheet.with_notes)


def _pencil_lines(flow: Flow, titled: bool) -> None:
    """Rule what is left of the page, for the player's own notes."""
    space = Drawing(flow.width)
    space.add(title_row("Notes" if titled else "", flow.width, flow.density))
    count = int((flow.room - space.height) // _PENCIL_LINE)
    if count >= 2:
        levels = [space.height + _PENCIL_LINE * (line + 1) for line in range(count)]
        space.lines(HAIR, [QLineF(0, y, flow.width, y) for y in levels])
        space.height = levels[-1]
        flow.add(space)


def sheet_pages(sheet: Sheet, paper: Paper, source: str) -> list[Page]:
    flow = best_flow(paper, partial(_fill, sheet))
    if len(flow.areas) == 2:  # a small heading is better than a second page
        _fill(sheet, closest := Flow(paper.width, paper.height, TIGHT), small=True)
        flow = closest if len(closest.areas) == 1 else flow
    _pencil_lines(flow, titled=not sheet.design.notes.strip())
    return paged(flow.areas, paper, sheet.name or sheet.design.outline, source)


def design_pages(design: Design, book_id: str, paper: Paper) -> list[Page]:
    """The blank sheet of a ship that is in no battle."""
    rules, design = book(book_id), design.under(book_id)
    blocks = rules.paper.sheet(design, rules.combat.fresh(design), new_battle(book_id).rulings)
    blocks += added_blocks(design, book_id)
    sheet = Sheet(design, design.name, blocks, points=points(design, book_id))
    return sheet_pages(sheet, paper, f"{rules.title} · Shipyard")


def _whole(block: Block) -> Block:
    """Without its damage, so that sister ships' tracks compare equal."""
    if not isinstance(block, Tracks):
        return block
    return replace(block, tracks=tuple(replace(t, left=t.full, status="") for t in block.tracks))


def _boxes_only(tracks: Iterable[Track]) -> list[Block]:
    """Tracks in two columns, with their thresholds marked but not explained."""
    bare = tuple(
        replace(track, status="", marks=tuple(Mark(mark.left, "") for mark in track.marks))
        for track in tracks
    )
    half = (len(bare) + 1) // 2
    return [Tracks("", part, narrow=True) for part in (bare[:half], bare[half:]) if part]


def _unshared(sheet: Sheet, printed: dict[Block, str]) -> list[Block]:
    """A craft's blocks, less what is `printed` for an earlier one. It always has its own boxes."""
    own: list[Block] = []
    tracks: list[Track] = []
    shared: dict[str, dict[str, None]] = {}
    for block in sheet.with_notes:
        first = printed.get(key := _whole(block))
        if first is None:
            printed[key] = sheet.name
            own.append(block)
        elif isinstance(block, Tracks) and alike(block.tracks):
            own.append(replace(block, title="", footnote="", narrow=False))
        elif isinstance(block, Tracks):
            tracks += _named_apart(block, tracks)
            if any(track.marks for track in block.tracks):
                shared.setdefault(first, {})["Penalties at the marks"] = None
        else:
            shared.setdefault(first, {})[block.title or "Figures"] = None
    notes = (f"As for {name}: {'; '.join(titles)}." for name, titles in shared.items())
    return [*own, *_boxes_only(tracks), *([Prose("", (" ".join(notes),))] if shared else ())]


def _named_apart(block: Tracks, others: Sequence[Track]) -> list[Track]:
    """A track that has the name of another, as a gun's ammunition may, takes its block's too."""
    taken = {track.label for track in others}
    return [
        replace(track, label=f"{track.label} {block.title.lower()}")
        if track.label in taken
        else track
        for track in block.tracks
    ]


def squadron_pages(sheets: Sequence[Sheet], paper: Paper, title: str, source: str) -> list[Page]:
    """Small craft, several to a page. What they have in common is printed once."""
    flow = Flow(paper.width, paper.height)
    printed: dict[Block, str] = {}
    for sheet in sheets:
        alone = Flow(paper.width, paper.height, TIGHT)
        alone.add(sheet.heading(paper.width, small=True))
        alone.blocks(_unshared(sheet, printed))
        for area in alone.areas:
            flow.add(area)
    return paged(flow.areas, paper, title, source)
