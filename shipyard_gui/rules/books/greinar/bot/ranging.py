"""The range to fight at.

Fire dealt and fire taken are each counted in rounds of that ship's best. So a weaker ship still
fights, and a range is good where our fire has fallen off less than theirs.
"""

from bisect import bisect_left
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ..combat.attacks import loaded
from ..combat.condition import condition_of, speed
from ..combat.ending import with_ammunition
from ..design.spec import Weapon
from ..state import Battle, Gun, Ship
from .estimates import (
    Firepower,
    Guard,
    added,
    best_fire,
    damage_to_finish,
    guards,
    one_shot,
    steady_fire,
)
from .magazine import price

# What fire taken counts for, against fire dealt. It is under 1 so that somebody closes.
_CAUTION = 0.7
_RASH = 0.3  # while friends draw the fire, or once a fight has dragged on
_SHY = 2.0  # for the one ship that a whole side would fire at
_PATIENCE = 12  # rounds. After twice as many it has no caution left
_CLEARLY = 1.4  # times as tempting a target as another
_FRIENDS_WEIGHED = 4  # in a fleet, those listed beside it
_SCORE = itemgetter(0, 1, 2)


class Range(NamedTuple):
    hexes: int
    reserve: bool = False  # it keeps a point, to mend the range afterwards


class _Steady:
    """One ship's usual fire at another by distance, as shares of its best. Compared by identity."""

    def __init__(self, weapons: tuple[Weapon, ...], wear: tuple[int, ...], guard: Guard) -> None:
        fire = steady_fire(weapons, wear, guard)
        self.best = max(fire, default=1.0)
        self.shares = tuple([each / self.best for each in fire])


class _Battery:
    """A ship's weapons in one round, the loaded ones with their prices. Compared by identity."""

    def __init__(
        self,
        usable: tuple[Weapon, ...],
        loaded: tuple[tuple[Weapon, int, float], ...],
        wear: tuple[int, ...],
    ) -> None:
        self.usable, self.loaded, self.wear = usable, loaded, wear


class _Fire:
    """This round's fire beside the steady, less the price of the shots. Compared by identity."""

    def __init__(self, battery: _Battery, guards: tuple[Guard, Guard]) -> None:
        wear, (usual, guard) = battery.wear, guards
        self.steady = _steady(battery.usable, wear, usual)
        curves = []
        for weapon, shots, share in battery.loaded:
            penalty, scale = wear[weapon.index], shots / self.steady.best
            cost = share and share * max(one_shot(weapon, penalty + usual[weapon.shield]))
            shot = one_shot(weapon, penalty + guard[weapon.shield])
            curves.append([(each - cost) * scale if each > cost else 0.0 for each in shot])
        self.now = added(curves)


_steady = lru_cache(maxsize=4096)(_Steady)
_battery = lru_cache(maxsize=4096)(_Battery)
_fire_of = lru_cache(maxsize=16384)(_Fire)


@lru_cache(maxsize=4096)
def _battery_in(
    weapons: tuple[Weapon, ...], wear: tuple[int, ...], guns: tuple[Gun, ...], round_now: int
) -> _Battery:
    priced = [(w, shots, price(w, guns[w.index])) for w, shots in loaded(weapons, guns, round_now)]
    return _battery(with_ammunition(weapons, guns), tuple(priced), wear)


def _fire(battle: Battle, ship: Ship, target: Ship) -> _Fire:
    now = condition_of(ship)
    battery = _battery_in(now.weapons, now.wear, ship.state.guns, battle.round)
    return _fire_of(battery, guards(ship, target, battle.rulings))


@lru_cache(maxsize=16384)
def _way_in(ours: _Steady, theirs: _Steady, caution: float, pace: int, most: int) -> Firepower:
    """For each distance, what is lost in the rounds that it takes from there to the best one."""
    pairs = zip_longest(ours.shares, theirs.shares, range(most + 1), fillvalue=0.0)
    worth = [dealt - caution * taken for dealt, taken, _ in pairs]
    best, goal = max([(worth[at], at) for at, dealt in enumerate(ours.shares) if dealt])
    lost = [0.0] * len(worth)
    for way, end in ((1, len(worth)), (-1, -1)):
        for at in range(goal + way, end, way):
            lost[at] = lost[at - way] + max(best - worth[at], 0.0) / pace
    return tuple(lost)


