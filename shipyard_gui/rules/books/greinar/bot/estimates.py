"""The bot's sums: what fire would do, and how much more a ship can take.

Every chance here is that of the rules' own attack roll.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest

from shipyard_gui.rules.dice.pools import D20
from shipyard_gui.rules.dice.questions import ATTACK, Roll
from shipyard_gui.rules.values import EMPTY, NOBODY, Table

from ..combat.attacks import Loaded, armours, attack_roll, crew_bonus, damage_share, to_reach
from ..combat.condition import Condition, condition_at, shared
from ..combat.ending import with_ammunition
from ..design.modules import HULL, TOTAL_LIMIT
from ..design.spec import LONG, MEDIUM, SHORT, Weapon, spec_of
from ..state import ANYWHERE, NO_EDGE, Boost, Edge, Gun, Ship

_HULL_SHARE = 0.55  # of rolled locations, "your choice" included

Firepower = tuple[float, ...]  # mean damage at each distance
Guard = tuple[int, ...]  # for beams, missiles and the rest: the AC, and the attacker's crew
Hits = tuple[int, ...]  # what damage adds to each weapon's roll
Shots = tuple[tuple[int, int, float], ...]  # how many, what the die must show, and a hit's damage


@lru_cache(maxsize=1024)
def _chance(need: int) -> float:
    return to_reach(Roll("", ATTACK, NOBODY, D20), need).p


@lru_cache(maxsize=4096)
def _bands(weapon: Weapon) -> tuple[tuple[int, float], ...]:
    """For each: what the die must show against AC 0, and the mean damage of a hit."""
    mean, bands = max(weapon.full_damage.mean, 0.1), []
    for band in (SHORT, MEDIUM, LONG):
        check = attack_roll(NOBODY, NOBODY, weapon, band, ANYWHERE, 0, 0, (0, 0, 0, 0))
        bands.append((check.need - check.roll.bonus, mean * damage_share(weapon, band) / 100))
    return tuple(bands)


@lru_cache(maxsize=16384)
def one_shot(weapon: Weapon, modifier: int) -> Firepower:
    """`modifier` is the target's AC, plus what crew and damage add to the roll."""
    by_band = [_chance(need - modifier) * damage for need, damage in _bands(weapon)]
    by_band.append(0.0)  # for NO_SHOT
    return tuple([by_band[band] for band in weapon.bands])


def added(curves: list[list[float]]) -> Firepower:
    return tuple(map(sum, zip_longest(*curves, fillvalue=0.0)))


@lru_cache(maxsize=16384)
def _usual_guard(now: Condition, boosts: tuple[Boost, ...]) -> Guard:
    """Leaving out this round's crew checks."""
    return shared(tuple(map(sum, armours(now, boosts, NO_EDGE, EMPTY))))


@lru_cache(maxsize=32768)
def guards_at(
    now: Condition, boosts: tuple[Boost, ...], edge: Edge, rulings: Table, crew: int
) -> tuple[Guard, Guard]:
    """Of a ship with that condition, boosts and edge, against an attacker's `crew_bonus`."""
    guard = tuple([crew + sum(ac) for ac in armours(now, boosts, edge, rulings)])
    return shared((_usual_guard(now, boosts), shared(guard)))


def guards(ship: Ship, target: Ship, theirs: Condition, rulings: Table) -> tuple[Guard, Guard]:
    """The usual one, and the one with this round's checks on both ships."""
    state, crew = target.state, crew_bonus(ship.state.edge, target.id, rulings)
    return guards_at(theirs.for_ac, state.boosts, state.edge, rulings, crew)


def _peak(weapons: Sequence[tuple[Weapon, int]], by: int = 0) -> float:
    """Fire only falls off with distance, so it is at its most where some weapon's range begins."""
    best = 0.0
    for apart in {weapon.minimum for weapon, _ in weapons}:
        total = 0.0
        for weapon, modifier in weapons:
            if apart <= weapon.reach:
                total += one_shot(weapon, modifier + by)[apart] * weapon.rate
        if total > best:
            best = total
    return best


class Steady:
    """A ship's usual fire at a target, each weapon with its modifier. Compared by identity.

    It leaves out this round's checks, and spreads reloading over the rounds.
    """

    def __init__(self, weapons: tuple[tuple[Weapon, int], ...]) -> None:
        self.weapons = weapons
        self.reach = max([weapon.reach for weapon, _ in weapons], default=-1)
        self.peak = _peak(weapons)  # at its best range

    @cached_property
    def fire(self) -> Firepower:
        return added([[each * w.rate for each in one_shot(w, by)] for w, by in self.weapons])

    @cached_property
    def shares(self) -> Firepower:
        """Of its peak."""
        peak = self.peak
        return tuple([each / peak for each in self.fire])

    @cached_property
    def slope(self) -> float:
        """The share of its peak that a few points to hit are worth."""
        more, less = _peak(self.weapons, 2), _peak(self.weapons, -2)
        return (more - less) / self.peak if self.weapons else 0.0


_steady = lru_cache(maxsize=16384)(Steady)


def steady_fire(weapons: tuple[Weapon, ...], hits: Hits, guard: Guard) -> Steady:
    return _steady(tuple([(w, hits[w.index] + guard[w.shield]) for w in weapons]))


@lru_cache(maxsize=16384)
def left_when_worn(fire: Steady, penalty: int) -> float:
    """The share of a ship's fire that a further penalty to hit leaves."""
    return _peak(fire.weapons, -penalty) / fire.peak if fire.peak else 1.0


@lru_cache(maxsize=16384)
def left_without_weapon(fire: Steady, part: int) -> float:
    others = [each for each in fire.weapons if each[0].part != part]
    return _peak(others) / fire.peak if fire.peak else 1.0


@lru_cache(maxsize=4096)
def usual_fire_in(
    now: Condition, guns: tuple[Gun, ...], theirs: Condition, boosts: tuple[Boost, ...]
) -> Steady:
    return steady_fire(with_ammunition(now.weapons, guns), now.hits, _usual_guard(theirs, boosts))


def usual_fire(ship: Ship, target: Ship) -> Steady:
    ours, theirs = ship.state, target.state
    now, other = condition_at(ship.design, ours.lost), condition_at(target.design, theirs.lost)
    return usual_fire_in(now.for_fire, ours.guns, other.for_ac, theirs.boosts)


@lru_cache(maxsize=16384)
def shots_at(weapons: Loaded, hits: Hits, acs: Guard, modifier: int, distance: int) -> Shots:
    """Of the weapons that reach."""
    shots = []
    for weapon, count in weapons:
        if weapon.minimum <= distance <= weapon.reach:
            need, damage = _bands(weapon)[weapon.bands[distance]]
            shots.append((count, need - hits[weapon.index] - acs[weapon.shield] - modifier, damage))
    return tuple(shots)


def salvo(shots: Shots, by: int = 0) -> tuple[float, float]:
    """Their mean damage with a further modifier, and the size of the hit that does most of it."""
    total = size = 0.0
    for count, need, damage in shots:
        mean = count * (_chance(need - by) * damage)
        total += mean
        size += mean * damage
    return total, size / total if total else 0.0


def damage_to_finish(ship: Ship) -> float:
    """Roughly how much more damage, at rolled locations, destroys it."""
    spec, state = spec_of(ship.design), ship.state
    total = TOTAL_LIMIT * spec.vep + 1 - state.total
    hull = (spec.points[HULL] - state.lost[HULL]) / _HULL_SHARE
    left = spec.plating - state.plating_lost + (total if total < hull else hull)
    return left if left > 1 else 1.0
