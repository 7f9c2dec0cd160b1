"""What a search has cost, in processor seconds.

It is counted from rounds and rolls, so that one seed gives one answer. The rates lean to the slow
side. Only if the work proves slower still does the clock take over.
"""

from time import thread_time
from typing import NamedTuple

from ..rules.battle.state import Battle
from .forecast import Tally, at_risk
from .workers import Workers


class _Rates(NamedTuple):
    ship_round: float
    roll: float
    battle: float  # to set a new one up
    learning: float = 0  # times as much again at first, while its bots' sums are new


_RATES = {
    "zerospace": _Rates(180e-6, 40e-6, 0.06, learning=2),
    "greinar": _Rates(270e-6, 13e-6, 0.03),
    "exatmo": _Rates(110e-6, 9e-6, 0.03),
}
_OTHER_BOOKS = _Rates(100e-6, 10e-6, 0.01)
_LEARNT = 50  # runs, by which half of the learning is over
_TRUSTED, _GRACE = 0.9, 0.6  # the share of the clock that counts, and the seconds that do not


def seconds_for(battle: Battle, tally: Tally) -> float:
    rates = _RATES.get(battle.book, _OTHER_BOOKS)
    rounds = max(1, (tally.mean_rounds - max(0, battle.round - 1)) * tally.runs)
    seconds = rounds * len(at_risk(battle)) * rates.ship_round + tally.rolls * rates.roll
    return seconds * (1 + rates.learning * _LEARNT / (_LEARNT + tally.runs))


class Meter:
    def __init__(self, workers: Workers) -> None:
        self.counted = 0.0
        self._workers = workers
        self._began = self._clock()

    def _clock(self) -> float:
        """As on two cores: with more, each works the same sums out, and nobody waits longer."""
        return thread_time() + self._workers.seconds / max(1, self._workers.count / 2)

    def count(self, battle: Battle, before: Tally | None, after: Tally) -> None:
        new_battle = _RATES.get(battle.book, _OTHER_BOOKS).battle
        earlier = seconds_for(battle, before) if before else -new_battle
        self.counted += seconds_for(battle, after) - earlier

    @property
    def clocked(self) -> float:
        return self._clock() - self._began

    @property
    def spent(self) -> float:
        return max(self.counted, self.clocked * _TRUSTED - _GRACE)
