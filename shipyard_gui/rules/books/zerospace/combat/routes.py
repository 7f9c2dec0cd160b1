"""The best move towards an area, for the menu to offer and the bot to make."""

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.dice.questions import WIN
from shipyard_gui.rules.hexes import Hex, distance

from ..state import Battle, Ship
from . import movement
from .camouflage import enemies_in_sight


def way_to(battle: Battle, ship: Ship, area: Area) -> Hex:
    """The hex that leaves it nearest on average, given who may head it off (ZS-49).

    Among equals, the one farthest from the enemy, then the straightest.
    """
    enemies = enemies_in_sight(battle, ship)
    seen, now = {enemy.id for enemy in enemies}, area.distance(ship.at)
    chances: dict[int, float] = {}

    def beats(other: Ship) -> float:
        if other.id not in chances:
            outcome = movement.pursuit_result(battle, ship.id, other.id)
            roll = movement.question(battle, ship, other)
            chances[other.id] = roll.p if outcome is None else float(outcome == WIN)
        return chances[other.id]

    def cost(to: Hex) -> tuple[float, int, int]:
        left: float = area.distance(to)
        if against := [each for each in movement.opposers(battle, ship, to) if each.id in seen]:
            free = 1.0
            for other in against:
                free *= beats(other)
            stop = movement.stop_if_resisted(battle, ship, to, against)
            left = free * left + (1 - free) * area.distance(stop)
        danger = -min([distance(to, enemy.at) for enemy in enemies], default=0)
        q, r = hexes.shifted(to, area.at, -1)
        return left, danger, q * q + q * r + r * r

    nearer = [to for to in hexes.within(ship.at, movement.SPEED) if area.distance(to) < now]
    return min(nearer, key=cost, default=ship.at)
