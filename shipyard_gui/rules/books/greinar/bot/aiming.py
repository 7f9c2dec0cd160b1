"""Whom to fire at, and whether to call the shot.

Each choice is judged by the fire that the enemy still gets to deal, so crippling counts as well
as killing.
"""

from collections.abc import Sequence
from functools import lru_cache

from shipyard_gui.rules.values import Table

from ..combat.attacks import (
    NEBULA_AIM,
    Line,
    Loaded,
    call_penalty,
    firing_range,
    in_reach,
    line_of_fire,
)
from ..combat.condition import Condition, condition_of, points_left
from ..design.modules import ENGINE, FIRST_WEAPON, GONE, HULL, LIFE_SUPPORT, MODULES
from ..state import ANYWHERE, Battle, Ship
from .estimates import (
    Shots,
    Steady,
    damage_to_finish,
    left_when_worn,
    left_without_weapon,
    salvo,
    shots_at,
    usual_fire,
    usual_fire_in,
)

_TARGETS_WEIGHED = 8
_OVERKILL = 0.5  # of a hit: what the last one wastes
_CRIPPLES = 3.5  # what a VEP of damage at rolled locations takes off a ship's rolls to hit
_CALL_MARGIN = 1.2  # a call needs several rounds, and this round's luck of the crew may not last
_WORTH_SILENCING = 0.75  # of its fire left, for a free choice to go to a lesser part
_MEANWHILE = 0.9  # the share of its fire that a ship keeps while one part is being shot away


def _shots(line: Line, weapons: Loaded) -> Shots:
    modifier = line.crew + NEBULA_AIM if line.nebula else line.crew
    return shots_at(weapons, line.ours.hits, line.acs, modifier, line.apart)


def urgency(ship: Ship, enemy: Ship) -> float:
    """The enemy's fire that each point of damage to it silences. The unarmed come last."""
    return (usual_fire(enemy, ship).peak + 1) / damage_to_finish(enemy)


def salvo_damage(line: Line, weapons: Loaded) -> tuple[float, float]:
    return salvo(_shots(line, weapons))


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
    return _best_of(battle, ship, weapons, near, among)


def _best_of(
    battle: Battle, ship: Ship, weapons: Loaded, near: list[Ship], among: Sequence[Ship]
) -> Ship | None:
    def is_reached(enemy: Ship) -> bool:
        return bool(in_reach(weapons, firing_range(battle, ship, enemy)))

    def gain(enemy: Ship) -> float:
        damage, size = salvo_damage(line_of_fire(battle, ship, enemy), weapons)
        left = damage_to_finish(enemy)
        return damage * urgency(ship, enemy) * left / (left + _OVERKILL * size)

    reached = [*filter(is_reached, near)]
    if not reached and len(near) == _TARGETS_WEIGHED:  # behind a planet, or too near for a missile
        enemies = among or battle.enemies(ship)
        reached = ship.nearest_few([*filter(is_reached, enemies)], _TARGETS_WEIGHED)
    if len(reached) < 2:
        return reached[0] if reached else ship.nearest(near)
    return max(reached, key=gain)


def _left_without(now: Condition, fire: Steady, part: int) -> float:
    """The share of a ship's fire that the loss of a part leaves."""
    if part >= FIRST_WEAPON:
        return left_without_weapon(fire, part)
    rows = MODULES[part].penalties
    return left_when_worn(fire, rows[now.stages[part]].hit - rows[GONE].hit)


@lru_cache(maxsize=16384)
def _calls(
    shots: Shots, parts: int, hull: bool, air: bool
) -> tuple[float, float, tuple[tuple[int, float, float, float], ...]]:
    """The `salvo` with no call; then each part that may be worth one.

    With a part go the least that it can cost, which is one hit, and the salvo there.
    """
    calls, salvos = [], {0: salvo(shots)}
    for part in range(parts):
        if part != ENGINE and (hull or part != HULL) and (air or part != LIFE_SUPPORT):
            by = call_penalty(part)
            damage, size = salvos.get(by) or salvos.setdefault(by, salvo(shots, by))
            one_hit = _CALL_MARGIN * size / damage * _MEANWHILE if part != HULL else 0.0
            calls.append((part, one_hit, damage, size))
    return *salvos[0], tuple(calls)


def best_aim(line: Line, weapons: Loaded, rulings: Table) -> int:
    """The call, if any, that leaves the target least fire to deal once its plating is gone.

    A cost is the rounds that the target fights on, each counted by the share of its fire left.
    """
    target, now = line.target, line.theirs
    spec, state = now.spec, target.state
    if not (shots := _shots(line, weapons)):
        return ANYWHERE
    lost, hull, air = state.lost, rulings["call_hull"], not rulings["suited_crews"]
    damage, size, calls = _calls(shots, len(lost), hull, air)
    theirs = usual_fire_in(now.for_fire, state.guns, line.ours.for_ac, line.ship.state.boosts)
    inside = damage_to_finish(target) - (spec.plating - state.plating_lost)
    crippled = left_when_worn(theirs, round(_CRIPPLES * inside / spec.vep / 2))
    least = rolled = (inside + _OVERKILL * size) / damage * crippled
    best, points = ANYWHERE, spec.points
    for part, one_hit, damage, size in calls:
        if one_hit >= least or not (left := points[part] - lost[part]):
            continue
        cost = _CALL_MARGIN * (left + _OVERKILL * size if left > size / 2 else size) / damage
        if part == HULL:
            cost = cost * crippled / _CALL_MARGIN
        elif cost * _MEANWHILE >= least:
            continue
        elif part != LIFE_SUPPORT:
            cost = cost * _MEANWHILE + rolled * _left_without(now, theirs, part)
        if cost < least:
            least, best = cost, part
    return best


def chosen_part(ship: Ship, target: Ship, damage: int, part: int) -> int:
    """GR-27, on a 20: `part` brings the end nearest, but another may silence more."""
    now = condition_of(target)
    if damage >= points_left(target, part):
        return part
    theirs, parts = usual_fire(target, ship), zip(now.spec.points, target.state.lost, strict=True)
    left = [
        (_left_without(now, theirs, each), each)
        for each, (full, lost) in enumerate(parts)
        if 0 < full - lost <= damage
    ]
    share, silenced = min(left, default=(1.0, part))
    return silenced if share <= _WORTH_SILENCING else part
