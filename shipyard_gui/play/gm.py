"""The GM outranks the rules. Each override is an ordinary change: logged, undoable and saved."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from ..rules import hexes
from ..rules.battle import engine, scenario
from ..rules.battle.state import Battle, Marker, Result, Ship
from ..rules.design.classes import RATING_FIELDS
from ..rules.design.fields import describe, refusal
from ..rules.design.ship import Design
from ..rules.dice.luck import Luck
from ..rules.hexes import Hex
from ..rules.registry import book
from ..rules.values import NOBODY, Refused, swap
from .flow import Moments, advance, changed, started
from .log import Entry, Log
from .state import Play
from .table_dice import TableDice

Change = Callable[[Battle, TableDice], Battle]


class Override:
    """What the GM does, in words and as a change to the battle or to its dice."""

    def __init__(
        self, text: str, change: Change | None = None, luck: Callable[[Luck], Luck] | None = None
    ) -> None:
        self.text, self.change, self.luck = text, change, luck


def with_entries(play: Play, entries: Iterable[Entry], interrupting: bool) -> Play:
    """Entries that interrupt an action join it, so that its rolls stay together."""
    if interrupting:
        entries = (replace(e, level="alert") if e.level == "line" else e for e in entries)
    return replace(play, log=play.log.plus(entries))


def override_entry(battle: Battle, text: str, reason: str) -> Entry:
    return Entry(battle.round, f"GM: {text}", reason.strip(), "line", audience=())


def apply(
    play: Play, override: Override, reason: str = "", moments: Moments = None, go_on: bool = True
) -> Play:
    """Make an override and, unless more follow, play on. Setting up a scenario is not logged."""
    under_way = started(play.battle)

    def settled(battle: Battle, log: TableDice) -> Battle:
        battle = override.change(battle, log) if override.change else battle
        if not under_way or (battle.result and battle.result.called):
            return battle
        return book(battle.book).combat.check_ending(replace(battle, result=None), log)

    if override.luck:
        play = replace(play, luck=override.luck(play.luck))
    after = changed(play, settled if override.change else lambda battle, _: battle)
    entries = [override_entry(play.battle, override.text, reason), *after.log.since(len(play.log))]
    interrupting = engine.runs(play.battle) and engine.runs(after.battle)
    after = with_entries(replace(after, log=play.log), entries, interrupting)
    present = {NOBODY, *(ship.id for ship in after.battle.ships if ship.out != "removed")}
    boons = tuple(boon for boon in after.luck.boons if boon.ship in present)
    after = replace(after, luck=replace(after.luck, boons=boons))
    if not under_way:  # the last ship leaves no blank behind, so tasks that named it go with it
        ships = len(after.battle.ships)
        kept = (entry for entry in play.log if max(entry.ships, default=NOBODY) < ships)
        after = replace(after, log=Log(kept))
    return advance(after, moments) if go_on else after


def explained(play: Play, entry: Entry, reason: str) -> Play:
    """With a reason given afterwards for the override that made `entry`."""
    given = replace(entry, working=reason.strip())
    return replace(play, log=Log(given if each is entry else each for each in play.log))


def set_ship(ship: Ship, text: str, **fields: Any) -> Override:
    """Set any of a ship's plain fields, such as its name or who rolls for it."""
    return Override(text, lambda battle, _: battle.put(replace(battle.ships[ship.id], **fields)))


def set_battle(text: str, **fields: Any) -> Override:
    return Override(text, lambda battle, _: replace(battle, **fields))


def move(ship: Ship, to: Hex) -> Override:
    if max(abs(to[0]), abs(to[1])) > hexes.FARTHEST:
        raise Refused(f"The board ends {hexes.FARTHEST:,} hexes from 0,0.")
    return set_ship(ship, f"moves {ship.name} to {hexes.label(to)}", at=to)


def hide(ship: Ship) -> Override:
    return set_ship(ship, f"hides {ship.name}", hidden=True)


def reveal(ship: Ship) -> Override:
    return Override(f"reveals {ship.name}", lambda battle, log: battle.revealed(ship.id, log))


def set_plain(battle: Battle, ship: Ship, key: str, value: Any) -> Override:
    """Set one of the fields that a ship has under every book."""
    match key:
        case "at":
            return move(ship, value)
        case "hidden":
            return hide(ship) if value else reveal(ship)
        case "side":
            return change_side(battle, ship, value)
    text = {
        "name": f"renames {ship.name} to {value}",
        "bot": f"hands {ship.name} to a {'bot' if value else 'person'}",
        "rolls": f"changes which rolls people make for {ship.name}",
        "arrives": f"expects {ship.name} in round {value}",
    }.get(key, f"changes {ship.name}'s {key}")
    return set_ship(ship, text, **{key: value})


def set_design_figure(battle: Battle, ship: Ship, key: str, value: Any) -> Override:
    """Change a rating, or a figure of this battle's book, on this ship alone."""
    field = next(f for f in (*RATING_FIELDS, *book(battle.book).design.fields) if f.key == key)
    if field in RATING_FIELDS:
        design = ship.design.with_rating(key, value)
    else:
        design = ship.design.with_figure(battle.book, key, value)
    return refit(ship, design, f"sets {ship.name}'s {field.label} to {describe(field.kind, value)}")


