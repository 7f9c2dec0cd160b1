"""Where a ship had best move: what the bot does, and the menu suggests."""

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.hexes import Hex, distance

from ..combat.initiative import later_ships
from ..combat.paths import reachable
from ..state import Battle, Ship
from .estimates import good_spot, wanted_range

_NEAR_ENOUGH_TO_MATTER = 6  # enemies that a ship steers away from


def opponent(battle: Battle, ship: Ship, wanted: Wants) -> Ship | None:
    """The enemy that it manoeuvres against: its nearest quarry, or else the nearest."""
    enemies = battle.enemies(ship)
    quarry = [enemy for enemy in enemies if enemy.id in wanted.quarry] if wanted.quarry else ()
    return ship.nearest(quarry or enemies)


def choose_move(
    battle: Battle, ship: Ship, wanted: Wants, target: Ship | None, points: int, heading: int
) -> Hex:
    """The hex to end its move in, which may be its own. Every move of a bot is chosen here."""
    area = wanted.destination
    if area is not None:
        spots = [ship.at, *reachable(ship.at, points, heading)]
        if target is None or wanted.rush or ship.at not in area:
            return _nearest_to(area, spots, _dangers(battle, ship))
        there = target.at
        best = wanted_range(battle, ship, target, distance(ship.at, there), points)
        inside = [spot for spot in spots if spot in area]
        return min(inside, key=lambda spot: abs(distance(spot, there) - best))
    if target is None:
        return ship.at
    if wanted.flee:
        dangers = _dangers(battle, ship)
        spots = [ship.at, *reachable(ship.at, points, heading)]
        return max(spots, key=lambda spot: _safety(spot, dangers))
    if target.id in wanted.quarry:
        target = _once_it_has_moved(battle, ship, target)
    return good_spot(battle, ship, target, points, heading)


def _dangers(battle: Battle, ship: Ship) -> list[Hex]:
    places = sorted(
        [enemy.at for enemy in battle.enemies(ship)], key=lambda at: distance(ship.at, at)
    )
    return places[:_NEAR_ENOUGH_TO_MATTER]


def _safety(spot: Hex, dangers: list[Hex]) -> int:
    return min([distance(spot, at) for at in dangers], default=0)


def _nearest_to(area: Area, spots: list[Hex], dangers: list[Hex]) -> Hex:
    """Among equals, the safest, then the straightest. A ship that is there already stays."""
    if spots[0] in area:
        return spots[0]

    def cost(spot: Hex) -> tuple[int, int, int]:
        q, r = hexes.shifted(spot, area.at, -1)
        return area.distance(spot), -_safety(spot, dangers), q * q + q * r + r * r

    return min(spots, key=cost)


def _once_it_has_moved(battle: Battle, ship: Ship, quarry: Ship) -> Ship:
    """To intercept a quarry that is running and has yet to move, aim at where it is going."""
    ahead = hexes.shifted(quarry.at, hexes.DIRECTIONS[quarry.heading], quarry.state.moved)
    running = distance(ship.at, ahead) > distance(ship.at, quarry.at)
    if running and any(later.id == quarry.id for later in later_ships(battle, ship.id)):
        return replace(quarry, at=ahead)
    return quarry
