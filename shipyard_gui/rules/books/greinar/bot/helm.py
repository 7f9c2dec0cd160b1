"""Where a ship had best move: what the bot does, and the menu suggests."""

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.hexes import Hex, distance

from ..combat.ending import usable_weapons
from ..combat.initiative import later_ships
from ..combat.paths import reachable
from ..state import Battle, Ship
from .estimates import good_spot, wanted_range

_NEAR_ENOUGH_TO_MATTER = 6  # enemies that a ship steers away from
_COVER = 4  # hexes that it is worth to a ship that runs to have a planet behind it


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
    if battle.zones and (spot := _among_terrain(battle, ship, wanted, target, points, heading)):
        return spot
    if area is not None:
        spots = [ship.at, *reachable(battle, ship.at, points, heading)]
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
        spots = [ship.at, *reachable(battle, ship.at, points, heading)]
        return max(spots, key=lambda spot: _safety(spot, dangers))
    if target.id in wanted.quarry:
        target = _once_it_has_moved(battle, ship, target)
    return good_spot(battle, ship, target, points, heading)


def _among_terrain(
    battle: Battle, ship: Ship, wanted: Wants, target: Ship | None, points: int, heading: int
) -> Hex | None:
    """The same choice, unless no planet or asteroid bears on it."""
    area, at = wanted.destination, ship.at
    if area is not None and at not in area:
        if terrain.is_open(battle, at, points) and not terrain.is_in_the_way(battle, at, area.at):
            return None
        return terrain.approach(battle, ship, area, points, heading, haste=wanted.rush)
    if target is None or (area is not None and wanted.rush):
        return at
    if terrain.is_open(battle, at, points) and not terrain.is_in_the_way(battle, at, target.at):
        return None
    paths = {at: (), **terrain.moves(battle, at, points, heading)}
    risk, there = terrain.risks(battle, ship, haste=wanted.flee), target.at
    if wanted.flee:
        dangers = _dangers(battle, ship)

        def safety(spot: Hex) -> float:
            cover = _COVER if terrain.planet_between(battle, spot, there) else 0
            return _safety(spot, dangers) + cover - risk(paths[spot])

        return max(paths, key=safety)
    best, weapons = (
        wanted_range(battle, ship, target, distance(at, there), points),
        usable_weapons(ship),
    )
    spots = [spot for spot in paths if area is None or spot in area]
    firing = [
        spot
        for spot in spots
        if any(weapon.minimum <= distance(spot, there) <= weapon.reach for weapon in weapons)
        and not terrain.planet_between(battle, spot, there)
    ]
    if weapons and not firing and area is None:
        spot = terrain.approach(
            battle, ship, _in_reach(ship, target), points, heading, sighted=True
        )
        if spot != at or terrain.planet_between(battle, at, there):
            return spot

    def cost(spot: Hex) -> float:
        haze = 1 if terrain.nebula_between(battle, spot, there) else 0
        return abs(distance(spot, there) - best) + haze + risk(paths[spot])

    return min(firing or spots, key=cost)


def _in_reach(ship: Ship, target: Ship) -> Area:
    return Area(target.at, max([weapon.reach for weapon in usable_weapons(ship)], default=0))


def bearing(battle: Battle, ship: Ship, wanted: Wants, target: Ship | None, points: int) -> Hex:
    """The hex to turn to, for a ship that stays: the next on its way, or its target's."""
    area = wanted.destination
    if area is None or ship.at in area:
        if target is None:
            return ship.at
        area = _in_reach(ship, target)
    if not terrain.is_in_the_way(battle, ship.at, area.at):
        return area.at
    hunting = area is not wanted.destination
    way = terrain.way_to(battle, ship, area, points, sighted=hunting, haste=wanted.rush)
    return way[0] if way else area.at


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
