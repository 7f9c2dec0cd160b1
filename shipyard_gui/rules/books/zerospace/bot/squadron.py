"""What changes among several ships, which `ranging` cannot see: it weighs one against one."""

from shipyard_gui.rules.battle.wants import has_errand

from ..combat import movement, tractors
from ..combat.ranges import BAND_WIDTH, band
from ..state import Battle, Ship
from .quarry import PATIENCE, reach_of

_IN_LINE = 4  # the nearest ships of its side, itself included
_BEHIND = 2  # the most bands by which a friend may lag, and still be waited for


def can_keep_off(ship: Ship, enemies: list[Ship]) -> bool:
    """Whether it faces several enemies, and none has a longer reach.

    An order about one enemy leaves the rest free to close on a ship that has dropped its guard.
    """
    return len(enemies) > 1 and max(map(reach_of, enemies)) <= reach_of(ship)


def has_a_way_out(battle: Battle, ship: Ship, enemies: list[Ship]) -> bool:
    """Whether a move that nobody resists would take it beyond the reach of them all."""
    to = movement.away(battle, ship, enemies)
    beyond = all(band(to, enemy.at) > reach_of(enemy) for enemy in enemies)
    return beyond and not movement.opposers(battle, ship, to)


def is_keeping_off(battle: Battle, ship: Ship) -> bool:
    """Whether one that opens the range to all is still fighting, and not running away."""
    fights = reach_of(ship) >= 0 and not (ship.state.evasive or ship.nerve)
    return fights and len(battle.enemies(ship)) > 1


def _bands_to_go(ship: Ship, enemies: list[Ship]) -> int:
    """Until the nearest is in its reach."""
    return max(0, min(ship.distances(enemies)) // BAND_WIDTH - reach_of(ship))


def is_ahead_of_its_line(battle: Battle, ship: Ship, target: Ship, enemies: list[Ship]) -> bool:
    """Whether it would begin the attack alone, when a friend is about to come up."""
    if battle.round > PATIENCE or not target.state.evasive or not can_keep_off(ship, enemies):
        return False
    ours, lagging = _bands_to_go(ship, enemies), False
    for friend in ship.nearest_few(battle.enemies(target), _IN_LINE):
        if friend.id == ship.id or reach_of(friend) < 0:
            continue
        to_go = _bands_to_go(friend, enemies)
        if to_go <= 1 and not friend.state.evasive:  # the attack has begun
            return False
        if 0 < to_go - ours <= _BEHIND and not (friend.nerve or has_errand(battle, friend)):
            lagging = lagging or not tractors.why_stuck(battle, friend)
    return lagging
