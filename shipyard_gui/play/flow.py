"""A battle at the table: its state, with the log and the dice position beside it."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.menus import Order
from ..rules.battle.secrets import unseen
from ..rules.battle.state import ROUND_CAP, Battle, Decision
from ..rules.dice.luck import Answer, Luck, read_throw
from ..rules.dice.questions import Question
from ..rules.registry import book
from ..rules.values import Refused
from .log import Entry
from .state import Play
from .table_dice import Ask, RollNeeded, TableDice

_IDLE_ROUNDS = 200  # this many in a row with no choice for anybody is a draw


class Moment(Struct, frozen=True):
    """A past roll, with all that is needed to go back to it."""

    entry: Entry
    before: Play  # as its step began
    serial: int
    question: Question


# Commands add each roll that they make to this list, if they are given one.
Moments = list[Moment] | None


def side_health(battle: Battle) -> tuple[int, ...]:
    """Each side's health in per cent: the mean over its ships, weighted by Mass."""
    health = book(battle.book).combat.health
    left, full = [0.0] * len(battle.sides), [0] * len(battle.sides)
    for ship in battle.ships:
        if ship.out not in ("removed", "waiting"):
            mass = ship.design.ratings.mass
            full[ship.side] += mass
            left[ship.side] += 0 if ship.out and ship.on_board else health(ship) * mass
    return tuple(round(100 * a / b) if b else 0 for a, b in zip(left, full, strict=True))


def addressed(entries: list[Entry], before: Battle, after: Battle) -> list[Entry]:
    """Entries kept from each side that could not see a ship in them, either before or after."""
    if not entries:
        return entries
    sides = range(len(after.sides))
    new = range(len(before.ships), len(after.ships))
    blind = [
        (gone := unseen(after, side)) and gone & unseen(before, side).union(new) for side in sides
    ]
    if not any(blind):
        return entries
    kept = []
    for entry in entries:
        allowed = sides if entry.audience is None else entry.audience
        audience = tuple(side for side in allowed if blind[side].isdisjoint(entry.ships))
        kept.append(entry if len(audience) == len(allowed) else replace(entry, audience=audience))
    return kept


def changed(
    play: Play, change: Callable[[Battle, TableDice], Battle], moments: Moments = None
) -> Play:
    """Make one change with the table's dice, and log it."""
    before = play.battle
    dice = TableDice(before, play.luck)
    after = change(before, dice)
    if after.result and after.result != before.result:
        dice.say("{}", after.verdict)
    entries, health = addressed(dice.entries, before, after), play.health
    if after.round > before.round:
        entries = [replace(entry, round=after.round) for entry in entries]
        health += (side_health(after),)
    if moments is not None:
        moments += [Moment(entries[index], play, *asked) for index, asked in dice.asked.items()]
    return Play(after, play.log.plus(entries) if entries else play.log, dice.luck, health)


def advance(play: Play, moments: Moments = None) -> Play:
    """Run steps until somebody must choose or roll, or the battle is over."""
    limit = play.battle.round + _IDLE_ROUNDS
    while engine.runs(play.battle):
        if play.battle.round > limit and play.battle.result is None:
            play = changed(play, lambda battle, _: engine.stalemate(battle, "nobody can act"))
            continue
        try:
            play = changed(play, engine.step, moments)
        except RollNeeded:
            return play
        play = replace(play, luck=play.luck.past_step())
    return replace(play, luck=replace(play.luck.past_step(), handed_over=False))


def begin(play: Play, seed: int, moments: Moments = None) -> Play:
    luck = Luck(seed, boons=play.luck.past_step().boons)
    return advance(replace(play, battle=engine.begun(play.battle), luck=luck), moments)


def started(battle: Battle) -> bool:
    """Whether it is past being a scenario. Rolls before the first round count."""
    return battle.round > 0 or any(not step.anytime for step in battle.agenda)


def decide(play: Play, order: Order, moments: Moments = None) -> Play:
    whole = engine.checked(play.battle, order)
    return advance(changed(play, lambda battle, log: engine.obey(battle, whole, log)), moments)


@lru_cache(maxsize=4)
def _asked(battle: Battle, luck: Luck) -> Ask | None:
    try:
        engine.step(battle, TableDice(battle, luck))
    except RollNeeded as needed:
        return needed.ask
    return None


def asked(play: Play) -> Ask | None:
    """The roll that the battle is waiting for, if it is."""
    return _asked(play.battle, play.luck) if engine.runs(play.battle) else None


def answer(play: Play, text: str, moments: Moments = None) -> Play:
    """Take what a person rolled. With no text, the app rolls this one."""
    ask = asked(play)
    if ask is None:
        raise Refused("No roll is being asked for.")
    pool = ask.roll.thrown
    given = Answer(ask.serial, pool, read_throw(text, pool) if text.strip() else None)
    luck = replace(play.luck, answers=(*play.luck.answers, given))
    return advance(replace(play, luck=luck), moments)


def hand_over(play: Play, moments: Moments = None) -> Play:
    """Let the app roll everything until the next choice."""
    return advance(replace(play, luck=replace(play.luck, handed_over=True)), moments)


def only_bots(battle: Battle) -> bool:
    return all(ship.bot for ship in battle.active())


def bot_decision(battle: Battle) -> Decision | None:
    """The waiting decision, if it is a bot's to make."""
    waiting = engine.decision(battle)
    if waiting and (only_bots(battle) if waiting.referee else battle.ships[waiting.ship].bot):
        return waiting
    return None


def bot_move(play: Play, moments: Moments = None) -> Play:
    """Let a bot make the waiting decision, whoever runs that ship."""
    battle = play.battle
    waiting = engine.decision(battle)
    if waiting is None:
        raise Refused("No ship is waiting for an order.")
    if battle.round > ROUND_CAP and only_bots(battle):
        return changed(play, lambda battle, _: engine.stalemate(battle))
    return decide(play, engine.bot_order(battle, waiting), moments)
