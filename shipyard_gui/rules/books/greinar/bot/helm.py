"""Where a ship had best move: what the bot does, and the menu suggests."""

from functools import lru_cache

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.hexes import FREE, ORIGIN, Hex, distance, on_map

from ..combat.condition import condition_of
from ..combat.ending import usable_weapons
from ..combat.paths import reachable
from ..state import Battle, Ship
from .aiming import urgency
from .estimates import usual_fire
from .ranging import Matchup, best_range, matchup, moves_later

_NEAR_ENOUGH_TO_MATTER = 6  # enemies that a ship steers away from
_OPPONENTS_WEIGHED = 4
_COVER = 4  # hexes that it is worth to a ship that runs to have a planet behind it


def opponent(battle: Battle, ship: Ship, wanted: Wants) -> Ship | None:
    """The enemy that it manoeuvres against: the best target within a move, or else the nearest.

    Any quarry comes before all others.
    """
    if wanted.quarry and (quarry := wanted.quarry_among(battle.enemies(ship))):
        near = ship.nearest_few(quarry, _OPPONENTS_WEIGHED)
    else:
        near = battle.nearest_enemies(ship, _OPPONENTS_WEIGHED)
    if len(near) == 1:
        return near[0]
    if not near or wanted.flee:
        return ship.nearest(near)
    return _most_pressing(ship, near)


def _most_pressing(ship: Ship, near: list[Ship]) -> Ship:
    points = condition_of(ship).speed

    def gain(enemy: Ship) -> tuple[float, int]:
        apart = distance(ship.at, enemy.at)
        fire = usual_fire(ship, enemy).fire[max(0, apart - points) : max(0, apart + points) + 1]
        return max(fire) * urgency(ship, enemy) if fire else 0.0, -apart

    return max(near, key=gain)


@lru_cache(maxsize=4096)
def _straight(q: int, r: int, heading: int, wanted: int) -> Hex:
    """The straight move to that distance from what lies at (q, r), if turning is free."""
    there = q, r
    apart = distance(ORIGIN, there)
    if wanted < apart:
        return hexes.line(ORIGIN, there)[apart - wanted - 1]
    away = hexes.heading(there, ORIGIN) if apart else heading
    return hexes.shifted(ORIGIN, hexes.DIRECTIONS[away], wanted - apart)


def _spot_at(battle: Battle, ship: Ship, there: Hex, wanted: int, points: int, heading: int) -> Hex:
    """A hex that it can move to, as near as may be to that distance from `there`."""
    q, r = at = ship.at
    if heading == FREE:
        by_q, by_r = _straight(there[0] - q, there[1] - r, ship.heading, wanted)
        spot = q + by_q, r + by_r
        return spot if on_map(spot) else at
    return _nearest_range([at, *reachable(battle, at, points, heading)], there, wanted)


def _nearest_range(spots: list[Hex], there: Hex, wanted: int) -> Hex:
    return min(spots, key=lambda spot: abs(distance(spot, there) - wanted))


def plan_move(
    battle: Battle,
    ship: Ship,
    wanted: Wants,
    match: Matchup | None,
    points: int,
    heading: int,
    may_reserve: bool = False,
) -> tuple[Hex, bool]:
    """The hex to end its move in, which may be its own, and whether to reserve a point."""
    if battle.zones and (spot := _among_terrain(battle, ship, wanted, match, points, heading)):
        return spot, False
    if wanted.destination is not None:
        return _towards(battle, ship, wanted, match, points, heading), False
    if match is None:
        return ship.at, False
    if wanted.flee:
        return _away(battle, ship, points, heading), False
    target, foreseen = match.target, None
    there = target.at
    chasing = target.id in wanted.quarry and moves_later(battle, target, ship)
    if chasing and (ahead := running_to(ship, target)):
        there, foreseen = ahead, distance(ship.at, ahead)
    best, reserve = best_range(battle, ship, match, points, may_reserve, foreseen)
    return _spot_at(battle, ship, there, best, points - reserve, heading), reserve


def _towards(
    battle: Battle, ship: Ship, wanted: Wants, match: Matchup | None, points: int, heading: int
) -> Hex:
    """It makes for its destination and, once there, fights from within it."""
    area, spots = wanted.destination, [ship.at, *reachable(battle, ship.at, points, heading)]
    assert area is not None
    if match is None or wanted.rush or ship.at not in area:
        return _nearest_to(area, spots, _dangers(battle, ship))
    best, _ = best_range(battle, ship, match, points)
    return _nearest_range([spot for spot in spots if spot in area], match.target.at, best)


def _away(battle: Battle, ship: Ship, points: int, heading: int) -> Hex:
    dangers, spots = _dangers(battle, ship), [ship.at, *reachable(battle, ship.at, points, heading)]
    return max(spots, key=lambda spot: _safety(spot, dangers))


def choose_move(
    battle: Battle, ship: Ship, wanted: Wants, target: Ship | None, points: int, heading: int
) -> Hex:
    """For a menu, where the reserve is already settled."""
    match = matchup(battle, ship, target) if target else None
    return plan_move(battle, ship, wanted, match, points, heading)[0]


def _among_terrain(
    battle: Battle, ship: Ship, wanted: Wants, match: Matchup | None, points: int, heading: int
) -> Hex | None:
    """The same choice, unless no planet or asteroid bears on it."""
    area, at = wanted.destination, ship.at
    if area is not None and at not in area:
        if terrain.is_open(battle, at, points) and not terrain.is_in_the_way(battle, at, area.at):
            return None
        return terrain.approach(battle, ship, area, points, heading, haste=wanted.rush)
    if match is None or (area is not None and wanted.rush):
        return at
    target = match.target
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
    best, _ = best_range(battle, ship, match, points)
    weapons = usable_weapons(ship)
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
    return [enemy.at for enemy in battle.nearest_enemies(ship, _NEAR_ENOUGH_TO_MATTER)]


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


def running_to(ship: Ship, enemy: Ship) -> Hex | None:
    """Where an enemy will be if it goes on as it last went, if that is farther off."""
    ahead = hexes.shifted(enemy.at, hexes.DIRECTIONS[enemy.heading], enemy.state.moved)
    return ahead if distance(ship.at, ahead) > distance(ship.at, enemy.at) else None
