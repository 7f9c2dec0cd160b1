"""The narrow questions that rules ask of the dice. Each knows its own exact odds.

A question works its odds out once and keeps them, so a rule that is asked often should keep
its questions too (`functools.lru_cache` on the function that builds them).
"""

from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct

from ..values import NOBODY, Kept
from .pools import HIGHEST, LOWEST, Pool, ways_below, ways_under

Modifier = tuple[str, int]

ATTACK, DEFENCE, CREW, INITIATIVE, DAMAGE, OTHER = KINDS = (
    "attack",
    "defence",
    "crew",
    "initiative",
    "damage",
    "other",
)


class Roll(Struct, frozen=True, gc=False):
    """One handful of dice thrown by one ship. Modifiers of 0 are left out of the log."""

    label: str
    kind: str
    owner: int
    pool: Pool
    modifiers: tuple[Modifier, ...] = ()
    extra: tuple[Modifier, ...] = ()  # bonus dice and, below zero, penalty dice
    who: str = ""  # the crew member who rolls
    target: int = NOBODY
    rule: str = ""
    low: bool = False  # lower is better
    secret: bool = False  # only the owner's side learns of it; with no owner, only the GM
    skill: int | None = None  # what a roll-under must not exceed: the modifiers change this
    post: str = ""  # whose station rolls it, if `who` has none
    blind: str = ""  # what the players hear it called if they cannot see its target

    @property
    def bonus(self) -> int:
        total = self.pool.plus
        for _, value in self.modifiers:
            total += value
        return total

    @property
    def thrown(self) -> Pool:
        """The dice in hand. Extra dice join a sum; beside a lone die, the best or worst counts."""
        pool = self.pool
        more = sum([count for _, count in self.extra]) if self.extra else 0
        if not more:
            return pool
        if pool.count > 1 or pool.terms:
            return pool.with_more(more)
        keep = HIGHEST if (more > 0) != self.low else LOWEST
        return Pool(1 + abs(more), pool.sides, pool.times, pool.plus, keep)

    def value(self, natural: int) -> int:
        return natural * self.pool.times + self.bonus


class Rows(NamedTuple):
    """The rows of a table: `starts[i]` is the least total that gives `names[i + 1]`."""

    starts: tuple[int, ...]
    names: tuple[str, ...]


# The possible outcomes, the ways to get each, and their running share for sampling.
Ladder = tuple[tuple[int, ...], tuple[int, ...], tuple[float, ...]]


def ladder_of(ways: dict[int, int]) -> Ladder:
    possible = {outcome: count for outcome, count in ways.items() if count}
    total = sum(possible.values())
    shares = tuple([running / total for running in accumulate(possible.values())])
    return tuple(possible), tuple(possible.values()), shares


@lru_cache(maxsize=16384)
def _cut_ladder(pool: Pool, other: Pool | None, cuts: tuple[int, ...], low: bool) -> Ladder:
    if other is None:
        under = [ways_under(pool, cut) for cut in cuts]
        total = ways_below(pool)[-1]
    else:
        theirs = [high - low for low, high in pairwise(ways_below(other))]
        under = [
            sum(ways * ways_under(pool, cut + n) for n, ways in enumerate(theirs, other.least))
            for cut in cuts
        ]
        total = ways_below(pool)[-1] * sum(theirs)
    ways = [high - low for low, high in pairwise([0, *under, total])]
    return ladder_of(dict(enumerate(reversed(ways) if low else ways)))


@lru_cache(maxsize=2048)
def _sum_ladder(pool: Pool, bonus: int) -> Ladder:
    steps = enumerate(pairwise(ways_below(pool)), pool.least)
    return ladder_of({natural * pool.times + bonus: high - low for natural, (low, high) in steps})


