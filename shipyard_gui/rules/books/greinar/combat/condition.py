"""A ship's figures as damage and its crew leave them: GR-03, GR-07, GR-29 and GR-36."""

from bisect import bisect
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Protocol, TypeVar, cast

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table

from ..design.crew import ENGINEER, NAVIGATOR, PILOT
from ..design.modules import (
    CONTROLS,
    ENGINE,
    FIRST_WEAPON,
    GONE,
    MODULES,
    SENSORS_COMMS,
    WEAPON,
    WHOLE,
)
from ..design.spec import Spec, Weapon, spec_of
from ..state import Edge, Ship

T = TypeVar("T")

CAP, CHECK_CAP = 5, 50
bearing_on_ac = itemgetter(ENGINE, CONTROLS, SENSORS_COMMS)  # of what a ship has lost


def _itself(value: T) -> T:
    return value


class _Sharing(Protocol):
    def __call__(self, value: T, /) -> T:
        """One object for all that are equal, which a cache then knows at a glance."""


shared = cast(_Sharing, lru_cache(maxsize=16384)(_itself))


@lru_cache(maxsize=1024)
def _stand_ins(spec: Spec) -> dict[tuple[object, ...], "Condition"]:
    return {}


@lru_cache(maxsize=4096)
def _penalties(stages: tuple[int, ...]) -> tuple[int, ...]:
    """Of the modules. Different ones add."""
    rows = [module.penalties[at][:-1] for module, at in zip(MODULES, stages, strict=True)]
    return tuple(map(sum, zip(*rows, strict=True)))


@lru_cache(maxsize=4096)
def _armament(
    weapons: tuple[Weapon, ...], stages: tuple[int, ...], hit: int
) -> tuple[tuple[Weapon, ...], tuple[int, ...]]:
    """GR-17: those that work, in firing order; and each weapon's whole penalty to hit."""
    working = [w for w in weapons if stages[w.index] != GONE and w.minimum <= w.reach]
    working.sort(key=attrgetter("initiative"))
    hits = [hit + WEAPON.penalties[at].hit for at in stages]
    return shared(tuple(working)), shared(tuple(hits))


class Condition:
    """A ship at one stage of damage in each part."""

    def __init__(self, spec: Spec, stages: tuple[int, ...]) -> None:
        self.spec, self.stages = spec, stages
        hit, pilot, navigate, engineer, initiative, mc, speed = _penalties(stages[:FIRST_WEAPON])
        self.hit, self.initiative = hit, initiative
        self.skills = {PILOT: pilot, NAVIGATOR: navigate, ENGINEER: engineer}
        self.mc, self.speed = spec.mc + mc, spec.speed + speed
        self.under_way = PILOT in spec.posts and stages[ENGINE] != GONE  # GR-04, GR-36
        self.in_control = stages[CONTROLS] != GONE  # GR-37
        self.dodges = self.under_way and self.in_control  # GR-03
        self.can_leave = stages[ENGINE] == WHOLE  # GR-31
        self.comms = stages[SENSORS_COMMS] == WHOLE  # GR-39
        self.sensors = stages[SENSORS_COMMS] != GONE
        served = spec.weapons if spec.gunners else ()  # GR-04
        self.weapons, self.hits = _armament(served, stages[FIRST_WEAPON:], hit)
        # Most damage changes neither its AC, its crew's checks nor its fire. So those are worked
        # out for the first condition that is alike in all that they read.
        first, defence = _stand_ins(spec).setdefault, (self.mc, self.dodges, self.sensors)
        self.for_ac = first(defence, self)
        checks = defence, pilot, navigate, engineer, self.in_control, self.comms
        self.for_checks = first(checks, self)
        self.for_fire = first((self.weapons, self.hits), self)


at_stages = lru_cache(maxsize=16384)(Condition)


@lru_cache(maxsize=4096)
def condition_at(design: Design, lost: tuple[int, ...]) -> Condition:
    spec = spec_of(design)
    return at_stages(spec, tuple(map(bisect, spec.losses, lost)))


def condition_of(ship: Ship) -> Condition:
    return condition_at(ship.design, ship.state.lost)


def capped(bonus: int, rulings: Table, cap: int = CAP) -> int:
    """GR-07: the sum of the crew's effects on one figure."""
    if -cap <= bonus <= cap or not rulings["crew_cap"]:
        return bonus
    return cap if bonus > 0 else -cap


def mc(now: Condition, edge: Edge, rulings: Table) -> int:
    if not now.dodges:
        return 0
    value = now.mc + capped(edge.mc, rulings) if edge.mc else now.mc
    return value if value > 0 else 0


def speed(now: Condition, edge: Edge, rulings: Table) -> int:
    if not now.under_way:
        return 0
    value = now.speed + capped(edge.speed, rulings) if edge.speed else now.speed
    return value if value > 0 else 0


def plating_left(ship: Ship) -> int:
    return spec_of(ship.design).plating - ship.state.plating_lost


def points_left(ship: Ship, part: int) -> int:
    return spec_of(ship.design).points[part] - ship.state.lost[part]
