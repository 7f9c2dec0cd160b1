"""The crew's orders: each role takes the action and difficulty that is worth most on average.

Worth is counted in points to hit. A point matters most to the ship that seldom hits, so a crew
aims when its own fire is the poorer, and dodges and jams when the enemy's is.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from math import inf
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from shipyard_gui.rules.battle.wants import Wants, known_wants
from shipyard_gui.rules.dice.questions import Check
from shipyard_gui.rules.values import NOBODY, Table

from ..combat.checks import (
    at_step,
    can_tune,
    duty_check,
    hindrance,
    is_clouded,
    is_manned,
    linkable,
    tuning_check,
)
from ..combat.condition import CAP, Condition, condition_of, shared
from ..combat.protection import TUNINGS, gain
from ..design.crew import ACTIONS, ACTIONS_OF, COMMS, COURSE_ROUNDS, STEPS, Action
from ..state import Battle, Duty, Orders, Ship
from .helm import opponent, running_to
from .ranging import Matchup, matchup

_LEAN = 1.4  # how much more a point must be worth on one side for the crew to change over
_LESSER = 0.7  # what it is then worth on the other
_INITIATIVE = 0.3  # what a point of it is worth
_CHASE, _RUSH = 1.5, 10.0  # and of speed
_CHECKS = 0.015  # and a point on one role's check, which comes a round late
_A_LINK = 0.8  # what a friend's link adds on average
_A_CUT = 0.7  # of a link, since there may be none to cut
_USUAL = ("evade", "attack course", "lock on")  # as good as any, and a fight is soon over
_LINKS = ("hit", "ac")  # a side's ships take them in turn
_MOST_FRIENDS = 12  # with more, links have reached the cap
_ID = attrgetter("id")

Chances = tuple[float, ...]  # at each step


class Outlook(Struct, frozen=True):
    """What the next round looks like, coarsely, so that orders seldom change."""

    attack: float = 1.0  # what a point to hit is worth
    defence: float = 1.0  # and a point off the enemy's
    speed: float = 0.0
    far: bool = False  # nobody will have a shot yet
    their_roles: int = 0
    friends: int = 0  # that it can link with
    place: int = 0  # in _LINKS
    enemies: int = 1


@lru_cache(maxsize=4096)
def chances(first: Check) -> Chances:
    return tuple(at_step(first, step).p for step in STEPS)


def _in_force(action: Action, chance: float) -> float:
    """A course has several tries."""
    return 1 - (1 - chance) ** COURSE_ROUNDS if action.scope == "course" else chance


@lru_cache(maxsize=4096)
def best_step(key: str, odds: Chances, room: float = inf) -> tuple[float, int]:
    """The most that an action adds on average, of which `room` counts, and its difficulty."""
    action = ACTIONS[key]
    gains = [min(abs(action.amount(s)), room) * _in_force(action, odds[s - 1]) for s in STEPS]
    return max(gains), gains.index(max(gains)) + 1


def _worth(action: Action, outlook: Outlook, roles: int) -> float:
    """Of one point of an action's effect."""
    attack, defence, scope = outlook.attack, outlook.defence, action.scope
    soon = 0.0 if outlook.far and scope != "course" else 1.0
    if scope == "cut":
        return soon * _A_CUT * outlook.enemies if outlook.enemies > 1 else 0.0
    if scope == "jam":
        return soon * defence if action.figures == ("hit",) else _CHECKS * outlook.their_roles
    worth = {
        "hit": soon * attack,
        "marked": soon * attack + _INITIATIVE,
        "ac": soon * defence,
        "mc": soon * (defence + _INITIATIVE),
        "initiative": soon * _INITIATIVE,
        "speed": outlook.speed,
        "pilot_checks": _CHECKS,
        "other_checks": _CHECKS * (roles - 1),
    }
    total = sum([worth[figure] for figure in action.figures])
    if scope != "link":
        return total
    return total * (1 + outlook.friends) if outlook.friends else 0.0


def _figure(action: Action) -> str:
    """Its own ship's figure that it adds to, if that has the cap of GR-07."""
    if action.scope in ("jam", "cut") or abs(action.each) != 1:
        return ""
    return "hit" if action.scope == "mark" else action.figures[0]


@lru_cache(maxsize=4096)
def _options(
    role: str, outlook: Outlook, roles: int, dodges: bool
) -> tuple[tuple[str, str, float, bool], ...]:
    """A role's useful actions: the `_figure`, the `_worth`, and whether it wins between equals."""
    options = []
    for key in ACTIONS_OF[role]:
        action = ACTIONS[key]
        figure, worth = _figure(action), _worth(action, outlook, roles)
        usual = key in _USUAL or (action.scope == "link" and figure == _LINKS[outlook.place])
        if worth and (dodges or figure != "mc"):
            options.append((key, figure, worth, usual))
    return tuple(options)


