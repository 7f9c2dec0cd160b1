"""The steps by which a plan makes a mission harder or easier, and longer or shorter."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from ..rules.battle import goals, morale
from ..rules.battle.scenario import room_left
from ..rules.battle.sides import LAST_DEADLINE, Goal, Morale
from ..rules.design.classes import RATING_FIELDS
from ..rules.design.fields import refusal
from ..rules.design.fitting import fit_of
from ..rules.design.ship import Design
from ..rules.registry import book
from ..rules.values import Refused, swap
from .changes import Berth, Plan, plain_like, vital_figure, worn
from .spacing import can_respace, gap

# One notch harder or longer (+1), or easier or shorter (−1). None if it can go no farther.
Nudge = Callable[[Plan, int], Plan | None]

MOST_ADDED = 4
_GRADES, _DEEP_GRADES = 2, 3
_RATING, _DEEP_RATING = 2, 8
_WEAR, _DEEP_WEAR = 4, 7
_STRIDE, _FARTHEST, _NEAREST = 2, 6, 2  # hexes
_ROUNDS = 3  # by which a deadline or an arrival may move
_NERVES: tuple[Morale, ...] = ("cautious", "steady", "fanatical")
_RATINGS = {field.key: field for field in RATING_FIELDS}


def ladder(plan: Plan, route: tuple[Nudge, ...], way: int) -> Iterator[Plan]:
    """Each plan on the way. A kind of step is used up before the next."""
    for nudge in route:
        while (nudged := nudge(plan, way)) and _stands(nudged):
            plan = nudged
            yield plan


def _stands(plan: Plan) -> bool:
    """Whether its goals can still be set, and every enemy can still fight."""
    try:
        battle = plan.battle()
        if not battle.started:
            goals.check(battle)
    except Refused:
        return False
    kept = (plan.berths[place] for place in plan.kept)
    return all(berth.added or battle.ships[berth.ship.id].in_play for berth in kept)


def _open_goals(plan: Plan) -> list[tuple[int, Goal, bool]]:
    """Each with its place, and whether it is the party's and not an enemy's."""
    battle = plan.original
    ours, theirs = battle.allies(plan.party), battle.foes(plan.party)
    return [
        (place, goal, goal.side in ours)
        for place, goal in enumerate(battle.goals)
        if goal.side in ours | theirs and goals.by_fates(battle, goal) == "open"
    ]


def _runner(plan: Plan) -> int:
    """+1 if the party must get away or last out, −1 if its enemy must, and otherwise 0."""
    running = [
        ours
        for _, goal, ours in _open_goals(plan)
        if goal.kind in goals.LEAVING or (goal.kind == "protect" and goal.round)
    ]
    return 0 if not running else 1 if any(running) else -1


def _within(value: int, way: int, most: int) -> bool:
    """Whether a step may lead to `value`. One back towards nothing always may."""
    return value * way <= most


def _crews(plan: Plan, way: int, most: int) -> Plan | None:
    berths, book_id = plan.berths, plan.original.book
    for place in sorted(plan.free, key=lambda place: way * berths[place].grades):
        grades = berths[place].grades + way
        nudged = plan.with_berth(place, grades=grades)
        differs = nudged.berths[place].design(book_id) != berths[place].design(book_id)
        if differs and _within(grades, way, most):
            return nudged
    return None


def crews(plan: Plan, way: int) -> Plan | None:
    """A crew one grade better or worse, for each ship in turn from the largest."""
    return _crews(plan, way, _GRADES)


@lru_cache(maxsize=1024)
def _worth_making(before: Design, after: Design, book_id: str) -> bool:
    """Whether a rating changes anything under this book, without overfilling the hull."""
    rules = book(book_id).design
    old, new = (
        (each.figures(book_id, rules.fields), rules.derived(each), rules.key_figures(each))
        for each in (before, after)
    )
    return old != new and fit_of(after, book_id).spare >= min(0, fit_of(before, book_id).spare)


def _rated(plan: Plan, way: int, keys: tuple[str, ...], most: int) -> Plan | None:
    berths, book_id = plan.berths, plan.original.book
    tries = [(place, key) for key in keys for place in plan.free]
    for place, key in sorted(tries, key=lambda each: way * berths[each[0]].ratings.get(each[1], 0)):
        berth = berths[place]
        own, step = getattr(berth.base.ratings, key), berth.ratings.get(key, 0) + way
        if not own or own + step < 1 or refusal(_RATINGS[key].kind, own + step):
            continue  # an unarmed ship stays so, and an armed one too
        steps = berth.ratings.put(key, step) if step else berth.ratings.without(key)
        before, after = berth.design(book_id), replace(berth, ratings=steps).design(book_id)
        if _within(step, way, most) and _worth_making(before, after, book_id):
            return plan.with_berth(place, ratings=steps)
    return None


def _ratings(plan: Plan, way: int, most: int) -> Plan | None:
    keys = ("weapons", "defenses", "computer")
    return _rated(plan, way, ("engines", *keys) if _runner(plan) else keys, most)


def ratings(plan: Plan, way: int) -> Plan | None:
    """One rating of one ship by one. Engines count first if a side is running."""
    return _ratings(plan, way, _RATING)


def _damage(plan: Plan, way: int, most: int) -> Plan | None:
    battle, berths = plan.original, plan.berths
    if battle.started:
        return None
    for place in sorted(plan.free, key=lambda place: -way * berths[place].wear):
        berth = berths[place]
        model = book(battle.book).gm.refit(battle, berth.ship, berth.base)
        if figure := vital_figure(model, model.ships[berth.ship.id]):
            wears = range(berth.wear + 1, most + 1) if way < 0 else range(berth.wear - 1, -1, -1)
            for wear in wears:
                if worn(figure, wear) != worn(figure, berth.wear):
                    whole = worn(figure, wear) == figure.default
                    return plan.with_berth(place, wear=0 if whole else wear)
    return None


def damage(plan: Plan, way: int) -> Plan | None:
    """A ship starts with a tenth less of whatever keeps it in the fight."""
    return _damage(plan, way, _WEAR)


def deep(plan: Plan, way: int) -> Plan | None:
    """Crew, ratings and damage, beyond what counts as a fine step."""
    return (
        _crews(plan, way, _DEEP_GRADES)
        or _ratings(plan, way, _DEEP_RATING // 2)
        or _damage(plan, way, _DEEP_WEAR)
        or _ratings(plan, way, _DEEP_RATING)
    )


def distance(plan: Plan, way: int, most: int = _FARTHEST) -> Plan | None:
    """Every enemy that is not locked starts farther off, or nearer."""
    battle, places = plan.original, plan.free
    if not places or not can_respace(battle):
        return None
    by = plan.berths[places[0]].farther + _STRIDE * way
    apart = gap(battle, plan.party, (plan.berths[place].ship for place in places))
    if not _within(by, way, most) or (way < 0 and apart + by < _NEAREST):
        return None
    for place in places:
        plan = plan.with_berth(place, farther=by)
    return plan


def ranges(plan: Plan, way: int) -> Plan | None:
    """Distance helps the side that is running or, with none, the one with the longer reach."""
    battle, reach = plan.original, book(plan.original.book).missions.reach
    ours = max(reach(battle, ship) for ship in battle.ships if ship.side == plan.party)
    theirs = max(reach(battle, plan.berths[place].ship) for place in plan.kept)
    helps = _runner(plan) or (ours > theirs) - (ours < theirs)
    return distance(plan, -way * helps) if helps else None


def _moved_deadlines(plan: Plan, later: dict[int, int]) -> Plan | None:
    battle, rounds = plan.original, plan.deadlines
    for place, by in later.items():
        last = rounds[place] + by
        in_bounds = max(2, battle.round) <= last <= LAST_DEADLINE
        if not in_bounds or not _within(last - battle.goals[place].round, by, _ROUNDS):
            return None
        rounds = swap(rounds, place, last)
    return replace(plan, deadlines=rounds) if later else None


def deadlines(plan: Plan, way: int) -> Plan | None:
    """A round less to do it in, or a round more to last out. Deadlines move together."""
    dated = [(place, goal, ours) for place, goal, ours in _open_goals(plan) if goal.round]
    if not dated:
        return None
    _, goal, ours = max(dated, key=lambda each: each[2])
    by = way if (goal.kind in ("protect", "hold")) == ours else -way
    return _moved_deadlines(plan, {place: by for place, *_ in dated})


def arrivals(plan: Plan, way: int) -> Plan | None:
    """A reinforcement comes a round sooner or later, or the smallest escort becomes one."""
    battle, berths = plan.original, plan.berths

    def comes(berth: Berth) -> int:
        return berth.arrives or (berth.ship.arrives if berth.ship.out else 1)

    waiting = [place for place in plan.free if berths[place].ship.out or berths[place].arrives]
    for place in sorted(waiting, key=lambda place: -way * comes(berths[place])):
        berth = berths[place]
        when, own = comes(berth) - way, comes(replace(berth, arrives=0))
        if when == own or (when > max(1, battle.round) and abs(when - own) <= _ROUNDS):
            return plan.with_berth(place, arrives=0 if when == own else when)
    present = [place for place in plan.kept if place not in waiting and berths[place].is_warship]
    spare = [p for p in plan.free if p in present and not battle.refers_to(berths[p].ship.id)]
    if way > 0 or waiting or battle.started or not spare or len(present) < 2:
        return None
    return plan.with_berth(spare[-1], arrives=2)


def _braver(plan: Plan, way: int) -> Plan | None:
    nudged = plan
    for place in plan.free:
        berth = plan.berths[place]
        own = morale.of(plan.original, berth.ship)
        at = _NERVES.index(berth.morale or own) + way
        if 0 <= at < len(_NERVES) and abs(at - _NERVES.index(own)) <= 1:
            nudged = nudged.with_berth(place, morale=None if _NERVES[at] == own else _NERVES[at])
    return None if nudged == plan else nudged


def nerves(plan: Plan, way: int) -> Plan | None:
    """Enemies that give up sooner are easier, unless the party must stop them from leaving."""
    hunted = any(
        ours and (goal.kind == "capture" or (goal.kind == "defeat" and goal.ships))
        for _, goal, ours in _open_goals(plan)
    )
    return None if hunted else _braver(plan, way)


def numbers(plan: Plan, way: int) -> Plan | None:
    """One more like the smallest warship, or one fewer. No side loses its last or its largest."""
    berths = plan.berths
    smallest_first = sorted(plan.kept, key=lambda p: (not berths[p].is_warship, berths[p].mass, -p))
    if way > 0:
        added = sum(berth.added for berth in berths)
        if added == MOST_ADDED or added >= room_left(plan.original):
            return None
        model = berths[smallest_first[0]]
        hull = model.base if model.is_nameless or model.hull else plain_like(model.base)
        return replace(plan, berths=(*berths, Berth(model.ship, added=True, hull=hull)))
    for place in smallest_first:
        berth = berths[place]
        if berth.added:
            return replace(plan, berths=berths[:place] + berths[place + 1 :])
        friends = (berths[p] for p in plan.kept if p != place)
        outranked = any(f.ship.side == berth.ship.side and f.mass >= berth.mass for f in friends)
        if outranked and not (berth.locked or plan.original.refers_to(berth.ship.id)):
            return plan.with_berth(place, gone=True)
    return None


def classes(plan: Plan, way: int) -> Plan | None:
    """Each nameless warship in turn becomes one class larger, or smaller. The largest stays so."""
    berths = plan.berths

    def moved(place: int) -> int:
        return way * (plan.size(berths[place].base) - plan.size(berths[place].ship.design))

    for place in sorted(plan.free[::way], key=moved):
        berth, size = berths[place], plan.size(berths[place].base) + way
        may_change = berth.hull or (berth.is_nameless and berth.is_warship)
        if may_change and 0 <= size < len(plan.hulls):
            return plan.with_berth(place, hull=plan.hulls[size])
    return None


def time_allowed(plan: Plan, way: int) -> Plan | None:
    """Every deadline a round later, or sooner."""
    dated = (place for place, goal, _ in _open_goals(plan) if goal.round)
    return _moved_deadlines(plan, dict.fromkeys(dated, way))


def staying_power(plan: Plan, way: int) -> Plan | None:
    """An enemy that hits more softly and lasts longer, or the other way round."""
    softer = _rated(plan, -way, ("weapons",), _RATING) or _crews(plan, -way, _GRADES)
    return _rated(softer, way, ("defenses",), _DEEP_RATING // 2) if softer else None


def long_approach(plan: Plan, way: int) -> Plan | None:
    return distance(plan, way, 3 * _FARTHEST)


FINE: tuple[Nudge, ...] = (crews, ratings, damage, deadlines, arrivals, ranges, nerves)
LENGTH: tuple[Nudge, ...] = (time_allowed, distance, staying_power, nerves, long_approach)
