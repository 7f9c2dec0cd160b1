"""Who wins once the shooting starts, between two ships in reach of each other.

Each figure is the chance that the first ship named wins. It looks one salvo ahead, either
all at the hull or at one system until that is hit, and judges what is left as a race.
Each aspect of a ship is followed by the Integrity that it has left.
"""

from functools import lru_cache
from itertools import chain, count, repeat, zip_longest
from math import sqrt
from operator import add, mul, truediv

from ..combat.systems import as_aimed
from ..state import Systems
from .aspects import Cover, Guns, Habit, Mark, Mover, Racer, habit_of, racers, shot
from .fighters import WHOLE, Build, Chances, Fighter

_FUTILE = 0.1  # hits in a salvo from behind shields
_UNLIKELY = 0.004  # an outcome that is not worth following
_TURN = 0.6  # the rounds that firing first is worth
_SHARPNESS = 2.5
_SLIGHT = 0.012
_FOR_EVER = 30  # rounds, so that a ship which cannot lose still wants to win soon
_NEVER = 1e-4  # Integrity a round

# The chance of each Integrity that a salvo leaves, from 1 up.
Outcomes = list[float]


@lru_cache(maxsize=4096)
def _spreads(shots: int, left: int, sore: int, well: Chances, hurt: Chances) -> list[list[float]]:
    """After each number of shots, the chance of each Integrity left. At `sore` it is badly hurt."""
    by_left = [hurt] * min(sore, left) + [well] * (left - sore)
    misses, *hits = zip_longest((1.0,), *by_left, fillvalue=0.0)
    was = [0.0] * left + [1.0]
    spreads = [was]
    for _ in range(shots):
        now = [*map(mul, was, misses)]
        for damage, shares in enumerate(hits, 1):
            moved = [*map(mul, was, shares)]
            if damage > 1:
                now[0] += sum(moved[1:damage])
            now[:-damage] = map(add, now, moved[damage:])
        spreads.append(was := now)
    return spreads


def hull_fire(guns: Guns, cover: Cover, left: int, shots: int) -> list[list[float]]:
    """For each number of shots up to `shots`, the chance of each Integrity that they leave."""
    hurt = shot(guns, cover.hurt or cover)
    return _spreads(shots, left, cover.sore, shot(guns, cover) if left > cover.sore else hurt, hurt)


@lru_cache(maxsize=4096)
def shields_pay(plain: Guns, shielded: Guns, cover: Cover) -> bool:
    """Shields that leave its guns all but harmless would never decide a fight."""
    return rate(shielded, cover) >= min(_FUTILE, rate(plain, cover))


def _outcomes(spread: list[float]) -> Outcomes:
    shares = [share if share > _UNLIKELY else 0.0 for share in spread]
    return [*map(truediv, shares[1:], repeat(sum(shares)))]


@lru_cache(maxsize=8192)
def _at_the_hull(guns: Guns, megaweapon: Guns | None, cover: Cover, left: int) -> Outcomes:
    if megaweapon:
        spread = [0.0] * (left + 1)
        for damage, chance in enumerate(shot(megaweapon, cover)):
            rest = [1.0]
            if damage < left:
                rest = hull_fire(guns, cover, left - damage, megaweapon.shots)[-1]
            for has, share in enumerate(rest):
                spread[has] += chance * share
    else:
        spread = hull_fire(guns, cover, left, guns.shots)[-1]
    return _outcomes(spread)


@lru_cache(maxsize=8192)
def _at_a_soft_spot(
    guns: Guns, megaweapon: Guns | None, mark: Mark, left: int
) -> tuple[Outcomes, float]:
    """An earlier hit on a system helps this salvo, and then lapses (ZS-31)."""
    shots = (megaweapon or guns).shots
    misses = [shot(megaweapon, mark.cover)[0]] if megaweapon else []
    misses += [shot(guns, mark.cover)[0]] * shots
    missed, as_meant, landings = 1.0, as_aimed(*mark.build.soft), []
    for miss in misses:
        lands = missed * (1 - miss) * as_meant
        missed -= lands
        landings.append(lands)
    rests = reversed(hull_fire(guns, mark.struck, left, shots)[: len(misses)])
    spread = [sum(map(mul, landings, shares)) for shares in zip(*rests, strict=True)]
    *struck, missed = _outcomes([*spread, missed])
    return struck, missed


@lru_cache(maxsize=16384)
def rate(guns: Guns, cover: Cover) -> float:
    """The Integrity that they take in a round."""
    chances = shot(guns, cover)
    return _NEVER + guns.shots * sum([damage * share for damage, share in enumerate(chances)])


