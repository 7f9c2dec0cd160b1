"""A ship's figures as damage and its crew leave them: GR-03, GR-07, GR-29 and GR-36."""

from functools import lru_cache
from typing import TypeVar, cast

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table

from ..design.crew import ENGINEER, NAVIGATOR, PILOT
from ..design.modules import CONTROLS, ENGINE, GONE, MODULES, SENSORS_COMMS, WEAPON, WHOLE, stage
from ..design.spec import Spec, spec_of
from ..state import Edge, Ship

T = TypeVar("T")

CAP, CHECK_CAP = 5, 50


@lru_cache(maxsize=16384)
def _first(value: object) -> object:
    return value


def shared(value: T) -> T:
    """One object for all that are equal, which a cache then knows at a glance."""
    return cast(T, _first(value))


@lru_cache(maxsize=1024)
def _stand_ins(spec: Spec) -> dict[tuple[object, ...], "Condition"]:
    return {}


class Condition:
    """A ship at one stage of damage in each part. Different modules add."""

    def __init__(self, spec: Spec, stages: tuple[int, ...]) -> None:
        self.spec, self.stages = spec, stages
        rows = [module.penalties[at] for module, at in zip(MODULES, stages, strict=False)]
        hit, pilot, navigate, engineer, initiative, mc, speed, _ = zip(*rows, strict=True)
        self.hit: int = sum(hit)
        self.skills = {PILOT: sum(pilot), NAVIGATOR: sum(navigate), ENGINEER: sum(engineer)}
        self.initiative: int = sum(initiative)
        self.mc: int = spec.mc + sum(mc)
        self.speed: int = spec.speed + sum(speed)
        self.under_way = PILOT in spec.posts and stages[ENGINE] != GONE  # GR-04, GR-36
        self.in_control = stages[CONTROLS] != GONE  # GR-37
        self.dodges = self.under_way and self.in_control  # GR-03
        self.can_leave = stages[ENGINE] == WHOLE  # GR-31
        self.comms = stages[SENSORS_COMMS] == WHOLE  # GR-39
        self.sensors = stages[SENSORS_COMMS] != GONE
        # Each weapon's own penalty to hit, its whole one, and those that work in firing order
        # (GR-04, GR-17).
        self.wear = shared(tuple([WEAPON.penalties[stages[w.part]].hit for w in spec.weapons]))
        self.hits = tuple([self.hit + own for own in self.wear])
        served = spec.weapons if spec.gunners else ()
        working = [w for w in served if stages[w.part] != GONE and w.minimum <= w.reach]
        self.weapons = shared(tuple(sorted(working, key=lambda weapon: weapon.initiative)))
        # Most damage changes neither its AC nor its crew's checks. So those are worked out for the
        # first condition that is alike in all that they read.
        first, defence = _stand_ins(spec).setdefault, (self.mc, self.dodges, self.sensors)
        self.for_ac = first(defence, self)
        self.for_checks = first((defence, *self.skills.values(), self.in_control, self.comms), self)


at_stages = lru_cache(maxsize=16384)(Condition)


@lru_cache(maxsize=2048)
def condition_at(design: Design, lost: tuple[int, ...]) -> Condition:
    spec = spec_of(design)
    return at_stages(spec, tuple(map(stage, spec.points, lost)))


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
