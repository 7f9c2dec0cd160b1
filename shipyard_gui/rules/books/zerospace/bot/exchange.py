"""Who wins once the shooting starts, between two ships in reach of each other.

Each figure is the chance that the first ship named wins. It looks one salvo ahead, either
all at the hull or at one system until that is hit, and judges what is left as a race.
"""

from functools import lru_cache
from itertools import compress, repeat
from math import sqrt
from operator import mul

from ..combat.systems import as_aimed
from ..state import System
from .fighters import WHOLE, Chances, Fighter, Guns, Systems, shot

_FUTILE = 0.1  # hits in a salvo from behind shields
_UNLIKELY = 0.004  # an outcome that is not worth following
_TURN = 0.6  # the rounds that firing first is worth
_SHARPNESS = 2.5
_SLIGHT = 0.012
_FOR_EVER = 30  # rounds, so that a ship which cannot lose still wants to win soon
_SOFT_SPOTS: tuple[System, ...] = ("gravity", "weapons", "defenses")
_NEVER = 1e-4  # Integrity a round

Outcomes = tuple[Chances, tuple[Fighter, ...]]  # the ways in which the target can be left standing


@lru_cache(maxsize=8192)
def _spreads(shots: int, left: int, sore: int, well: Chances, hurt: Chances) -> list[list[float]]:
    """After each number of shots, the chance of each Integrity left. At `sore` it is badly hurt."""
    spreads = [[0.0] * left + [1.0]]
    for _ in range(shots):
        was = spreads[-1]
        now = [was[0]] + [0.0] * left
        for has in range(1, left + 1):
            if chance := was[has]:
                for damage, share in enumerate(well if has > sore else hurt):
                    now[has - damage if damage < has else 0] += chance * share
        spreads.append(now)
    return spreads


@lru_cache(maxsize=16384)
def hull_fire(guns: Guns, target: Fighter, shots: int) -> list[list[float]]:
    """For each number of shots up to `shots`, the chance of each Integrity that they leave."""
    sore, well = target.build.sore, shot(guns, target)
    hurt = shot(guns, target.with_left(sore)) if sore else well
    return _spreads(shots, target.left, sore, well, hurt)


@lru_cache(maxsize=256)
def _plain_aims(frail: Systems) -> tuple[System | None, ...]:
    """The hull, and the target's softest spot."""
    return None, *[system for system in _SOFT_SPOTS if system in frail][:1]


def ways_to_fire(ship: Fighter, target: Fighter) -> tuple[Fighter, ...]:
    """In each stance. Shields that leave it all but harmless would never decide a fight."""
    if not ship.shots:
        return ()
    plain, shielded, target = ship.unguarded, ship.shielded, target.rolling
    tells = rate(shielded.guns, target) >= min(_FUTILE, rate(plain.guns, target))
    return (plain, shielded) if tells else (plain,)


@lru_cache(maxsize=4096)
def at_each_integrity(ship: Fighter) -> tuple[Fighter, ...]:
    """With 1 left, and so on up to what it has."""
    return tuple(map(ship.with_left, range(1, ship.left + 1)))


def _salvo(guns: Guns, target: Fighter, aim: System | None) -> Outcomes:
    """An earlier hit on a system helps this salvo, and then lapses (ZS-31)."""
    shots, left = guns.shots, target.left
    openers: list[Chances] = []
    if guns.megaweapon:
        shots, openers = guns.build.beside_megaweapon, [shot(guns, target, megaweapon=True)]
    missed, spread = 0.0, [0.0] * (left + 1)
    down: Systems = frozenset([aim]) if aim else WHOLE
    if aim:
        missed, spreads = 1.0, hull_fire(guns, target.with_down(target.down | down), shots)
        tries, as_meant = openers + [shot(guns, target)] * shots, as_aimed(aim)
        for later, chances in zip(reversed(range(len(tries))), tries, strict=True):
            lands = missed * (1 - chances[0]) * as_meant
            missed -= lands
            for has, share in enumerate(spreads[later]):
                spread[has] += lands * share
    else:
        for damage, chance in enumerate(openers[0] if openers else (1.0,)):
            rest = [1.0]
            if damage < left:
                rest = hull_fire(guns, target.with_left(left - damage), shots)[-1]
            for has, share in enumerate(rest):
                spread[has] += chance * share
    shares = [share if share > _UNLIKELY else 0.0 for share in (*spread, missed)]
    afters = (*at_each_integrity(target.next_turn(down)), target.rested)
    total, standing = sum(shares), shares[1:]
    return tuple([share / total for share in standing if share]), tuple(compress(afters, standing))


