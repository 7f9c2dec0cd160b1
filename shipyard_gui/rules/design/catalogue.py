"""All that can be added to a design in one step."""

from collections.abc import Iterable

from msgspec import Struct

from ..values import Table, signed
from . import hangars, modules
from .fields import Field, Number, resolve
from .fitting import Fit, costs, fittings, listing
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