def set_figure(battle: Battle, ship: Ship, key: str, value: Any) -> Override:
    field = book(battle.book).gm.figure(battle, ship, key)
    if field is None or refusal(field.kind, value):
        raise Refused(f"That figure no longer fits {ship.name}. Open its figures again.")
    was, now = describe(field.kind, field.default), describe(field.kind, value)
    return Override(
        f"sets {ship.name}'s {field.label} from {was} to {now}",
        lambda battle, _: field.setter(battle, battle.ships[ship.id], value),
    )


def refit(ship: Ship, design: Design, text: str) -> Override:
    def change(battle: Battle, _: TableDice) -> Battle:
        return book(battle.book).gm.refit(battle, battle.ships[ship.id], design)

    return Override(text, change)


def _forgotten(battle: Battle, ship: int, **fields: Any) -> Battle:
    battle = book(battle.book).secrets.forget(battle, frozenset((ship,)))
    return battle.put(replace(battle.ships[ship], **fields))


def change_side(battle: Battle, ship: Ship, side: int) -> Override:
    text = f"puts {ship.name} on the side of {battle.sides[side].name}"
    return Override(text, lambda battle, _: _forgotten(battle, ship.id, side=side))


def remove(ship: Ship) -> Override:
    def change(battle: Battle, _: TableDice) -> Battle:
        battle = _forgotten(battle, ship.id, out="removed")
        if not started(battle) and not battle.agenda and ship.id == len(battle.ships) - 1:
            return replace(battle, ships=battle.ships[:-1])
        return battle

    return Override(f"removes {ship.name}", change)


def reinforce(
    design: Design,
    side: int,
    copies: int = 1,
    near: Hex | None = None,
    arrives: int = 0,
    hidden: bool = False,
) -> Override:
    """Add ships, now or as round `arrives` begins."""

    def change(before: Battle, log: TableDice) -> Battle:
        battle = log.battle = scenario.with_ships(before, design, side, copies, near)
        for ship in battle.ships[len(before.ships) :]:
            ship = replace(ship, hidden=hidden)
            if arrives > battle.round:
                battle = battle.put(replace(ship, out="waiting", arrives=arrives))
            elif started(battle):
                battle = battle.entered(ship, log)
            else:
                battle = battle.put(ship)
        return battle

    when = f" for round {arrives}" if arrives else ""
    return Override(f"adds {copies} × {design.name}{when}", change)


def bring_in(ship: Ship) -> Override:
    """A ship that is waiting or has left comes onto the board now."""

    def change(battle: Battle, log: TableDice) -> Battle:
        entered = battle.entered(battle.ships[ship.id], log)
        return entered if started(battle) else replace(entered, order=())

    return Override(f"brings {ship.name} in", change)


def set_book(book_id: str) -> Override:
    text = f"plays by {book(book_id).title}"
    return Override(text, lambda battle, _: scenario.with_book(battle, book_id))


def add_side(battle: Battle) -> Override:
    return Override("adds a side", lambda battle, _: scenario.with_side(battle))


def drop_side(battle: Battle, side: int) -> Override:
    text = f"removes the side {battle.sides[side].name}"
    return Override(text, lambda battle, _: scenario.without_side(battle, side))


def set_side(battle: Battle, side: int, **fields: Any) -> Override:
    sides = swap(battle.sides, side, replace(battle.sides[side], **fields))
    return set_battle(f"changes the side {sides[side].name}", sides=sides)


def set_bots(battle: Battle, side: int, on: bool) -> Override:
    sides = swap(battle.sides, side, replace(battle.sides[side], bots=on))
    ships = tuple(replace(ship, bot=on) if ship.side == side else ship for ship in battle.ships)
    text = f"hands {sides[side].name} to {'bots' if on else 'people'}"
    return set_battle(text, sides=sides, ships=ships)


def put_marker(battle: Battle, old: Marker, new: Marker | None) -> Override:
    """Replace a marker or, if `old` is not on the board, add one."""
    kept = tuple(marker for marker in battle.markers if marker != old)
    text = f"{'places' if new else 'removes'} the {(new or old).kind} at {hexes.label(old.at)}"
    return set_battle(text, markers=(*kept, new) if new else kept)


def reorder(battle: Battle, ship: Ship, place: int) -> Override:
    others = [other for other in battle.order if other != ship.id]
    order = (*others[:place], ship.id, *others[place:])
    return set_battle(f"moves {ship.name} in the turn order", order=order)


def skip(battle: Battle) -> Override:
    waiting = engine.decision(battle)
    if waiting is None:
        raise Refused("No ship is waiting for an order.")

    def change(battle: Battle, log: TableDice) -> Battle:
        log.battle = replace(battle, real_dice=False)  # whatever doing nothing rolls, the app does
        return engine.step(battle, log)

    return Override(f"skips {battle.ships[waiting.ship].name}", change)


def end(winner: int) -> Override:
    return set_battle("ends the battle", result=Result(winner, called=True))


def resume() -> Override:
    return set_battle("lets the battle go on", result=None)