@lru_cache(maxsize=4096)
def _usual_rate(guns: Guns, target: Habit, left: int) -> float:
    """Between rested ships, with time taken to strip the target's Defenses if that is quicker."""
    plain = rate(guns, target.cover)
    if not target.bare:
        return plain
    strips = _NEVER + guns.shots * (1 - shot(guns, target.cover)[0]) * as_aimed("defenses")
    return max(plain, left / (1 / strips + left / rate(guns, target.bare)))


@lru_cache(maxsize=16384)
def _rounds(guns: Guns, ship: Habit, cover: Cover, target: Habit, left: int) -> float:
    """That it needs. The state of both may pass after this round, or may be kept up."""
    now = rate(guns, cover)
    if now >= left:
        return left / now
    return 1 + (left - now) / ((now + 2 * _usual_rate(ship.guns, target, left)) / 3)


def _race(ours: int, theirs: int, needs: float, lasts: float) -> float:
    """The more Integrity they have, the less is left to luck."""
    odds = (1 / lasts + 1 / _FOR_EVER) / (1 / needs + 1 / _FOR_EVER)
    return 1 / (1 + odds ** (_SHARPNESS / sqrt(1 / ours + 1 / theirs)))


@lru_cache(maxsize=4096)
def _standoff(ship: Habit, ours: int, other: Habit, theirs: int) -> float:
    needs = _rounds(ship.guns, ship, other.cover, other, theirs)
    lasts = _rounds(other.guns, other, ship.cover, ship, ours)
    return _race(ours, theirs, needs + _TURN / 2, lasts + _TURN / 2)


def standoff(ship: Fighter, other: Fighter) -> float:
    """With neither having the first shot."""
    return _standoff(habit_of(ship), ship.left, habit_of(other), other.left)


@lru_cache(maxsize=16384)
def _at_a_guard(ship: Habit, ours: int, other: Racer, theirs: int) -> float:
    """A race in which it has the first shot, which it need not take at an evasive ship."""
    needs = _rounds(ship.guns, ship, other.cover, other.habit, theirs)
    lasts = _rounds(other.guns, other.habit, ship.cover, ship, ours)
    best = _race(ours, theirs, needs, lasts + _TURN)
    return max(best, _standoff(ship, ours, other.habit, theirs)) if other.evasive else best


@lru_cache(maxsize=4096)
def _lasts(guns: Guns, habit: Habit, build: Build, down: Systems) -> list[float]:
    """The rounds that guns need, if they fire second, by the Integrity that a target has left."""
    return [
        _rounds(guns, habit, each.cover, each.habit, left) + _TURN
        for left, each in enumerate(racers(build, down), 1)
    ]


@lru_cache(maxsize=8192)
def _head_starts(build: Build, down: Systems, other: Racer, theirs: int) -> list[float]:
    """Races in which it has the first shot, by the Integrity that it has left, from 1 up."""
    states = racers(build, down)
    hurt, well = [
        _rounds(each.guns, each.habit, other.cover, other.habit, theirs)
        for each in (states[0], states[-1])
    ]
    needs = chain(repeat(hurt, build.sore), repeat(well))
    lasts = _lasts(other.guns, other.habit, build, down)
    return [*map(_race, count(1), repeat(theirs), needs, lasts)]


@lru_cache(maxsize=32768)
def to_move(ship: Mover, ours: int, other: Mark, theirs: int) -> float:
    """It is the first ship's turn, and it may fire or go on guard."""
    build, plain, shielded = other.build, ship.plain, ship.shielded
    risk = _at_a_guard(racers(build)[theirs - 1].habit, theirs, ship.guarded, ours)
    if not plain.guns.shots:
        return 1 - risk
    either = shields_pay(plain.guns, shielded.guns, other.cover)
    for way in (plain, shielded) if either else (plain,):
        answers = _head_starts(build, WHOLE, way.after, ours)
        lost = sum(map(mul, _at_the_hull(way.guns, way.megaweapon, other.cover, theirs), answers))
        risk = lost if lost < risk else risk
        if build.soft:
            struck, missed = _at_a_soft_spot(way.guns, way.megaweapon, other, theirs)
            lost = sum(map(mul, struck, _head_starts(build, build.soft, way.after, ours)))
            lost += missed * answers[theirs - 1]
            risk = lost if lost < risk else risk
    return 1 - risk


def is_gain(worth: float, over: float) -> bool:
    """Whether one chance beats another by enough to be worth a less plain choice."""
    return worth > over + _SLIGHT * min(over, 1 - over) + 1e-9
