"""When a ship is out, and when the battle is over (ZS-24, ZS-50)."""

from shipyard_gui.rules.battle.ending import end_if_won
from shipyard_gui.rules.dice.sources import Scribe

from ..design.spec import spec_of
from ..state import Battle, Ship
from . import tractors
from .damage import integrity_left, with_lost


def _is_a_wreck_brought_in(ship: Ship) -> bool:
    return not ship.out and ship.state.lost > 0 and not integrity_left(ship)


def check_ending(battle: Battle, log: Scribe) -> Battle:
    """Drop the holds that have failed, and end the battle if it is won."""
    for ship in battle.where(_is_a_wreck_brought_in):
        battle = battle.put(with_lost(ship, ship.state.lost))
    return end_if_won(tractors.drop_failed_holds(battle, log))


def health(ship: Ship) -> float:
    return integrity_left(ship) / spec_of(ship.design).integrity
