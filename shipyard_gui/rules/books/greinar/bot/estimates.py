"""The bot's sums: what fire would do, and how much more a ship can take.

Every chance here is that of the rules' own attack roll.
"""

from functools import lru_cache
from itertools import zip_longest

from shipyard_gui.rules.values import EMPTY, NOBODY, Table

from ..combat.attacks import Loaded, armours, attack_roll, crew_bonus, damage_share
from ..combat.condition import Condition, condition_at, shared
from ..combat.ending import with_ammunition
from ..design.modules import HULL, TOTAL_LIMIT
from ..design.spec import NO_SHOT, Weapon, spec_of
from ..state import ANYWHERE, NO_EDGE, Boost, Edge, Ship

_HULL_SHARE = 0.55  # of rolled locations, "your choice" included

Firepower = tuple[float, ...]  # mean damage at each distance
Guard = tuple[int, ...]  # for beams, missiles and the rest: the AC, and the attacker's damage


def hit_damage(weapon: Weapon, band: int) -> float:
    return max(weapon.full_damage.mean, 0.1) * damage_share(weapon, band) / 100


@lru_cache(maxsize=16384)
def one_shot(weapon: Weapon, modifier: int, aim: int = ANYWHERE) -> Firepower:
    """`modifier` is the target's AC, plus what crew and damage add to the roll."""
    by_band = {
        band: attack_roll(NOBODY, NOBODY, weapon, band, aim, 0, 0, (modifier, 0, 0, 0)).p
        * hit_damage(weapon, band)
        for band in set(weapon.bands) - {NO_SHOT}
    }
    return tuple([by_band.get(band, 0.0) for band in weapon.bands])


def added(curves: list[list[float]]) -> Firepower:
    return tuple(map(sum, zip_longest(*curves, fillvalue=0.0)))


@lru_cache(maxsize=16384)
def _usual_guard(now: Condition, boosts: tuple[Boost, ...], hit: int) -> Guard:
    """Leaving out this round's crew checks."""
    return shared(tuple([hit + sum(ac) for ac in armours(now, boosts, NO_EDGE, EMPTY)]))


@lru_cache(maxsize=32768)
def _guards(
    now: Condition, boosts: tuple[Boost, ...], edge: Edge, rulings: Table, hit: int, crew: int
) -> tuple[Guard, Guard]:
    guard = tuple([hit + crew + sum(ac) for ac in armours(now, boosts, edge, rulings)])
    return _usual_guard(now, boosts, hit), shared(guard)


def guards(ship: Ship, target: Ship, rulings: Table) -> tuple[Guard, Guard]:
    """The usual one, and the one with this round's checks on both ships."""
    ours, theirs = ship.state, target.state
    hit, crew = condition_at(ship.design, ours.lost).hit, crew_bonus(ours.edge, target.id, rulings)
    now = condition_at(target.design, theirs.lost).for_ac
    return _guards(now, theirs.boosts, theirs.edge, rulings, hit, crew)


def eased(guard: Guard, by: int) -> Guard:
    beams, missiles, others = guard
    return beams + by, missiles + by, others + by


@lru_cache(maxsize=16384)
def steady_fire(weapons: tuple[Weapon, ...], wear: tuple[int, ...], guard: Guard) -> Firepower:
    """A round's fire, with reloading spread over the rounds."""
    curves = []
    for weapon in weapons:
        rate = weapon.shots / (1 + weapon.reload)
        shot = one_shot(weapon, wear[weapon.index] + guard[weapon.shield])
        curves.append([damage * rate for damage in shot])
    return added(curves)


def usual_fire(ship: Ship, target: Ship) -> tuple[tuple[Weapon, ...], tuple[int, ...], Guard]:
    """Its usable weapons, their wear and the `_usual_guard`: all that its steady fire rests on."""
    ours, theirs = ship.state, target.state
    now = condition_at(ship.design, ours.lost)
    guard = _usual_guard(condition_at(target.design, theirs.lost).for_ac, theirs.boosts, now.hit)
    return with_ammunition(now.weapons, ours.guns), now.wear, guard


def firepower(ship: Ship, target: Ship) -> Firepower:
    """What a ship would do to a target each round, leaving out this round's crew checks."""
    return steady_fire(*usual_fire(ship, target))


@lru_cache(maxsize=16384)
def peak_fire(weapons: tuple[Weapon, ...], wear: tuple[int, ...], guard: Guard) -> float:
    return max(steady_fire(weapons, wear, guard), default=0.0)


def best_fire(ship: Ship, target: Ship) -> float:
    """Its firepower at its best range."""
    return peak_fire(*usual_fire(ship, target))


@lru_cache(maxsize=32768)
def salvo(
    weapons: Loaded, wear: tuple[int, ...], guard: Guard, distance: int, aim: int
) -> tuple[float, float]:
    """The mean damage of those weapons that reach, and the size of the hit that does most of it."""
    total = size = 0.0
    for weapon, shots in weapons:
        if weapon.minimum <= distance <= weapon.reach:
            shot = one_shot(weapon, wear[weapon.index] + guard[weapon.shield], aim)
            total += shots * shot[distance]
            size += shots * shot[distance] * hit_damage(weapon, weapon.bands[distance])
    return total, size / total if total else 0.0


def damage_to_finish(ship: Ship) -> float:
    """Roughly how much more damage, at rolled locations, destroys it."""
    spec, state = spec_of(ship.design), ship.state
    total = TOTAL_LIMIT * spec.vep + 1 - state.total
    hull = (spec.points[HULL] - state.lost[HULL]) / _HULL_SHARE
    left = spec.plating - state.plating_lost + (total if total < hull else hull)
    return left if left > 1 else 1.0
