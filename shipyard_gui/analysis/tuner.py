"""The encounter tuner: finds small changes that give the party the win chance wanted."""

from collections.abc import Generator, Iterator
from typing import TypeVar

from msgspec import Struct

from ..rules.battle import Battle
from ..rules.values import Refused
from .changes import Nudge, Plan, classes, crews, numbers
from .forecast import Tally, forecast, ready
from .workers import Workers

T = TypeVar("T")

MOST_PROPOSALS = 3
NEAR = 0.05  # of the chance wanted
_FAIR = 0.12  # a plan this close is worth showing beside better ones
_FIRST_RUNS, RUNS = 16, 512

# Each route leads to one proposal. A later kind of change is used only if the first falls short.
_ROUTES: tuple[tuple[Nudge, ...], ...] = (
    (classes, crews),
    (numbers, classes, crews),
    (crews,),
    (numbers, crews),
    (crews, classes),
)


class Proposal(Struct, frozen=True):
    lines: tuple[str, ...]
    battle: Battle
    tally: Tally
    near: bool  # else it is only the nearest that was found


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
        self.proposals: tuple[Proposal, ...] = ()

    def gap(self, plan: Plan) -> float:
        """Above zero when the enemy is too weak."""
        return self.tallies[plan].chance(self.party) - self.wanted

    def near(self, plan: Plan) -> bool:
        return self.tallies[plan].runs == RUNS and abs(self.gap(plan)) <= NEAR

    def fight(self, plan: Plan, runs: int) -> _Searching[None]:
        so_far = self.tallies.get(plan)
        for tally in forecast(self.workers, plan.battle(), runs, self.seed, so_far):
            self.tallies[plan] = tally
            yield Tuning(self.proposals, len(self.tallies))

    def judge(self, plan: Plan) -> _Searching[None]:
        """Fight only until it is plain that the plan is too hard or too easy."""
        if plan not in self.tallies:
            yield from self.fight(plan, _FIRST_RUNS)
        while (tally := self.tallies[plan]).runs < RUNS:
            if abs(self.gap(plan)) > tally.margin(self.party) + NEAR / 2:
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

    def follow(self, start: Plan, route: tuple[Nudge, ...]) -> _Searching[Plan | None]:
        """The best plan that begins with the route's first kind of change, if there can be any."""
        found = sorted((yield from self.bracket(start, route[0])), key=self.miss)
        for plan in tuple(found):
            for skipped in range(1, len(route)):
                if self.near(found[0]):
                    return found[0]
                if finer := (yield from self.follow(plan, route[skipped:])):
                    found = sorted((*found, finer), key=self.miss)
        return found[0] if found else None

    def miss(self, plan: Plan) -> tuple[bool, float]:
        return not self.near(plan), abs(self.gap(plan))

    def propose(self, plans: list[Plan]) -> None:
        self.proposals = tuple(
            Proposal(plan.lines(), plan.battle(), self.tallies[plan], self.near(plan))
            for plan in plans
        )


def tune(
    workers: Workers, battle: Battle, party: int, wanted: float, seed: int = 0
) -> Iterator[Tuning]:
    """The search as it goes. The last has the proposals, the smallest change first."""
    ready(battle)
    if party not in battle.sides_left():
        raise Refused(f"{battle.sides[party].name} has no ships left in the fight.")
    search, start = _Search(workers, party, wanted, seed), Plan.unchanged(battle, party)
    yield from search.judge(start)
    if search.near(start):
        yield Tuning(tried=1, already=True)
        return
    hits: list[Plan] = []
    misses: list[Plan] = []
    for route in _ROUTES:
        plan = yield from search.follow(start, route)
        if plan and plan not in (*hits, *misses):
            (hits if search.near(plan) else misses).append(plan)
            search.propose(hits)
        if len(hits) == MOST_PROPOSALS:
            break
    misses.sort(key=search.miss)
    fair = [plan for plan in misses if abs(search.gap(plan)) <= _FAIR]
    better = [plan for plan in misses if search.miss(plan) < search.miss(start)]
    spare = (fair if hits or fair else better[:1])[: MOST_PROPOSALS - len(hits)]
    for plan in spare:
        yield from search.fight(plan, RUNS)
    search.propose(sorted(hits + spare, key=lambda plan: (not search.near(plan), plan.extent)))
    yield Tuning(search.proposals, len(search.tallies))
