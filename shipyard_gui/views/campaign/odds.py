"""The party's chance in each prepared encounter, worked out in the background."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ...analysis.forecast import Tally, forecast
from ...analysis.workers import Workers
from ...campaign.encounters import party_side
from ...controllers.jobs import Job
from ...rules.battle.state import Battle
from ...rules.values import Refused

RUNS = 400  # enough for a margin of 5 points
_ROUGH = 40


class Chance(NamedTuple):
    words: str
    is_final: bool = False


_UNKNOWN = Chance("Working out the odds…")


def _chances(workers: Workers, battles: list[Battle]) -> Iterator[dict[Battle, Chance] | None]:
    """A rough figure for each comes first."""
    found: dict[Battle, Chance] = {}
    tallies: dict[Battle, Tally] = {}
    for runs in (_ROUGH, RUNS):
        for battle in battles:
            try:
                for tally in forecast(workers, battle, runs, so_far=tallies.get(battle)):
                    tallies[battle] = tally
                    yield None
                words = f"The party wins {tallies[battle].chance_text(party_side(battle))}"
            except Refused:
                words = "No odds until every side has a ship that can fight"
            found = found | {battle: Chance(words, is_final=runs == RUNS)}
            yield found


class Odds(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.known: dict[Battle, Chance] = {}
        self._wanted: list[Battle] = []
        self.job = Job(self)
        self.job.progressed.connect(self._take)
        self.job.finished.connect(self.job.cancel)
        self.job.failed.connect(self._failed)

    def of(self, battle: Battle) -> Chance:
        return self.known.get(battle, _UNKNOWN)

    def want(self, battles: list[Battle]) -> None:
        if battles == self._wanted and self.job.running:
            return
        self._wanted = battles
        self.known = {battle: self.known[battle] for battle in battles if battle in self.known}
        if missing := [battle for battle in battles if not self.of(battle).is_final]:
            self.job.start(partial(_chances, battles=missing))
        else:
            self.job.cancel()

    def _take(self, found: dict[Battle, Chance]) -> None:
        self.known |= found
        self.changed.emit()

    def _failed(self, why: str) -> None:
        self.job.cancel()
        self._take({battle: Chance(why) for battle in self._wanted if battle not in self.known})
