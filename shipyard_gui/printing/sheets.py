"""Record sheets: a page for a ship, or a share of one for a small craft."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QLineF

from ..rules.blocks import Block, Prose, Tracks
from ..rules.design import Design
from ..rules.registry import book
from ..rules.scenario import new_battle
from .blocks import title_row
from .density import TIGHT
from .drawing import HAIR, Drawing
from .flow import Flow, Page, best_flow, paged
from .headings import Allegiance, ship_heading
from .paper import Paper

SMALL_CRAFT = 2  # the greatest Mass of a ship that shares its page
_PENCIL_LINE = 18


class Sheet(Struct, frozen=True):
    design: Design
    name: str
    blocks: tuple[Block, ...]
    side: Allegiance | None = None

    @property
    def with_notes(self) -> tuple[Block, ...]:
        notes = self.design.notes.strip()
        return (*self.blocks, Prose("Notes", (notes,))) if notes else self.blocks


def _fill(sheet: Sheet, flow: Flow) -> None:
    flow.add(ship_heading(sheet.design, sheet.name, sheet.side, flow.width))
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
    _pencil_lines(flow, titled=not sheet.design.notes.strip())
    return paged(flow.areas, paper, sheet.name or sheet.design.outline, source)


def design_pages(design: Design, book_id: str, paper: Paper) -> list[Page]:
    """The blank sheet of a ship that is in no battle."""
    rules = book(book_id)
    blocks = rules.paper.sheet(design, rules.combat.fresh(design), new_battle(book_id).rulings)
    return sheet_pages(Sheet(design, design.name, blocks), paper, f"{rules.title} · Shipyard")


def squadron_pages(sheets: Sequence[Sheet], paper: Paper, title: str, source: str) -> list[Page]:
    """Small craft, several to a page. Each has its own tracks; what they share is printed once."""
    flow = Flow(paper.width, paper.height, TIGHT)
    printed: dict[Block, str] = {}
    for sheet in sheets:
        own: list[Block] = []
        shared: dict[str, list[str]] = {}
        for block in sheet.with_notes:
            if block in printed:
                shared.setdefault(printed[block], []).append(block.title)
                continue
            own.append(block)
            if block.title and not isinstance(block, Tracks):
                printed[block] = sheet.name
        if shared:
            notes = (f"As for {name}: {', '.join(titles)}." for name, titles in shared.items())
            own.append(Prose("", (" ".join(notes),)))
        alone = Flow(paper.width, paper.height, TIGHT)
        alone.add(ship_heading(sheet.design, sheet.name, sheet.side, paper.width, small=True))
        alone.blocks(own)
        for area in alone.areas:
            flow.add(area)
    return paged(flow.areas, paper, title, source)
