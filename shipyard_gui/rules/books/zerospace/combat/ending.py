"""When a ship is out, and when the battle is over (ZS-24, ZS-50)."""

from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY

from ..design.spec import spec_of
from ..state import Battle, Ship
from . import tractors
from .damage import integrity_left, with_lost


def check_ending(battle: Battle, log: Scribe) -> Battle:
    """Drop the holds that have failed, and end the battle if at most one side is left."""
    for ship in battle.ships:
        if not ship.out and not integrity_left(ship):  # a wreck that the GM has brought in
            battle = battle.put(with_lost(ship, ship.state.lost))
    return end_if_won(tractors.drop_failed_holds(battle, log))


def end_if_won(battle: Battle) -> Battle:
    """ZS-50: the last side left wins."""
    sides = battle.sides_left()
    if battle.contested:
        return battle
    return battle.ended(min(sides, default=NOBODY))


def health(ship: Ship) -> float:
    return integrity_left(ship) / spec_of(ship.design).integrity
