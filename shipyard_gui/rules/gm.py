"""The GM outranks the rules. Each override is an ordinary change: logged, undoable and saved."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from . import engine, hexes, scenario
from .battle import Battle, Result, Ship, Step
from .design import Design
from .fields import describe
from .hexes import Hex
from .log import Entry
from .luck import Boon, Luck
from .play import Moment, Moments, Play, advance, asked, changed, started
from .pools import parse_pool
from .questions import OTHER, Roll
from .registry import book
from .table_dice import TableDice
from .values import NOBODY, Refused, counted, signed
from .working import summed

Change = Callable[[Battle, TableDice], Battle]


class Override:
    """What the GM does, in words and as a change to the battle or to its dice."""

    def __init__(
        self, text: str, change: Change | None = None, luck: Callable[[Luck], Luck] | None = None
    ) -> None:
        self.text, self.change, self.luck = text, change, luck


def _logged(play: Play, text: str, reason: str) -> Play:
    entry = Entry(play.battle.round, f"GM: {text}", reason.strip(), "line", audience=())
    return replace(play, log=play.log.plus([entry]))


def apply(play: Play, override: Override, reason: str = "", moments: Moments = None) -> Play:
    """Make an override. Setting up a scenario is not logged."""
    under_way = started(play.battle)

    def settled(battle: Battle, log: TableDice) -> Battle:
        battle = override.change(battle, log) if override.change else battle
        if not under_way or (battle.result and battle.result.called):
            return battle
        return book(battle.book).combat.settle(replace(battle, result=None), log)

    if under_way:
        play = _logged(play, override.text, reason)
    if override.luck:
        play = replace(play, luck=override.luck(play.luck))
    after = changed(play, settled if override.change else lambda battle, _: battle)
    return advance(after if under_way else replace(after, log=play.log), moments)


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


def set_figure(battle: Battle, ship: Ship, key: str, value: Any) -> Override:
    combat = book(battle.book).combat
    field = next(field for field in combat.figures(battle, ship) if field.key == key)
    was, now = describe(field.kind, field.default), describe(field.kind, value)
    return Override(
        f"sets {ship.name}'s {field.label} from {was} to {now}",
        lambda battle, _: combat.with_figure(battle, battle.ships[ship.id], key, value),
    )


def refit(ship: Ship, design: Design, text: str) -> Override:
    def change(battle: Battle, _: TableDice) -> Battle:
        return book(battle.book).combat.refit(battle, battle.ships[ship.id], design)

    return Override(text, change)


def _forgotten(battle: Battle, ship: int, **fields: Any) -> Battle:
    battle = book(battle.book).combat.forget(battle, frozenset((ship,)))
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


def describe_boon(battle: Battle, boon: Boon) -> str:
    whose = "the" if boon.ship == NOBODY else f"{battle.ships[boon.ship].name}'s"
    dice = counted(
        abs(boon.dice),
        *(("bonus die", "bonus dice") if boon.dice > 0 else ("penalty die", "penalty dice")),
    )
    parts = (
        boon.bonus and signed(boon.bonus),
        boon.dice and dice,
        boon.force and f"certain {boon.force}",
    )
    return f"{', '.join(part for part in parts if part)} on {whose} next roll"


def grant(battle: Battle, boon: Boon) -> Override:
    return Override(
        describe_boon(battle, boon), luck=lambda luck: replace(luck, boons=(*luck.boons, boon))
    )


def withdraw_boons() -> Override:
    return Override(
        "takes back what was added to the next roll", luck=lambda luck: replace(luck, boons=())
    )


def overrule(
    moment: Moment, outcome: int | None, reason: str = "", moments: Moments = None
) -> Play:
    """Go back to a past roll and force its outcome or, given none, roll it again."""
    luck, serial = moment.before.luck, moment.serial
    if outcome is None:
        text, kept = "rerolls", serial
        again = range(serial, serial + len(moment.question.rolls))
        boons = tuple(boon for boon in luck.boons if boon.serial != serial)
        luck = replace(luck, rerolled=(*luck.rerolled, *again), boons=boons)
    else:
        text, kept = "overrules", serial + len(moment.question.rolls)
        luck = replace(luck, boons=(*luck.boons, Boon(force=outcome, serial=serial)))
    luck = replace(luck, answers=tuple(a for a in luck.answers if a.serial < kept))
    play = _logged(replace(moment.before, luck=luck), f"{text} “{moment.entry.text}”", reason)
    return advance(play, moments)


def run_task(play: Play, task: Step, seed: int, moments: Moments = None) -> Play:
    """Roll a task now, or straight after the roll being asked for. `seed` serves a scenario."""
    agenda = play.battle.agenda
    place = 1 if asked(play) else 0
    battle = replace(play.battle, agenda=(*agenda[:place], task, *agenda[place:]))
    luck = play.luck if agenda else replace(play.luck, seed=seed)
    return advance(replace(play, battle=battle, luck=luck), moments)


def roll_freely(play: Play, expression: str, seed: int) -> Play:
    """Throw any dice into the log. The battle's own dice are left alone."""
    try:
        roll = Roll("", OTHER, NOBODY, parse_pool(expression))
    except Refused as error:
        raise Refused(f"The roll {error}.") from None
    throw = Luck(seed).throw(0, roll.pool)
    text = f"Free roll of {roll.pool}: {roll.value(throw.natural):,}"
    entry = Entry(play.battle.round, text, summed(roll, throw), "line", faces=throw.faces)
    return replace(play, log=play.log.plus([entry]))
