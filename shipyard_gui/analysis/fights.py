"""Fights one battle many times, remembering the steps that keep coming up.

Bots always choose alike and a step depends only on its state and its answers, so the way from one
question to the next need be worked out only once. Each question takes one random number, as with
`Sampler`, so every fight ends exactly as `engine.play_out` would end it.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator

from ..rules.battle import engine
from ..rules.battle.state import Battle
from ..rules.dice.questions import Question
from ..rules.dice.sources import Dice, Sampler

ROOM = 120_000  # the most states kept, times the ships in the battle
PATIENCE = 10  # a fight that meets this many new forks in a row has left the beaten track
STRAYS = 100  # once this many in a row have left it, each adds only one step to what is known
ABREAST = 512  # the fights played side by side, times their ships squared: a fleet gains little

Random = Callable[[], float]
Ways = dict[int, "_Fork | Battle"]  # by answer: to the next question, or to the battle's end


class _Fork:
    """A question asked by the first step of `battle`, after `answers` to its earlier ones."""

    __slots__ = ("answers", "battle", "outcomes", "shares", "ways")

    def __init__(self, battle: Battle, answers: tuple[int, ...], question: Question) -> None:
        self.battle, self.answers = battle, answers
        self.outcomes, _, self.shares = question.ladder
        self.ways: Ways = {}


class _Scout(Dice):
    """Gives the answers that lead to an untried way, then draws more and notes each fork."""

    def __init__(self, ways: Ways, way: int, random: Random) -> None:
        self.ways, self.way, self.random = ways, way, random
        self.forks = 0

    def step(self, battle: Battle, answers: tuple[int, ...], last: int) -> Battle:
        self.battle, self.answers, self.asked = battle, answers, 0
        return engine.bot_step(battle, self, last)

    def ask(self, question: Question) -> int:
        if self.asked == len(self.answers):
            fork = self.ways[self.way] = _Fork(self.battle, self.answers, question)
            self.ways, self.way = fork.ways, bisect(fork.shares, self.random())
            self.answers += (fork.outcomes[self.way],)
            self.forks += 1
        self.asked += 1
        return self.answers[self.asked - 1]


class Fights:
    def __init__(self, battle: Battle, room: int = ROOM) -> None:
        self._battle, self._last = battle, engine.last_round(battle)
        self._room = room // len(battle.ships)
        self._first: Ways = {}
        self._known: dict[Battle, tuple[Ways, int]] = {}  # a state after a roll -> its way
        self._strays = 0

    def fight(self, random: Random) -> Battle:
        """The end of one more fight."""
        return engine.play_out(self._as_known(random), Sampler(random, runs_on=True), self._last)

    def many(self, randoms: Iterable[Random]) -> Iterator[Battle]:
        """The end of a fight for each, in any order. No two may draw from the same numbers."""
        most, strays = ABREAST // len(self._battle.ships) ** 2, []
        for random in randoms:
            battle = self._as_known(random)
            if battle.result is not None or not battle.agenda:
                yield battle
                continue
            strays.append((battle, Sampler(random, runs_on=True)))
            if len(strays) >= most:
                yield from engine.play_side_by_side(strays, self._last)
                strays = []
        yield from engine.play_side_by_side(strays, self._last)

    def _as_known(self, random: Random) -> Battle:
        """One more fight, to its end or to where it leaves the beaten track."""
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
        self, battle: Battle, answers: tuple[int, ...], ways: Ways, way: int, random: Random
    ) -> _Fork | Battle:
        """Follow an untried way until it joins a known one, the fight ends, or patience does."""
        known, last = self._known, self._last
        patience = PATIENCE if self._strays < STRAYS else 1
        if self._room <= 0:
            ways, patience = {}, 0
        scout = _Scout(ways, way, random)
        while True:
            battle, answers = scout.step(battle, answers, last), ()
            ahead: _Fork | Battle | None = None
            if battle.result is not None or not battle.agenda:
                ahead = battle
            elif scout.asked and (met := known.get(battle)):
                ahead = met[0][met[1]]
            if ahead or scout.forks >= patience:
                break
            if scout.asked:
                known[battle] = scout.ways, scout.way
        self._room -= 1 + 2 * scout.forks
        if ahead:
            scout.ways[scout.way] = ahead
            return ahead
        self._strays += 1
        return battle
