"""A book's facts, faults and sheet for a design, with what room and modules add to them."""

from ..blocks import Block, Fact, Grid
from ..registry import book
from ..values import signed
from . import hangars, modules
from .fields import describe
from .fitting import costs, fit_of
from .overfull import overfull_fault
from .ship import Design
from .topics import HULL


def cost_facts(design: Design, book_id: str) -> tuple[Fact, ...]:
    """Room: 64 of 74 WS."""
    facts = []
    for cost in costs(book_id):
        limit = f" of {cost.words(cost.limit(design))}" if cost.limit else ""
        value = f"{cost.words(cost.of(design))}{limit} {cost.unit}".rstrip()
        facts.append(
            Fact(cost.label, value, " · ".join(filter(None, (cost.help, cost.rule))), HULL)
        )
    return tuple(facts)


def _modified(design: Design, book_id: str) -> list[Fact]:
    """Each figure that a module changes, with its named modifiers."""
    if not fit_of(design, book_id).figures.get(modules.KEY):
        return []
    fields = book(book_id).design.fields
    own = design.figures(book_id, fields)
    facts, in_play = [], modules.figures_in_play(design, book_id, fields)
    modifiers = modules.figure_modifiers(own, fields)
    for field in fields:
        if terms := modifiers.get(field.key):
            added = " ".join(f"{signed(value)} {name}" for name, value in terms)
            value = describe(field.kind, in_play[field.key])
            text = f"{own[field.key]:,} {added}, within its limits"
            facts.append(Fact(f"{field.label} with modules", value, text, field.topic))
    return facts


def all_facts(design: Design, book_id: str) -> tuple[Fact, ...]:
    own = book(book_id).design.derived(design)
    return (*cost_facts(design, book_id), *_modified(design, book_id), *own)


def all_faults(design: Design, book_id: str) -> tuple[str, ...]:
    """Want of room, then the book's own."""
    overfull = overfull_fault(fit_of(design, book_id))
    faults = book(book_id).design.faults(design)
    return (overfull, *faults) if overfull else faults


def module_blocks(design: Design, book_id: str, on_paper: bool = True) -> tuple[Block, ...]:
    """For the sheet and the ship's panel. Nothing for a ship with no modules."""
    fit = fit_of(design, book_id)
    fitted = [part for part in fit.parts if part.field.key == modules.KEY]
    if not fitted:
        return ()
    title = fitted[0].field.label
    if not on_paper:
        return (Grid(title, ("Module", "Each gives"), tuple((p.title, p.words) for p in fitted)),)
    rows = tuple((part.title, part.words, fit.amount(part.room)) for part in fitted)
    note = "Modules are Shipyard's own addition. This sheet's other figures already count them."
    return (Grid(title, ("Module", "Each gives", "Room"), rows, note),)


def added_blocks(design: Design, book_id: str) -> tuple[Block, ...]:
    """What every book's sheet ends with: its modules, and its craft."""
    return (*module_blocks(design, book_id), *hangars.sheet_blocks(design))
