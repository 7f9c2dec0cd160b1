"""What happens between two rounds under every book."""

from ..dice.sources import Dice
from ..registry import book
from . import ending, goals, morale, standoff, travel
from .state import Battle, Step


class Rounds(Step, frozen=True):
    """Ends a round, judging its deadlines, begins the next as the book says, and tests morale."""

    def begin(self, battle: Battle, dice: Dice) -> Battle:
        """Call `battle.next_round`, and queue the round's steps. One of them leads here again."""
        raise NotImplementedError

    def run(self, battle: Battle, dice: Dice) -> Battle:
        if battle.goals:
            battle = goals.past_deadlines(travel.arrivals(battle, dice))
            judged = book(battle.book).combat.check_ending(battle, dice)
            if judged.result:
                return judged.then(self)
        if standoff.holds(battle):
            return ending.deadlocked(battle, standoff.REASON).then(self)
        number, battle = battle.round, self.begin(battle, dice)
        begun = battle.round > number and battle.result is None
        return morale.tested(battle, dice) if begun else battle
