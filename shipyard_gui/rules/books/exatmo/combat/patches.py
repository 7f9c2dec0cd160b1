"""Patching systems in combat (EX-51)."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count, repeat
from operator import itemgetter, ne
from typing import Any

from msgspec.structs import astuple, replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.pools import D100
from shipyard_gui.rules.dice.questions import CREW, Check, Roll
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId, clamp, counted

from ..design.crew import Person, team
from ..design.spec import Spec, spec_of
from ..design.systems import (
    ATTACK_ECM,
    DEFENSIVE_ECM,
    DESTROYED,
    DISABLED,
    FULL,
    POINT,
    SYSTEMS,
    Function,
    damage_grade,
    per_cent,
)
from ..state import Battle, Count, Hold, State, plan_of
from .condition import LEVEL_SYSTEMS, are_helpless, condition_of, in_same_condition, skill

URGENT, NOTHING = "urgent", "nothing"  # the jobs that name no system

PEOPLE = "crew"  # the one system that no mechanic can mend
# What a lost point of each system costs in a fight. The first four can lose it.
WORTH = {
    **dict.fromkeys(("exatmo_drive", "exatmo_feed", "consumption", "gravity"), 8),
    "computer": 10,
    **dict.fromkeys(DEFENSIVE_ECM, 6),
    **dict.fromkeys(("shields", "grenades", "bombs", *ATTACK_ECM), 4),
    **dict.fromkeys(("artillery", "naval_artillery", "actives"), 2),
}


def repair_need(points: int, ability: int) -> int:
    """EX-51: what d100 + INT must reach, for a repair of that many points."""
    return 56 + 4 * points - ability * clamp((ability + 3) // 4, 1, 4)


@lru_cache(maxsize=4096)
def repair_roll(ship: int, mechanic: Person, points: int, ability: int, program: int = 0) -> Check:
    bonus: tuple[tuple[str, int], ...] = (("INT", mechanic.intelligence),)
    if program:  # EX-76
        bonus += (("Engineering", program),)
    roll = Roll("Repair", CREW, ship, D100, bonus, who=mechanic.name, rule="EX-51")
    need, unskilled = repair_need(points, ability), repair_need(points, 0)
    basis = ((f"for DD {points}", unskilled), (f"skill {ability}", need - unskilled))
    return Check(roll, need, basis=basis, never=1, always=100)


@lru_cache(maxsize=4096)
def best_points(mechanic: Person, ability: int, program: int = 0) -> int:
    """The size of repair that restores most on average."""
    return max(range(1, 101), key=lambda n: n * repair_roll(0, mechanic, n, ability, program).p)


def repairable(spec: Spec, function: Function) -> list[str]:
    """EX-52: the machinery that is damaged but not destroyed."""
    damaged = (s for s in spec.systems if DESTROYED <= getattr(function, s) < FULL)
    return [system for system in damaged if system != PEOPLE]


@lru_cache(maxsize=2048)
def _by_worth(spec: Spec) -> tuple[list[str], list[int], Callable[[Any], tuple[int, ...]]]:
    """Its machinery, the most valuable first; the worth of each; and a getter of each function."""
    systems = sorted((s for s in spec.systems if s != PEOPLE), key=lambda s: -WORTH.get(s, 1))
    return systems, [WORTH.get(s, 1) for s in systems], itemgetter(*map(SYSTEMS.index, systems))


def most_urgent(spec: Spec, function: Function) -> str:
    systems, worths, functions = _by_worth(spec)
    left, best, urgent = functions(astuple(function)), 0, ""
    for place in compress(count(), map(ne, left, repeat(FULL))):
        cost = (FULL - left[place]) * worths[place]
        if cost > best and left[place] >= DESTROYED:
            best, urgent = cost, systems[place]
        elif best >= FULL * worths[place]:  # the rest are worth no more
            break
    return urgent


def can_work(state: State, mechanic: Person) -> bool:
    return abilities(state, (mechanic,))[0] > 0


def abilities(state: State, mechanics: tuple[Person, ...]) -> tuple[int, ...]:
    """Of each alone; 0 for one who cannot work."""
    f = state.function
    return _abilities(mechanics, f.crew, f.robots, f.software >= DISABLED, state.held)


@lru_cache(maxsize=4096)
def _abilities(
    mechanics: tuple[Person, ...], crew: int, robots: int, software: bool, held: tuple[Hold, ...]
) -> tuple[int, ...]:
    """EX-18, EX-44, EX-76: a stand-in needs its program, and all need their skill."""
    helpless = are_helpless(held)
    return tuple(
        skill(m, m.level + m.repair, crew, robots, helpless) if software or not m.stand_in else 0
        for m in mechanics
    )


def ability(state: State, mechanics: tuple[Person, ...]) -> int:
    """EX-04, EX-51: the team's levels and skills, summed."""
    f = state.function
    return sum(_abilities(mechanics, f.crew, f.robots, True, state.held))


