"""Correcting a past roll or order. What followed is replayed, and keeps its dice."""

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.menus import Menu, Order
from ..rules.dice.luck import Answer, RollId
from ..rules.dice.throws import read_throw
from ..rules.values import NOBODY, Refused
from .commands import EnterRoll, GiveOrder, waiting_decision
from .flow import asked, waiting_for
from .gm_commands import KeepDice, Remark
from .history import Past, perform, with_last_record
from .log import Entry
from .replay import Replayed, replay
from .state import Command, Play, Record

TOO_OLD = "That happened before the rounds that were saved with this battle."


class Correction(Struct, frozen=True):
    """A history to put in place of the one from record number `first` on."""

    past: Past
    first: int
    records: tuple[Record, ...]
    text: str  # what follows "GM:" in the log
    reroll: bool = False  # it counts even if the same dice come up

    def replayed(self, bots_step_in: bool = False) -> Replayed:
        return replay(self.past, self.first, self.records, bots_step_in)

    def made(self, replayed: Replayed, reason: str = "") -> Play:
        """The corrected play, which says so in its log. If nothing changes, it is the old one."""
        past = self.past
        if replayed.play == past.play and not self.reroll:
            return past.play
        remade = len(Past(replayed.play).records) - self.first
        play = perform(replayed.play, Remark(self.text, reason))
        return with_last_record(play, remade=remade, replaced=tuple(past.records[self.first :]))


def shown_entry(play: Play, place: int) -> Entry:
    """An entry of the log or, past its end, of the step that is waiting for a roll."""
    ask = asked(play)
    return ask.so_far[place - len(play.log)] if ask and place >= len(play.log) else play.log[place]


def last_roll(play: Play) -> int | None:
    """The place of the latest roll, as `shown_entry` counts."""
    ask = asked(play)
    if ask and ask.rolled:
        return len(play.log) + ask.rolled[-1].place
    entries = enumerate(reversed(play.log), 1)
    return next((len(play.log) - back for back, entry in entries if entry.kind), None)


class PastRoll:
    """The roll behind an entry of the log. Raises Refused if it is out of reach."""

    def __init__(self, past: Past, place: int) -> None:
        play, ask = past.play, asked(past.play)
        self.past, self.entry = past, shown_entry(play, place)
        number = len(past.records) if place >= len(play.log) else past.record_at(place)
        if number is None:
            raise Refused(TOO_OLD)
        self._number, self._before = number, past.before(number)
        if ask and place >= len(play.log):
            made, place = ask.rolled, place - len(play.log)
        else:
            made = past.records[number].command.apply(replace(self._before, rolled=())).rolled
        rolled = next((rolled for rolled in made if rolled.place == place), None)
        if rolled is None:
            raise Refused(TOO_OLD)
        self.rolled, self.question, self.battle = rolled, rolled.question, self._before.battle

    def _answer(self, half: int) -> Answer:
        """What has been given for one half so far."""
        roll, pool = self.rolled.ids[half], self.question.rolls[half].thrown
        command = self.past.records[self._number].command if self._logged else None
        if isinstance(command, EnterRoll) and command.answer.roll == roll:
            return command.answer
        kept = command.answers if isinstance(command, KeepDice) else ()
        given = next((answer for answer in kept if answer.roll == roll), None)
        return given or self._before.luck.answer(roll) or Answer(roll, pool)

    @property
    def _logged(self) -> bool:
        return self._number < len(self.past.records)

    def corrected(self, texts: tuple[str, ...]) -> Correction:
        """With what the dice really showed, typed for each half."""
        answers, words = {}, []
        for half, (text, was) in enumerate(zip(texts, self.rolled.throws, strict=True)):
            pool = self.question.rolls[half].thrown
            if (throw := read_throw(text, pool)) != was:
                answers[half] = Answer(self.rolled.ids[half], pool, throw)
                words.append(f"{was} to {throw}")
        if answers and self._answer(0).outcome is not None:  # new dice count, though overruled
            answers.setdefault(0, replace(self._answer(0), outcome=None))
        text = f"corrects “{self.entry.text}” from {' and '.join(words)}"
        return self._correction(list(answers.values()), text)

    def rerolled(self, texts: tuple[str, ...]) -> Correction:
        """With new dice for each half: those typed, or else the app's."""
        answers = []
        for half, text in enumerate(texts):
            was, pool = self._answer(half), self.question.rolls[half].thrown
            throw = read_throw(text, pool) if text.strip() else None
            answers.append(Answer(was.roll, pool, throw, was.rerolls + 1))
        return replace(self._correction(answers, f"rerolls “{self.entry.text}”"), reroll=True)

    def overruled(self, outcome: int) -> Correction:
        differs = outcome != self.rolled.outcome
        answers = [replace(self._answer(0), outcome=outcome)] if differs else []
        # Nobody is asked for a roll that is overruled, so what a defender typed must be kept.
        typed = [each for each in map(self._answer, range(1, len(self.rolled.ids))) if each.throw]
        return self._correction(answers, f"overrules “{self.entry.text}”", tuple(typed))

    def _correction(
        self, answers: list[Answer], text: str, also_fixed: tuple[Answer, ...] = ()
    ) -> Correction:
        """An answer takes the place of the one that was typed, or else is fixed beforehand."""
        new = {answer.roll: answer for answer in answers}
        records, first = list(self.past.records), self._number
        for number in reversed(range(min(self._number + 1, len(records)))):
            command = records[number].command
            if records[number].waited.round < self.rolled.ids[0].round:
                break
            if isinstance(command, EnterRoll) and command.answer.roll in new:
                answer = new.pop(command.answer.roll)
                records[number], first = replace(records[number], command=EnterRoll(answer)), number
        later = [_without(record, set(new)) for record in records[first:]]
        if new:
            later.insert(
                0, _record(self.past.before(first), KeepDice((*new.values(), *also_fixed)))
            )
        return Correction(self.past, first, tuple(later), text)


