"""Finds a plan that gives the party a win chance, within a fixed amount of fighting."""

from collections import Counter
from collections.abc import Generator
from contextlib import suppress
from math import log, sqrt
from typing import TypeVar

from msgspec import Struct

from ..rules.values import clamp
from .changes import Plan
from .effort import seconds_between, seconds_for
from .forecast import Tally, forecast
from .nudges import LENGTH, Nudge, ladder
from .workers import Workers

T = TypeVar("T")
Route = tuple[Nudge, ...]
Searching = Generator[None, None, T]  # it yields as fights come in

NEAR = 0.05  # of the chance wanted
LONGEST = 30  # rounds that may be wanted
MOST_RUNS = 600  # for one plan
_FIRST_RUNS, _FEWEST_RUNS = 10, 40
_AIM = 0.035  # the search goes on until it is this near
_DOUBT = 1.6  # standard errors, beyond which a plan is taken to be too hard or too easy
_MOST_CLIMBS = 16  # for one plan


class Wanted(Struct, frozen=True):
    chance: float
    rounds: int = 0  # or 0 for any length

    def length_gap(self, tally: Tally) -> float:
        """The rounds by which fights are too long, beyond a round or a fifth either way."""
        if not self.rounds:
            return 0
        over, slack = tally.mean_rounds - self.rounds, max(1, self.rounds / 5)
        return max(0, over - slack) + min(0, over + slack)


class _Spent(Exception):
    """There is no time left."""


