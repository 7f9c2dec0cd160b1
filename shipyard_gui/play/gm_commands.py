"""The GM's commands. Each is logged, undoable and saved, like any other."""

from collections.abc import Callable
from typing import ClassVar

from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.changes import AnyChange
from ..rules.battle.changes.crew import KeepAction
from ..rules.battle.state import Battle, Step
from ..rules.crew.actions import Action
from ..rules.crew.trying import Try, why_cannot_try
from ..rules.dice.luck import Answer, Luck, RollId
from ..rules.dice.pools import parse_dice
from ..rules.dice.questions import OTHER, Roll
from ..rules.dice.tilts import Tilt, tilt_in_words
from ..rules.dice.working import summed
from ..rules.registry import book
from ..rules.values import EMPTY, NOBODY, MaybeShip, Refused, ShipId, Table
from .commands import waiting_decision
from .flow import advance, asked, changed, with_entries
from .log import Entry, Log
from .outcomes import noting_losses
from .state import Command, Play
from .table_dice import TableDice


def _overridden(
    play: Play, text: str, reason: str, change: Callable[[Battle, TableDice], Battle] | None = None
) -> Play:
    """After a line of the GM's in the log, and any change. Setting up a scenario is not logged."""
    under_way = play.battle.started

    def change_and_check(battle: Battle, log: TableDice) -> Battle:
        log.entries.append(Entry(battle.round, f"GM: {text}", reason.strip(), "line", audience=()))
        if change is None:
            return battle
        battle = change(battle, log)
        if not under_way or (battle.result and battle.result.called):
            return battle
        return book(battle.book).combat.check_ending(replace(battle, result=None), log)

    after = changed(play, change_and_check)
    ships = after.battle.ships
    if after.luck.tilts:
        present = {NOBODY, *(ship.id for ship in ships if ship.out != "removed")}
        tilts = tuple(tilt for tilt in after.luck.tilts if tilt.ship in present)
        after = replace(after, luck=replace(after.luck, tilts=tilts))
    if not under_way:  # the last ship leaves no blank behind, so tasks that named it go with it
        kept = (entry for entry in play.log if max(entry.ships, default=NOBODY) < len(ships))
        return replace(after, log=Log(kept))
    interrupting = engine.runs(play.battle) and engine.runs(after.battle)
    return with_entries(replace(after, log=play.log), after.log.since(len(play.log)), interrupting)


class Edit(Command, frozen=True, tag="edit"):
    """Changes made as one, each to the battle as the last left it."""

    changes: tuple[AnyChange, ...]
    reason: str = ""

    def describe(self, play: Play) -> str:
        more = f" and {len(self.changes) - 1} more" if len(self.changes) > 1 else ""
        return f"GM {self.changes[0].told(play.battle)}{more}"

    def apply(self, play: Play) -> Play:
        for change in self.changes:
            play = _overridden(play, change.told(play.battle), self.reason, change.made)
        return advance(play)


class Remark(Command, frozen=True, tag="remark"):
    """A line of the GM's in the log, and no more."""

    text: str
    reason: str = ""

    def describe(self, play: Play) -> str:
        return f"GM {self.text}"

    def apply(self, play: Play) -> Play:
        return _overridden(play, self.text, self.reason)


class Skip(Command, frozen=True, tag="skip"):
    """The waiting ship does nothing."""

    is_move: ClassVar[bool] = True
    reason: str = ""

    def _words(self, battle: Battle) -> str:
        return f"skips {battle.ships[waiting_decision(battle).ship].name}"

    def describe(self, play: Play) -> str:
        return f"GM {self._words(play.battle)}"

    def apply(self, play: Play) -> Play:
        @noting_losses
        def do_nothing(battle: Battle, dice: TableDice) -> Battle:
            dice.battle = replace(battle, real_dice=False)  # whatever that rolls, the app does
            return engine.skip(battle, dice)

        return advance(_overridden(play, self._words(play.battle), self.reason, do_nothing))


def describe_tilt(battle: Battle, tilt: Tilt) -> str:
    whose = "the" if tilt.ship == NOBODY else f"{battle.ships[tilt.ship].name}'s"
    return tilt_in_words(tilt, whose)


