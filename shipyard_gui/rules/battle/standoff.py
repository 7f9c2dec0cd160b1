"""Bots that will never come to blows, such as two stations out of each other's reach."""

from ..hexes import distance
from ..registry import book
from . import carriers, goals, terrain
from .state import Battle, Ship
from .wants import known_wants

REASON = "no ship can reach an enemy"
FIRST_ROUND = 10  # in which it is asked, so that most battles never pay for it


def _will_move(battle: Battle, ship: Ship) -> bool:
    if goals.is_fixed(battle, ship):
        return False
    wanted = known_wants(battle, ship)
    if wanted.destination:
        return ship.at not in wanted.destination or wanted.rush
    return wanted.flee or not wanted.stands or book(battle.book).missions.reach(battle, ship) >= 0


def _may_attack(battle: Battle, ship: Ship) -> bool:
    rules = book(battle.book)
    reach = rules.missions.reach(battle, ship)
    return carriers.has_armed_craft(battle, ship) or any(
        distance(ship.at, enemy.at) <= reach or rules.combat.attacks(battle, ship, enemy)
        for enemy in battle.enemies(ship)
        if not terrain.planet_between(battle, ship.at, enemy.at)
    )


def holds(battle: Battle) -> bool:
    """Whether bots run every ship, none will move or fire, and nothing is left to wait for."""
    if battle.round < FIRST_ROUND or not book(battle.book).has_map or not battle.contested:
        return False
    if any(goal.round and not goal.outcome for goal in battle.goals):
        return False
    return not any(
        ship.out == "waiting"
        or not ship.bot
        or _will_move(battle, ship)
        or _may_attack(battle, ship)
        for ship in battle.ships
        if ship.in_play
    )
