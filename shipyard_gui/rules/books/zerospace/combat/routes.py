"""The best move towards an area or an enemy, for the menu to offer and the bot to make."""

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.dice.questions import WIN
from shipyard_gui.rules.hexes import Hex, distance

from ..state import Battle, Ship
from . import movement
from .camouflage import enemies_in_sight
from .ranges import reach, span


def close_on(battle: Battle, ship: Ship, other: Ship) -> Hex:
    """A move at another ship or, if a planet hides that, to where it can be fired at."""
    if not terrain.is_in_the_way(battle, ship.at, other.at):
        return movement.towards(ship.at, other.at)
    guns = max(1, span(reach(ship.design.ratings.weapons))[1])
    has_shot = distance(ship.at, other.at) <= guns and not terrain.why_no_shot(battle, ship, other)
    area = Area(other.at, 1 if has_shot else guns)
    return terrain.approach(battle, ship, area, movement.SPEED, sighted=True)


def chance_past(battle: Battle, ship: Ship, other: Ship) -> float:
    """That it wins its pursuit roll against another, which may have been made already."""
    outcome = movement.pursuit_result(battle, ship.id, other.id)
    return movement.question(battle, ship, other).p if outcome is None else float(outcome == WIN)


def way_to(battle: Battle, ship: Ship, area: Area) -> Hex:
    """The hex that leaves it nearest on average, given who may head it off (ZS-49).

    Among equals, the one farthest from the enemy, then the straightest.
    """
    if terrain.is_in_the_way(battle, ship.at, area.at):
        return terrain.approach(battle, ship, area, movement.SPEED, haste=True)
    enemies = enemies_in_sight(battle, ship)
    seen, now = {enemy.id for enemy in enemies}, area.distance(ship.at)
    chances: dict[int, float] = {}

    def beats(other: Ship) -> float:
        if other.id not in chances:
            chances[other.id] = chance_past(battle, ship, other)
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
    if battle.zones:
        paths = {to: movement.path_to(battle, ship, to) for to in nearer}
        nearer = [to for to, path in paths.items() if path and not terrain.rocks_on(battle, path)]
    return min(nearer, key=cost, default=ship.at)
