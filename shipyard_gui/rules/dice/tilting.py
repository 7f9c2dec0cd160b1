"""Tilts that a battle itself holds, so that odds and forecasts count them as play does."""

from typing import Any

from .questions import Question
from .sources import Dice
from .tilts import Tilt, tilted


class Tilting:
    """Stands in for any source of dice during one step, and tilts the questions put to it."""

    def __init__(self, dice: Dice, tilts: tuple[Tilt, ...]) -> None:
        self._dice, self._given, self._unspent = dice, tilts, tilts

    def __getattr__(self, name: str) -> Any:
        return getattr(self._dice, name)

    def ask(self, question: Question) -> int:
        question, forced, self._unspent = tilted(question, self._unspent)
        return self._dice.ask(question) if forced is None else forced

    def check(self, question: Question) -> bool:
        return self.ask(question) >= question.good

    def attempt(self, question: Question, tries: int) -> tuple[int, int]:
        if all(tilt.place(question, 0) is None for tilt in self._unspent):
            return self._dice.attempt(question, tries)
        return 1, self.ask(question)

    def less_spent(self, tilts: tuple[Tilt, ...]) -> tuple[Tilt, ...]:
        """The step may have earned a new one just like one that it spent, and that stays."""
        spent = set(map(id, self._given)).difference(map(id, self._unspent))
        return tuple(tilt for tilt in tilts if id(tilt) not in spent)
