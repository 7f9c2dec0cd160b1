"""What the user can do to a design, and how each of its figures stands."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from ..model.document import Document
from ..rules.design.classes import CLASSES, RATING_FIELDS, Ratings
from ..rules.design.fields import DiceText, Field, Figures, Listing, Number, Text, resolve
from ..rules.design.fitting import fit_of
from ..rules.design.ship import NAME, UNRATED, Design, template
from ..rules.registry import book
from ..rules.values import Table, swap

_TYPED = (Number, Text, DiceText)  # a run of edits to one of these is one undo step


class Figure(Struct, frozen=True):
    """A field as it stands in one design, or in one row of a listing."""

    field: Field
    value: Any  # for a listing, its rows with only the columns that were set
    default: Any
    overridden: bool
    working: str  # the sum behind the default
    known: Table  # what a listing's rows take their defaults from

    def rows(self) -> list[list["Figure"]]:
        assert isinstance(self.field.kind, Listing)
        return [standing(self.field.kind.columns, row, self.known) for row in self.value]


def standing(fields: tuple[Field, ...], given: Figures, context: Figures) -> list[Figure]:
    known, figures = dict(context), []
    for field in fields:
        default, is_listing = field.default_for(known), isinstance(field.kind, Listing)
        value = given.get(field.key, default)
        working = "" if UNRATED in known else field.formula.format_map(known)
        before = Table(known if is_listing else ())
        figures.append(Figure(field, value, default, field.key in given, working, before))
        known[field.key] = resolve((field,), given, known)[field.key] if is_listing else value
    return figures


def book_figures(design: Design, book_id: str) -> list[Figure]:
    return standing(
        book(book_id).design.fields, design.section(book_id), design.context_for(book_id)
    )


def rating_figures(design: Design) -> list[Figure]:
    """A rating's default is its class's. With no class it has none to differ from."""
    usual = CLASSES[design.ship_class].ratings if design.ship_class else design.ratings
    figures = []
    for field in RATING_FIELDS:
        value, default = getattr(design.ratings, field.key), getattr(usual, field.key)
        figures.append(Figure(field, value, default, value != default, "", Table()))
    return figures


def idle_ratings(design: Design, book_id: str) -> list[str]:
    """The changed ratings that count for nothing, since all that follows from them is set."""

    def outcome(ship: Design) -> object:
        fit = fit_of(ship, book_id)
        return ship.figures(book_id, book(book_id).design.fields), fit.used, fit.room

    def is_idle(field: Field) -> bool:
        assert isinstance(field.kind, Number)
        ends = (field.kind.low, field.kind.high)
        return all(outcome(design.with_rating(field.key, end)) == outcome(design) for end in ends)

    changed = (each.field for each in rating_figures(design) if each.overridden)
    return [field.label for field in changed if design.section(book_id) and is_idle(field)]


def _new_name(ship_class: str) -> str:
    return f"New {ship_class.lower() or 'ship'}"


def new_design(ship_class: str | Design) -> Design:
    """Of one of our classes, or from a plain ship of one of the user's."""
    plain = template(ship_class) if isinstance(ship_class, str) else ship_class
    return replace(plain, name=_new_name(plain.own_class or plain.ship_class)[: NAME.longest])


def copy_of(design: Design) -> Design:
    return replace(design, name=f"{design.name[: NAME.longest - 5]} copy".strip())


def rows_elsewhere(designs: Iterable[Design], book_id: str, field: Field) -> Iterator[Table]:
    """The different rows that these designs have in a listing, less those of the catalogue."""
    assert isinstance(field.kind, Listing)
    seen = set(field.kind.presets)
    for design in designs:
        for row in design.section(book_id).get(field.key, ()):
            if row and row not in seen:
                seen.add(row)
                yield row


def _is_plain_default(field: Field, value: Any) -> bool:
    """A value that matches a formula's answer still counts as set: it no longer follows it."""
    return not callable(field.default) and value == field.default


class _Typing(NamedTuple):
    """A run of edits to one figure."""

    key: tuple[str, int]
    first: Any  # the figure's value as it began
    before: Design
    after: Design


