"""Who wins once the shooting starts, between two ships in reach of each other.

Each figure is the chance that the first ship named wins. It looks a few salvos ahead, each either
all at the hull or at one system until that is hit, and judges what is left as a race.
"""

from functools import lru_cache
from math import sqrt

from msgspec.structs import replace

from ..combat.systems import as_aimed
from ..state import Stance, System
from .fighters import WHOLE, Chances, Fighter, Systems, shot

SALVOS = 1  # that it looks ahead after the one in hand
_FUTILE = 0.1  # hits in a salvo from behind shields
_UNLIKELY = 0.004  # an outcome that is not worth following
_TURN = 0.6  # the rounds that firing first is worth
_SHARPNESS = 2.5
_SLIGHT = 0.012
_FOR_EVER = 30  # rounds, so that a ship which cannot lose still wants to win soon
_SOFT_SPOTS: tuple[System, ...] = ("gravity", "weapons", "defenses")
_NEVER = 1e-4  # Integrity a round

Outcomes = tuple[tuple[float, Fighter | None], ...]  # the target afterwards, or None if disabled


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


def hull_fire(ship: Fighter, target: Fighter, shots: int) -> list[list[float]]:
    """For each number of shots up to `shots`, the chance of each Integrity that they leave."""
    ship = ship.firing(ship.stance)
    sore, well = target.build.sore, shot(ship, target)
    hurt = shot(ship, replace(target, lost=target.build.integrity - sore)) if sore else well
    return _spreads(shots, target.left, sore, well, hurt)


@lru_cache(maxsize=256)
def _plain_aims(frail: Systems) -> tuple[System | None, ...]:
    """The hull, and the target's softest spot."""
    return None, *[system for system in _SOFT_SPOTS if system in frail][:1]


def stances(ship: Fighter, target: Fighter) -> tuple[Stance, ...]:
    """In which to fire. Shields that leave it all but harmless would never decide a fight."""
    if not ship.shots:
        return ()
    shielded, plain = rate(ship.firing("shields"), target), rate(ship.firing("normal"), target)
    return ("normal", "shields") if shielded >= min(_FUTILE, plain) else ("normal",)


@lru_cache(maxsize=65536)
def _salvo(ship: Fighter, target: Fighter, aim: System | None) -> Outcomes:
    """An earlier hit on a system helps this salvo, and then lapses (ZS-31)."""
    shots, left = ship.shots, target.left
    openers: list[Chances] = []
    if ship.has_megaweapon:
        shots, openers = ship.build.beside_megaweapon, [shot(ship, target, "megaweapon")]
    missed, spread = 0.0, [0.0] * (left + 1)
    down: Systems = frozenset([aim]) if aim else WHOLE
    if aim:
        missed, spreads = 1.0, hull_fire(ship, target.recovered(target.down | down), shots)
        tries = openers + [shot(ship, target)] * shots
        for later, chances in zip(reversed(range(len(tries))), tries, strict=True):
            lands = missed * (1 - chances[0]) * as_aimed(aim)
            missed -= lands
            spread = [was + lands * now for was, now in zip(spread, spreads[later], strict=True)]
    else:
        for damage, chance in enumerate(openers[0] if openers else (1.0,)):
            rest = [1.0]
            if damage < left:
                rest = hull_fire(ship, replace(target, lost=target.lost + damage), shots)[-1]
            for has, share in enumerate(rest):
                spread[has] += chance * share
    build, charged = target.build, target.charged
    found = [
        (chance, Fighter(build, build.integrity - has, down, "normal", charged) if has else None)
        for has, chance in enumerate(spread)
        if chance > _UNLIKELY
    ]
    if missed > _UNLIKELY:
        found.append((missed, Fighter(build, target.lost, WHOLE, "normal", charged)))
    total = sum([chance for chance, _ in found])
    return tuple([(chance / total, after) for chance, after in found])


@lru_cache(maxsize=32768)
def rate(ship: Fighter, target: Fighter) -> float:
    """The Integrity that it takes in a round."""
    chances = shot(ship, target)
    return _NEVER + ship.shots * sum([damage * share for damage, share in enumerate(chances)])


@lru_cache(maxsize=8192)
def _usual_rate(ship: Fighter, target: Fighter) -> float:
    """Between rested ships, with time taken to strip the target's Defenses if that is quicker."""
    plain = rate(ship, target)
    if "defenses" not in target.build.frail:
        return plain
    strips = _NEVER + ship.shots * (1 - shot(ship, target)[0]) * as_aimed("defenses")
    bare = rate(ship, target.recovered(frozenset(["defenses"])))
    return max(plain, target.left / (1 / strips + target.left / bare))


@lru_cache(maxsize=65536)
def _rounds(ship: Fighter, target: Fighter) -> float:
    """That it needs. The state of both may pass after this round, or may be kept up."""
    now, left = rate(ship.firing(ship.stance), target), target.left
    if now >= left:
        return left / now
    usual = _usual_rate(Fighter(ship.build, ship.lost), Fighter(target.build, target.lost))
    return 1 + (left - now) / ((now + 2 * usual) / 3)


def _race(ship: Fighter, target: Fighter, needs: float, lasts: float) -> float:
    """The more Integrity they have, the less is left to luck."""
    odds = (1 / lasts + 1 / _FOR_EVER) / (1 / needs + 1 / _FOR_EVER)
    return 1 / (1 + odds ** (_SHARPNESS / sqrt(1 / ship.left + 1 / target.left)))


@lru_cache(maxsize=16384)
def standoff(ship: Fighter, other: Fighter) -> float:
    """With neither having the first shot."""
    ship, other = Fighter(ship.build, ship.lost), Fighter(other.build, other.lost)
    needs, lasts = _rounds(ship, other), _rounds(other, ship)
    return _race(ship, other, needs + _TURN / 2, lasts + _TURN / 2)


@lru_cache(maxsize=131072)
def to_move(ship: Fighter, other: Fighter, salvos: int) -> float:
    """It is the first ship's turn, and it may fire or go on guard."""
    if not salvos:
        needs, lasts = _rounds(ship, other), _rounds(other.taking("normal"), ship)
        best = _race(ship, other, needs, lasts + _TURN)
        return max(best, standoff(ship, other)) if other.evasive else best
    rested = Fighter(other.build, other.lost, WHOLE, "normal", other.charged)
    best = 1 - to_move(rested, ship.guarded(), salvos - 1)
    for stance in stances(ship, other):
        firing, spent = ship.firing(stance), Fighter(ship.build, ship.lost, ship.down, stance)
        for aim in _plain_aims(other.build.frail):
            worth = 1.0
            for chance, after in _salvo(firing, other, aim):
                if after:
                    worth -= chance * to_move(after, spent, salvos - 1)
            best = max(best, worth)
    return best


def is_gain(worth: float, over: float) -> bool:
    """Whether one chance beats another by enough to be worth a less plain choice."""
    return worth > over + _SLIGHT * min(over, 1 - over) + 1e-9


def under_fire(ship: Fighter, target: Fighter) -> float:
    """Its turn is over, and the target can answer."""
    return 1 - to_move(target, ship, SALVOS)


def unanswered(ship: Fighter, target: Fighter) -> float:
    """Its turn is over, and the target can only go on guard."""
    return to_move(Fighter(ship.build, ship.lost), target.guarded(), SALVOS)
