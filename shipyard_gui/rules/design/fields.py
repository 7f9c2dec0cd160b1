"""Fields describe a value as data, so that one form, one reader and one writer serve every book.

They describe design figures, rulings, the GM's edits, a task's choices and a menu's settings.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from ..values import EMPTY, Table


class Option(Struct, frozen=True):
    value: Any
    label: str
    refusal: str = ""  # why it cannot be picked now
    help: str = ""
    telling: bool = False  # of a menu: that it is there tells of the target's figures
    names_ship: bool = False  # its value is a ship's id


class Number(Struct, frozen=True):
    """A whole number from `low` to `high`."""

    low: int
    high: int
    unit: str = ""
    blank: str = ""  # what 0 means, if its box is then to be empty: "No limit"


class Switch(Struct, frozen=True):
    """True or false."""


class Choice(Struct, frozen=True):
    """The value of one option."""

    options: tuple[Option, ...]


class Choices(Struct, frozen=True):
    """A tuple of the values of any options, in the options' order."""

    options: tuple[Option, ...]
    empty: str = "none"  # what it means to pick nothing


class Text(Struct, frozen=True):
    longest: int = 120
    lines: bool = False


class DiceText(Struct, frozen=True):
    """Text that `pools.parse_pool` accepts or, if it needs no `odds`, `parse_dice`."""

    odds: bool = True


class Listing(Struct, frozen=True):
    """A tuple of rows, each a Table of the columns that were set. `presets` is a catalogue."""

    columns: tuple["Field", ...]
    noun: str
    most: int = 100
    presets: tuple[Table, ...] = ()
    reusable: bool = False  # rows of the user's other ships are offered beside the presets


Kind = Number | Switch | Choice | Choices | Text | DiceText | Listing
Figures = Mapping[str, Any]


class Field(Struct, frozen=True):
    """One value. `default` may be a function of the figures before it.

    Those are the ratings and `class`, then earlier fields and, in a row, earlier columns.
    A field may share a rating's key: it still reads the rating, and later fields read the field.
    `formula` gives the sum behind the default, filled from the same figures: "100 + 150 × {mass}".
    """

    key: str
    label: str
    kind: Kind
    default: Any | Callable[[Figures], Any]
    topic: str = ""
    help: str = ""
    rule: str = ""
    formula: str = ""
    post: str = ""  # of a menu's setting: whose it is
    who: str = ""  # and which of those who share that post
    odds: str = ""  # help that depends on the target's figures, and so is kept from some eyes

    def default_for(self, figures: Figures) -> Any:
        return self.default(figures) if callable(self.default) else self.default


def shown_values(fields: Iterable[Field]) -> Table:
    """Of fields whose defaults are their values now, such as a menu's settings."""
    return Table({field.key: field.default for field in fields})


def options(*values: str) -> tuple[Option, ...]:
    """Options whose labels are their values with a capital."""
    return tuple(Option(value, value[:1].upper() + value[1:]) for value in values)


def resolve(fields: tuple[Field, ...], given: Figures, context: Figures = EMPTY) -> Table:
    """Every field's value: the one given, else its default. Rows are filled in the same way."""
    known = dict(context)
    for field in fields:
        value = given[field.key] if field.key in given else field.default_for(known)
        if isinstance(field.kind, Listing):
            value = tuple(resolve(field.kind.columns, row, known) for row in value)
        known[field.key] = value
    return Table({field.key: known[field.key] for field in fields})


def describe(kind: Kind, value: Any) -> str:
    """A value in words."""
    match kind:
        case Switch():
            return "yes" if value else "no"
        case Number():
            return f"{value:,} {kind.unit}".rstrip()
        case Choice():
            return next((o.label for o in kind.options if o.value == value), str(value))
        case Choices():
            return ", ".join(o.label for o in kind.options if o.value in value) or kind.empty
        case Listing():
            return ", ".join(str(row.get(kind.columns[0].key, kind.noun)) for row in value)
    return str(value)


def refusal(kind: Kind, value: Any) -> str:
    """Why a number or an option cannot be picked now, or nothing."""
    if isinstance(kind, Number) and not kind.low <= value <= kind.high:
        return f"must be from {kind.low:,} to {kind.high:,}"
    if isinstance(kind, Choice | Choices):
        reasons = {option.value: option.refusal for option in kind.options}
        for picked in value if isinstance(kind, Choices) else (value,):
            if reason := reasons.get(picked, "that is not one of the choices"):
                return reason
    return ""