class Search:
    """`seconds` is for all of its fighting, and `share` of that may go to making sure of a plan."""

    def __init__(
        self, workers: Workers, wanted: Wanted, seed: int, seconds: float, share: float
    ) -> None:
        self.workers, self.wanted, self.seed = workers, wanted, seed
        self.seconds, self.share = seconds, share
        self.tallies: dict[Plan, Tally] = {}
        self.met: list[Plan] = []  # since `follow` last began
        self.spent = 0.0  # as of the last fights
        self._sure: set[Plan] = set()
        self._firsts: dict[Plan, Tally] = {}

    def gap(self, plan: Plan) -> float:
        """Above zero when the mission is too easy."""
        return self.tallies[plan].chance(plan.party) - self.wanted.chance

    def near(self, plan: Plan, within: float = NEAR) -> bool:
        return plan in self._sure and abs(self.gap(plan)) <= within

    def fits(self, plan: Plan) -> bool:
        return self.near(plan) and not self.wanted.length_gap(self.tallies[plan])

    def miss(self, plan: Plan) -> tuple[bool, float]:
        """For ranking plans, the best first."""
        tally = self.tallies[plan]
        length = abs(self.wanted.length_gap(tally)) / (self.wanted.rounds or 1)
        return not self.near(plan), abs(self.gap(plan)) + tally.margin(plan.party) / 2 + length / 4

    def cost(self, plan: Plan) -> float:
        """The processor seconds that its fights have taken."""
        return seconds_for(plan.battle(), self.tallies[plan]) if plan in self.tallies else 0

    def _affordable(self, plan: Plan, seconds: float) -> int:
        return int(seconds * self.tallies[plan].runs / self.cost(plan))

    def fight(self, plan: Plan, runs: int) -> Searching[None]:
        """Until it has had that many fights, or as many as there is time for."""
        so_far = self.tallies.get(plan)
        if so_far:
            runs = min(runs, so_far.runs + self._affordable(plan, self.seconds - self.spent))
        if self.spent >= self.seconds or (so_far and runs <= so_far.runs):
            raise _Spent
        for tally in forecast(self.workers, plan.battle(), runs, self.seed, so_far):
            self.tallies[plan] = tally
            yield
        self.spent += seconds_between(plan.battle(), so_far, self.tallies[plan])
        if self.tallies[plan].runs >= self._enough(plan) * 0.8:
            self._sure.add(plan)

    def _enough(self, plan: Plan) -> int:
        return clamp(self._affordable(plan, self.seconds * self.share), _FEWEST_RUNS, MOST_RUNS)

    def glance(self, plan: Plan) -> Searching[Plan]:
        """Its first few fights. It gives back the smallest plan for which they went just so."""
        if plan not in self.tallies:
            if self.spent > self.seconds * (1 - self.share * 0.6):  # the rest is for making sure
                raise _Spent
            yield from self.fight(plan, _FIRST_RUNS)
            self._firsts[plan] = self.tallies[plan]
        alike = (each for each, tally in self._firsts.items() if tally == self._firsts[plan])
        return min(alike, key=lambda each: (each.extent, each != plan))

    def judge(self, plan: Plan, least: int = 0) -> Searching[None]:
        """Fight only until it is plain that the plan is too hard or too easy."""
        yield from self.glance(plan)
        if plan not in self.met:
            self.met.append(plan)
        spread = sqrt(self.wanted.chance * (1 - self.wanted.chance))
        while plan not in self._sure:
            runs = self.tallies[plan].runs
            if runs >= least and abs(self.gap(plan)) > max(_AIM, _DOUBT * spread / sqrt(runs)):
                return
            if runs >= self._enough(plan):
                self._sure.add(plan)
            else:
                yield from self.fight(plan, min(runs * 2, self._enough(plan)))

    def follow(self, start: Plan, route: Route, then: Route) -> Searching[None]:
        """Look for a plan that begins with the route's kinds of step. It is then among `met`."""
        self.met = []
        with suppress(_Spent):
            for _ in range(2):  # a step for the length may undo the chance, and the other way
                start = yield from self._settle((yield from self._paced(start)), route, then)
                if not self.wanted.length_gap(self.tallies[start]):
                    return

    def weigh(self, plan: Plan, least: int = 0) -> Searching[None]:
        """Judge it, as far as there is time."""
        with suppress(_Spent):
            yield from self.judge(plan, least)

    def sharpen(self, plan: Plan, runs: int = MOST_RUNS) -> Searching[None]:
        with suppress(_Spent):
            while (so_far := self.tallies[plan].runs) < runs:
                yield from self.fight(plan, min(runs, 2 * so_far))
        if self.tallies[plan].runs >= _FEWEST_RUNS:
            self._sure.add(plan)

    def _paced(self, start: Plan) -> Searching[Plan]:
        """The least change that gives the length wanted, or the nearest to it."""
        yield from self.glance(start)
        off = self.wanted.length_gap(self.tallies[start])
        way = -1 if off > 0 else 1
        rungs = [start, *ladder(start, LENGTH, way)] if off else [start]
        short, over = 0, len(rungs)
        while over - short > 1:
            rung = (short + over) // 2
            yield from self.glance(rungs[rung])
            beyond = (self.tallies[rungs[rung]].mean_rounds - self.wanted.rounds) * way > -0.5
            short, over = (short, rung) if beyond else (rung, over)
        tried = (plan for plan in rungs if plan in self.tallies)
        return min(tried, key=lambda plan: abs(self.tallies[plan].mean_rounds - self.wanted.rounds))

    def _settle(self, start: Plan, route: Route, then: Route) -> Searching[Plan]:
        """Climb the route to the chance wanted. If a step goes too far, go on by other steps.

        It always goes on from the likeliest plan so far, so a run of luck only costs time.
        """
        yield from self.judge(start)
        if self.near(start, _AIM):
            return start
        found = yield from self._climb(start, route)
        if not found and len(route) == 1:
            return start
        if all(self.gap(plan) * self.gap(start) > 0 for plan in found):
            last = found[-1] if found else start
            yield from self.judge(last, 3 * _FIRST_RUNS)
            if self.gap(last) * self.gap(start) > 0 and abs(self.gap(last)) > 2 * NEAR:
                return last
        left = list(dict.fromkeys([*found, start] if route[0] in then or not found else found))
        climbs, used = Counter({start: 1}), {(start, route[0])}

        def promise(plan: Plan) -> float:
            tally = self.tallies[plan]
            off = abs(_logit((tally.wins[plan.party] + 0.5) / (tally.runs + 1)) - aim)
            return off + 1 / sqrt(tally.runs) + 0.25 * climbs[plan] + 0.015 * plan.extent[1]

        aim, best = _logit(self.wanted.chance), start
        while left and climbs.total() <= _MOST_CLIMBS:
            best = min(left, key=lambda plan: (not self.near(plan, _AIM), promise(plan)))
            runs = self.tallies[best].runs
            yield from self.judge(best, 2 * _FIRST_RUNS)
            if self.near(best, _AIM):
                break
            if self.tallies[best].runs > runs:
                continue
            way = 1 if self.gap(best) > 0 else -1
            untried = (n for n in then if (best, n) not in used and n(best, way))
            if kind := next(untried, None):
                climbs[best] += 1
                used.add((best, kind))
                left += [p for p in (yield from self._climb(best, (kind,))) if p not in left]
            else:
                left.remove(best)
        return best

    def _climb(self, start: Plan, route: Route) -> Searching[list[Plan]]:
        """By doubling, then halving, to the rungs on either side of the chance: all those tried."""
        way = 1 if self.gap(start) > 0 else -1
        rungs, tried = [start, *ladder(start, route, way)], []
        short, over = 0, len(rungs)
        while over - short > 1:
            hopeless = self.tallies[rungs[short]].chance(start.party) in (0, 1)
            ahead = 2 * short + (2 if hopeless else 1)
            rung = min(ahead, over - 1) if over == len(rungs) else (short + over) // 2
            plan = yield from self.glance(rungs[rung])
            yield from self.judge(plan)
            tried.append(plan)
            if self.near(plan, _AIM):
                break
            short, over = (rung, over) if self.gap(plan) * way > 0 else (short, rung)
        return tried


def _logit(share: float) -> float:
    return log(share / (1 - share))
