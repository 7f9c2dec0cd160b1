"""What a correction will change, in words."""

from collections import Counter

from msgspec import Struct

from ..rules import hexes
from ..rules.battle.state import Battle, Ship
from ..rules.registry import book
from ..rules.values import counted
from .flow import asked
from .log import Entry
from .recap import headline
from .replay import Replayed
from .state import Play


class Preview(Struct, frozen=True):
    changes: tuple[str, ...]  # to ships and the result
    notes: tuple[str, ...]  # what could not be replayed just as it was
    gone: tuple[Entry, ...]  # from the log
    new: tuple[Entry, ...]


def _condition(battle: Battle, ship: Ship) -> list[str]:
    status = book(battle.book).display.status(battle, ship)
    parts = (ship.out, status.summary, *status.marks, f"at {hexes.label(ship.at)}")
    return list(dict.fromkeys(part for part in parts if part))


def _ship_change(before: Battle, after: Battle, ship: int) -> str:
    old, new = before.ships[ship], after.ships[ship]
    if old == new or "removed" in (old.out, new.out):
        return ""
    was, now = _condition(before, old), _condition(after, new)
    lost, gained = [p for p in was if p not in now], [p for p in now if p not in was]
    if lost or gained:
        return f"{new.name}: {', '.join(lost) or 'as it is'} → {', '.join(gained) or 'no longer'}"
    combat = book(after.book).combat
    harm = [f"{combat.harm(each):,.0f}" for each in (old, new)]
    if harm[0] == harm[1]:
        return ""
    return f"{new.name}: {harm[0]} → {harm[1]} {combat.harm_unit} lost"


def _entries(play: Play, start: int) -> list[Entry]:
    ask = asked(play)
    return [*play.log.since(start), *(ask.so_far if ask else ())]


def _only_in(entries: list[Entry], others: list[Entry]) -> tuple[Entry, ...]:
    spare = Counter((entry.text, entry.working) for entry in others)
    found = []
    for entry in entries:
        spare[entry.text, entry.working] -= 1
        if spare[entry.text, entry.working] < 0:
            found.append(entry)
    return tuple(found)


def preview(present: Play, replayed: Replayed) -> Preview:
    play = replayed.play
    before, after = present.battle, play.battle
    ships = range(min(len(before.ships), len(after.ships)))
    changes = [change for ship in ships if (change := _ship_change(before, after, ship))]
    if headline(play) != headline(present):
        changes.append(f"Now: {headline(play)}")
    notes = []
    if replayed.app_rolls:
        notes.append(f"The app makes {counted(replayed.app_rolls, 'new roll')} for the players.")
    if replayed.bot_choices:
        notes.append(f"Bots make {counted(replayed.bot_choices, 'new choice')}.")
    notes += [f"Left out: {record.text}" for record in replayed.unplayed]
    start = play.log.shared_with(present.log)
    was, now = _entries(present, start), _entries(play, start)
    return Preview(tuple(changes), tuple(notes), _only_in(was, now), _only_in(now, was))
