"""GR-02 and GR-06 to GR-09: the crew's checks at the start of a round, and their effects."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import asdict, replace

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.terrain import Q
from shipyard_gui.rules.dice.pools import D100
from shipyard_gui.rules.dice.questions import CREW, Check, Modifier, Roll
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY, ShipId, Table, swap

from ..design.crew import (
    ACTIONS,
    COMMS,
    COURSE_ROUNDS,
    DIFFICULTIES,
    NAVIGATOR,
    PILOT,
    SENSORS,
    SKILL_OF,
    SKILLS,
    difficulty,
)
from ..design.fittings import CREW_CHECKS, PILOT_CHECKS
from ..state import Battle, Boost, Course, Duty, Edge, Orders, Ship, Signal
from .condition import CHECK_CAP, Condition, capped, condition_of, shared
from .protection import SHIELDS, TUNINGS, boost_stands, gain, gain_in_words, takes_boost

DOUBLED = -20  # GR-08
NEBULA_SENSORS = -20  # GR-71
NO_ORDERS = Orders()
_OUTWARD = ("jam", "link", "cut")


def is_manned(now: Condition, role: str, rulings: Table) -> bool:
    """GR-09: whether enough people hold a role."""
    post = now.spec.posts.get(role)
    return post is not None and not (post.short_handed and rulings["teams"])


def hindrance(now: Condition, role: str) -> str:
    """GR-37, GR-39: why damage stops a role's actions, or nothing."""
    if role in (PILOT, NAVIGATOR) and not now.in_control:
        return "the ship is out of control"
    if role == SENSORS and not now.sensors:
        return "the sensors are gone"
    return "communications are lost" if role == COMMS and not now.comms else ""


def can_tune(now: Condition, tuning: int, rulings: Table) -> bool:
    return takes_boost(now, tuning) and is_manned(now, TUNINGS[tuning].role, rulings)


@lru_cache(maxsize=8192)
def _check(
    ship: int,
    label: str,
    who: str,
    skill: int,
    step: int,
    rule: str,
    fitted: tuple[Modifier, ...],
    *bonuses: int,
) -> Check:
    names = ("MC", "two jobs", "damage", "crew")
    modifiers = ((DIFFICULTIES[step], difficulty(step)), *zip(names, bonuses, strict=True), *fitted)
    roll = Roll(label, CREW, ship, D100, modifiers, who=who, rule=rule, low=True, skill=skill)
    return Check(roll, skill)


def at_step(check: Check, step: int) -> Check:
    """The same check, declared at another difficulty."""
    modifiers = ((DIFFICULTIES[step], difficulty(step)), *check.roll.modifiers[1:])
    return Check(replace(check.roll, modifiers=modifiers), check.need)


def skill_check(
    ship: int, now: Condition, role: str, step: int, helped: int, what: str, rule: str = "GR-06"
) -> Check:
    """GR-02: a role's own skill. `helped` is what the crew's work last round adds."""
    post = now.spec.posts[role]
    agility = 10 * max(0, now.mc) if role == PILOT and now.dodges else 0  # GR-03
    label = f"{what} ({SKILLS[SKILL_OF[role]]})"
    bonuses = (agility, DOUBLED if post.doubled else 0, now.skills.get(role, 0), helped)
    fitted = now.spec.bonuses[PILOT_CHECKS if role == PILOT else CREW_CHECKS]
    return _check(ship, label, post.who, post.skill, step, rule, fitted, *bonuses)


def in_nebula(check: Q) -> Q:
    """GR-71: a check of Operate Sensors, hindered."""
    modifiers = (*check.roll.modifiers, ("nebula", NEBULA_SENSORS))
    return replace(check, roll=replace(check.roll, modifiers=modifiers))


def is_clouded(battle: Battle, ship: Ship) -> bool:
    return terrain.nebula_between(battle, ship.at, ship.at) if battle.zones else False


def duty_check(
    ship: int, now: Condition, role: str, step: int, helped: int, what: str, clouded: bool
) -> Check:
    """GR-06: a role's check for its action. `clouded`: the ship is in a nebula."""
    check = skill_check(ship, now, role, step, helped, what)
    return in_nebula(check) if clouded and role == SENSORS else check


def tuning_check(ship: int, now: Condition, tuning: int, step: int, helped: int) -> Check:
    """GR-41, GR-44, GR-45."""
    _, label, role, skill, rule = TUNINGS[tuning]
    post = now.spec.posts[role] if tuning in SHIELDS else now.spec.mechanic
    assert post
    label = f"{label} ({SKILLS[skill]})"
    fitted = now.spec.bonuses[CREW_CHECKS]
    return _check(ship, label, post.who, post.skill, step, rule, fitted, 0, 0, 0, helped)


