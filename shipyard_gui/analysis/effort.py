"""What a search has cost, in processor seconds.

It is counted from rounds and rolls, so that one seed gives one answer. The rates lean to the slow
side. Only if the work proves slower still does the clock take over.
"""

from time import thread_time

from ..rules.battle.state import Battle
from .forecast import Tally, at_risk
from .workers import Workers

# For each ship in each round, for each roll, and for bots to work out a new battle's sums.
_RATES = {
    "zerospace": (200e-6, 30e-6, 0.1),
    "greinar": (200e-6, 10e-6, 0.02),
    "exatmo": (70e-6, 6e-6, 0.02),
}
_OTHER_BOOKS = (100e-6, 10e-6, 0.01)
_TRUSTED, _GRACE = 0.9, 0.6  # the share of the clock that counts, and the seconds that do not


def seconds_for(battle: Battle, tally: Tally) -> float:
    ship_round, roll, _ = _RATES.get(battle.book, _OTHER_BOOKS)
    rounds = (tally.mean_rounds - max(0, battle.round - 1)) * tally.runs
    return max(1, rounds) * len(at_risk(battle)) * ship_round + tally.rolls * roll


class Meter:
    def __init__(self, workers: Workers) -> None:
        self.counted = 0.0
        self._workers = workers
        self._began = self._clock()

    def _clock(self) -> float:
        """As on two cores: with more, each works the same sums out, and nobody waits longer."""
        return thread_time() + self._workers.seconds / max(1, self._workers.count / 2)

    def count(self, battle: Battle, before: Tally | None, after: Tally) -> None:
        *_, new_battle = _RATES.get(battle.book, _OTHER_BOOKS)
        earlier = seconds_for(battle, before) if before else -new_battle
        self.counted += seconds_for(battle, after) - earlier

    @property
    def clocked(self) -> float:
        return self._clock() - self._began

    @property
    def spent(self) -> float:
        return max(self.counted, self.clocked * _TRUSTED - _GRACE)