@lru_cache(maxsize=16384)
def _duties(
    crew: tuple[tuple[str, Chances], ...], outlook: Outlook, dodges: bool, capped: bool
) -> tuple[Duty, ...]:
    """Role by role, each counting on what the others and its friends' links will add."""
    added: dict[str, float] = defaultdict(float)
    duties = {}
    for place in range(1, outlook.friends + 1):
        added[_LINKS[(outlook.place + place) % len(_LINKS)]] += _A_LINK
    for role, odds in sorted(crew, key=lambda each: each[0] != COMMS):
        most, best = 0.0, None
        for key, figure, each, usual in _options(role, outlook, len(crew), dodges):
            room = max(0.5, CAP - added[figure]) if capped and figure else inf
            mean, step = best_step(key, odds, room)
            worth = mean * each * 1.01 if usual else mean * each
            if worth > most:
                most, best = worth, (Duty(key, step), figure, mean)
        if best:
            duties[role] = best[0]
            added[best[1]] += best[2]
    return tuple([duties[role] for role in ACTIONS_OF if role in duties])


@lru_cache(maxsize=16384)
def _crew(now: Condition, rulings: Table, clouded: bool) -> tuple[tuple[str, Chances], ...]:
    return tuple(
        (role, chances(duty_check(NOBODY, now, role, 1, 0, "", clouded)))
        for role in ACTIONS_OF
        if is_manned(now, role, rulings) and not hindrance(now, role)
    )


@lru_cache(maxsize=4096)
def _boosts(now: Condition, rulings: Table) -> tuple[int, ...]:
    boosts = [0] * len(TUNINGS)
    for tuning in range(len(TUNINGS)):
        if can_tune(now, tuning, rulings):
            odds = chances(tuning_check(NOBODY, now, tuning, 1, 0))
            worth = [gain(now.spec, tuning, step) * odds[step - 1] for step in STEPS]
            boosts[tuning] = worth.index(max(worth)) + 1
    return tuple(boosts)


@lru_cache(maxsize=16384)
def _orders(now: Condition, outlook: Outlook, rulings: Table, clouded: bool) -> Orders:
    duties = _duties(_crew(now, rulings, clouded), outlook, now.dodges, rulings["crew_cap"])
    return shared(Orders(duties, _boosts(now, rulings)))


def _against(ship: Ship, wanted: Wants, match: Matchup) -> Outlook:
    ours, theirs, apart = match.ours.steady, match.theirs.steady, match.apart
    aim, dodge, hurried = ours.slope, theirs.slope, wanted.rush or wanted.flee
    attack = _LESSER if hurried or dodge > aim * _LEAN else 1.0
    defence = _LESSER if not hurried and aim > dodge * _LEAN else 1.0
    pace, enemy = match.our_condition.speed, match.their_condition
    closing = 2 * (pace + enemy.speed)  # in this round and the next
    soon = apart - closing if closing > 0 else apart
    far = soon > ours.reach and soon > theirs.reach
    outrun = 2 * apart > ours.reach and enemy.speed >= pace and running_to(ship, match.target)
    return Outlook(attack, defence, _CHASE if far or outrun else 0.0, far, len(enemy.spec.posts))


def _among_ships(battle: Battle, ship: Ship, outlook: Outlook) -> Outlook:
    side = linkable(battle, ship)
    friends = 0 if ship.hidden else min(max(0, len(side) - 1), _MOST_FRIENDS)
    place = bisect_left(side, ship.id, key=_ID) % len(_LINKS)
    enemies = min(battle.about_enemies(ship, _ID, len), _MOST_FRIENDS)
    return replace(outlook, friends=friends, place=place, enemies=enemies)


def orders_for(battle: Battle, ship: Ship, wanted: Wants, match: Matchup | None) -> Orders:
    """A person's are the same against any enemy: they must last, and not tell of its figures."""
    outlook = _against(ship, wanted, match) if match and ship.bot else Outlook()
    drifting = match and not match.their_condition.in_control and match.target.state.moved
    if wanted.rush or drifting:  # which may fly out of reach for ever
        outlook = replace(outlook, speed=_RUSH)
    if len(battle.ships) > 2:
        outlook = _among_ships(battle, ship, outlook)
    now = match.our_condition if match else condition_of(ship)
    return _orders(now.for_checks, outlook, battle.rulings, is_clouded(battle, ship))


def advised_orders(battle: Battle, ship: Ship) -> Orders:
    """Sound orders for this crew as things stand."""
    wanted = known_wants(battle, ship)
    target = opponent(battle, ship, wanted)
    return orders_for(battle, ship, wanted, matchup(battle, ship, target) if target else None)
