"""A few designs side by side: their figures, and how each fares against each other."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from ..rules.battle.scenario import skirmish
from ..rules.design import hangars, modules
from ..rules.design.classes import RATING_FIELDS
from ..rules.design.fields import Listing, describe
from ..rules.design.fitting import fit_of, racks
from ..rules.design.ship import Design
from ..rules.design.summary import cost_facts
from ..rules.design.topics import TOPICS
from ..rules.registry import book
from .forecast import Tally, forecast
from .workers import Workers

MOST_COMPARED = 4
DUEL_RUNS = (40, 200, 1000)  # every pair reaches one before any goes on to the next
NONE = "none"

Duels = dict[tuple[int, int], Tally]  # by the places of the two designs, which are sides 0 and 1


class Cell(Struct, frozen=True):
    text: str
    number: int | None = None
    help: str = ""  # what the text leaves out, such as a weapon's figures


class Row(Struct, frozen=True):
    topic: str
    label: str
    cells: tuple[Cell, ...]

    def differs(self, place: int) -> bool:
        """From the first design."""
        return self.cells[place] != self.cells[0]

    def change(self, place: int) -> int:
        """By how much, if they are numbers."""
        first, own = self.cells[0].number, self.cells[place].number
        return 0 if first is None or own is None else own - first

    @property
    def alike(self) -> bool:
        return len(set(self.cells)) == 1


def _cells(design: Design, book_id: str) -> dict[tuple[str, str], Cell]:
    """By topic and label. Figures count what modules add."""
    designing, fit = book(book_id).design, fit_of(design, book_id)
    cells = {("In brief", "Class"): Cell(design.class_name or NONE)}
    for fact in (*cost_facts(design, book_id), *designing.key_figures(design)):
        cells["In brief", fact.label] = Cell(fact.value, _number(fact.value))
    for field in RATING_FIELDS:
        value = getattr(design.ratings, field.key)
        cells["Ratings", field.label] = Cell(str(value), value)
    figures = design.figures(book_id, designing.fields)
    if modules.KEY in figures:
        figures = modules.figures_in_play(design, book_id, designing.fields)
    for field in designing.fields:
        value, key = figures[field.key], (field.topic, field.label)
        if field.key in racks(book_id):
            parts = [part for part in fit.parts if part.field is field]
            names = "\n".join(sorted(part.title for part in parts)) or NONE
            cells[key] = Cell(names, help="\n".join(sorted(f"{p.name}: {p.words}" for p in parts)))
        elif isinstance(field.kind, Listing):
            columns = field.kind.columns
            rows = ("; ".join(describe(c.kind, row[c.key]) for c in columns[:2]) for row in value)
            cells[key] = Cell(str(len(value) or NONE), len(value), "\n".join(rows))
        else:
            number = value if type(value) is int else None
            cells[key] = Cell(describe(field.kind, value), number)
    if design.hangars:
        cells[hangars.TOPIC, hangars.FIELD.label] = Cell(hangars.in_words(design))
    briefly = {label for topic, label in cells if topic == "In brief"}
    for fact in designing.derived(design):
        if fact.label not in briefly:
            cells.setdefault((fact.topic, fact.label), Cell(fact.value, _number(fact.value)))
    return cells


def _number(text: str) -> int | None:
    digits = text.replace(",", "").removeprefix("+")
    return int(digits) if digits.isdecimal() else None


def rows(designs: Sequence[Design], book_id: str) -> list[Row]:
    """Every figure that any of them has, by topic."""
    columns = [_cells(design, book_id) for design in designs]
    keys = dict.fromkeys(key for cells in columns for key in cells)
    topics = list(dict.fromkeys(("In brief", "Ratings", *TOPICS, *(topic for topic, _ in keys))))
    return [
        Row(topic, label, tuple(cells.get((topic, label), Cell(NONE)) for cells in columns))
        for topic, label in sorted(keys, key=lambda key: topics.index(key[0]))
    ]


def duels(
    workers: Workers, designs: Sequence[Design], book_id: str, seed: int = 0
) -> Iterator[Duels]:
    """Bots fight each pair, as a forecast does. The tallies so far, as they grow."""
    tallies: Duels = {}
    for runs in DUEL_RUNS:
        for pair in combinations(range(len(designs)), 2):
            battle = skirmish(book_id, [[designs[place]] for place in pair])
            for tally in forecast(workers, battle, runs, seed, tallies.get(pair)):
                tallies = tallies | {pair: tally}
                yield tallies
