"""What a search has cost, in processor seconds.

It is counted from rounds and rolls, and never by the clock, so that one seed gives one answer on
any computer. The rates lean to the slow side of those in docs/performance.md.
"""

from typing import NamedTuple

from ..rules.battle.state import Battle
from .forecast import Tally, at_risk


class _Rates(NamedTuple):
    ship_round: float
    roll: float
    battle: float  # to set a new one up
    learning: float = 0  # times as much again at first, while its bots' sums are new


_RATES = {
    "zerospace": _Rates(110e-6, 25e-6, 0.035, learning=2),
    "greinar": _Rates(230e-6, 11e-6, 0.03),
    "exatmo": _Rates(52e-6, 4.3e-6, 0.015),
}
_OTHER_BOOKS = _Rates(100e-6, 10e-6, 0.01)
_LEARNT = 50  # runs, by which half of the learning is over


def seconds_for(battle: Battle, tally: Tally) -> float:
    rates = _RATES.get(battle.book, _OTHER_BOOKS)
    rounds = max(1, (tally.mean_rounds - max(0, battle.round - 1)) * tally.runs)
    seconds = rounds * len(at_risk(battle)) * rates.ship_round + tally.rolls * rates.roll
    return seconds * (1 + rates.learning * _LEARNT / (_LEARNT + tally.runs))


def seconds_between(battle: Battle, before: Tally | None, after: Tally) -> float:
    """With no tally before, the battle had to be set up too."""
    new_battle = _RATES.get(battle.book, _OTHER_BOOKS).battle
    return seconds_for(battle, after) - (seconds_for(battle, before) if before else -new_battle)
