"""The range to fight at.

Fire dealt and fire taken are each counted in rounds of that ship's best. So a weaker ship still
fights, and a range is good where our fire has fallen off less than theirs.
"""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, compress, count, zip_longest
from math import inf
from operator import attrgetter

from msgspec import Struct

from shipyard_gui.rules.hexes import distance
from shipyard_gui.rules.values import Table

from ..combat.attacks import crew_bonus, loaded
from ..combat.condition import Condition, condition_at, speed
from ..combat.ending import with_ammunition
from ..design.spec import Weapon
from ..state import Battle, Boost, Edge, Gun, Ship
from .estimates import (
    Firepower,
    Guard,
    Hits,
    Steady,
    added,
    damage_to_finish,
    guards_at,
    one_shot,
    steady_fire,
    usual_fire,
)
from .magazine import price

# What fire taken counts for, against fire dealt. It is under 1 so that somebody closes.
_CAUTION = 0.7
_RASH = 0.3  # while friends draw the fire, or once a fight has dragged on
_SHY = 2.0  # for the one ship that a whole side would fire at
_PATIENCE = 12  # rounds. After twice as many it has no caution left
_CLEARLY = 1.4  # times as tempting a target as another
_FRIENDS_WEIGHED = 4  # in a fleet, those listed beside it

Range = tuple[int, bool]  # in hexes, and whether it keeps a point to mend the range afterwards


class _Battery:
    """A ship's weapons in one round, the loaded ones with their prices. Compared by identity."""

    def __init__(
        self, usable: tuple[Weapon, ...], loaded: tuple[tuple[Weapon, int, float], ...], hits: Hits
    ) -> None:
        self.usable, self.loaded, self.hits = usable, loaded, hits


class _Fire:
    """This round's fire beside the steady, less the price of the shots. Compared by identity."""

    def __init__(self, battery: _Battery, guards: tuple[Guard, Guard]) -> None:
        hits, (usual, guard) = battery.hits, guards
        self.steady = steady_fire(battery.usable, hits, usual)
        curves = []
        for weapon, shots, share in battery.loaded:
            penalty, scale = hits[weapon.index], shots / self.steady.peak
            cost = share and share * max(one_shot(weapon, penalty + usual[weapon.shield]))
            shot = one_shot(weapon, penalty + guard[weapon.shield])
            curves.append([(each - cost) * scale if each > cost else 0.0 for each in shot])
        self.now = added(curves)


_battery = lru_cache(maxsize=4096)(_Battery)
_fire_of = lru_cache(maxsize=16384)(_Fire)


@lru_cache(maxsize=4096)
def _battery_in(now: Condition, guns: tuple[Gun, ...], round_now: int) -> _Battery:
    weapons = now.weapons
    priced = [(w, shots, price(w, guns[w.index])) for w, shots in loaded(weapons, guns, round_now)]
    return _battery(with_ammunition(weapons, guns), tuple(priced), now.hits)


_Footing = tuple[int, Condition, tuple[Gun, ...], Edge, tuple[Boost, ...]]  # its id comes first


def _fire_at(ship: _Footing, target: _Footing, round_now: int, rulings: Table) -> _Fire:
    (_, now, guns, edge, _), (mark, theirs, _, their_edge, boosts) = ship, target
    guards = guards_at(theirs.for_ac, boosts, their_edge, rulings, crew_bonus(edge, mark, rulings))
    return _fire_of(_battery_in(now.for_fire, guns, round_now), guards)


@lru_cache(maxsize=256)
def _exchange(one: _Footing, other: _Footing, number: int, rulings: Table) -> tuple[_Fire, _Fire]:
    """None of this changes during a round's movement, and each of their moves asks for it."""
    return _fire_at(one, other, number, rulings), _fire_at(other, one, number, rulings)


class Matchup(Struct):
    """A ship and the enemy that it manoeuvres against: what each can do to the other."""

    target: Ship
    apart: int
    our_condition: Condition
    their_condition: Condition
    ours: _Fire
    theirs: _Fire


def matchup(battle: Battle, ship: Ship, target: Ship) -> Matchup:
    one, other = ship.state, target.state
    we, they = condition_at(ship.design, one.lost), condition_at(target.design, other.lost)
    ours = ship.id, we, one.guns, one.edge, one.boosts
    theirs = target.id, they, other.guns, other.edge, other.boosts
    if ship.id < target.id:
        dealt, taken = _exchange(ours, theirs, battle.round, battle.rulings)
    else:
        taken, dealt = _exchange(theirs, ours, battle.round, battle.rulings)
    return Matchup(target, distance(ship.at, target.at), we, they, dealt, taken)


@lru_cache(maxsize=16384)
def _shortfalls(ours: Steady, theirs: Steady, caution: float) -> tuple[int, list[float], float]:
    """The best distance in the long run, how much worse each is, and how much any beyond those."""
    pairs = zip_longest(ours.shares, theirs.shares, fillvalue=0.0)
    worth = [dealt - caution * taken for dealt, taken in pairs]
    best, goal = max(compress(zip(worth, count()), ours.shares))
    return goal, [best - each if each < best else 0.0 for each in worth], max(best, 0.0)


