"""What a ship or a side in a battle is worth in points."""

from ..design.points import hull_points
from .carriers import unflown
from .ship import Ship
from .state import Battle


def ship_points(battle: Battle, ship: Ship) -> int:
    """When whole. Craft that have flown are ships of their own, and count there."""
    carried = sum(wing.count * hull_points(wing.design, battle.book) for wing in unflown(ship))
    return hull_points(ship.design, battle.book) + carried


def side_points(battle: Battle, side: int) -> int:
    """With its hidden ships, and those still to arrive."""
    ships = (ship for ship in battle.listed() if ship.side == side)
    return sum(ship_points(battle, ship) for ship in ships)
