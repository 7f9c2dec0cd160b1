"""A ship's damage and stores between battles: what it lacks, and making that good part by part."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from ..book import Figure
from ..design.fields import Choice, Number, Switch, describe
from ..registry import book
from ..values import clamp
from .ship import Ship
from .state import Battle

Sieve = Callable[[tuple[Figure, ...]], tuple[Figure, ...]]


def figures(battle: Battle, ship: Ship) -> tuple[Figure, ...]:
    """Those of the GM's figures that last from one battle to the next."""
    rules = book(battle.book)
    every = rules.gm.figures(battle, ship)
    return (*rules.repairs.damage(every), *rules.repairs.stores(every))


def _as_new(battle: Battle, ship: Ship) -> dict[str, Any]:
    new = replace(ship, state=book(battle.book).combat.fresh(ship.design), out="")
    return {figure.key: figure.default for figure in figures(battle.put(new), new)}


def with_figures(battle: Battle, ship: int, values: Mapping[str, Any]) -> Battle:
    """At the GM's word. A figure that the ship no longer has is passed over."""
    for key in [figure.key for figure in figures(battle, battle.ships[ship])]:
        figure = key in values and book(battle.book).gm.figure(battle, battle.ships[ship], key)
        if figure:
            value = values[key]
            if isinstance(figure.kind, Number):
                value = clamp(value, figure.kind.low, figure.kind.high)
            battle = figure.setter(battle, battle.ships[ship], value)
    return battle


def _restored(battle: Battle, ship: int, sieve: Sieve) -> Battle:
    old = battle.ships[ship]
    if old.out == "destroyed":
        return battle
    new, wanted = _as_new(battle, old), sieve(book(battle.book).gm.figures(battle, old))
    return with_figures(battle, ship, {figure.key: new[figure.key] for figure in wanted})


def mended(battle: Battle, ship: int) -> Battle:
    """With no damage, and the stores that it had."""
    return _restored(battle, ship, book(battle.book).repairs.damage)


def resupplied(battle: Battle, ship: int) -> Battle:
    return _restored(battle, ship, book(battle.book).repairs.stores)


def _state_in_words(figure: Figure) -> str:
    """Of one that is no number."""
    if isinstance(figure.kind, Switch):
        return figure.label
    words = describe(figure.kind, figure.default)
    return f"{figure.label}: {words.lower() if isinstance(figure.kind, Choice) else words}"


def _amount(figure: Figure, value: Any) -> str:
    assert isinstance(figure.kind, Number)
    return f"{value:,}%" if figure.kind.unit == "%" else describe(figure.kind, value)


def lacks(battle: Battle, ship: Ship) -> list[str]:
    """Each way in which it is not as new: "Integrity 2 of 4"."""
    new, found = _as_new(battle, ship), []
    for figure in figures(battle, ship):
        full = new.get(figure.key)
        if figure.default == full:
            continue
        if not isinstance(figure.kind, Number):
            found.append(_state_in_words(figure))
        elif figure.kind.unit == "%" or not full:
            found.append(f"{figure.label} {_amount(figure, figure.default)}")
        else:
            found.append(f"{figure.label} {figure.default:,} of {_amount(figure, full)}")
    return found


def changes(before: Battle, old: Ship, after: Battle, new: Ship) -> list[str]:
    """How a ship has changed: "Integrity 2 → 4"."""
    was, found = {figure.key: figure.default for figure in figures(before, old)}, []
    for figure in figures(after, new):
        then, now = was.get(figure.key, figure.default), figure.default
        if then == now:
            continue
        if isinstance(figure.kind, Number):
            found.append(f"{figure.label} {then:,} → {_amount(figure, now)}")
        else:
            words = (describe(figure.kind, value).lower() for value in (then, now))
            found.append(f"{figure.label}: {' → '.join(words)}")
    return found


def in_brief(parts: Iterable[str], most: int = 6) -> str:
    parts = list(parts)
    if len(parts) > most + 1:
        parts[most:] = [f"{len(parts) - most} more"]
    return " · ".join(parts)