@lru_cache(maxsize=16384)
def _way_in(ours: Steady, theirs: Steady, caution: float, pace: int, most: int) -> Firepower:
    """For each distance, what is lost in the rounds that it takes from there to the best one."""
    goal, shortfalls, beyond = _shortfalls(ours, theirs, caution)
    steps = [each / pace for each in shortfalls] + [beyond / pace] * (most - len(shortfalls))
    nearer = [*accumulate(steps[goal::-1])]
    return (*nearer[:0:-1], *accumulate(steps[goal:]))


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
    reach = ours.steady.reach
    if reach < 0:
        return apart, False
    if apart - points > reach:
        return apart - points, False
    nearest = apart - points if apart > points else 0
    farthest = apart + points if apart + points < reach else reach
    first, end = nearest - answer if nearest > answer else 0, farthest + answer + 1
    wary = caution if caution < _CAUTION else _CAUTION
    lost = _way_in(ours.steady, theirs.steady, wary, points or 1, end | 31)
    worth = [  # from `first` on
        dealt - caution * taken - delay
        for dealt, taken, delay in zip_longest(
            ours.now[first:end], theirs.now[first:end], lost[first:end], fillvalue=0.0
        )
    ]
    if not first:
        worth[0] -= 1e-6  # it keeps out of the target's hex if the next is as good
    here = apart - first
    places = _nearest_first(nearest - first, farthest - first, here)
    if not answer:
        return first + max(places, key=worth.__getitem__), False
    mended = _mended(worth) if may_reserve else worth
    best, floor, chosen = (-inf, -inf, False), -inf, here
    for at in places:
        reserve = may_reserve and -points < at - here < points  # which can only help
        after = mended if reserve else worth
        if after[at] >= floor:
            worst = min(after[at - answer if at > answer else 0 : at + answer + 1])
            if worst >= floor and (plan := (worst, worth[at], reserve)) > best:
                best, floor, chosen = plan, worst, at
    return first + chosen, best[2]


def _mended(worth: list[float]) -> list[float]:
    """What each distance is worth to a ship that may still move a hex."""
    mended, before, here = [], worth[0], worth[0]
    for after in (*worth[1:], worth[-1]):
        either = before if before > after else after
        mended.append(here if here > either else either)
        before, here = here, after
    return mended


@lru_cache(maxsize=4096)
def _nearest_first(low: int, high: int, middle: int) -> tuple[int, ...]:
    return tuple(sorted(range(low, high + 1), key=lambda at: abs(at - middle)))


def moves_later(battle: Battle, target: Ship, ship: Ship) -> bool:
    order = battle.order
    return ship.id in order and target.id in order[order.index(ship.id) :]


def _caution(battle: Battle, ship: Ship, target: Ship) -> float:
    if battle.round > _PATIENCE:
        return _RASH if battle.round <= 2 * _PATIENCE else 0.0
    if len(battle.ships) < 3 or len(side := battle.enemies(target)) < 2:
        return _CAUTION
    return _caution_among(side, ship, target)


def _caution_among(side: list[Ship], ship: Ship, target: Ship) -> float:
    """A side fires at the ship that it can silence soonest, so that one keeps its distance."""
    first = max(0, bisect_left(side, ship.id, key=attrgetter("id")) - _FRIENDS_WEIGHED // 2)
    some = side[first : first + _FRIENDS_WEIGHED + 1] if len(side) > _FRIENDS_WEIGHED + 1 else side
    friends = [friend for friend in some if friend.id != ship.id]
    fires = [usual_fire(friend, target).peak for friend in friends]
    own = usual_fire(ship, target).peak
    if 2 * sum(fires) < own:  # the fight rests on this ship
        return _CAUTION
    others = max([fire / damage_to_finish(s) for fire, s in zip(fires, friends, strict=True)])
    return _SHY if own / damage_to_finish(ship) > _CLEARLY * others else _RASH


def best_range(
    battle: Battle,
    ship: Ship,
    match: Matchup,
    points: int,
    may_reserve: bool = False,
    foreseen: int | None = None,
) -> Range:
    """The best within `points`, if the target then does its worst.

    If its move is `foreseen`, that is how far off it will be.
    """
    target, apart = match.target, match.apart
    later, now = moves_later(battle, target, ship), match.their_condition
    # GR-13: how far the target can still move after this move.
    if foreseen is not None:
        apart, answer = foreseen, 0
    elif not later:
        answer = 1 if target.state.reserve else 0
    elif ship.state.reserve or not now.in_control:
        answer = 0
    else:
        answer = speed(now, target.state.edge, battle.rulings)
    caution, reserve = _caution(battle, ship, target), may_reserve and later
    return _best_range(match.ours, match.theirs, caution, apart, points, answer, reserve)