def course_in(ship: Ship, round_now: int) -> Duty | None:
    course = ship.state.course
    return course.duty if course and round_now <= course.until else None


def help_with_checks(edge: Edge, course: Duty | None, rulings: Table) -> tuple[int, int]:
    """GR-07: what last round's work and the course add to the pilot's checks, and to others."""
    pilot = edge.pilot_checks
    if course and "pilot_checks" in ACTIONS[course.action].figures:
        pilot += ACTIONS[course.action].amount(course.step)
    if not (pilot or edge.other_checks):
        return 0, 0
    return capped(pilot, rulings, CHECK_CAP), capped(edge.other_checks, rulings, CHECK_CAP)


def _named_enemy(battle: Battle, ship: Ship, target: int) -> int:
    if target != NOBODY:
        named = battle.ships[target]
        if battle.hostile(ship, named) and not named.out and not named.hidden:
            return target
    nearest = battle.nearest_enemies(ship, 1)
    return nearest[0].id if nearest else NOBODY


@lru_cache(maxsize=64)
def _shows_itself(side: int) -> Callable[[Ship], bool]:
    return lambda ship: ship.side == side and not ship.out and not ship.hidden


def linkable(battle: Battle, ship: Ship) -> list[Ship]:
    """The ships of its side that it could link, itself among them: never a hidden one."""
    return battle.where(_shows_itself(ship.side))


def link_members(battle: Battle, ship: Ship) -> Iterator[Ship]:
    """GR-39: the ships that its link would join, itself among them."""
    unlinked = (ship.state.orders or NO_ORDERS).unlinked
    return (s for s in linkable(battle, ship) if s.id not in unlinked and condition_of(s).comms)


Effects = dict[str, int]  # by the field of an Edge


def _effects(duties: Iterable[Duty], effects: Effects) -> Effects:
    """`effects`, with what these duties add."""
    for duty in duties:
        action = ACTIONS[duty.action]
        for figure in action.figures:
            effects[figure] = effects.get(figure, 0) + action.amount(duty.step)
    return effects


@lru_cache(maxsize=4096)
def _sum_up_duties(
    passed: tuple[Duty, ...], course: Duty | None
) -> tuple[Edge, Duty | None, Duty | None, tuple[Duty, ...]]:
    """The ship's own edge, any new course, any marking of a target, and what touches others."""
    by_scope = {ACTIONS[duty.action].scope: duty for duty in passed}
    effects = _effects([course] if course else [], {})
    effects["pilot_checks"] = 0  # a course has helped the pilot's check already
    _effects([d for d in passed if ACTIONS[d.action].scope in ("own", "mark")], effects)
    outward = tuple(by_scope[scope] for scope in _OUTWARD if scope in by_scope)
    return shared(Edge(**effects)), by_scope.get("course"), by_scope.get("mark"), outward


@lru_cache(maxsize=4096)
def _marking(edge: Edge, target: int) -> Edge:
    return shared(replace(edge, mark=target))


@lru_cache(maxsize=16384)
def _checks_for(
    ship: int,
    now: Condition,
    orders: Orders,
    helped: tuple[int, int],
    rulings: Table,
    clouded: bool,
) -> tuple[tuple[tuple[Duty, str, Check], ...], tuple[tuple[int, int, Check], ...]]:
    """The checks that these orders call for, leaving out those that cannot succeed."""
    duties, tunings = [], []
    pilot_help, other_help = helped
    for duty in orders.duties:
        action = ACTIONS[duty.action]
        if is_manned(now, action.role, rulings) and not hindrance(now, action.role):
            bonus = pilot_help if action.role == PILOT else other_help
            check = duty_check(ship, now, action.role, duty.step, bonus, action.label, clouded)
            duties.append((duty, action.scope, check))
    for tuning, step in enumerate(orders.boosts):
        if step and can_tune(now, tuning, rulings):
            tunings.append((tuning, step, tuning_check(ship, now, tuning, step, other_help)))
    return tuple(d for d in duties if d[2].p), tuple(t for t in tunings if t[2].p)


def _worth_trying(battle: Battle, ship: Ship, scope: str) -> bool:
    """Of an action that touches other ships."""
    if ship.hidden:  # an ambusher keeps silent
        return False
    return scope != "link" or len([*islice(link_members(battle, ship), 2)]) > 1


def _standing(boosts: tuple[Boost, ...], round_now: int, rulings: Table) -> tuple[Boost, ...]:
    return tuple(
        boost if boost_stands(boost, tuning, round_now, rulings) else Boost()
        for tuning, boost in enumerate(boosts)
    )


def _any_untried(boosts: tuple[Boost, ...], tunings: Iterable[tuple[int, int, Check]]) -> bool:
    return any(not boosts[tuning].round for tuning, _, _ in tunings)


