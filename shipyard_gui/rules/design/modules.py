"""Modules: a name, the room that it takes, and what it adds to a ship's figures and rolls.

A book lists `modules_field` among its fields, builds its Spec from `figures_in_play`, and puts
`roll_modifiers` into its rolls. So play, odds, bots and forecasts all meet the same modifiers.
"""

from collections.abc import Iterable, Mapping

from ..dice.questions import Modifier
from ..values import EMPTY, Table, clamp, signed
from .classes import CLASSES
from .fields import Field, Figures, Listing, Number, Text
from .ship import Design
from .topics import MODULES

KEY = "modules"
MOST_MODULES = 60
_ROLL, _FIGURE = "Adds to rolls", "Adds to figures"  # the topics of the columns


class Column(Field, frozen=True, kw_only=True):
    """What a module adds to a kind of roll or to a figure, which its topic tells apart."""

    low: bool = False  # lower is better


def roll_column(key: str, label: str, most: int, help: str, low: bool = False) -> Column:
    """The key must be no figure's."""
    return Column(key, label, Number(-most, most), default=0, topic=_ROLL, help=help, low=low)


def figure_columns(fields: Iterable[Field], *keys: str, low: bool = False) -> tuple[Column, ...]:
    """For each of these numbers of a design."""
    columns = []
    for field in fields:
        if field.key in keys:
            assert isinstance(field.kind, Number)
            most = field.kind.high - field.kind.low
            kind = Number(-most, most, field.kind.unit)
            text = f"Added to the ship's own figure. {field.help}"
            columns.append(Column(field.key, field.label, kind, 0, _FIGURE, help=text, low=low))
    return tuple(columns)


def modules_field(
    *columns: Column,
    room: Number,
    rule: str,
    presets: tuple[Table, ...] = (),
    payloads: Mapping[str, int] = EMPTY,
) -> Field:
    """`payloads` is the room of one hold or deck, for each class that is built round some."""

    def payload(figures: Figures) -> tuple[Table, ...]:
        name = figures["class"]
        if name not in payloads:
            return ()
        return tuple(Table(name=hold, room=payloads[name]) for hold in CLASSES[name].payload)

    own = (
        Field("name", "Name", Text(60), default="Module", help="The log shows it in each roll."),
        Field("room", "Room", room, default=0, help="Below 0, it is outside and gives room."),
    )
    return Field(
        KEY,
        "Fitted modules",
        Listing((*own, *columns), "module", MOST_MODULES, presets, reusable=True),
        default=payload,
        topic=MODULES,
        help="Shipyard's own addition. Each takes room, and may add to figures or rolls.",
        rule=rule,
        formula="none, or the holds and decks of its class",
    )


def _columns(fields: Iterable[Field], topic: str) -> list[Field]:
    return [
        column
        for field in fields
        if field.key == KEY and isinstance(field.kind, Listing)
        for column in field.kind.columns
        if column.topic == topic
    ]


def _modifiers(figures: Figures, fields: tuple[Field, ...], topic: str) -> Table:
    """For the key of each column, its named modifiers. Modules of one name are one."""
    found: dict[str, tuple[Modifier, ...]] = {}
    for column in _columns(fields, topic):
        totals: dict[str, int] = {}
        for module in figures[KEY]:
            name = module["name"].strip() or "module"
            totals[name] = totals.get(name, 0) + module[column.key]
        found[column.key] = tuple((name, value) for name, value in totals.items() if value)
    return Table(found)


def roll_modifiers(figures: Figures, fields: tuple[Field, ...]) -> Table:
    return _modifiers(figures, fields, _ROLL)


def figure_modifiers(figures: Figures, fields: tuple[Field, ...]) -> Table:
    return _modifiers(figures, fields, _FIGURE)


def figures_in_play(design: Design, book_id: str, fields: tuple[Field, ...]) -> Table:
    """Every figure with what the modules add, held to its limits. No default follows from that."""
    figures = design.figures(book_id, fields)
    if not figures[KEY]:
        return figures
    changed, kinds = dict(figures), {field.key: field.kind for field in fields}
    for key, modifiers in figure_modifiers(figures, fields).items():
        kind = kinds[key]
        assert isinstance(kind, Number)
        changed[key] = clamp(figures[key] + total(modifiers), kind.low, kind.high)
    return Table(changed)


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(value for _, value in modifiers)


def effects(columns: Iterable[Field], module: Figures) -> str:
    """Attack rolls +1, Speed −1. Nothing for a module that only takes room."""
    return ", ".join(
        f"{column.label} {signed(module[column.key])}"
        for column in columns
        if isinstance(column, Column) and module[column.key]
    )