class TiltRoll(Command, frozen=True, tag="tilt_roll"):
    tilt: Tilt
    reason: str = ""

    def describe(self, play: Play) -> str:
        if self.tilt.ship >= len(play.battle.ships):  # as when a correction undoes its launch
            raise Refused("There is no such ship.")
        return f"GM {describe_tilt(play.battle, self.tilt)}"

    def apply(self, play: Play) -> Play:
        ask = asked(play)
        tilt = replace(self.tilt, since=ask.earlier) if ask else self.tilt
        play = replace(play, luck=replace(play.luck, tilts=(*play.luck.tilts, tilt)))
        return advance(_overridden(play, describe_tilt(play.battle, tilt), self.reason))


class DropTilts(Command, frozen=True, tag="drop_tilts"):
    words: ClassVar[str] = "takes back what was added to the next roll"
    reason: str = ""

    def describe(self, play: Play) -> str:
        return f"GM {self.words}"

    def apply(self, play: Play) -> Play:
        play = replace(
            play, luck=replace(play.luck, tilts=()), battle=replace(play.battle, tilts=())
        )
        return advance(_overridden(play, self.words, self.reason))


class KeepDice(Command, frozen=True, tag="keep_dice"):
    """Fixes the dice of rolls that are still to come. Only a correction sends it."""

    answers: tuple[Answer, ...]

    def describe(self, play: Play) -> str:
        return "GM keeps the dice"

    def apply(self, play: Play) -> Play:
        kept = (replace(answer, kept=True) for answer in self.answers)
        return advance(replace(play, luck=play.luck.with_answers(kept)))


def _at_once(play: Play, step: Step, seed: int) -> Play:
    """Run a step now, or straight after the roll being asked for. `seed` serves a scenario."""
    agenda, place = play.battle.agenda, 1 if asked(play) else 0
    battle = replace(play.battle, agenda=(*agenda[:place], step, *agenda[place:]))
    luck = play.luck if agenda else replace(play.luck, seed=seed)
    return advance(replace(play, battle=battle, luck=luck))


class TryAction(Command, frozen=True, tag="try_action"):
    """Somebody tries something, whoever's turn it is."""

    ship: ShipId
    who: str
    action: Action
    target: MaybeShip = NOBODY
    seed: int = 0
    keep: bool = False  # the action, under its name

    def describe(self, play: Play) -> str:
        return f"{self.who} tries “{self.action.name}”"

    def apply(self, play: Play) -> Play:
        ships = play.battle.ships
        if max(self.ship, self.target) >= len(ships):
            raise Refused("That ship is no longer in the battle.")
        if why := why_cannot_try(play.battle, ships[self.ship], self.who):
            raise Refused(why)
        if self.keep:
            play = changed(play, KeepAction(self.action).apply)
        return _at_once(play, Try(self.ship, self.who, self.action, self.target), self.seed)


class RunTask(Command, frozen=True, tag="run_task"):
    """Rolls one of the book's tasks now, or straight after the roll being asked for."""

    task: str  # its label
    ship: ShipId
    picks: Table = EMPTY
    seed: int = 0  # serves a scenario, which has none of its own

    def describe(self, play: Play) -> str:
        return self.task

    def apply(self, play: Play) -> Play:
        tasks = book(play.battle.book).combat.tasks
        step = next(task for task in tasks if task.label == self.task).step(self.ship, self.picks)
        return _at_once(play, step, self.seed)


class FreeRoll(Command, frozen=True, tag="free_roll"):
    """Throws any dice into the log. The battle's own dice are left alone."""

    dice: str
    seed: int
    secret: bool = False

    def describe(self, play: Play) -> str:
        return "Free roll"

    def apply(self, play: Play) -> Play:
        try:
            roll = Roll("", OTHER, NOBODY, parse_dice(self.dice))
        except Refused as error:
            raise Refused(f"The roll {error}.") from None
        throw = Luck(self.seed).throw(RollId(0, NOBODY, "Free roll"), roll.pool)
        text = f"Free roll of {roll.pool}: {roll.value(throw.natural):,}"
        entry = Entry(play.battle.round, text, summed(roll, throw), "line", faces=throw.faces)
        if self.secret:
            entry = replace(entry, audience=())
        return with_entries(play, [entry], interrupting=asked(play) is not None)
