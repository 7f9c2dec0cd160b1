"""Handfuls of dice: how they are written, and how often each sum comes up."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from math import gcd

from msgspec.structs import replace

from ..values import Frozen, Refused, with_minus
from . import sums

MOST_DICE, MOST_SIDES, MOST_FACTOR, MOST_LETTERS = 100, 1000, 10_000, 100
MOST_PIPS, MOST_KEPT_PIPS = 5000, 400  # for exact odds
ALLOWED = (
    f"dice such as 2d6, 1d10x20, 2d6+1d4-1 or 4d6kh3: up to {MOST_DICE} dice of 2 to "
    f"{MOST_SIDES:,} sides, times or plus up to {MOST_FACTOR:,}"
)
FOR_ODDS = (
    f"small enough to have exact odds: up to {MOST_PIPS:,} pips in all, "
    f"and {MOST_KEPT_PIPS} on the dice that kh and kl keep"
)
_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:(?P<keep>k[hl]?)(?P<kept>\d*))?"
    r"(?:[x×*](?P<times>\d+))?|(?P<number>\d+))(?=[+-]|$)",
    re.ASCII,
)
_SPLIT_NUMBER = re.compile(r"\d\s+\d")

HIGHEST, LOWEST = 1, -1


class Term(Frozen, frozen=True):
    """Like dice in a sum. With `keep`, only so many of the highest count; below zero, lowest."""

    count: int
    sides: int
    times: int = 1  # below zero, they are taken away
    keep: int = 0

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        times = f"×{abs(self.times)}" if abs(self.times) != 1 else ""
        return f"{'+' if self.times > 0 else '-'}{self.count}d{self.sides}{keep}{times}"

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.count

    @property
    def ends(self) -> list[int]:
        """The least and the most that it adds."""
        return sorted((self.kept * self.times, self.kept * self.sides * self.times))

    def value(self, faces: tuple[int, ...]) -> int:
        return sum(sorted(faces, reverse=self.keep > 0)[: self.kept]) * self.times


class Pool(Frozen, frozen=True):
    """`count` dice of `sides`, kept as a Term's are. Their sum is the natural roll.

    A sum of unlike dice lists its `terms`. Then `count` is of them all, and `sides` is the first's.
    """

    count: int
    sides: int
    times: int = 1
    plus: int = 0
    keep: int = 0
    terms: tuple[Term, ...] = ()

    def __str__(self) -> str:
        times = f"×{self.times}" if self.times != 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        if self.terms or abs(self.keep) > 1:
            dice = "".join(map(str, self.parts)).removeprefix("+")
            return f"({dice}){times}{plus}" if times and self.terms else f"{dice}{times}{plus}"
        keep = {HIGHEST: ", keep highest", LOWEST: ", keep lowest"}.get(self.keep, "")
        return f"{self.count}d{self.sides}{times}{plus}{keep}"

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.terms or (Term(self.count, self.sides, 1, self.keep),)

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order of their faces."""
        if not self.terms:
            return (self.sides,) * self.count
        return tuple(term.sides for term in self.terms for _ in range(term.count))

    @property
    def least(self) -> int:
        if self.terms:
            return sum(term.ends[0] for term in self.terms)
        return abs(self.keep) or self.count

    @property
    def most(self) -> int:
        if self.terms:
            return sum(term.ends[1] for term in self.terms)
        return self.least * self.sides

    @property
    def mean(self) -> float:
        """The average value."""
        if not (self.terms or self.keep):
            return self.count * (self.sides + 1) / 2 * self.times + self.plus
        return _mean_natural(self) * self.times + self.plus

    def natural(self, faces: tuple[int, ...]) -> int:
        if not (self.terms or self.keep):
            return sum(faces)
        starts = accumulate((term.count for term in self.parts), initial=0)
        return sum(
            term.value(faces[start : start + term.count])
            for term, start in zip(self.parts, starts, strict=False)
        )

    def with_more(self, more: int) -> "Pool":
        """With `more` dice in the sum, or fewer. Of unlike dice, they are of the first kind."""
        first, *rest = self.parts
        kept = max(1, first.kept + (more if first.times > 0 else -more))
        keep = kept if first.keep > 0 else -kept if first.keep else 0
        first = replace(first, count=first.count + kept - first.kept, keep=keep)
        return _sum_of([first, *rest], self.times, self.plus)


