"""Handfuls of dice, and how often each sum comes up."""

import re
from functools import lru_cache
from itertools import accumulate

from ..values import Frozen, Refused

MOST_DICE, MOST_SIDES, MOST_PIPS, MOST_FACTOR = 100, 1000, 5000, 10_000
ALLOWED = (
    f"dice such as 2d6, 1d10x20 or 3d8+2: up to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides, "
    f"{MOST_PIPS:,} pips in all, times or plus up to {MOST_FACTOR:,}"
)
_EXPRESSION = re.compile(r"(\d{0,6})d(\d{1,6})(?:[x×*](\d{1,6}))?([+-]\d{1,6})?", re.ASCII)

HIGHEST, LOWEST = 1, -1


class Pool(Frozen, frozen=True):
    """`count` dice of `sides`. Their sum is the natural roll, unless only one die is kept."""

    count: int
    sides: int
    times: int = 1
    plus: int = 0
    keep: int = 0

    def __str__(self) -> str:
        times = f"×{self.times}" if self.times != 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        keep = {HIGHEST: ", keep highest", LOWEST: ", keep lowest"}.get(self.keep, "")
        return f"{self.count}d{self.sides}{times}{plus}{keep}"

    @property
    def least(self) -> int:
        return 1 if self.keep else self.count

    @property
    def most(self) -> int:
        return self.sides if self.keep else self.count * self.sides

    @property
    def mean(self) -> float:
        """The average value of the summed dice."""
        return self.count * (self.sides + 1) / 2 * self.times + self.plus

    def natural(self, faces: tuple[int, ...]) -> int:
        if self.keep:
            return max(faces) if self.keep == HIGHEST else min(faces)
        return sum(faces)


D4, D6, D10, D20, D100, D1000 = (Pool(1, sides) for sides in (4, 6, 10, 20, 100, 1000))


@lru_cache(maxsize=1024)
def parse_pool(text: str) -> Pool:
    found = _EXPRESSION.fullmatch("".join(text.lower().replace("−", "-").split()))
    if found:
        count, sides, times, plus = found.groups()
        pool = Pool(int(count or 1), int(sides), int(times or 1), int(plus or 0))
        if (
            1 <= pool.count <= MOST_DICE
            and 2 <= pool.sides <= MOST_SIDES
            and pool.most <= MOST_PIPS
            and 1 <= pool.times <= MOST_FACTOR
            and abs(pool.plus) <= MOST_FACTOR
        ):
            return pool
    raise Refused(f"must be {ALLOWED}")


@lru_cache(maxsize=1024)
def ways_below(pool: Pool) -> tuple[int, ...]:
    """Item i counts the throws whose natural roll is under `pool.least + i`; the last, all."""
    count, sides = pool.count, pool.sides
    if pool.keep == HIGHEST:
        return tuple(face**count for face in range(sides + 1))
    if pool.keep == LOWEST:
        return tuple(sides**count - (sides - face) ** count for face in range(sides + 1))
    below = list(range(sides + 1))
    for _ in range(count - 1):
        padded = [0] * (sides - 1) + below + [below[-1]] * (sides - 1)
        ways = [high - low for low, high in zip(padded, padded[sides:], strict=False)]
        below = [0, *accumulate(ways)]
    return tuple(below)


def ways_under(pool: Pool, natural: int) -> int:
    """How many throws of `pool` come to less than `natural`."""
    below = ways_below(pool)
    return below[min(max(natural - pool.least, 0), len(below) - 1)]