class CrewChecks(Step, frozen=True, tag="crew_checks"):
    """One ship's crew carries out its standing orders."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out:
            return battle
        state, rulings, now = ship.state, battle.rulings, condition_of(ship)
        course = course_in(ship, battle.round)
        helped = help_with_checks(state.edge, course, rulings)
        orders, clouded = state.orders or NO_ORDERS, is_clouded(battle, ship)
        duties, tunings = _checks_for(ship.id, now.for_checks, orders, helped, rulings, clouded)
        boosts = state.boosts
        if rulings["boost_rounds"]:
            boosts = _standing(boosts, battle.round, rulings)
        if dice.logs and (duties or _any_untried(boosts, tunings)):
            dice.say("{}'s crew make their checks", ship)
        for tuning, step, check in tunings:
            if not boosts[tuning].round:
                bonus = gain(now.spec, tuning, step) if dice.check(check) else 0
                boosts = shared(swap(boosts, tuning, Boost(bonus, battle.round)))
                if bonus and dice.logs:
                    words = gain_in_words(now.spec, tuning, bonus)
                    dice.alert("{}: {} | {}", ship, TUNINGS[tuning].label, words)
        passed: tuple[Duty, ...] = ()
        for duty, scope, check in duties:
            if (scope not in _OUTWARD or _worth_trying(battle, ship, scope)) and dice.ask(check):
                passed += (duty,)
        if passed and dice.logs:
            dice.alert("{} gains an edge | {}", ship, "; ".join(map(duty_in_words, passed)))
        edge, plotted, marking, outward = _sum_up_duties(passed, course)
        if marking:
            edge = _marking(edge, _named_enemy(battle, ship, marking.target))
        kept = state.course if course else None
        if plotted:
            kept = Course(plotted, battle.round + COURSE_ROUNDS)
        state = replace(state, edge=edge, helped=helped[1], course=kept, boosts=boosts)
        battle = battle.with_state(ship, state)
        return _send_signals(battle, ship, outward) if outward else battle


def duty_in_words(duty: Duty) -> str:
    action = ACTIONS[duty.action]
    return f"{action.label}: {action.words(duty.step)}"


def _send_signals(battle: Battle, ship: Ship, duties: tuple[Duty, ...]) -> Battle:
    signals = list(battle.shared.signals)
    for duty in duties:
        if ACTIONS[duty.action].scope == "jam":
            duty = replace(duty, target=_named_enemy(battle, ship, duty.target))
        signals.append(Signal(ship.id, duty))
    return replace(battle, shared=replace(battle.shared, signals=tuple(signals)))


def apply_signals(battle: Battle, log: Scribe) -> Battle:
    """Once every crew has rolled: cuts weaken links, then links and jamming take effect."""
    ships = battle.ships
    live = [s for s in battle.shared.signals if not ships[s.ship].out]
    links = {s.ship: s.duty for s in live if ACTIONS[s.duty.action].scope == "link"}
    jams = [s for s in live if ACTIONS[s.duty.action].scope == "jam" and s.duty.target != NOBODY]
    for cut in (s for s in live if ACTIONS[s.duty.action].scope == "cut"):
        cutter = ships[cut.ship]
        theirs = [s for s in links if battle.hostile(cutter, ships[s]) and not ships[s].hidden]
        if theirs:
            maker = max(theirs, key=lambda s: (s == cut.duty.target, links[s].step))
            step = links[maker].step - cut.duty.step
            log.say("{} {} {}'s link", cutter, "weakens" if step > 0 else "cuts", ships[maker])
            links[maker] = replace(links[maker], step=step)
            if step <= 0:
                del links[maker]
    edges: dict[int, Effects] = {}
    nets: dict[tuple[int, tuple[int, ...]], list[int]] = {}  # links that join the same ships
    for maker in links:
        unlinked = (ships[maker].state.orders or NO_ORDERS).unlinked
        nets.setdefault((ships[maker].side, unlinked), []).append(maker)
    for makers in nets.values():
        net = _effects([links[maker] for maker in makers], {})
        for member in link_members(battle, ships[makers[0]]):
            edge = edges.setdefault(member.id, asdict(member.state.edge))
            for figure, amount in net.items():
                edge[figure] += amount
    for jam in jams:
        jammed = ships[jam.duty.target]
        _effects([jam.duty], edges.setdefault(jammed.id, asdict(jammed.state.edge)))
    for touched, edge in edges.items():
        ship = ships[touched]
        battle = battle.with_state(ship, replace(ship.state, edge=shared(Edge(**edge))))
    standing = (*jams, *(Signal(maker, duty) for maker, duty in links.items()))
    return replace(battle, shared=replace(battle.shared, signals=standing))
