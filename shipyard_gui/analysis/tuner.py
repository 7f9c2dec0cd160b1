"""The encounter tuner: finds small changes that give the party the win chance wanted."""

from collections.abc import Generator, Iterator
from typing import TypeVar

from msgspec import Struct

from ..rules.battle.changes import Change
from ..rules.battle.state import Battle
from ..rules.values import Refused
from .changes import Nudge, Plan, classes, crews, numbers
from .forecast import RUNS as FORECAST_RUNS
from .forecast import Tally, forecast, ready
from .workers import Workers

T = TypeVar("T")

MOST_PROPOSALS = 3
NEAR = 0.05  # of the chance wanted
_FAIR = 0.11  # a plan this close is still worth showing
_FIRST_RUNS, _RUNS_TO_SHOW, RUNS = 12, 48, 384

# Each route leads to one proposal. A later kind of change is used only if the first falls short.
Route = tuple[Nudge, ...]
_ROUTES: tuple[Route, ...] = ((classes, crews), (numbers, classes, crews), (crews,))
_LAST_RESORTS: tuple[Route, ...] = ((classes, numbers, crews), (crews, classes))


class Proposal(Struct, frozen=True):
    lines: tuple[str, ...]
    changes: tuple[Change, ...]
    battle: Battle
    tally: Tally
    near: bool  # else it is not yet sure, or only the nearest that was found


class Tuning(Struct, frozen=True):
    """The search so far."""

    proposals: tuple[Proposal, ...] = ()
    tried: int = 0  # encounters
    already: bool = False  # the battle is near what is wanted as it stands


_Searching = Generator[Tuning, None, T]


class _Search:
    def __init__(self, workers: Workers, party: int, wanted: float, seed: int) -> None:
        self.workers, self.party, self.wanted, self.seed = workers, party, wanted, seed
        self.tallies: dict[Plan, Tally] = {}
        self.met: list[Plan] = []  # on the present route
        self.chosen: list[Plan] = []  # on earlier ones
        self.tuning = Tuning()

    def gap(self, plan: Plan) -> float:
        """Above zero when the enemy is too weak."""
        return self.tallies[plan].chance(self.party) - self.wanted

    def near(self, plan: Plan) -> bool:
        return self.tallies[plan].runs >= RUNS and abs(self.gap(plan)) <= NEAR

    def miss(self, plan: Plan) -> tuple[bool, float]:
        return not self.near(plan), abs(self.gap(plan)) + self.tallies[plan].margin(self.party) / 2

    def leader(self) -> list[Plan]:
        """The best plan of the present route, if it has one worth showing."""
        known = (p for p in self.met if self.tallies[p].runs >= _RUNS_TO_SHOW)
        fair = (p for p in known if abs(self.gap(p)) <= _FAIR and p not in self.chosen)
        return sorted(fair, key=self.miss)[:1]

    def propose(self, plans: list[Plan]) -> Tuning:
        proposals = tuple(
            Proposal(
                plan.lines(), plan.changes(), plan.battle(), self.tallies[plan], self.near(plan)
            )
            for plan in plans[:MOST_PROPOSALS]
        )
        self.tuning = Tuning(proposals, len(self.tallies))
        return self.tuning

    def fight(self, plan: Plan, runs: int) -> _Searching[None]:
        so_far = self.tallies.get(plan)
        for tally in forecast(self.workers, plan.battle(), runs, self.seed, so_far):
            self.tallies[plan] = tally
            yield self.tuning
        yield self.propose(self.chosen + self.leader())

    def judge(self, plan: Plan) -> _Searching[None]:
        """Fight only until it is plain that the plan is too hard or too easy."""
        if plan not in self.tallies:
            yield from self.fight(plan, _FIRST_RUNS)
        if plan.extent:
            self.met.append(plan)
        while (tally := self.tallies[plan]).runs < RUNS:
            if abs(self.gap(plan)) > max(tally.margin(self.party), NEAR):
                return
            yield from self.fight(plan, tally.runs * 2)

    def bracket(self, start: Plan, nudge: Nudge) -> _Searching[list[Plan]]:
        """Nudge by doubling, then halving: the plans on either side of the chance wanted."""
        way = 1 if self.gap(start) > 0 else -1
        rungs = [start]
        while nudged := nudge(rungs[-1], way):
            rungs.append(nudged)
        short, over = 0, len(rungs)
        while over - short > 1:
            rung = min(2 * short + 1, over - 1) if over == len(rungs) else (short + over) // 2
            yield from self.judge(rungs[rung])
            if self.near(rungs[rung]):
                return [rungs[rung]]
            short, over = (rung, over) if self.gap(rungs[rung]) * way > 0 else (short, rung)
        return rungs[max(short, 1) : over + 1]

    def follow(self, start: Plan, route: Route) -> _Searching[bool]:
        """Try plans that begin with the route's first kind of change, until one is near."""
        for plan in sorted((yield from self.bracket(start, route[0])), key=self.miss):
            if self.near(plan):
                return True
            for skipped in range(1, len(route)):
                if (yield from self.follow(plan, route[skipped:])):
                    return True
        return False

    def choose(self, start: Plan, route: Route) -> _Searching[None]:
        yield from self.follow(start, route)
        best, self.met = self.leader(), []
        self.chosen += best
        for plan in best:
            yield from self.fight(plan, RUNS)


def tune(
    workers: Workers, battle: Battle, party: int, wanted: float, seed: int = 0
) -> Iterator[Tuning]:
    """The search as it goes, its proposals sharpening. In the last, the smallest comes first."""
    ready(battle)
    if party not in battle.sides_left():
        raise Refused(f"{battle.sides[party].name} has no ships left in the fight.")
    if battle.sides_left().isdisjoint(
        battle.foes(party)
    ):  # the last missiles may still be in flight
        raise Refused("No enemy is left to change.")
    search, start = _Search(workers, party, wanted, seed), Plan.unchanged(battle, party)
    yield from search.judge(start)
    if search.near(start):  # the forecast beside it must agree, so make as sure as that does
        yield from search.fight(start, FORECAST_RUNS)
    if search.near(start):
        yield Tuning(tried=1, already=True)
        return
    for route in (*_ROUTES, *_LAST_RESORTS):
        if route in _ROUTES or not any(map(search.near, search.chosen)):
            yield from search.choose(start, route)
    if not search.chosen and (nearest := min(search.tallies, key=search.miss)) != start:
        search.chosen.append(nearest)
        yield from search.fight(nearest, RUNS)
    yield search.propose(sorted(search.chosen, key=lambda p: (not search.near(p), p.extent)))
