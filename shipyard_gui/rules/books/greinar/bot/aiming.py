"""Whom to fire at, and whether to call the shot.

Each choice is judged by the fire that the enemy still gets to deal, so crippling counts as well
as killing.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from shipyard_gui.rules.battle import terrain

from ..combat.attacks import NEBULA_AIM, Loaded, firing_range, in_reach
from ..combat.condition import Condition, at_stages, condition_of, points_left
from ..design.modules import ENGINE, FIRST_WEAPON, GONE, HULL, LIFE_SUPPORT
from ..design.spec import Weapon
from ..state import ANYWHERE, Battle, Ship
from .estimates import (
    Guard,
    best_fire,
    damage_to_finish,
    eased,
    guards,
    peak_fire,
    salvo,
    usual_fire,
)

_TARGETS_WEIGHED = 8
_OVERKILL = 0.5  # of a hit: what the last one wastes
_CRIPPLES = 3.5  # what a VEP of damage at rolled locations takes off a ship's rolls to hit
_CALL_MARGIN = 1.2  # a call needs several rounds, and this round's luck of the crew may not last
_WORTH_SILENCING = 0.75  # of its fire left, for a free choice to go to a lesser part
_MEANWHILE = 0.9  # the share of its fire that a ship keeps while one part is being shot away


def _guard(battle: Battle, ship: Ship, target: Ship) -> Guard:
    _, guard = guards(ship, target, battle.rulings)
    if battle.zones and terrain.nebula_between(battle, ship.at, target.at):
        return eased(guard, NEBULA_AIM)
    return guard


def urgency(ship: Ship, enemy: Ship) -> float:
    """The enemy's fire that each point of damage to it silences. The unarmed come last."""
    return (best_fire(enemy, ship) + 1) / damage_to_finish(enemy)


def salvo_damage(battle: Battle, ship: Ship, target: Ship, weapons: Loaded) -> tuple[float, float]:
    wear, apart = condition_of(ship).wear, firing_range(battle, ship, target)
    return salvo(weapons, wear, _guard(battle, ship, target), apart, ANYWHERE)


def best_target(
    battle: Battle, ship: Ship, weapons: Loaded, among: Sequence[Ship] = ()
) -> Ship | None:
    """Of the nearest enemies in reach, the one whose end these weapons do most for."""
    if among:
        near = ship.nearest_few(among, _TARGETS_WEIGHED)
    else:
        near = battle.nearest_enemies(ship, _TARGETS_WEIGHED)
    if len(near) < 2:
        return near[0] if near else None

    def is_reached(enemy: Ship) -> bool:
        return bool(in_reach(weapons, firing_range(battle, ship, enemy)))

    def gain(enemy: Ship) -> float:
        damage, size = salvo_damage(battle, ship, enemy, weapons)
        left = damage_to_finish(enemy)
        return damage * urgency(ship, enemy) * left / (left + _OVERKILL * size)

    reached = [*filter(is_reached, near)]
    if not reached and len(near) == _TARGETS_WEIGHED:  # behind a planet, or too near for a missile
        enemies = among or battle.enemies(ship)
        reached = ship.nearest_few([*filter(is_reached, enemies)], _TARGETS_WEIGHED)
    if len(reached) < 2:
        return reached[0] if reached else ship.nearest(near)
    return max(reached, key=gain)


@lru_cache(maxsize=16384)
def _left_when_worn(
    weapons: tuple[Weapon, ...], wear: tuple[int, ...], guard: Guard, penalty: int
) -> float:
    """The share of a ship's fire that a further penalty to hit leaves."""
    fire = peak_fire(weapons, wear, guard)
    return peak_fire(weapons, wear, eased(guard, -penalty)) / fire if fire else 1.0


@lru_cache(maxsize=16384)
def _left_without(now: Condition, weapons: tuple[Weapon, ...], guard: Guard, part: int) -> float:
    """The share of a ship's fire that the loss of a part leaves."""
    after = at_stages(now.spec, (*now.stages[:part], GONE, *now.stages[part + 1 :]))
    fire = peak_fire(weapons, now.wear, guard)
    left = tuple([weapon for weapon in weapons if weapon.part != part])
    return peak_fire(left, after.wear, eased(guard, after.hit - now.hit)) / fire if fire else 1.0


@lru_cache(maxsize=32768)
def _calls(
    weapons: Loaded, wear: tuple[int, ...], guard: Guard, apart: int, parts: int
) -> tuple[tuple[int, float, float], ...]:
    """Each part that could be called, with the salvo's mean damage there and its size of hit."""
    salvos = [
        (part, *salvo(weapons, wear, guard, apart, min(part, FIRST_WEAPON)))
        for part in range(parts)
        if part != ENGINE
    ]
    return tuple(salvos)


def best_aim(battle: Battle, ship: Ship, target: Ship, weapons: Loaded) -> int:
    """The call, if any, that leaves the target least fire to deal once its plating is gone.

    A cost is the rounds that the target fights on, each counted by the share of its fire left.
    """
    rulings, state, now = battle.rulings, target.state, condition_of(target)
    spec, apart = now.spec, firing_range(battle, ship, target)
    ours = weapons, condition_of(ship).wear, _guard(battle, ship, target), apart
    damage, size = salvo(*ours, ANYWHERE)
    if not damage:
        return ANYWHERE
    theirs, _, guard = usual_fire(target, ship)
    inside = damage_to_finish(target) - (spec.plating - state.plating_lost)
    crippled = _left_when_worn(theirs, now.wear, guard, round(_CRIPPLES * inside / spec.vep / 2))
    least = rolled = (inside + _OVERKILL * size) / damage * crippled
    best, points, lost = ANYWHERE, spec.points, state.lost
    for part, damage, size in _calls(*ours, len(points)):
        left = points[part] - lost[part]
        cost = _CALL_MARGIN * (left + _OVERKILL * size if left > size / 2 else size) / damage
        if not left or (part != HULL and cost * _MEANWHILE >= least):
            continue
        if part == HULL:
            cost = cost * crippled / _CALL_MARGIN if rulings["call_hull"] else inf
        elif part == LIFE_SUPPORT:
            cost = inf if rulings["suited_crews"] else cost
        else:
            cost = cost * _MEANWHILE + rolled * _left_without(now, theirs, guard, part)
        if cost < least:
            least, best = cost, part
    return best


def chosen_part(ship: Ship, target: Ship, damage: int, part: int) -> int:
    """GR-27, on a 20: `part` brings the end nearest, but another may silence more."""
    now = condition_of(target)
    if damage >= points_left(target, part):
        return part
    theirs, _, guard = usual_fire(target, ship)
    within = [each for each in range(len(now.stages)) if 0 < points_left(target, each) <= damage]
    left = [(_left_without(now, theirs, guard, each), each) for each in within]
    share, silenced = min(left, default=(1.0, part))
    return silenced if share <= _WORTH_SILENCING else part
