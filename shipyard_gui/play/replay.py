"""Plays recorded commands again, in a battle whose past has been changed.

Each move is matched to what the battle is waiting for, so it need not come in its old place. The
GM's other commands keep their order. Where no move matches, the app rolls or a bot chooses, but
that stands only if a recorded move then follows.

Records keep the ids that ships had then. `Joiners` translates, for the ships that join in play.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.menus import Order
from ..rules.design.fields import refusal
from ..rules.dice.luck import Answer, RollId
from ..rules.values import NOBODY, Refused, Table
from .commands import (
    EnterRoll,
    GiveOrder,
    HandOver,
    bots_choice,
    roll_in_hand,
    typed_roll,
    waiting_decision,
)
from .deciders import decider
from .flow import waiting_for
from .gm_commands import KeepDice, TiltRoll
from .history import Past, perform, with_rolls_in_hand
from .joiners import Joiners, NotJoined
from .state import Command, Play, Record, Wait


class Replayed(Struct, frozen=True):
    play: Play
    stopped: str = ""  # why play stops short of the present
    unplayed: tuple[Record, ...] = ()  # people's orders and the GM's edits that are left out
    app_rolls: int = 0  # new rolls that would have been a person's to make
    bot_choices: int = 0  # new or changed
    moved: tuple[tuple[int, int], ...] = ()  # ships' old ids, each with its new one or NOBODY


def _unaimed(play: Play, order: Order) -> Order:
    """An order that does not depend on its target, without a target or setting that is gone."""
    waiting = waiting_decision(play.battle)
    menu = waiting.menu(play.battle, order)
    offer = menu.offer(order.verb)
    if offer is None or offer.aimed:
        return order
    gone = {s.key for s in menu.settings if refusal(s.kind, order.picks.get(s.key, s.default))}
    picks = Table({key: value for key, value in order.picks.items() if key not in gone})
    return replace(
        order, target=NOBODY if menu.target != order.target else order.target, picks=picks
    )


def _no_longer(record: Record, error: Refused) -> str:
    return f"“{record.text}” can no longer be done. {str(error).rstrip('.')}."


class _Replay:
    def __init__(
        self, past: Past, first: int, records: Iterable[Record], bots_step_in: bool
    ) -> None:
        self.present, self.bots_step_in = past.play, bots_step_in
        before, self.joiners = past.before(first), Joiners(past, first)
        self.now = self.sure = Replayed(before)  # `sure` is as the last recorded command left it
        self.to_come: list[Record] = []
        self.passed: list[Record] = []  # moves whose turn has gone by, but may yet come
        self.left_out: list[Record] = []
        self.made: set[RollId] = set()
        self.kept: list[Answer] = []  # until their ships have joined
        for record in records:
            if isinstance(record.command, KeepDice):  # their rolls may now come sooner
                self.kept += record.command.answers
            else:
                self.to_come.append(record)
        if keep := self._keeping(self.kept):
            self._do(keep)

    def _keeping(self, answers: list[Answer]) -> Command | None:
        """What fixes the dice of those whose ships are here, which it takes off the list."""
        here = tuple(filter(self.joiners.is_here, answers))
        answers[:] = [answer for answer in answers if answer not in here]
        return self.joiners.command(KeepDice(here), self.now.play.battle) if here else None

    def _after(self, command: Command) -> Play:
        """Ships that it brings get the dice that were kept for them, even if they roll at once."""
        play = self.now.play
        after = perform(play, command)
        if len(after.battle.ships) > len(play.battle.ships):
            self.joiners.follow(play.battle, after.battle)
            if isinstance(keep := self._keeping(self.kept), KeepDice):
                made = {roll for rolled in after.rolled for roll in rolled.ids}
                if any(answer.roll in made for answer in keep.answers):
                    return perform(perform(play, keep), command)
                return replace(perform(after, keep), rolled=after.rolled)
        return after

    def run(self) -> Replayed:
        stopped = ""
        while (self.to_come or self.passed) and not stopped:
            wait = self.joiners.wait_as_it_was(waiting_for(self.now.play))
            if record := self._take(wait):
                stopped = self._repeat(record)
            elif not self._worth_going_on(wait):
                break
            elif not self._improvise(wait):
                stopped = self._new_choice()
                break
        if not stopped:
            self.now = self.sure
            self.joiners.back_to(self.now.play.battle)
        return self._finished(stopped)

    def _do(self, command: Command) -> None:
        self._reach(self._after(command))

    def _reach(self, play: Play) -> None:
        self.now = self.sure = replace(self.now, play=play)
        self.made.update(self._rolled(play))

    def _rolled(self, play: Play) -> list[RollId]:
        return [self.joiners.as_it_was(roll) for rolled in play.rolled for roll in rolled.ids]

    def _take(self, wait: Wait) -> Record | None:
        """The move for this moment, or first any edit that the GM made before that move."""
        for record in self.passed:
            if record.waited == wait:
                self.passed.remove(record)
                return record
        if not any(record.waited == wait for record in self.to_come):
            return None
        while True:
            record = self.to_come.pop(0)
            if record.waited == wait or not record.command.is_move:
                return record
            self.passed.append(record)

    def _repeat(self, record: Record) -> str:
        """Gives the reason if play must stop here."""
        command = record.command
        if isinstance(command, HandOver):
            self._hand_over()
            return ""
        try:
            command = self.joiners.command(command, self.now.play.battle)
            self._do(command)
        except NotJoined as error:
            self.left_out.append(record)
            return "" if self.bots_step_in else _no_longer(record, error)
        except Refused:
            if isinstance(command, GiveOrder):
                return self._repeat_order(record, command)
            self.left_out.append(record)
        return ""

    def _hand_over(self) -> None:
        """The app must not roll what a person typed later, if no choice now comes between."""
        play = self.now.play
        after = perform(play, HandOver())
        typed = {record.waited.roll for record in self._moves(EnterRoll)}
        if not typed.isdisjoint(self._rolled(after)):
            after = perform(play, typed_roll(play, ""))
        self._reach(after)

    def _repeat_order(self, record: Record, command: GiveOrder) -> str:
        play = self.now.play
        try:
            self._do(replace(command, order=_unaimed(play, command.order)))
        except Refused as error:
            self.left_out.append(record)
            if not (command.by_bot or self.bots_step_in):
                return _no_longer(record, error)
            self.now = replace(self.now, bot_choices=self.now.bot_choices + 1)
            self._do(bots_choice(play))
        return ""

    def _moves(self, kind: type[Command]) -> list[Record]:
        return [each for each in (*self.passed, *self.to_come) if isinstance(each.command, kind)]

    def _worth_going_on(self, wait: Wait) -> bool:
        if wait.ship == NOBODY or wait == waiting_for(self.present):
            return False
        return any(each.waited.round >= wait.round for each in (*self.to_come, *self.passed))

    def _improvise(self, wait: Wait) -> bool:
        """Deal with a roll or a choice that there was not before, unless a person must."""
        now = self.now
        if roll := roll_in_hand(now.play):
            self.now = replace(now, play=perform(now.play, roll))
        elif wait.roll:
            play = perform(now.play, typed_roll(now.play, ""))
            self.now = replace(now, play=play, app_rolls=now.app_rolls + 1)
        elif self.bots_step_in or decider(now.play).who == "bot":
            play = self._after(bots_choice(now.play))
            self.now = replace(now, play=play, bot_choices=now.bot_choices + 1)
        return self.now is not now

    def _new_choice(self) -> str:
        """Why play stops at a person's choice, if any order that could be given is held up."""
        who, ships = decider(self.now.play), self.now.play.battle.ships
        awaited = (r.waited.ship for r in self.to_come if isinstance(r.command, GiveOrder))
        if all(ship < len(ships) and ships[ship].out for ship in map(self.joiners.new_id, awaited)):
            return ""
        name = "The GM" if who.who == "gm" else ships[who.ship].name
        return f"{name} now has a choice to make that was not there before."

    def _finished(self, stopped: str) -> Replayed:
        """The GM's edits stand, and typed dice wait for their rolls, however far play has come."""
        for record in self.to_come:
            command = record.command
            if isinstance(command, TiltRoll) and not self._unspent(command):
                self.left_out.append(record)
            elif not command.is_move:
                why = self._repeat(record)
                stopped = stopped or why
        play = self.now.play
        answers = [
            record.command.answer
            for record in self._moves(EnterRoll)
            if isinstance(record.command, EnterRoll)
            and record.waited.roll not in self.made
            and record.waited.round >= play.battle.round
        ]
        if keep := self._keeping(answers):
            self._do(keep)
        self._reach(with_rolls_in_hand(self.now.play))
        unplayed = tuple(
            record
            for record in (*self.left_out, *self._moves(GiveOrder))
            if not (isinstance(record.command, GiveOrder) and record.command.by_bot)
        )
        return replace(self.now, stopped=stopped, unplayed=unplayed, moved=self.joiners.moved())

    def _unspent(self, command: TiltRoll) -> bool:
        """One that went to a roll which has not been replayed must not go to another."""
        return any(replace(tilt, since=0) == command.tilt for tilt in self.present.luck.tilts)


def replay(past: Past, first: int, records: Iterable[Record], bots_step_in: bool) -> Replayed:
    """Play `records` in place of those from number `first` on.

    With `bots_step_in`, a bot chooses where play would otherwise stop for a person.
    """
    return _Replay(past, first, records, bots_step_in).run()