def add_patch(state: State, system: str, points: int) -> State:
    before = getattr(state.function, system)
    after = min(FULL, before + points * POINT)
    patches = dict(state.patches)
    patches[system] = patches.get(system, 0) + after - before
    function = replace(state.function, **{system: after})
    return replace(state, function=function, patches=tuple(patches.items()))


def job_system(spec: Spec, function: Function, job: str) -> str:
    """The system that a job is to mend, or nothing if it has no work."""
    if job == URGENT:
        return most_urgent(spec, function)
    return job if job in repairable(spec, function) else ""


def points_tried(wanted: int, leader: Person, summed: int, function: int, program: int) -> int:
    """Those wanted, or with 0 the best return, but no more than are missing."""
    return min(wanted or best_points(leader, summed, program), FULL // POINT - function // POINT)


@lru_cache(maxsize=1024)
def _able(places: tuple[int, ...], jobs: int, skills: tuple[int, ...]) -> tuple[int, ...]:
    """Those of these mechanics who are still aboard, have one of the jobs and can work."""
    return tuple(place for place in places if place < min(jobs, len(skills)) and skills[place])


@lru_cache(maxsize=1024)
def _first_team(
    spec: Spec, jobs: tuple[str, ...], able: tuple[int, ...]
) -> tuple[tuple[Person, ...], tuple[int, ...]]:
    """Those who work on the first one's job, and the places of the rest."""
    crew = team((spec.mechanics[m] for m in able if jobs[m] == jobs[able[0]]), "repair")
    return crew, tuple(m for m in able if not any(spec.mechanics[m] is p for p in crew))


class Repair(Step, frozen=True, tag="repair"):
    """The first of `mechanics` leads all who share its job; the rest follow in another step."""

    ship: ShipId
    mechanics: tuple[Count, ...]

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, plan = battle.ships[self.ship], plan_of(battle, self.ship)
        spec, state = spec_of(ship.design), ship.state
        jobs, skills = plan.repairs, abilities(state, spec.mechanics)
        able = _able(self.mechanics, len(jobs), skills)
        if ship.out or not able:
            return battle
        job, summed = jobs[able[0]], skills[able[0]]
        crew: tuple[Person, ...] = (spec.mechanics[able[0]],)
        if len(able) > 1:
            crew, rest = _first_team(spec, jobs, able)
            battle, summed = battle.then(Repair(self.ship, rest)), ability(state, crew)
        system = job_system(spec, state.function, job)
        if not system:
            return battle
        before = getattr(state.function, system)
        program = condition_of(ship).engineering if spec.running else 0
        points = points_tried(plan.points, crew[0], summed, before, program)
        secret = not battle.rulings["public_damage"]
        if dice.logs:
            what = spec.name(system), counted(points, "point")
            dice.say("{} tries a repair: {} | {} · EX-51", ship, *what, secret=secret)
        for mechanic in crew:
            question = repair_roll(ship.id, mechanic, points, summed, program)
            if secret:
                question = replace(question, roll=replace(question.roll, secret=True))
            if dice.check(question):
                state = add_patch(state, system, points)
                if dice.logs:
                    after = getattr(state.function, system)
                    done = "working again" if before < DISABLED <= after else "patched"
                    working = spec.name(system), done, per_cent(before), per_cent(after)
                    template = "{}: {} {} | {} to {}, {}"
                    dice.alert(template, ship, *working, damage_grade(after), secret=secret)
                if system in LEVEL_SYSTEMS:
                    return battle.with_state(ship, state)
                return battle.put(in_same_condition(ship, state))
        return battle
