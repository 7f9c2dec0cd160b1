"""How a run of attack rolls went, as the log, the board and the players' screen all say it."""

from collections.abc import Iterable
from typing import NamedTuple

from ..rules.dice.questions import ATTACK, NEAR_MISS
from ..rules.values import counted
from .log import Entry


class Tally(NamedTuple):
    shots: int
    hits: int
    near: int  # misses that still do damage

    @property
    def struck(self) -> bool:
        return bool(self.hits or self.near)

    @property
    def words(self) -> str:
        """2 of 6 hit, 1 near miss. Nothing, with no shots."""
        near = counted(self.near, NEAR_MISS, f"{NEAR_MISS}es")
        if self.near and not self.hits:
            return f"{near} in {self.shots}"
        hits = f"{self.hits} of {self.shots} hit" if self.shots else ""
        return f"{hits}, {near}" if self.near else hits

    @property
    def briefly(self) -> str:
        """A single shot needs no count."""
        if self.shots != 1:
            return self.words
        return "Hit" if self.hits else NEAR_MISS.capitalize() if self.near else "Miss"


def tally(entries: Iterable[Entry]) -> Tally:
    shots = [entry for entry in entries if entry.kind == ATTACK and entry.success is not None]
    near = sum(entry.text.endswith(f": {NEAR_MISS}") for entry in shots)
    return Tally(len(shots), sum(bool(entry.success) for entry in shots), near)
