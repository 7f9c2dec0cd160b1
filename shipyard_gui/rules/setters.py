"""Setters for the GM's figures that are plain fields of a ship's state."""

from collections.abc import Callable
from typing import Any

from .battle.ship import Ship
from .battle.state import Battle
from .book import Setter

# A book's own: given a battle, a ship and fields of its state, it sets them and does what follows.
Edit = Callable[..., Battle]


def sets(edit: Edit, field: str) -> Setter:
    return lambda battle, ship, value: edit(battle, ship, **{field: value})


def clears(edit: Edit, **emptied: Any) -> Setter:
    """For a switch that can only take something away."""

    def setter(battle: Battle, ship: Ship, keep: bool) -> Battle:
        return edit(battle, ship) if keep else edit(battle, ship, **emptied)

    return setter
