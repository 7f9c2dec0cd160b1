"""The craft that a design carries. They are the same under every book, and take room under each.

To the fitting view, the hangars are one more rack, with a row for each craft.
"""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from ..blocks import Block, Grid
from ..values import Table
from .fields import Field, Listing, Text
from .ship import Craft, Design, template

KEY, TOPIC = "craft", "Hangars"
MOST_CRAFT = 72
WING_SIZE = 6  # the most craft that are launched together
HEAVIEST_LISTED = 2  # Mass, of the user's ships that the catalogue offers


def with_craft(design: Design, craft: Iterable[Craft]) -> Design:
    """Equal designs are counted together. What its class carries anyway follows the class."""
    counts: Counter[Design] = Counter()
    for each in craft:
        counts[each.design] += each.count
    wanted, plain = tuple(Craft(*each) for each in counts.items()), replace(design, craft=None)
    return plain if plain.hangars == wanted else replace(design, craft=wanted)


def row_of(design: Design) -> Table:
    """Craft carry no craft of their own."""
    carried = with_craft(design, ())
    return Table(name=carried.name or carried.outline, design=carried)


FIELD = Field(
    KEY,
    "Small craft",
    Listing(
        (Field("name", "Name", Text(), default=""),),
        "craft",
        MOST_CRAFT,
        tuple(row_of(template(name)) for name in ("Fast attack craft", "Shuttle", "Patrol ship")),
    ),
    default=lambda figures: rows_of(template(figures["class"])) if figures["class"] else (),
    topic=TOPIC,
    help=f"They fly in wings of up to {WING_SIZE}.",
)


def rows_of(design: Design) -> tuple[Table, ...]:
    return tuple(row for each in design.hangars for row in (row_of(each.design),) * each.count)


def with_rows(design: Design, rows: Iterable[Table]) -> Design:
    return with_craft(design, (Craft(row["design"], 1) for row in rows))


def in_wings(design: Design) -> list[Craft]:
    """Its craft in as few wings as can be, and those as even as can be."""
    wings = []
    for each in design.hangars:
        count = ceil(each.count / WING_SIZE)
        sizes = (len(range(wing, each.count, count)) for wing in range(count))
        wings += [Craft(each.design, size) for size in sizes]
    return wings


def ratings_in_words(design: Design) -> str:
    ratings = design.ratings
    return f"Engines {ratings.engines} · Defenses {ratings.defenses} · Weapons {ratings.weapons}"


def in_words(design: Design) -> str:
    """12 × Gnat, 1 × Shuttle. Nothing for a ship that carries none."""
    return ", ".join(f"{c.count} × {c.design.name or c.design.outline}" for c in design.hangars)


def sheet_blocks(design: Design) -> tuple[Block, ...]:
    """A line for each wing, with a box to strike out for each craft."""
    rows = tuple(
        (f"{wing.count} × {wing.design.name}", ratings_in_words(wing.design), "○ " * wing.count)
        for wing in in_wings(design)
    )
    note = "Each line is one wing. Hangars and wings are Shipyard's own addition."
    return (Grid(TOPIC, ("Craft", "Ratings", "Lost"), rows, note),) if rows else ()
