"""All that can be added to a design in one step."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..registry import book
from ..values import Table, signed
from . import hangars, modules
from .classes import RATING_FIELDS
from .fields import Field, Number, resolve
from .fitting import Fit, costs, fit_of, fittings, listing
from .hulls import Fitting, Gear, Rack
from .parts import Part
from .ship import Design


class Addition(Struct, frozen=True):
    """One line of the catalogue. The lines are the same for every design, so none ever moves."""

    fitting: Fitting
    field: Field
    name: str
    words: str
    row: Table | None = None  # for a rack
    own: bool = False  # it is one of the user's parts

    @property
    def group(self) -> str:
        if isinstance(self.fitting, Rack) and self.field.key != modules.KEY:
            return self.field.label
        return self.field.topic

    def refusal(self, fit: Fit) -> str:
        """Why this ship cannot take it, in a word or two. Want of room is no reason."""
        field = self.field
        if isinstance(self.fitting, Gear):
            if fit.can_add(self.fitting, field):
                return ""
            return "At its best" if isinstance(field.kind, Number) else "Fitted"
        rows, most = fit.rows(field), listing(field).most
        if most == 1:
            return "Fitted" if self.row in rows else ""
        return f"At most {most}" if len(rows) >= most else ""

    def replaces(self, fit: Fit) -> str:
        """The name of what it would take the place of."""
        if isinstance(self.fitting, Rack) and listing(self.field).most == 1:
            return next((row["name"] for row in fit.figures[self.field.key]), "")
        return ""

    def added_to(self, fit: Fit) -> Design:
        if isinstance(self.fitting, Gear):
            return fit.with_gear(self.field, fit.stepped(self.fitting, self.field, 1))
        assert self.row is not None
        return fit.with_row(self.field, self.row)

    def costs(self, fit: Fit) -> tuple[float, ...]:
        """What it adds to each of the book's costs."""
        after = self.added_to(fit)
        return tuple(cost.of(after) - cost.of(fit.design) for cost in costs(fit.book_id))


def catalogue(
    book_id: str, parts: Iterable[Part] = (), ships: Iterable[Design] = ()
) -> list[Addition]:
    """In the book's order. The user's own parts come first in each rack, as do small `ships`."""
    parts = sorted((p for p in parts if p.book == book_id), key=lambda part: part.name.casefold())
    found = []
    for fitting, field in fittings(book_id):
        if isinstance(fitting, Gear):
            step = f" {signed(fitting.step)}" if isinstance(field.kind, Number) else ""
            found.append(Addition(fitting, field, field.label + step, fitting.words))
            continue
        kind = listing(field)
        own = [part.row for part in parts if part.fits == field.key]
        if field is hangars.FIELD:
            own = [hangars.row_of(s) for s in ships if s.ratings.mass <= hangars.HEAVIEST_LISTED]
        for row in dict.fromkeys((*own, *kind.presets)):
            whole = row if field is hangars.FIELD else resolve(kind.columns, row)
            name, words = whole["name"].strip() or kind.noun.capitalize(), fitting.words(whole)
            found.append(Addition(fitting, field, name, words, row, own=row not in kind.presets))
    return found


def _loses_nothing(addition: Addition, fit: Fit) -> bool:
    if isinstance(addition.fitting, Gear):
        return True
    if addition.field.key == modules.KEY:
        assert addition.row is not None
        return modules.only_helps(listing(addition.field).columns, addition.row)
    return addition.field is not hangars.FIELD and not addition.replaces(fit)


def upgrades(design: Design, book_id: str) -> Iterator[tuple[str, Design]]:
    """Every design that is one step better and gives nothing up, with the name of the step.

    Those are a part of the catalogue, a point of a rating, and a grade of crew. Room is no bar.
    """
    fit = fit_of(design, book_id)
    for addition in catalogue(book_id):
        if not addition.refusal(fit) and _loses_nothing(addition, fit):
            yield f"{addition.group}: {addition.name}", addition.added_to(fit)
    in_catalogue = [field for _, field in fittings(book_id)]
    for field in RATING_FIELDS:
        assert isinstance(field.kind, Number)
        value = getattr(design.ratings, field.key)
        if field not in in_catalogue and value < field.kind.high:
            yield f"{field.label} rating +1", design.with_rating(field.key, value + 1)
    if (better := book(book_id).design.with_crew(design, 1)) != design:
        yield "A better crew", better