class DesignController:
    def __init__(self, document: Document[Design]) -> None:
        self.document = document
        self._run = 0
        self._typing: _Typing | None = None

    @property
    def design(self) -> Design:
        return self.document.value

    def end_run(self) -> None:
        """The next edit is a new undo step, even if it is to the same field."""
        self._run += 1

    def _edit(self, text: str, design: Design, merge_key: str = "") -> None:
        self.document.edit(text, design, merge_key and f"{merge_key} {self._run}")

    def _type(self, text: str, design: Design, key: str, was: Any, value: Any) -> None:
        """A run that ends on the value that it began with leaves a default a default."""
        run = self._typing
        if run is None or run.key != (key, self._run) or run.after != self.design:
            run = _Typing((key, self._run), was, self.design, design)
        elif value == run.first:
            design = run.before
        self._typing = run._replace(after=design)
        self._edit(text, design, key)

    def rename(self, name: str) -> None:
        self._edit("Rename ship", replace(self.design, name=name), "name")

    def set_notes(self, notes: str) -> None:
        self._edit("Edit notes", replace(self.design, notes=notes), "notes")

    def set_faction(self, faction: str) -> None:
        self._edit("Set faction", replace(self.design, faction=faction), "faction")

    def refit(self, text: str, design: Design) -> None:
        """One step of the fitting view."""
        self._edit(text, design)

    def set_picture(self, picture: bytes) -> None:
        text = "Set picture" if picture else "Remove picture"
        self._edit(text, replace(self.design, picture=picture))

    def set_class(self, ship_class: str) -> None:
        """Ratings that the user has not changed follow the new class."""
        design = self.design.rated(ship_class) if ship_class else self.design
        ratings = asdict(CLASSES[ship_class].ratings if ship_class else design.ratings)
        ratings |= {f.field.key: f.value for f in rating_figures(design) if f.overridden}
        name = (
            _new_name(ship_class)
            if design.name == _new_name(design.own_class or design.ship_class)
            else design.name
        )
        after = replace(
            design, name=name, ship_class=ship_class, own_class="", ratings=Ratings(**ratings)
        )
        self._edit("Change class", after)

    def give_ratings(self) -> None:
        self._edit("Give it ratings", self.design.rated())

    def set_rating(self, field: Field, value: int) -> None:
        self._edit(f"Set {field.label}", self.design.with_rating(field.key, value), field.key)

    def reset_rating(self, field: Field) -> None:
        usual = getattr(CLASSES[self.design.ship_class].ratings, field.key)
        self._edit(f"Reset {field.label}", self.design.with_rating(field.key, usual))

    def set_figure(self, book_id: str, field: Field, value: Any) -> None:
        text, after = f"Set {field.label}", self._with(book_id, field, value)
        if isinstance(field.kind, _TYPED):
            was = self._figure(book_id, field).value
            self._type(text, after, f"{book_id}.{field.key}", was, value)
        else:
            self._edit(text, after)

    def reset_figure(self, book_id: str, field: Field) -> None:
        self._edit(f"Reset {field.label}", self.design.with_default(book_id, field.key))

    def add_row(self, book_id: str, field: Field, row: Table, place: int | None = None) -> None:
        """In a listing of one, it takes the place of the row that is there."""
        assert isinstance(field.kind, Listing)
        rows = list(self._rows(book_id, field)) if field.kind.most > 1 else []
        if len(rows) < field.kind.most:
            rows.insert(len(rows) if place is None else place, row)
            self._edit(f"Add {field.kind.noun}", self._with(book_id, field, tuple(rows)))

    def remove_row(self, book_id: str, field: Field, place: int) -> None:
        assert isinstance(field.kind, Listing)
        rows = self._rows(book_id, field)
        after = self._with(book_id, field, rows[:place] + rows[place + 1 :])
        self._edit(f"Remove {field.kind.noun}", after)

    def set_cell(self, book_id: str, field: Field, place: int, column: Field, value: Any) -> None:
        rows, key = self._rows(book_id, field), column.key
        plain = _is_plain_default(column, value)
        row = rows[place].without(key) if plain else rows[place].put(key, value)
        text, after = f"Set {column.label}", self._with(book_id, field, swap(rows, place, row))
        if isinstance(column.kind, _TYPED):
            cells = self._figure(book_id, field).rows()[place]
            was = next(cell.value for cell in cells if cell.field.key == key)
            self._type(text, after, f"{book_id}.{field.key}.{place}.{key}", was, value)
        else:
            self._edit(text, after)

    def reset_cell(self, book_id: str, field: Field, place: int, column: Field) -> None:
        rows = self._rows(book_id, field)
        after = self._with(book_id, field, swap(rows, place, rows[place].without(column.key)))
        self._edit(f"Reset {column.label}", after)

    def _figure(self, book_id: str, field: Field) -> Figure:
        figures = book_figures(self.design, book_id)
        return next(figure for figure in figures if figure.field.key == field.key)

    def _rows(self, book_id: str, field: Field) -> tuple[Table, ...]:
        return self._figure(book_id, field).value

    def _with(self, book_id: str, field: Field, value: Any) -> Design:
        if _is_plain_default(field, value):
            return self.design.with_default(book_id, field.key)
        return self.design.with_figure(book_id, field.key, value)