def _without(record: Record, rolls: set[RollId]) -> Record:
    if not isinstance(record.command, KeepDice):
        return record
    others = tuple(answer for answer in record.command.answers if answer.roll not in rolls)
    return replace(record, command=KeepDice(others))


def _record(before: Play, command: Command) -> Record:
    return Record(command, waiting_for(before), len(before.log), "")


def orders_behind(past: Past, place: int) -> list[int]:
    """The records of the orders that may have led to an entry, the likeliest first.

    They are those that the ship which acts there has given in that round.
    """
    log = past.play.log
    number = past.record_at(min(place, len(log)))
    if number is None:
        return []
    entry = head = shown_entry(past.play, place)
    while head.level != "line" and place > 0:
        head = shown_entry(past.play, place := place - 1)
    named = head.ships or entry.ships
    if not named or head.is_override:
        return []

    def likelihood(number: int) -> tuple[bool, bool, int]:
        record = past.records[number]
        assert isinstance(record.command, GiveOrder)
        return record.logged == place, record.command.order.target in named[1:], number

    found = []
    for earlier in reversed(range(number + 1)):
        record = past.records[earlier]
        if record.waited.round < entry.round:
            break
        if isinstance(record.command, GiveOrder) and record.waited.ship == named[0]:
            found.append(earlier)
    return sorted(found, key=likelihood, reverse=True)


class PastOrder:
    """An order that was given. Raises Refused if it is out of reach."""

    def __init__(self, past: Past, number: int) -> None:
        command = past.records[number].command
        assert isinstance(command, GiveOrder)
        self.past, self._number, self._command = past, number, command
        self._before = past.before(number)
        self.battle = self._before.battle
        self.ship = self.battle.ships[waiting_decision(self.battle).ship]
        self.order = engine.checked(self.battle, command.order)

    def menu(self, draft: Order) -> Menu:
        """The choices that there were."""
        return waiting_decision(self.battle).menu(self.battle, draft)

    def words(self, order: Order) -> str:
        """Kestrel, Fire all at Corvette 1."""
        text = GiveOrder(order).describe(self._before)
        offer = self.menu(order).offer(order.verb)
        if order.target == NOBODY or not (offer and offer.aimed):
            return text
        target = self.battle.ships[order.target].name
        return text if target in offer.label else f"{text} at {target}"

    def corrected(self, order: Order) -> Correction:
        """Raises Refused if that order could not have been given."""
        order = engine.checked(self.battle, order)
        first, *later = self.past.records[self._number :]
        command = self._command if order == self.order else GiveOrder(order)
        text = f"corrects “{self.words(self.order)}”"
        if self.words(order) != self.words(self.order):
            text += f" to “{self.words(order)}”"
        return Correction(self.past, self._number, (replace(first, command=command), *later), text)
