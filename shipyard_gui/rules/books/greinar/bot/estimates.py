"""Sound play: the range, target and called shot that the menus suggest and the bot picks.

Every chance here is that of the rules' own attack roll.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from math import inf

from shipyard_gui.rules import hexes
from shipyard_gui.rules.hexes import FREE, Hex, on_map
from shipyard_gui.rules.values import NOBODY, Table

from ..combat.attacks import (
    Armour,
    Loaded,
    armour,
    attack_roll,
    damage_share,
    firing_range,
    in_reach,
    to_hit,
)
from ..combat.condition import condition_of, plating_left, points_left
from ..combat.ending import usable_weapons
from ..combat.paths import reachable
from ..design.modules import HULL, LIFE_SUPPORT, TOTAL_LIMIT
from ..design.spec import NO_SHOT, Weapon, spec_of
from ..state import ANYWHERE, NO_EDGE, Battle, Ship

_CAUTION = 0.6  # damage taken counts for less than damage dealt, so that somebody closes
_HULL_SHARE = 0.55  # of rolled locations, "your choice" included
_CALL_MARGIN = (
    1.25  # Life Support brings no penalties on the way, and no end until the round is over
)
_TARGETS_WEIGHED = 8

Firepower = tuple[float, ...]  # mean damage a round at each distance


def _mean(weapon: Weapon, band: int) -> float:
    return max(weapon.full_damage.mean, 0.1) * damage_share(weapon, band) / 100


@lru_cache(maxsize=16384)
def _curve(weapon: Weapon, penalty: int, ac: Armour) -> Firepower:
    rate = weapon.shots / (1 + weapon.reload)
    by_band = {
        band: attack_roll(NOBODY, NOBODY, weapon, band, ANYWHERE, 0, penalty, ac).p
        * _mean(weapon, band)
        * rate
        for band in set(weapon.bands) - {NO_SHOT}
    }
    return tuple([by_band.get(band, 0.0) for band in weapon.bands])


Battery = tuple[tuple[Weapon, int, Armour], ...]


@lru_cache(maxsize=16384)
def _firepower(battery: Battery) -> Firepower:
    curves = [_curve(*each) for each in battery]
    return tuple(map(sum, zip_longest(*curves, fillvalue=0.0)))


def firepower(ship: Ship, target: Ship, rulings: Table) -> Firepower:
    """What a ship would do to a target, leaving out this round's crew checks."""
    hits, theirs, state = condition_of(ship).hits, condition_of(target), target.state
    return _firepower(
        tuple(
            [
                (weapon, hits[weapon.index], armour(theirs, state, NO_EDGE, weapon.shield, rulings))
                for weapon in usable_weapons(ship)
            ]
        )
    )


@lru_cache(maxsize=16384)
def _worth(ours: Firepower, theirs: Firepower) -> tuple[float, ...]:
    """What each distance within our reach is worth. One with no shot is worth least."""
    pairs = zip_longest(ours, theirs[: len(ours)], fillvalue=0.0)
    return tuple([dealt - _CAUTION * taken if dealt else -inf for dealt, taken in pairs])


def best_range(worth: tuple[float, ...], distance: int, points: int) -> int:
    """The best distance within `points`; of equals, the one on the way to the best of all."""
    best = max(worth)
    if distance < len(worth) and worth[distance] == best:
        return distance
    goal = min([(abs(at - distance), at) for at, value in enumerate(worth) if value == best])[1]
    return max(
        range(max(0, distance - points), distance + points + 1),
        key=lambda at: (worth[at] if at < len(worth) else -inf, -abs(at - goal)),
    )


def wanted_range(battle: Battle, ship: Ship, target: Ship, distance: int, points: int) -> int:
    ours = firepower(ship, target, battle.rulings)
    if not ours:
        return distance
    return best_range(_worth(ours, firepower(target, ship, battle.rulings)), distance, points)


def good_spot(battle: Battle, ship: Ship, target: Ship, points: int, heading: int) -> Hex:
    """Where to move to fight `target`. It keeps out of its hex if the next is as good."""
    at, distance = ship.at, hexes.distance(ship.at, target.at)
    wanted = wanted_range(battle, ship, target, distance, points)
    if wanted == distance:
        return at
    if heading == FREE:
        if wanted < distance:
            return hexes.line(at, target.at)[distance - wanted - 1]
        away = hexes.heading(target.at, at) if distance else ship.heading
        spot = hexes.shifted(at, hexes.DIRECTIONS[away], wanted - distance)
        return spot if on_map(spot) else at
    spots = [at, *reachable(battle, at, points, heading)]
    return min(spots, key=lambda spot: abs(hexes.distance(spot, target.at) - wanted))


def damage_to_finish(ship: Ship) -> float:
    """Roughly how much more damage, at rolled locations, destroys it."""
    total = TOTAL_LIMIT * spec_of(ship.design).vep + 1 - ship.state.total
    return max(1.0, plating_left(ship) + min(total, points_left(ship, HULL) / _HULL_SHARE))


def salvo_damage(battle: Battle, ship: Ship, target: Ship, weapons: Loaded, aim: int) -> float:
    """The mean damage of those weapons that reach, if nothing changed between their shots."""
    distance, total = firing_range(battle, ship, target), 0.0
    for weapon, shots in in_reach(weapons, distance):
        band = weapon.bands[distance]
        total += shots * to_hit(battle, ship, target, weapon, band, aim).p * _mean(weapon, band)
    return total


def best_target(
    battle: Battle, ship: Ship, weapons: Loaded, among: Sequence[Ship] = ()
) -> Ship | None:
    """Of the nearest enemies in reach, the one that these weapons take furthest towards its end."""
    enemies = among or battle.enemies(ship)
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    by_range = sorted([(firing_range(battle, ship, enemy), enemy.id) for enemy in enemies])
    reached = (battle.ships[enemy] for distance, enemy in by_range if in_reach(weapons, distance))

    def progress(enemy: Ship) -> float:
        return salvo_damage(battle, ship, enemy, weapons, ANYWHERE) / damage_to_finish(enemy)

    nearest = battle.ships[by_range[0][1]]
    return max(islice(reached, _TARGETS_WEIGHED), key=progress, default=nearest)


def best_aim(battle: Battle, ship: Ship, target: Ship, weapons: Loaded) -> int:
    """Call the Hull or Life Support if that ends the target sooner than rolled locations."""
    if plating_left(target):
        return ANYWHERE
    rulings, aim = battle.rulings, ANYWHERE
    best = salvo_damage(battle, ship, target, weapons, aim) / damage_to_finish(target)
    for part, allowed in (
        (HULL, rulings["call_hull"]),
        (LIFE_SUPPORT, not rulings["suited_crews"]),
    ):
        if allowed and (left := points_left(target, part)):
            progress = salvo_damage(battle, ship, target, weapons, part) / left
            if progress > best * (_CALL_MARGIN if part == LIFE_SUPPORT else 1):
                best, aim = progress, part
    return aim
