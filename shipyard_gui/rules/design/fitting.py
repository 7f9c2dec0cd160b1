"""A design under one book as parts in a hull: the room that they take, and one step more or less.

Room is our own ruling, and changes nothing in play: an overfull ship saves and fights.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from msgspec import Struct

from ..registry import book
from ..values import Table, clamp
from . import hangars, modules
from .classes import RATING_FIELDS
from .fields import Field, Listing, Number, describe, resolve
from .hulls import Cost, Fitting, Gear, Rack
from .points import points_cost
from .ship import UNRATED, Design
from .topics import CREW

_RATINGS = {field.key: field for field in RATING_FIELDS}


class Fitted(Struct, frozen=True, cache_hash=True):
    """Some gear, or all the equal rows of a rack."""

    fitting: Fitting
    field: Field
    name: str
    words: str
    room: float  # of them all
    places: tuple[int, ...] = ()  # in the rack

    @property
    def title(self) -> str:
        return f"{self.name} ×{len(self.places)}" if len(self.places) > 1 else self.name


def listing(field: Field) -> Listing:
    assert isinstance(field.kind, Listing)
    return field.kind


@cache
def fittings(book_id: str) -> tuple[tuple[Fitting, Field], ...]:
    """All that takes room under a book, each with its field. Modules and hangars come last."""
    designing = book(book_id).design
    fields, hull = _RATINGS | {field.key: field for field in designing.fields}, designing.hull
    found = list(hull.fittings)
    if modules.KEY in fields:
        columns = listing(fields[modules.KEY]).columns
        found.append(
            Rack(
                modules.KEY,
                room=lambda row, figures: hull.module_room(row["room"], figures),
                words=lambda row: modules.effects(columns, row) or "No effect in a fight",
            )
        )
    hangar = Rack(
        hangars.KEY,
        room=lambda row, figures: hull.hangar_room(fit_of(row["design"], book_id).figures),
        words=lambda row: hangars.ratings_in_words(row["design"]),
    )
    return (*((fitting, fields[fitting.key]) for fitting in found), (hangar, hangars.FIELD))


@cache
def racks(book_id: str) -> dict[str, tuple[Rack, Field]]:
    """The lists that a part can go in, by their keys."""
    return {
        rack.key: (rack, field)
        for rack, field in fittings(book_id)
        if isinstance(rack, Rack) and field is not hangars.FIELD
    }


@cache
def _plain_fields(book_id: str) -> tuple[Field, ...]:
    """All but the lists and the crew, which the catalogue would work out again for every line."""
    gear = {fitting.key for fitting, _ in fittings(book_id)}
    return tuple(
        field
        for field in book(book_id).design.fields
        if not isinstance(field.kind, Listing) and (field.topic != CREW or field.key in gear)
    )


@lru_cache(maxsize=2048)
def _whole_row(book_id: str, key: str, row: Table) -> Table:
    return resolve(listing(racks(book_id)[key][1]).columns, row)


class Fit:
    """Never changed. Each method that takes a step gives the design after it.

    Its `figures` are the ratings, the hull's figures and the racks, without what modules add.
    """

    def __init__(self, design: Design, book_id: str) -> None:
        self.design, self.book_id, self.hull = design, book_id, book(book_id).design.hull
        context = design.context_for(book_id)
        self.figures = context | resolve(_plain_fields(book_id), design.section(book_id), context)
        for key, (_, field) in racks(book_id).items():
            self.figures[key] = tuple([_whole_row(book_id, key, row) for row in self.rows(field)])
        self.figures[hangars.KEY] = hangars.rows_of(design)
        self.room = self.hull.room(self.figures)
        self.used = round(sum(self._room_of(fitting) for fitting, _ in fittings(book_id)), 6)
        self.spare = round(self.room - self.used, 6)

    def _room_of(self, fitting: Fitting) -> float:
        value = self.figures[fitting.key]
        if isinstance(fitting, Gear):
            return fitting.room(int(value), self.figures)
        return sum(fitting.room(row, self.figures) for row in value)

    def amount(self, room: float) -> str:
        """12 WS."""
        return f"{self.hull.words(room)} {self.hull.unit}".rstrip()

    @cached_property
    def parts(self) -> tuple[Fitted, ...]:
        """In the book's order."""
        found: list[Fitted] = []
        for fitting, field in fittings(self.book_id):
            value = self.figures[field.key]
            if isinstance(fitting, Rack):
                alike: dict[Table, tuple[int, ...]] = {}
                for place, row in enumerate(value):
                    alike[row] = (*alike.get(row, ()), place)
                for row, places in alike.items():
                    name = row["name"].strip() or listing(field).noun.capitalize()
                    room = len(places) * fitting.room(row, self.figures)
                    found.append(Fitted(fitting, field, name, fitting.words(row), room, places))
            elif (room := self._room_of(fitting)) or (value and UNRATED in self.figures):
                found.append(Fitted(fitting, field, gear_name(field, value), fitting.words, room))
        return tuple(found)

    # Gear

    def stepped(self, gear: Gear, field: Field, steps: int) -> int:
        """Its value that many steps better, or below zero worse, within its limits."""
        kind = field.kind if isinstance(field.kind, Number) else Number(0, 1)
        return clamp(int(self.figures[gear.key]) + steps * gear.step, kind.low, kind.high)

    def can_add(self, gear: Gear, field: Field) -> bool:
        value = self.figures[gear.key]
        if gear.best is not None and (gear.best - value) * gear.step <= 0:
            return False
        return self.stepped(gear, field, 1) != value

    def with_gear(self, field: Field, value: int) -> Design:
        """One part changes alone: other gear whose default would follow it is held as it is."""
        if field is _RATINGS.get(field.key):
            return self.design.with_rating(field.key, value)
        wanted = value if isinstance(field.kind, Number) else bool(value)
        design = self._with(self.design, field, wanted, self._default(field))
        for other, follower in fittings(self.book_id):
            if isinstance(other, Gear) and follower is not field and callable(follower.default):
                after = follower.default(self.figures | {field.key: wanted})
                if after != follower.default(self.figures):
                    design = self._with(design, follower, self.figures[other.key], after)
        return design

    # Racks

    def rows(self, field: Field) -> tuple[Table, ...]:
        """With only the columns that were set."""
        if field is hangars.FIELD:
            return self.figures[field.key]
        section = self.design.section(self.book_id)
        return section[field.key] if field.key in section else self._default(field)

    def with_row(self, field: Field, row: Table) -> Design:
        """In a rack of one, it takes the place of what is there."""
        kept = self.rows(field) if listing(field).most > 1 else ()
        return self._with(self.design, field, (*kept, row), self._default(field))

    def without_rows(self, field: Field, places: tuple[int, ...]) -> Design:
        rows = tuple(row for place, row in enumerate(self.rows(field)) if place not in places)
        return self._with(self.design, field, rows, self._default(field))

    # Either

    def more(self, part: Fitted) -> Design | None:
        """With one more of a part, if there can be."""
        field = part.field
        if isinstance(part.fitting, Rack):
            if len(self.figures[field.key]) >= listing(field).most:
                return None
            return self.with_row(field, self.rows(field)[part.places[0]])
        if not self.can_add(part.fitting, field):
            return None
        return self.with_gear(field, self.stepped(part.fitting, field, 1))

    def less(self, part: Fitted, steps: int = 1) -> Design | None:
        """With that many fewer of a part, if there can be."""
        if isinstance(part.fitting, Rack):
            return self.without_rows(part.field, part.places[-steps:])
        value = self.stepped(part.fitting, part.field, -steps)
        if value == self.figures[part.field.key]:
            return None
        return self.with_gear(part.field, value)

    def freed(self, part: Fitted, steps: int) -> float:
        """The room that `less` gives back."""
        if isinstance(part.fitting, Rack):
            return part.room * steps / len(part.places)
        value = self.stepped(part.fitting, part.field, -steps)
        return part.room - part.fitting.room(value, self.figures)

    def steps_in(self, part: Fitted) -> int:
        """How many steps take all of it out, or as much as can go."""
        if isinstance(part.fitting, Rack):
            return len(part.places)
        kind = part.field.kind
        most = kind.high - kind.low if isinstance(kind, Number) else 1
        if not part.room:
            return most
        return steps_to_free(partial(self.freed, part), self.freed(part, most), most)

    def _default(self, field: Field) -> Any:
        """A field that shares a rating's key works its default out from the rating."""
        return field.default_for(self.figures | self.design.context_for(self.book_id))

    def _with(self, design: Design, field: Field, value: Any, default: Any) -> Design:
        """A part that is put back as it was follows the ratings again."""
        if field is hangars.FIELD:
            return hangars.with_rows(design, value)
        if value == default:
            return design.with_default(self.book_id, field.key)
        return design.with_figure(self.book_id, field.key, value)