@lru_cache(maxsize=16384)
def _salvos(guns: Guns, target: Fighter) -> tuple[Outcomes, ...]:
    return tuple([_salvo(guns, target, aim) for aim in _plain_aims(target.build.frail)])


@lru_cache(maxsize=16384)
def rate(guns: Guns, target: Fighter) -> float:
    """The Integrity that they take in a round."""
    chances = shot(guns, target)
    return _NEVER + guns.shots * sum([damage * share for damage, share in enumerate(chances)])


@lru_cache(maxsize=4096)
def _usual_rate(guns: Guns, target: Fighter) -> float:
    """Between rested ships, with time taken to strip the target's Defenses if that is quicker."""
    plain = rate(guns, target)
    if "defenses" not in target.build.frail:
        return plain
    strips = _NEVER + guns.shots * (1 - shot(guns, target)[0]) * as_aimed("defenses")
    bare = rate(guns, target.with_down(frozenset(["defenses"])))
    return max(plain, target.left / (1 / strips + target.left / bare))


def _rounds(ship: Fighter, target: Fighter) -> float:
    """That it needs. The state of both may pass after this round, or may be kept up."""
    now, left = rate(ship.guns, target.rolling), target.left
    if now >= left:
        return left / now
    return 1 + (left - now) / ((now + 2 * _usual_rate(ship.rested.guns, target.rested)) / 3)


def _race(ship: Fighter, target: Fighter, needs: float, lasts: float) -> float:
    """The more Integrity they have, the less is left to luck."""
    odds = (1 / lasts + 1 / _FOR_EVER) / (1 / needs + 1 / _FOR_EVER)
    return 1 / (1 + odds ** (_SHARPNESS / sqrt(1 / ship.left + 1 / target.left)))


def standoff(ship: Fighter, other: Fighter) -> float:
    """With neither having the first shot."""
    ship, other = ship.rested, other.rested
    needs, lasts = _rounds(ship, other), _rounds(other, ship)
    return _race(ship, other, needs + _TURN / 2, lasts + _TURN / 2)


@lru_cache(maxsize=65536)
def _head_start(ship: Fighter, other: Fighter) -> float:
    """A race in which it has the first shot, which it need not take at an evasive ship."""
    best = _race(ship, other, _rounds(ship, other), _rounds(other.unguarded, ship) + _TURN)
    return max(best, standoff(ship, other)) if other.evasive else best


@lru_cache(maxsize=65536)
def _to_move(ship: Fighter, other: Fighter) -> float:
    """It is the first ship's turn, and it may fire or go on guard."""
    risk = _head_start(other.rested, ship.guarded)
    for firing in ways_to_fire(ship, other):
        spent = repeat(firing.spent)
        for chances, afters in _salvos(firing.guns, other):
            risk = min(risk, sum(map(mul, chances, map(_head_start, afters, spent))))
    return 1 - risk


def is_gain(worth: float, over: float) -> bool:
    """Whether one chance beats another by enough to be worth a less plain choice."""
    return worth > over + _SLIGHT * min(over, 1 - over) + 1e-9


def under_fire(ship: Fighter, target: Fighter) -> float:
    """Its turn is over, and the target can answer."""
    return 1 - _to_move(target, ship)


def unanswered(ship: Fighter, target: Fighter) -> float:
    """Its turn is over, and the target can only go on guard."""
    return _to_move(ship.rested.spent, target.guarded)
