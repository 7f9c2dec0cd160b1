"""Carries out commands, keeps a record of them, and finds the way back to any of them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate

from msgspec.structs import replace

from ..rules.values import Refused, swap
from .commands import BOTS_PLAY, CallDraw, EnterRoll, GiveOrder, roll_in_hand
from .deciders import only_bots
from .flow import waiting_for
from .gm_commands import KeepDice
from .log import Log
from .state import Command, Play, Record, Stretch

OUT_OF_REACH = (
    "That is further back than this battle can be replayed: it was saved by another release of "
    "Shipyard, or edited by hand. The battle and its log are whole."
)


def _joins(command: Command, before: Play, after: Play) -> bool:
    """A bot's move joins the undo step before it. Among bots alone, each round is one."""
    if isinstance(command, GiveOrder) and command.by_bot:
        return not (after.battle.round > before.battle.round and only_bots(after.battle))
    if isinstance(command, EnterRoll):  # so a handful is one step
        return command.answer in before.luck.ahead
    return isinstance(command, CallDraw | KeepDice)


def _with_record(before: Play, after: Play, record: Record) -> Play:
    """A new stretch begins with the command that starts the battle or a round."""
    history, was, now = before.history, before.battle, after.battle
    if history and not history[-1].from_file:
        last = history[-1]
        if not last.records or (now.round == was.round and now.started == was.started):
            longer = replace(last, records=(*last.records, record))
            return replace(after, history=(*history[:-1], longer))
    start = replace(before, history=(), rolled=())
    return replace(after, history=(*history, Stretch(start, (record,))))


def perform(play: Play, command: Command) -> Play:
    """The play after a command, which is added to its history. Raises Refused."""
    text = command.describe(play)
    after = command.apply(replace(play, rolled=()))
    number = (after if text == BOTS_PLAY else play).battle.round
    if number:
        text = f"Round {number}: {text}"
    record = Record(command, waiting_for(play), len(play.log), text, _joins(command, play, after))
    return _with_record(play, after, record)


def with_rolls_in_hand(play: Play) -> Play:
    """After each waiting roll that was typed ahead has been entered."""
    while roll := roll_in_hand(play):
        play = perform(play, roll)
    return play


def _repeat(play: Play, record: Record) -> Play:
    return _with_record(play, record.command.apply(replace(play, rolled=())), record)


def with_last_record(play: Play, **fields: object) -> Play:
    last = play.history[-1]
    records = (*last.records[:-1], replace(last.records[-1], **fields))
    return replace(play, history=(*play.history[:-1], replace(last, records=records)))


def recent(play: Play) -> tuple[Stretch, ...]:
    """The history worth saving: back to the start of the previous round."""
    history, battle = play.history, play.battle
    if not battle.started:
        return ()
    for place in reversed(range(len(history))):
        start = history[place].start.battle
        if start.round < battle.round - 1 or not start.started:
            return history[place:]
    return history


class Past:
    """A play's history as one row of records. It replays only as much as is asked for."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.records = [record for stretch in play.history for record in stretch.records]
        self._firsts = [0, *accumulate(len(stretch.records) for stretch in play.history)]
        self._replayed: dict[int, list[Play]] = {}

    def record_at(self, place: int) -> int | None:
        """The number of the record that wrote an entry of the log, if history goes back so far."""
        number = bisect_right(self.records, place, key=lambda record: record.logged) - 1
        return number if number >= 0 else None

    def before(self, number: int) -> Play:
        """The play before a record or, one past the last, now. Raises Refused."""
        if number == len(self.records):
            return self.play
        history, stretch = self.play.history, bisect_right(self._firsts, number) - 1
        for later in range(stretch, len(history)):
            if history[later].from_file:
                self._check(later)
        return self._state(stretch, number - self._firsts[stretch])

    def _state(self, place: int, done: int) -> Play:
        history = self.play.history
        stretch = history[place]
        start = replace(stretch.start, history=(*history[:place], Stretch(stretch.start)))
        states = self._replayed.setdefault(place, [start])
        for record in stretch.records[len(states) - 1 : done]:
            states.append(_repeat(states[-1], record))
        return states[done]

    def _check(self, place: int) -> None:
        """A stretch from a file counts only if it leads to exactly what follows it."""
        history = self.play.history
        follows = history[place + 1].start if place + 1 < len(history) else self.play
        try:
            end = self._state(place, len(history[place].records))
        except Exception as error:  # the rules may have changed in any way since
            raise Refused(OUT_OF_REACH) from error
        if end != follows:
            raise Refused(OUT_OF_REACH)

    def undo_steps(self) -> list[tuple[str, Callable[[], Play]]]:
        """What each undo would take back, oldest first, and a way to get the play before it."""
        line, shared, steps = list(self.records), len(self.records), []
        while line:
            record = line.pop()
            if record.joined and line:
                continue
            corrected = bool(record.remade or record.replaced) and record.remade <= len(line)
            if corrected:
                del line[len(line) - record.remade :]
            shared = min(shared, len(line))
            if corrected:
                line += record.replaced
            steps.append((record.text, partial(self._after, shared, line[shared:])))
        return list(reversed(steps))

    def _after(self, shared: int, others: Iterable[Record]) -> Play:
        play = self.before(shared)
        try:
            for record in others:
                play = _repeat(play, record)
        except Exception as error:
            raise Refused(OUT_OF_REACH) from error
        return play


def with_reason(play: Play, place: int, reason: str) -> Play:
    """With a reason given afterwards for the GM's command that wrote an entry of the log."""
    past, reason = Past(play), reason.strip()
    number, places = past.record_at(place), range(place, place + 1)
    given = None if number is None else past.records[number]
    if number is not None and given is not None:
        later = past.records[number + 1 : number + 2]
        places = range(given.logged, later[0].logged if later else len(play.log))

    def explained(log: Log) -> Log:
        if len(log) <= places.start:
            return log
        entries = enumerate(log.since(places.start), places.start)
        return log.first(places.start).plus(
            replace(entry, working=reason) if at in places and entry.is_override else entry
            for at, entry in entries
        )

    history = []
    for stretch in play.history:
        records = stretch.records
        for index, record in enumerate(records):
            if record is given:
                command = replace(record.command, reason=reason)
                records = swap(records, index, replace(record, command=command))
        start = replace(stretch.start, log=explained(stretch.start.log))
        history.append(replace(stretch, start=start, records=records))
    return replace(play, log=explained(play.log), history=tuple(history))
