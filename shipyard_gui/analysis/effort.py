"""What fights cost, counted from their rounds and rolls. A clock would give no two searches alike.

The rates are processor seconds on the machine of docs/performance.md. They lean to the slow side.
"""

from ..rules.battle.state import Battle
from .forecast import Tally, at_risk

_PER_SHIP_ROUND = {"zerospace": 130e-6, "greinar": 200e-6, "exatmo": 70e-6}
_OTHER_BOOKS, _PER_ROLL, _PER_BATTLE = 100e-6, 10e-6, 0.01


def seconds_for(battle: Battle, tally: Tally) -> float:
    rounds = (tally.mean_rounds - max(0, battle.round - 1)) * tally.runs
    rate = _PER_SHIP_ROUND.get(battle.book, _OTHER_BOOKS)
    return rounds * len(at_risk(battle)) * rate + tally.rolls * _PER_ROLL + _PER_BATTLE
