"""Runs a battle's steps at the table, logging them, until somebody must choose or roll."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace

from ..pulse import pulse
from ..rules.battle import engine, goals
from ..rules.battle.secrets import unseen
from ..rules.battle.ship import LOST
from ..rules.battle.state import Battle
from ..rules.dice.luck import Luck
from ..rules.registry import book
from . import copy_numbers
from .dice_names import with_dice_names
from .goal_news import goal_news
from .log import Entry
from .outcomes import begins_an_action, noting_losses, summaries
from .state import Play, Wait
from .table_dice import Ask, Rolled, RollNeeded, TableDice, typed_kinds

_IDLE_ROUNDS = 200  # this many in a row with no choice for anybody is a draw
_step = noting_losses(engine.step)


def side_health(battle: Battle) -> tuple[int, ...]:
    """Each side's health in per cent: the mean over its ships, weighted by Mass."""
    health = book(battle.book).combat.health
    left, full = [0.0] * len(battle.sides), [0] * len(battle.sides)
    for ship in battle.ships:
        if ship.out not in ("removed", "waiting"):
            mass = ship.design.ratings.mass
            full[ship.side] += mass
            left[ship.side] += 0 if ship.out in LOST else health(ship) * mass
    return tuple(round(100 * a / b) if b else 0 for a, b in zip(left, full, strict=True))


def with_audiences(entries: list[Entry], before: Battle, after: Battle) -> list[Entry]:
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


def _summed_up(play: Play) -> Play:
    """With the log saying what its last action has done."""
    battle, waiting = play.battle, engine.decision(play.battle)
    said = summaries(reversed(play.log), battle, over=not (waiting and waiting.mid_attack))
    if not said:
        return play
    return replace(play, log=play.log.plus(with_audiences(said, battle, battle)))


def changed(play: Play, change: Callable[[Battle, TableDice], Battle]) -> Play:
    """Make one change with the table's dice, and log it."""
    before = play.battle
    dice = TableDice(before, play.luck)
    after = change(before, dice)
    if not before.started:
        after = copy_numbers.numbered(after)
    elif names := copy_numbers.as_they_appear(before, after, play.log):
        dice = TableDice(copy_numbers.renamed(before, names), play.luck)
        after = change(dice.battle, dice)  # once more, so that its lines have the new names
        dice.entries += copy_numbers.word_to_the_gm(before, names)
    news = goal_news(before, after) if after.goals and before.started else []
    by_the_rules = begins_an_action(dice.entries) and not dice.entries[0].is_override
    if by_the_rules or after.round > before.round:
        play = _summed_up(play)
    ends = bool(after.result and after.result != before.result)
    if ends or news:  # the blow comes before what it settles
        said = summaries(chain(reversed(dice.entries), reversed(play.log)), after, over=ends)
        dice.entries += said + news
    if ends:
        dice.say("{}", after.verdict)
    entries, health, luck = with_audiences(dice.entries, before, after), play.health, dice.luck
    if before.started and len(after.ships) > len(before.ships):
        luck = with_dice_names(luck, after, len(before.ships))
    if after.round > before.round:
        entries = [replace(entry, round=after.round) for entry in entries]
        health, luck = (*health, side_health(after)), luck.in_round(after.round)
    rolled = play.rolled
    if dice.rolled:
        logged = len(play.log)
        rolled += tuple([replace(each, place=logged + each.place) for each in dice.rolled])
    log = play.log.plus(entries) if entries else play.log
    return Play(after, log, luck, health, play.history, rolled)


def with_entries(play: Play, entries: Iterable[Entry], interrupting: bool) -> Play:
    """Entries that interrupt an action join it, so that its rolls stay together."""
    if interrupting:
        entries = (replace(e, level="alert") if e.level == "line" else e for e in entries)
    return replace(play, log=play.log.plus(entries))


def keeps_hand_over(battle: Battle, chooser: int) -> bool:
    """Whether the app goes on rolling past this ship's choice.

    A hidden ship's must not be seen to end that, and a bot may choose before each of its shots.
    """
    ship = battle.ships[chooser]
    return ship.hidden or (ship.bot and not typed_kinds(battle, ship))


def advance(play: Play) -> Play:
    """Run steps until somebody must choose or roll, or the battle is over."""
    rolled = list(play.rolled)  # a fleet's round has too many to copy at every step
    play = _advanced(replace(play, rolled=()), rolled)
    return replace(play, rolled=tuple(rolled))


def _advanced(play: Play, rolled: list[Rolled]) -> Play:
    limit = max(play.battle.round, goals.last_deadline(play.battle)) + _IDLE_ROUNDS
    steps = 0
    while engine.runs(play.battle):
        steps += 1
        pulse(steps / (steps + len(play.battle.agenda)))
        if play.battle.round > limit and play.battle.result is None:
            play = changed(play, lambda battle, _: engine.stalemate(battle, "nobody can act"))
            continue
        try:
            play = changed(play, _step)
        except RollNeeded as needed:
            return _summed_up(play) if begins_an_action(needed.ask.so_far) else play
        rolled += play.rolled
        play = replace(play, luck=play.luck.past_step(), rolled=())
    play = _summed_up(play)
    waiting = play.luck.handed_over and engine.decision(play.battle)
    handed_over = bool(waiting and keeps_hand_over(play.battle, waiting.ship))
    return replace(play, luck=replace(play.luck.past_step(), handed_over=handed_over))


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


def waiting_for(play: Play) -> Wait:
    battle = play.battle
    if ask := asked(play):
        return Wait(battle.round, ask.roll.owner, roll=ask.id)
    if decision := engine.decision(battle):
        tag = str(decision.__struct_config__.tag)
        return Wait(battle.round, decision.ship, tag, phase=battle.phase)
    return Wait(battle.round)
