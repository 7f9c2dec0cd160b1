"""Fights one battle many times, remembering the steps that keep coming up.

Bots always choose alike and a step depends only on its state and its answers, so the way from one
question to the next need be worked out only once. Each question takes one random number, as with
`Sampler`, so every fight ends exactly as `engine.play_out` would end it.
"""

from bisect import bisect
from collections.abc import Callable

from ..rules.battle import engine
from ..rules.battle.state import Battle
from ..rules.dice.questions import Question
from ..rules.dice.sources import Dice, Sampler

ROOM = 120_000  # the most states kept, times the ships in the battle
PATIENCE = 10  # a fight that meets this many new forks in a row has left the beaten track
STRAYS = 100  # once this many in a row have left it, each adds only one step to what is known

Random = Callable[[], float]


class _Fork:
    """A question asked by the first step of `battle`, after `answers` to its earlier ones."""

    __slots__ = ("answers", "battle", "outcomes", "shares", "ways")

    def __init__(self, battle: Battle, answers: tuple[int, ...], question: Question) -> None:
        self.battle, self.answers = battle, answers
        self.outcomes, _, self.shares = question.ladder
        self.ways: dict[int, _Fork | Battle] = {}  # to the next question, or to the battle's end


class _Scout(Dice):
    """Runs one step: gives the answers that it was handed, then draws more and notes each fork."""

    def __init__(self, battle: Battle, answers: tuple[int, ...], random: Random) -> None:
        self.battle, self.answers, self.random = battle, answers, random
        self.asked = 0
        self.forks: list[tuple[_Fork, int]] = []

    def ask(self, question: Question) -> int:
        if self.asked == len(self.answers):
            fork = _Fork(self.battle, self.answers, question)
            way = bisect(fork.shares, self.random())
            self.forks.append((fork, way))
            self.answers += (fork.outcomes[way],)
        self.asked += 1
        return self.answers[self.asked - 1]


class Fights:
    def __init__(self, battle: Battle, room: int = ROOM) -> None:
        self._battle, self._last = battle, engine.last_round(battle)
        self._room = room // len(battle.ships)
        self._first: dict[int, _Fork | Battle] = {}
        self._known: dict[Battle, _Fork | Battle] = {}  # a state -> what comes of it next
        self._strays = 0

    def fight(self, random: Random) -> Battle:
        """The end of one more fight."""
        strays = self._strays
        at = self._first.get(0) or self._explore(self._battle, (), self._first, 0, random)
        while isinstance(at, _Fork):
            way = bisect(at.shares, random())
            at = at.ways.get(way) or self._explore(
                at.battle, (*at.answers, at.outcomes[way]), at.ways, way, random
            )
        if self._strays == strays:
            self._strays = 0
        return at

    def _explore(
        self,
        battle: Battle,
        answers: tuple[int, ...],
        ways: dict[int, _Fork | Battle],
        way: int,
        random: Random,
    ) -> _Fork | Battle:
        """Follow an untried way until it joins a known one, or to the end of the fight."""
        known, last = self._known, self._last
        patience = PATIENCE if self._strays < STRAYS else 1
        passed: list[Battle] = []  # the states since the last fork
        onward = Sampler(random, runs_on=True)
        while True:
            scout = _Scout(battle, answers, random)
            battle, answers = engine.bot_step(battle, scout, last), ()
            if self._room <= 0:
                return known.get(battle) or engine.play_out(battle, onward, last)
            for fork, taken in scout.forks:
                ways[way] = fork
                known.update(dict.fromkeys(passed, fork))
                self._room -= 1 + len(passed)
                ways, way, passed = fork.ways, taken, []
                patience -= 1
            over = battle.result is not None or not battle.agenda
            if ahead := battle if over else known.get(battle):
                ways[way] = ahead
                known.update(dict.fromkeys(passed, ahead))
                self._room -= 1 + len(passed)
                return ahead
            if patience <= 0:
                self._strays += 1
                return engine.play_out(battle, onward, last)
            passed.append(battle)