@lru_cache(maxsize=32768)
def _best_range(
    ours: _Fire,
    theirs: _Fire,
    caution: float,
    apart: int,
    points: int,
    answer: int,
    may_reserve: bool,
) -> Range:
    """It never draws off beyond its own reach, so a fight that has begun goes on."""
    reach = len(ours.steady.shares) - 1
    if reach < 0:
        return Range(apart)
    if apart - points > reach:
        return Range(apart - points)
    nearest, farthest = max(0, apart - points), min(apart + points, reach)
    first, end = max(0, nearest - answer), farthest + answer + 1
    lost = _way_in(ours.steady, theirs.steady, min(caution, _CAUTION), max(points, 1), end | 31)
    worth = [  # from `first` on
        dealt - caution * taken - delay
        for dealt, taken, delay in zip_longest(
            ours.now[first:end], theirs.now[first:end], lost[first:end], fillvalue=0.0
        )
    ]
    if not first:
        worth[0] -= 1e-6  # it keeps out of the target's hex if the next is as good
    places = _nearest_first(nearest - first, farthest - first, apart - first)
    if not answer:
        return Range(first + max(places, key=worth.__getitem__))
    plans = [
        (min(worth[at - answer if at > answer else 0 : at + answer + 1]), worth[at], False, at)
        for at in places
    ]
    if may_reserve:
        mended = [*map(max, [worth[0], *worth], worth, [*worth[1:], worth[-1]])]
        plans += [
            (min(mended[at - answer if at > answer else 0 : at + answer + 1]), worth[at], True, at)
            for at in places
            if -points < first + at - apart < points
        ]
    _, _, reserve, at = max(plans, key=_SCORE)
    return Range(first + at, reserve)


@lru_cache(maxsize=4096)
def _nearest_first(low: int, high: int, middle: int) -> tuple[int, ...]:
    return tuple(sorted(range(low, high + 1), key=lambda at: abs(at - middle)))


def moves_later(battle: Battle, target: Ship, ship: Ship) -> bool:
    order = battle.order
    return ship.id in order and target.id in order[order.index(ship.id) :]


def _answer(battle: Battle, ship: Ship, target: Ship, later: bool) -> int:
    """How far the target can still move after this move (GR-13)."""
    if not later:
        return int(target.state.reserve)
    now = condition_of(target)
    if ship.state.reserve or not now.in_control:
        return 0
    return speed(now, target.state.edge, battle.rulings)


def _caution(battle: Battle, ship: Ship, target: Ship) -> float:
    """A side fires at the ship that it can silence soonest, so that one keeps its distance."""
    if battle.round > _PATIENCE:
        return _RASH if battle.round <= 2 * _PATIENCE else 0.0
    if len(battle.ships) < 3 or len(side := battle.enemies(target)) < 2:
        return _CAUTION
    first = max(0, bisect_left(side, ship.id, key=attrgetter("id")) - _FRIENDS_WEIGHED // 2)
    some = side[first : first + _FRIENDS_WEIGHED + 1] if len(side) > _FRIENDS_WEIGHED + 1 else side
    friends = [friend for friend in some if friend.id != ship.id]
    fires = [best_fire(friend, target) for friend in friends]
    own = best_fire(ship, target)
    if 2 * sum(fires) < own:  # the fight rests on this ship
        return _CAUTION
    others = max([fire / damage_to_finish(s) for fire, s in zip(fires, friends, strict=True)])
    return _SHY if own / damage_to_finish(ship) > _CLEARLY * others else _RASH


def best_range(
    battle: Battle,
    ship: Ship,
    target: Ship,
    apart: int,
    points: int,
    may_reserve: bool = False,
    foreseen: bool = False,
) -> Range:
    """The best within `points`, if the target then does its worst, unless its move is foreseen."""
    later = moves_later(battle, target, ship)
    answer = 0 if foreseen else _answer(battle, ship, target, later)
    ours, theirs = _fire(battle, ship, target), _fire(battle, target, ship)
    caution = _caution(battle, ship, target)
    return _best_range(ours, theirs, caution, apart, points, answer, may_reserve and later)
