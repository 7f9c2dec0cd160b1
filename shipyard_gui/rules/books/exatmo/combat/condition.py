"""A ship's figures as damage, enemy ECM and its crew leave them."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Frozen

from ..design.crew import ASSISTS, Person, team
from ..design.software import ASTROGATION, ENGINEERING, NAVIGATION, PILOTING, REPAIR_BONUS, WEAPONS
from ..design.spec import MONTH_DAYS, TURN_DAYS, Spec, spec_of
from ..design.systems import ATTACK_ECM, DEFENSIVE_ECM, DISABLED, is_fed, portion, scaled
from ..state import Hold, Ship, State

PROGRAM_AIM, GUNNER_AIM = 50, 100  # EX-29
ASSIST_AIM, GUARD_AR, ECM_CHANCE = 150, 200, 3  # EX-15, EX-16
SHIELD_HPS = 100  # EX-38
LEVEL_SYSTEMS = frozenset({"computer", "exatmo_drive", "crew", "robots", "software"})
_SIDES = {
    **dict.fromkeys(("assist", "control"), ATTACK_ECM),
    **dict.fromkeys(("defence", "break", "hide"), DEFENSIVE_ECM),
}


class Condition(Frozen, frozen=True):
    spec: Spec
    computer: int
    drive: int
    piloting: int
    gunnery: int  # the computer level with the gunners' skill, as are the next two
    ecm: int
    actives: int
    aim: int  # the bonus for each level of gunnery
    naval: bool  # it has the program and the two gunners of EX-33
    watch: int
    pilot: str
    gunner: str
    operator: str
    defender: str
    lookout: str
    engineering: int = 0  # what the program adds to a repair roll


def are_helpless(held: tuple[Hold, ...]) -> bool:
    """EX-18: whether an enemy's control leaves the crew without their skills."""
    return any(hold.system in ("gravity", "life support") for hold in held)


def skill(person: Person, value: int, crew: int, robots: int, helpless: bool) -> int:
    """EX-18, EX-44: what is left of a skill."""
    return 0 if helpless else scaled(value, robots if person.robot else crew)


def _less_control(level: int, held: tuple[Hold, ...], system: str) -> int:
    """EX-18: control never takes a level below 1."""
    if not held:
        return level
    lost = max((hold.amount for hold in held if hold.system == system), default=0)
    return max(1, level - lost) if level else 0


@lru_cache(maxsize=4096)
def _crew_condition(
    spec: Spec,
    crew: int,
    robots: int,
    software: bool,
    helpless: bool,
    robot_held: bool,
    busy: tuple[int, ...],
) -> Condition:
    """What the crew bring, before the computer and the drive are added."""
    repairing = [mechanic for place, mechanic in enumerate(spec.mechanics) if place in busy]
    able = [p for p in spec.crew if (robots if p.robot else crew) >= DISABLED]
    if robot_held:
        able = [p for p in able if not (p.robot and "gunner" in p.posts)]

    def at(post: str) -> list[Person]:
        return [person for person in able if post in person.posts]

    def assisted(post: str) -> tuple[int, str]:
        key = ASSISTS[post]
        people = team((p for p in at(post) if not any(p is m for m in repairing)), key)
        added = sum(skill(p, getattr(p, key), crew, robots, helpless) for p in people)
        return added, people[0].name if people else ""

    running = spec.running if software else ()
    pilot = max(at("pilot"), key=lambda p: p.piloting, default=None)
    piloting = skill(pilot, pilot.piloting, crew, robots, helpless) if pilot else 0
    if NAVIGATION in running and able:  # EX-77
        piloting = max(1, piloting)
    lookout = max(at("lookout"), key=lambda p: p.awareness + p.level, default=None)
    gunners, program = at("gunner"), software and spec.aims
    aim = 0
    if any(not gunner.robot for gunner in gunners):
        aim = GUNNER_AIM
    elif program or gunners:
        aim = PROGRAM_AIM
    (gunnery, gunner), (ecm, operator), (actives, defender) = map(assisted, ASSISTS)
    return Condition(
        spec=spec,
        computer=0,
        drive=0,
        piloting=piloting,
        gunnery=gunnery,
        ecm=ecm,
        actives=actives,
        aim=aim,
        naval=program and (len(gunners) >= 2 or WEAPONS in running),
        watch=lookout.awareness + lookout.level if lookout else 0,
        pilot=pilot.name if pilot else "",
        gunner=gunner,
        operator=operator,
        defender=defender,
        lookout=lookout.name if lookout else "",
    )