class Question(Struct, frozen=True, dict=True):
    """Answered by a whole number: the index of a row of `names`, or for a `Total` the total."""

    roll: Roll

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.roll,)

    @property
    def cuts(self) -> tuple[int, ...]:
        """The natural rolls (for a contest, their difference) at which each row begins."""
        return ()

    @property
    def names(self) -> tuple[str, ...]:
        return ()

    @property
    def outcomes(self) -> Sequence[int]:
        """Every answer that the GM may force, lowest first."""
        return range(len(self.names)) or self.ladder[0]

    @Kept
    def good(self) -> int:
        """The least outcome that is a success, or 0 if this is not a matter of success."""
        return 0

    @Kept
    def ladder(self) -> Ladder:
        return _cut_ladder(self.roll.thrown, None, self.cuts, False)

    def outcome(self, naturals: tuple[int, ...]) -> int:
        return bisect(self.cuts, naturals[0])

    @Kept
    def chance(self) -> Fraction:
        """The exact chance of success."""
        outcomes, ways, _ = self.ladder
        wins = sum(n for outcome, n in zip(outcomes, ways, strict=True) if outcome >= self.good)
        return Fraction(wins, sum(ways))

    @property
    def effect_chance(self) -> Fraction:
        """The chance that it has an effect: the one figure that is shown for it."""
        return self.chance

    @Kept
    def p(self) -> float:
        """`chance` as a float, for bots."""
        outcomes, _, shares = self.ladder
        failures = bisect(outcomes, self.good - 1)
        return 1 - shares[failures - 1] if failures else 1.0


PASS_OR_FAIL = ("failure", "success")
HIT_OR_MISS = ("miss", "hit")
NEAR_MISS = "near miss"  # between the two: no hit, but it still does damage


class Check(Question, frozen=True):
    """Roll + modifiers must reach `need`; a `low` roll must not exceed `need` + modifiers.

    With `near`, `words` has three names and a failure from that natural roll up is the middle one:
    a near miss, which still has an effect.
    """

    need: int
    words: tuple[str, ...] = PASS_OR_FAIL
    basis: tuple[Modifier, ...] | str = ()  # what `need` is made of, as terms or in words
    never: int = 0  # natural rolls up to this always fail
    always: int = 0  # natural rolls from this up always succeed
    near: int = 0

    @property
    def needed(self) -> int:
        """The natural roll that just succeeds."""
        if self.roll.low:
            return self.need + self.roll.bonus
        needed = max(self.need - self.roll.bonus, self.never + 1)
        return min(needed, self.always) if self.always else needed

    @property
    def cuts(self) -> tuple[int, ...]:
        needed = self.needed
        return (min(self.near, needed), needed) if self.near else (needed + self.roll.low,)

    @property
    def names(self) -> tuple[str, ...]:
        return self.words

    @Kept
    def good(self) -> int:
        return 2 if self.near else 1

    @property
    def effect_chance(self) -> Fraction:
        if not self.near:
            return self.chance
        outcomes, ways, _ = self.ladder
        return 1 - Fraction(ways[0], sum(ways)) if outcomes[0] == 0 else Fraction(1)

    @Kept
    def ladder(self) -> Ladder:
        return _cut_ladder(self.roll.thrown, None, self.cuts, self.roll.low)

    def outcome(self, naturals: tuple[int, ...]) -> int:
        row = bisect(self.cuts, naturals[0])
        return 1 - row if self.roll.low else row


TIES_SUCCEED = Rows((0,), PASS_OR_FAIL)
TIES_HIT = Rows((0,), HIT_OR_MISS)
LOSE, TIE, WIN = range(3)
LOSE_TIE_WIN = Rows((0, 1), ("lost", "tied", "won"))


class Contest(Question, frozen=True):
    """An opposed check: the first total minus the second picks a row."""

    against: Roll
    rows: Rows = TIES_SUCCEED
    success_from: int = 1

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.roll, self.against

    @property
    def cuts(self) -> tuple[int, ...]:
        edge = self.roll.bonus - self.against.bonus
        return tuple([start - edge for start in self.rows.starts])

    @property
    def names(self) -> tuple[str, ...]:
        return self.rows.names

    @Kept
    def good(self) -> int:
        return self.success_from

    @Kept
    def ladder(self) -> Ladder:
        return _cut_ladder(self.roll.thrown, self.against.thrown, self.cuts, False)

    def outcome(self, naturals: tuple[int, ...]) -> int:
        return bisect(self.cuts, naturals[0] - naturals[1])


class Lookup(Question, frozen=True):
    """Roll + modifiers picks a row of a table."""

    rows: Rows

    @property
    def cuts(self) -> tuple[int, ...]:
        bonus = self.roll.bonus
        return tuple([start - bonus for start in self.rows.starts])

    @property
    def names(self) -> tuple[str, ...]:
        return self.rows.names


class Total(Question, frozen=True):
    """The dice's value plus modifiers."""

    @Kept
    def ladder(self) -> Ladder:
        return _sum_ladder(self.roll.thrown, self.roll.bonus)

    def outcome(self, naturals: tuple[int, ...]) -> int:
        return self.roll.value(naturals[0])
