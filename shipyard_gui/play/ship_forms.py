"""The GM's three forms on one ship. Each field carries the change that it makes."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from ..rules import hexes
from ..rules.battle.changes import Change, ships
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.design.classes import RATING_FIELDS
from ..rules.design.fields import Choice, Choices, Field, Listing, Number, Option, Switch, options
from ..rules.design.ship import NAME, NOTES
from ..rules.dice.questions import KINDS
from ..rules.registry import book
from ..rules.values import Table
from .table_dice import typed_kinds

_PLACE = Number(-hexes.FARTHEST // 2, hexes.FARTHEST // 2)
_HEADINGS = Choice(tuple(Option(i, name.capitalize()) for i, name in enumerate(hexes.HEADINGS)))
_ROLLS = "The app rolls every other kind. Real dice can be switched off for the whole battle."

# A field, and the change for it given all the values of its form.
Line = tuple[Field, Callable[[Table], Change]]


def side_field(battle: Battle, side: int) -> Field:
    sides = tuple(Option(index, each.name) for index, each in enumerate(battle.sides))
    return Field("side", "Side", Choice(sides), side)


def figure_lines(battle: Battle, ship: Ship) -> list[Line]:
    def line(field: Field) -> Line:
        return field, lambda values: ships.SetFigure(ship.id, field.key, values[field.key])

    return list(map(line, book(battle.book).gm.figures(battle, ship)))


def ship_lines(battle: Battle, ship: Ship) -> list[Line]:
    def plain(field: Field) -> Line:
        key: Any = field.key
        return field, lambda values: ships.SetShip(ship.id, key, values[key])

    def move(values: Table) -> Change:
        return ships.MoveShip(ship.id, hexes.from_grid(values["column"], values["row"]))

    def arrive(values: Table) -> Change:
        when = values["arrives"]
        return ships.SetShip(ship.id, "arrives", when) if when else ships.BringIn(ship.id)

    column, row = hexes.to_grid(ship.at)
    lines: list[Line] = [
        plain(Field("name", "Name", NAME, ship.name)),
        (side_field(battle, ship.side), lambda values: ships.ChangeSide(ship.id, values["side"])),
        (Field("column", "Column", _PLACE, column), move),
        (Field("row", "Row", _PLACE, row), move),
        plain(Field("heading", "Heading", _HEADINGS, ship.heading)),
    ]
    if ships.can_be_held_back(battle, ship):
        label = "Arrives in round" if battle.started else "Arrives in round (0: at the start)"
        rounds = Number(int(battle.started), 9999)
        lines.append((Field("arrives", label, rounds, ship.arrives), arrive))
    hidden = Field("hidden", "Hidden from the other sides", Switch(), ship.hidden)
    bot = Field("bot", "Run by a bot", Switch(), ship.bot)
    kinds = Choices(options(*KINDS))
    return [
        *lines,
        (hidden, lambda values: ships.SetHidden(ship.id, values["hidden"])),
        (bot, lambda values: ships.SetBot(ship.id, values["bot"])),
        plain(Field("rolls", "People roll", kinds, typed_kinds(battle, ship), help=_ROLLS)),
        plain(Field("note", "GM's note", NOTES, ship.note, help="The players never see it.")),
    ]


def design_lines(battle: Battle, ship: Ship) -> list[Line]:
    def line(field: Field, value: Any, rating: bool) -> Line:
        key = f"{field.key} rating" if rating and field.key in figures else field.key
        shown = replace(field, key=key, default=value, topic="Ratings" if rating else field.topic)
        return shown, lambda values: ships.SetDesignFigure(ship.id, field.key, values[key], rating)

    fields = book(battle.book).design.fields
    ratings, figures = asdict(ship.design.ratings), ship.design.figures(battle.book, fields)
    return [
        *(line(field, ratings[field.key], rating=True) for field in RATING_FIELDS),
        *(line(f, figures[f.key], rating=False) for f in fields if not isinstance(f.kind, Listing)),
    ]


def changes_in(lines: list[Line], values: Table) -> list[Change]:
    """For the fields whose values are no longer those that the form opened with."""
    made = (change(values) for field, change in lines if values[field.key] != field.default)
    return list(dict.fromkeys(made))
