"""The log as rows: each action is one line, which opens to its rolls."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ...play.log import Entry, Log, by_action
from ...play.tally import tally

_OPEN_UP_TO = 2  # details; a longer action starts folded


class Row(NamedTuple):
    place: int  # of its entry in the log
    entry: Entry
    new_round: bool
    open: bool | None = None  # None unless it has details to fold
    tally: str = ""


def _tally(details: list[Entry]) -> str:
    rolls = [entry for entry in details if entry.kind]
    return tally(rolls).words or (f"{len(rolls)} rolls" if len(rolls) > 1 else "")


class LogRows:
    """Follows a log, and redoes only the actions that have changed."""

    def __init__(self) -> None:
        self.log = Log()
        self.rows: list[Row] = []
        self.all_open = False
        self._flipped: set[int] = set()
        self._live = False

    def follow(self, log: Log, live: bool = False) -> None:
        """With `live`, the last action is still being rolled, and is shown open."""
        same = log.shared_with(self.log)
        if same < len(self.log):
            self._flipped = {place for place in self._flipped if place < same}
        self.log, self._live = log, live
        self._redo_from(same)

    def flip(self, place: int) -> None:
        self._flipped ^= {place}
        self._redo_from(place)

    def open_all(self, all_open: bool) -> None:
        self.all_open, self._flipped = all_open, set()
        self._redo_from(0)

    def rolls_under(self, place: int) -> list[tuple[int, Entry]]:
        """The rolls of the action that begins there, each with its place."""
        action = takewhile(lambda entry: entry.level != "line", self.log.since(place + 1))
        return [(at, entry) for at, entry in enumerate(action, place + 1) if entry.kind]

    def _redo_from(self, changed: int) -> None:
        start = max(0, changed - 1)
        while start and self.log[start].level != "line":
            start -= 1
        del self.rows[bisect_right(self.rows, start - 1, key=lambda row: row.place) :]
        for action in by_action(self.log.since(start)):
            self._add_action(start, action, start + len(action) == len(self.log))
            start += len(action)

    def _add_action(self, place: int, entries: Sequence[Entry], last: bool) -> None:
        head, rest, rows = entries[0], entries[1:], self.rows
        details = [entry for entry in rest if entry.level == "detail"]
        usual = self.all_open or len(details) <= _OPEN_UP_TO or (last and self._live)
        is_open = usual != (place in self._flipped) or head.level != "line"
        folds = is_open if details and head.level == "line" else None
        new_round = not rows or rows[-1].entry.round != head.round
        rows.append(Row(place, head, new_round, folds, "" if is_open else _tally(details)))
        for offset, entry in enumerate(rest, 1):
            if is_open or entry.level == "alert":
                rows.append(Row(place + offset, entry, rows[-1].entry.round != entry.round))
