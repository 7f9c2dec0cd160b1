"""What a rule may ask of the dice and tell the log, and the two sources that keep no log."""

from bisect import bisect
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar

from ..values import NOBODY
from .pools import Pool
from .questions import OTHER, Question, Roll, Total

T = TypeVar("T")
WHIM = Total(Roll("Whim", OTHER, NOBODY, Pool(1, 100)))


class Scribe:
    """Takes down what happens. This one drops it, so that odds and forecasts pay nothing.

    A template is filled by `str.format`; a Ship gives its name, and keeps the line from any side
    that cannot see that ship. Whatever follows a `|` is the working: figures and the rule's id.
    The players' screen hides the working of a line about an enemy, so keep figures after the bar.
    A `secret` line is only for the side of its first ship.
    """

    logs = False

    def say(self, template: str, *values: object, secret: bool = False) -> None:
        """Begin a new line of the log. Rolls and notes fold under it until the next."""

    def note(self, template: str, *values: object, secret: bool = False) -> None:
        """A detail of the present line."""

    def alert(self, template: str, *values: object, secret: bool = False) -> None:
        """A detail that shows even while its line is folded, such as a ship being lost."""


class Dice(Scribe):
    runs_on = False  # only the end is wanted, so a step may run the next itself

    def ask(self, question: Question) -> int:
        raise NotImplementedError

    def check(self, question: Question) -> bool:
        return self.ask(question) >= question.good

    def whim(self) -> int:
        """A number that nobody is told, by which bots vary their play. There is one a round."""
        return self.ask(WHIM)

    def attempt(self, question: Question, tries: int) -> tuple[int, int]:
        """One of `tries` alike, where outcome 0 changes nothing: the tries used, and the outcome.

        Real dice use one, so that play can stop after any. A source may pass over the failures.
        """
        return 1, self.ask(question)


class Sampler(Dice):
    """Answers each question with one draw from `random`, and never throws a die."""

    def __init__(self, random: Callable[[], float], runs_on: bool = False) -> None:
        self.random, self.runs_on, self.logs = random, runs_on, False

    def ask(self, question: Question) -> int:
        outcomes, _, shares = question.ladder
        return outcomes[bisect(shares, self.random())]

    def attempt(self, question: Question, tries: int) -> tuple[int, int]:
        outcomes, _, shares = question.ladder
        random, fails, used = self.random, 0.0 if outcomes[0] else shares[0], 1
        while (drawn := random()) < fails:
            if used >= tries:
                return tries, 0
            used += 1
        return used, outcomes[bisect(shares, drawn)]


class _Branch(Dice):
    """Follows `path` down the tree of outcomes, then takes the first of each new question."""

    def __init__(self, path: list[int]) -> None:
        self.path = path
        self.widths: list[int] = []
        self.ways = self.total = 1

    def ask(self, question: Question) -> int:
        outcomes, ways, _ = question.ladder
        depth = len(self.widths)
        if depth == len(self.path):
            self.path.append(0)
        self.widths.append(len(outcomes))
        self.ways *= ways[self.path[depth]]
        self.total *= sum(ways)
        return outcomes[self.path[depth]]


def branches(rule: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
    """Run `rule` once for each way its questions can be answered, with that way's chance."""
    path: list[int] = []
    while True:
        dice = _Branch(path)
        result = rule(dice)
        yield result, Fraction(dice.ways, dice.total)
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