fit_of = lru_cache(maxsize=512)(Fit)


def gear_name(field: Field, value: int) -> str:
    """Shields, or Speed 4 hexes."""
    if isinstance(field.kind, Number):
        return f"{field.label} {describe(field.kind, value)}".replace("-", "−")
    return field.label


def steps_to_free(freed: Callable[[int], float], room: float, most: int) -> int:
    """The fewest steps that free this much room, or `most` if none do."""
    return min(most, bisect_left(range(most + 1), room - 1e-9, key=freed))


def costs(book_id: str, limit: int = 0) -> tuple[Cost, ...]:
    """Every way in which a design is counted under a book: room, points, then its own.

    `limit` is the group's, in points.
    """
    designing = book(book_id).design
    hull = designing.hull
    room = Cost(
        "Room",
        of=lambda design: fit_of(design, book_id).used,
        words=hull.words,
        limit=lambda design: fit_of(design, book_id).room,
        unit=hull.unit,
        help=hull.help,
        rule=hull.rule,
    )
    return (room, points_cost(book_id, limit), *designing.costs)


def part_costs(fit: Fit, part: Fitted) -> tuple[float, ...]:
    """For each of `costs`, how much of it is this part's."""
    _, *others = costs(fit.book_id)
    without = fit.less(part, fit.steps_in(part))
    return part.room, *(cost.of(fit.design) - cost.of(without or fit.design) for cost in others)
