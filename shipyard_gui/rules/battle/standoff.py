"""Bots that will never settle it: stations out of reach, or ships that cannot hurt each other."""

from ..hexes import distance
from ..registry import book
from . import carriers, terrain
from .ship import Ship
from .state import Battle
from .wants import known_wants

REASON = "no ship can reach and hurt an enemy"
FIRST_ROUND = 20  # in which it is asked: repairs have had their time, and few battles pay for it
_HARMLESS = 0.005  # of what the target has left, in a round


def _in_reach(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    rules = book(battle.book)
    if terrain.planet_between(battle, ship.at, enemy.at):
        return False
    near = distance(ship.at, enemy.at) <= rules.missions.reach(battle, ship)
    return near or bool(rules.combat.attacks(battle, ship, enemy))


def _may_yet_matter(battle: Battle, ship: Ship) -> bool:
    """Whether it could still leave, get somewhere, launch, or hurt an enemy."""
    if ship.out == "waiting" or not ship.bot or carriers.worth_launching(battle, ship):
        return True
    missions, wanted = book(battle.book).missions, known_wants(battle, ship)
    moves, area = missions.pace(battle, ship) > 0, wanted.destination
    if moves and wanted.flee and missions.can_escape(ship):
        return True
    if moves and area and (wanted.rush or ship.at not in area):
        return True
    return any(
        missions.share_a_round(battle, ship, enemy) >= _HARMLESS
        and ((moves and not area) or _in_reach(battle, ship, enemy))
        for enemy in battle.enemies(ship)
    )


def holds(battle: Battle) -> bool:
    """Whether bots run every ship, none of them can matter, and no deadline is to come."""
    if battle.round < FIRST_ROUND or not book(battle.book).has_map or not battle.contested:
        return False
    if any(goal.round and not goal.outcome for goal in battle.goals):
        return False
    return not any(_may_yet_matter(battle, ship) for ship in battle.ships if ship.in_play)
