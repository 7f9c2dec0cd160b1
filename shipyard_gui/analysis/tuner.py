"""The encounter tuner: finds small changes that give the party the win chance wanted."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from ..rules.battle.changes import Change
from ..rules.battle.state import Battle
from ..rules.values import Refused
from .changes import Plan
from .forecast import Tally, at_risk, ready
from .nudges import (
    FINE,
    arrivals,
    classes,
    crews,
    damage,
    deadlines,
    deep,
    nerves,
    numbers,
    ranges,
    ratings,
)
from .search import Route, Search, Searching, Wanted
from .workers import Workers

MOST_PROPOSALS = 3
SECONDS = 7.0  # of fighting, which leaves room for starting the workers
_SMALL_FIGHT = 6  # ships; a larger one is given longer
_FAIR, _RUNS_TO_SHOW = 0.11, 30  # a plan this close is still worth showing

# Each route leads to one proposal. A later kind of step is used only if the first falls short.
_FINE_ROUTES: tuple[Route, ...] = (
    FINE,
    (deadlines,),  # these four may do nothing, so each must get most of the way alone
    (arrivals,),
    (ranges,),
    (nerves,),
    (ratings, damage, crews),
    (damage, ratings, crews),
)
_COARSE_ROUTES: tuple[Route, ...] = ((numbers, *FINE, classes, deep), (classes, *FINE, deep))


class Proposal(Struct, frozen=True):
    lines: tuple[str, ...]
    changes: tuple[Change, ...]
    battle: Battle
    tally: Tally
    near: bool  # else it is not yet sure, or only the nearest that was found
    in_time: bool = True  # it has the length wanted


class Tuning(Struct, frozen=True):
    """The search so far."""

    proposals: tuple[Proposal, ...] = ()
    tried: int = 0  # encounters
    as_it_is: Tally | None = None  # of the battle itself, if no change does better
    already: bool = False  # it is what is wanted as it stands


class _Tuner:
    def __init__(self, search: Search, start: Plan, most: int) -> None:
        self.search, self.start, self.most = search, start, most
        self.chosen: list[Plan] = []

    def leader(self) -> list[Plan]:
        """The best plan of the present route, if it is fair or the best so far."""
        search = self.search
        met = (p for p in search.met if p in search.tallies and p not in (self.start, *self.chosen))
        return [
            plan
            for plan in sorted(met, key=search.miss)[:1]
            if self.is_fair(plan) or min([plan, *self.chosen], key=search.miss) == plan
        ]

    def is_fair(self, plan: Plan) -> bool:
        search = self.search
        return abs(search.gap(plan)) <= _FAIR and search.tallies[plan].runs >= _RUNS_TO_SHOW

    def tuning(self, plans: list[Plan]) -> Tuning:
        search = self.search
        proposals = tuple(
            Proposal(
                plan.lines(),
                plan.changes(),
                plan.battle(),
                search.tallies[plan],
                search.near(plan),
                not search.wanted.length_gap(search.tallies[plan]),
            )
            for plan in plans[: self.most]
        )
        return Tuning(proposals, len(search.tallies))

    def watched(self, searching: Searching[None]) -> Iterator[Tuning]:
        """A plan shows once it looks likely or, after a while, as the nearest so far."""
        search, shown, spent = self.search, self.tuning(self.chosen), -1.0
        for _ in searching:
            if search.spent != spent:
                spent = search.spent
                late = spent > search.seconds / 10
                leader = [p for p in self.leader() if late or abs(search.gap(p)) <= _FAIR]
                shown = self.tuning(self.chosen + leader)
            yield shown

    def found(self) -> int:
        return sum(map(self.search.fits, self.chosen))

    def choose(self, route: Route, then: Route) -> Iterator[Tuning]:
        search = self.search
        yield from self.watched(search.follow(self.start, route, then))
        self.chosen += self.leader()
        search.met = []
        fair = [plan for plan in self.chosen if self.is_fair(plan)]
        self.chosen = fair or sorted(self.chosen, key=search.miss)[:1]

    def ranked(self) -> list[Plan]:
        search = self.search
        good = sorted(filter(search.fits, self.chosen), key=lambda plan: plan.extent)
        rest = sorted((plan for plan in self.chosen if plan not in good), key=search.miss)
        return good + rest

    def run(self) -> Iterator[Tuning]:
        search, start = self.search, self.start
        yield from self.watched(search.weigh(start))
        for route in _FINE_ROUTES:
            if self.found() < self.most and not search.fits(start):
                yield from self.choose(route, tuple(dict.fromkeys((*route, *FINE))))
            if not any(abs(search.gap(plan)) <= _FAIR for plan in self.chosen):
                break  # the first route has tried every fine step
        if not self.found() and abs(search.gap(start)) <= 2 * _FAIR:  # was it misjudged?
            yield from self.watched(search.weigh(start, 4 * search.tallies[start].runs))
        for route in _COARSE_ROUTES:
            if self.found() < self.most and not search.fits(start):
                yield from self.choose(route, (*FINE, deep))
        if search.fits(start) or (
            min([start, *self.chosen], key=search.miss) == start and not self.found()
        ):
            yield Tuning((), len(search.tallies), search.tallies[start], search.fits(start))
            return
        for plan in self.ranked()[: self.most]:
            yield from self.watched(search.sharpen(plan))
        yield self.tuning(self.ranked())


def tune(
    workers: Workers,
    battle: Battle,
    party: int,
    wanted: Wanted,
    seed: int = 0,
    locked: Collection[int] = (),
    most: int = MOST_PROPOSALS,
) -> Iterator[Tuning]:
    """The search as it goes, its proposals sharpening. In the last, the smallest comes first.

    No `locked` ship changes. The fewer proposals, the surer each is.
    """
    ready(battle)
    if party not in battle.sides_left():
        raise Refused(f"{battle.sides[party].name} has no ships left in the fight.")
    if battle.sides_left().isdisjoint(battle.foes(party)):  # missiles may still be in flight
        raise Refused("No enemy is left to change.")
    seconds = SECONDS * max(1, len(at_risk(battle)) / _SMALL_FIGHT) ** 2
    search = Search(workers, wanted, seed, seconds, share=0.3 if most == 1 else 0.2)
    yield from _Tuner(search, Plan.unchanged(battle, party, locked), most).run()