def _with_programs(skills: Condition, level: int) -> Condition:
    """EX-76, EX-77: the programs that are as good as the computer is now."""
    running = skills.spec.running
    return replace(
        skills,
        piloting=max(skills.piloting, 1 + level // 4 if PILOTING in running else 0),
        engineering=REPAIR_BONUS * level if ENGINEERING in running else 0,
    )


@lru_cache(maxsize=16384)
def _condition(
    design: Design,
    computer: int,
    drive: int,
    crew: int,
    robots: int,
    software: bool,
    held: tuple[Hold, ...],
    busy: tuple[int, ...],
) -> Condition:
    spec, robot_held = spec_of(design), any(hold.system == "robot" for hold in held)
    skills = _crew_condition(spec, crew, robots, software, are_helpless(held), robot_held, busy)
    level = _less_control(scaled(spec.computer, computer), held, "computer")
    if spec.running and software and level:
        skills = _with_programs(skills, level)
    return intern_condition(
        replace(
            skills,
            computer=level,
            drive=_less_control(scaled(spec.drive, drive), held, "drives"),
            gunnery=level + skills.gunnery,
            ecm=level + skills.ecm,
            actives=level + skills.actives,
        )
    )


@lru_cache(maxsize=4096)
def intern_condition(now: Condition) -> Condition:
    """One object for equal levels, which other caches then match at a glance."""
    return now


def condition_of(ship: Ship) -> Condition:
    now: Condition
    design, now = ship.state.kept_condition
    if design is ship.design:
        return now
    design, state = ship.design, ship.state
    f, busy, held = state.function, state.stance.busy, state.held
    software = f.software >= DISABLED
    now = _condition(design, f.computer, f.exatmo_drive, f.crew, f.robots, software, held, busy)
    state.__dict__["kept_condition"] = design, now
    return now


def in_same_condition(ship: Ship, state: State) -> Ship:
    """In a new state that has the same `LEVEL_SYSTEMS`, controls on it and busy mechanics."""
    state.__dict__["kept_condition"] = ship.state.kept_condition
    return replace(ship, state=state)


def works(spec: Spec, state: State, system: str) -> bool:
    return system in spec.fitted and getattr(state.function, system) >= DISABLED


def other_drive(spec: Spec, state: State, kind: str) -> int:
    """The level of the "inatmo" or "special" drive; 0 without its feed (EX-44)."""
    f = state.function
    level = scaled(spec.figures[f"{kind}_drive"], getattr(f, f"{kind}_drive"))
    return (
        _less_control(level, state.held, "drives") if is_fed(getattr(f, f"{kind}_feed"), f) else 0
    )


def unit_function(state: State, unit: int, mode: str) -> int:
    """EX-14: one unit's function for a mode."""
    return getattr(state.function, _SIDES[mode][unit])


def mode_function(state: State, mode: str) -> int:
    """EX-14: equal modes do not stack, so the best unit in a mode counts."""
    modes = state.stance.ecm
    if modes.count(mode) == 1:
        return getattr(state.function, _SIDES[mode][modes.index(mode)])
    best = 0
    for unit, its in enumerate(modes):
        if its == mode:
            best = max(best, unit_function(state, unit, mode))
    return best


def ecm_effect(state: State, now: Condition, mode: str, each: int) -> int:
    """What a mode gives at `each` for every ECM level; nothing if no unit is in that mode."""
    return portion(each * now.ecm, mode_function(state, mode)) if mode in state.stance.ecm else 0


def shield_strength(state: State, now: Condition) -> int:
    """EX-38: the HPS that the shields take off a hit when they are raised."""
    return portion(SHIELD_HPS * now.drive, state.function.shields)


def spare_fuel(state: State) -> int:
    """EX-18: the days that may go on shields, naval artillery or a jump."""
    if not state.held:
        return state.fuel
    locked = max((hold.amount for hold in state.held if hold.system == "fuel"), default=0)
    return state.fuel - locked * MONTH_DAYS


def burn(shielded: bool) -> int:
    """EX-10: the days of fuel that a turn takes."""
    return 2 * TURN_DAYS if shielded else TURN_DAYS


def jump_days(spec: Spec, state: State) -> int:
    """EX-13, EX-78: the fuel that a jump takes."""
    plotted = ASTROGATION in spec.running and works(spec, state, "software")
    return MONTH_DAYS // 2 if plotted else MONTH_DAYS


def turns_of_fuel(state: State, shielded: bool = False) -> int:
    """EX-10."""
    return state.fuel // burn(shielded)


def airlocks_held(state: State) -> bool:
    return bool(state.held) and any(hold.system == "airlocks" for hold in state.held)
