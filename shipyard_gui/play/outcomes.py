"""What each attack did: "Shields 100% → 48%; fuel 74 → 39 turns".

An action takes many steps, and play may stop or be saved between any two. So each step notes its
losses on an entry of the log, and they are summed up from there when the action is over.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from ..rules.battle import census
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.dice.questions import ATTACK, DAMAGE
from ..rules.registry import book
from .log import Entry, Shift
from .table_dice import TableDice

Change = Callable[[Battle, TableDice], Battle]


def shifts(before: Battle, after: Battle, ship: int, old_id: int | None = None) -> list[Shift]:
    """How the book's tracks for a ship differ between two states."""
    old = before.ships[ship if old_id is None else old_id]
    tracks = book(after.book).display.tracks
    was = {track.label: track.left for track in tracks(before, old)}
    return [
        Shift(ship, track.label, was[track.label], track.left, track.unit)
        for track in tracks(after, after.ships[ship])
        if was.get(track.label, track.left) != track.left
    ]


def in_words(changed: Iterable[Shift]) -> str:
    """shields 100% → 48%; fuel 74 → 39 turns."""
    parts = []
    for each in changed:
        if each.unit == "%":
            parts.append(f"{each.label} {each.before:,}% → {each.after:,}%")
        else:
            parts.append(f"{each.label} {each.before:,} → {each.after:,} {each.unit}".rstrip())
    return "; ".join(parts)


def _losses(before: Battle, after: Battle, entries: Sequence[Entry]) -> tuple[Shift, ...]:
    """What a ship spends by itself, such as a turn's fuel, is no loss."""
    hit = (e.ships[1] for e in entries if e.kind == ATTACK and e.success and len(e.ships) > 1)
    losses = [Shift(ship) for ship in dict.fromkeys(hit)]
    if after.ships is not before.ships:
        harm = book(after.book).combat.harm
        damage_rolled = any(entry.kind == DAMAGE for entry in entries)
        for ship in census.differing(before.ships, after.ships):
            if damage_rolled or harm(after.ships[ship]) > harm(before.ships[ship]):
                losses += [each for each in shifts(before, after, ship) if each.after < each.before]
    return tuple(losses)


def noting_losses(change: Change) -> Change:
    """The same change, with what it takes from each ship noted on its last entry."""

    def noted(battle: Battle, dice: TableDice) -> Battle:
        after = change(battle, dice)
        if dice.entries and (losses := _losses(battle, after, dice.entries)):
            dice.entries[-1] = replace(dice.entries[-1], losses=losses)
        return after

    return noted


def begins_an_action(entries: Iterable[Entry]) -> bool:
    return any(entry.level == "line" for entry in entries)


def _not_summed_up(newest_first: Iterable[Entry]) -> list[Entry]:
    """The entries of the last action that no summary covers, oldest first."""
    found = []
    for entry in takewhile(lambda entry: not entry.summary, newest_first):
        found.append(entry)
        if entry.level == "line":
            break
    return found[::-1]


def _told_otherwise(action: list[Entry], ship: int) -> bool:
    """Whether the book has said what a hit did, as it does for a tractor beam."""
    rolls = [place for place, entry in enumerate(action) if entry.kind == DAMAGE]
    rolls += [place for place, entry in enumerate(action) if entry.kind == ATTACK and entry.success]
    since = action[rolls[0] :] if rolls else action
    return any(entry.level == "alert" and ship in entry.ships for entry in since)


def _audience(battle: Battle, ship: Ship) -> tuple[int, ...] | None:
    """The sides from which the book does not hide this ship's damage."""
    secrets, sides = book(battle.book).secrets, range(len(battle.sides))
    told = [side for side in sides if not secrets.masks(battle, ship.id, side)]
    return None if len(told) == len(sides) else tuple(told)


def _summary(battle: Battle, ship: Ship, lost: dict[str, Shift]) -> Entry:
    tracks = [t for t in book(battle.book).display.tracks(battle, ship) if t.label in lost]
    figures = in_words(lost[track.label] for track in tracks)
    return Entry(
        battle.round,
        f"Damage to {ship.name}" if lost else f"No damage to {ship.name}",
        figures[:1].upper() + figures[1:],
        "alert",
        (ship.id,),
        audience=_audience(battle, ship),
        summary=True,
        seen=", ".join(dict.fromkeys(track.seen_as for track in tracks if track.seen_as)),
    )


def summaries(newest_first: Iterable[Entry], battle: Battle, over: bool = True) -> list[Entry]:
    """An entry for each ship that the last action hurt or, once it is `over`, hit in vain."""
    action = _not_summed_up(newest_first)
    by_ship: dict[int, dict[str, Shift]] = {}
    for entry in action:
        for loss in entry.losses:
            lost = by_ship.setdefault(loss.ship, {})
            if loss.label:
                lost[loss.label] = replace(lost.get(loss.label, loss), after=loss.after)
    return [
        _summary(battle, battle.ships[ship], lost)
        for ship, lost in by_ship.items()
        if battle.ships[ship].out not in ("removed", "destroyed")  # which says it all
        and (lost or (over and not _told_otherwise(action, ship)))
    ]


def for_outsiders(entry: Entry) -> Entry:
    """With no figure of any ship: a summary names only what could be seen to be hit."""
    text = f"{entry.text}: {entry.seen}" if entry.seen else entry.text
    return replace(entry, text=text, working="", faces=(), losses=(), seen="")
