"""A menu's settings, showing what a draft has picked."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from shipyard_gui.rules.design.fields import Choice, Field, Option
from shipyard_gui.rules.values import Table

from ..state import Battle, Ship

_ID, _ID_AND_NAME = attrgetter("id"), attrgetter("id", "name")


def choice(
    key: str,
    label: str,
    options: Sequence[Option],
    usual: Any,
    picks: Table,
    *,
    topic: str = "",
    help: str = "",
    rule: str = "",
) -> Field:
    """Its value is the one picked, else the usual one, else the first that is allowed."""
    allowed = [option.value for option in options if not option.refusal]
    value = next(v for v in (picks.get(key, usual), usual, *allowed) if v in allowed)
    return Field(
        key, label, Choice(tuple(options)), default=value, topic=topic, help=help, rule=rule
    )


def enemy_ids(battle: Battle, ship: Ship) -> tuple[int, ...]:
    return battle.about_enemies(ship, _ID, tuple)


def _options(named: list[tuple[int, str]]) -> tuple[Option, ...]:
    return tuple([Option(ship, name, names_ship=True) for ship, name in named])


def enemy_options(battle: Battle, ship: Ship) -> tuple[Option, ...]:
    return battle.about_enemies(ship, _ID_AND_NAME, _options)