def _sum_of(terms: list[Term], times: int, plus: int) -> Pool:
    """A factor that every term shares is the pool's, so that people type only what dice show."""
    shared = gcd(*(term.times for term in terms))
    first, *rest = terms = [replace(term, times=term.times // shared) for term in terms]
    if not rest and first.times > 0:
        return Pool(first.count, first.sides, times * shared, plus, first.keep)
    count = sum(term.count for term in terms)
    return Pool(count, first.sides, times * shared, plus, terms=tuple(terms))


D4, D6, D10, D20, D100, D1000 = (Pool(1, sides) for sides in (4, 6, 10, 20, 100, 1000))


def _read_term(found: re.Match[str], sign: int) -> Term:
    count = int(found["count"] or 1)
    kept = int(found["kept"] or 1) if found["keep"] else count
    term = Term(
        count,
        sides=100 if found["sides"] == "%" else int(found["sides"]),
        times=sign * int(found["times"] or 1),
        keep=0 if kept == count else -kept if found["keep"] == "kl" else kept,
    )
    if not (1 <= kept <= count and 2 <= term.sides <= MOST_SIDES):
        raise Refused(f"must be {ALLOWED}")
    if not 1 <= abs(term.times) <= MOST_FACTOR:
        raise Refused(f"must be {ALLOWED}")
    return term


def parse_dice(text: str) -> Pool:
    """Any dice that can be thrown. All of the text is read, or it is refused."""
    if len(text) > MOST_LETTERS or _SPLIT_NUMBER.search(text):  # 2d6 3 is not 2d63
        raise Refused(f"must be {ALLOWED}")
    text = "".join(with_minus(text).lower().split())
    text = text if text.startswith("-") else f"+{text}"
    found = list(_TERM.finditer(text))
    terms, plus = [], 0
    for each in found:
        sign = 1 if each["sign"] == "+" else -1
        if each["number"]:
            plus += sign * int(each["number"])
        else:
            terms.append(_read_term(each, sign))
    whole = "".join(each[0] for each in found) == text
    count = sum(term.count for term in terms)
    if not (whole and 1 <= count <= MOST_DICE and abs(plus) <= MOST_FACTOR):
        raise Refused(f"must be {ALLOWED}")
    return _sum_of(terms, 1, plus)


@lru_cache(maxsize=1024)
def parse_pool(text: str) -> Pool:
    """Dice in a design, which need exact odds. Spaces mean nothing there."""
    pool = parse_dice("".join(text.split()))
    pips = sum(term.kept * term.sides * abs(term.times) for term in pool.parts)
    lone = not pool.terms and abs(pool.keep) == 1
    kept = sum(term.kept * term.sides for term in pool.parts if term.keep and not lone)
    if pips > MOST_PIPS or kept > MOST_KEPT_PIPS:
        raise Refused(f"must be {FOR_ODDS}")
    return pool


@lru_cache(maxsize=1024)
def ways_below(pool: Pool) -> tuple[int, ...]:
    """Item i counts the throws whose natural roll is under `pool.least + i`; the last, all."""
    ways = [1]
    for term in sorted(pool.parts, key=lambda term: not term.keep):  # the costly ones while short
        step = abs(term.times)
        if term.keep:
            kept = sums.highest(term.count, term.sides, term.kept)
            ways = sums.added(ways, kept if term.keep * term.times > 0 else kept[::-1], step)
        else:
            for _ in range(term.count):
                ways = sums.with_die(ways, term.sides, step)
    return tuple(accumulate(ways, initial=0))


@lru_cache(maxsize=256)
def _mean_natural(pool: Pool) -> float:
    below = ways_below(pool)
    steps = enumerate(pairwise(below), pool.least)
    return sum(natural * (high - low) for natural, (low, high) in steps) / below[-1]


def ways_under(pool: Pool, natural: int) -> int:
    """How many throws of `pool` come to less than `natural`."""
    below = ways_below(pool)
    return below[min(max(natural - pool.least, 0), len(below) - 1)]
