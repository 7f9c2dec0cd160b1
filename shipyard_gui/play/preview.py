"""What a correction will change, in words."""

from collections import Counter

from msgspec import Struct

from ..rules import hexes
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import NOBODY, counted
from .flow import asked
from .log import Entry
from .outcomes import in_words, shifts
from .recap import headline
from .replay import Replayed
from .state import Play


class Preview(Struct, frozen=True):
    changes: tuple[str, ...]  # to ships and the result
    notes: tuple[str, ...]  # what could not be replayed just as it was
    gone: tuple[Entry, ...]  # from the log
    new: tuple[Entry, ...]


def _standing(battle: Battle, ship: Ship) -> list[str]:
    rules = book(battle.book)
    place = f"at {hexes.label(ship.at)}" if rules.has_map else ""
    parts = (ship.out, *rules.display.status(battle, ship).marks, place)
    return list(dict.fromkeys(part for part in parts if part))


def _ship_change(before: Battle, after: Battle, old_id: int, ship: int) -> str:
    """In the words with which the log says what an attack did."""
    if ship == NOBODY:
        return f"{before.ships[old_id].name}: has not joined the battle"
    old, new = before.ships[old_id], after.ships[ship]
    if old == new or "removed" in (old.out, new.out):
        return ""
    parts = [in_words(shifts(before, after, ship, old_id))]
    was, now = _standing(before, old), _standing(after, new)
    lost = ", ".join(part for part in was if part not in now)
    gained = ", ".join(part for part in now if part not in was)
    if lost and gained:
        parts.append(f"{lost} → {gained}")
    elif lost or gained:
        parts.append(f"no longer {lost}" if lost else f"now {gained}")
    return f"{new.name}: {'; '.join(filter(None, parts))}" if any(parts) else ""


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
    ships = {ship: ship for ship in range(min(len(before.ships), len(after.ships)))}
    ships.update(replayed.moved)
    changes = [change for ids in ships.items() if (change := _ship_change(before, after, *ids))]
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
