"""A handful: the like rolls that one ship's or wing's people make in one action, such as a salvo.

No rule knows of handfuls. The action is run on with every roll failing, and the rolls that it
asks for are noted. So the list owes nothing to dice that are yet to be thrown.

A bot may choose each of its shots after seeing the last. All that it would fire at one target if
they missed count as one action here. It still makes each choice when the time comes.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine, wings
from ..rules.battle.menus import Order
from ..rules.battle.secrets import unseen
from ..rules.battle.state import Battle
from ..rules.dice.luck import Luck
from ..rules.dice.questions import ATTACK, CREW, DEFENCE, Question
from ..rules.dice.sources import Scribe
from ..rules.dice.tilts import tilted
from ..rules.dice.working import needs
from ..rules.values import NOBODY
from .flow import asked
from .log import Entry, Level, Log, by_action
from .state import Play
from .table_dice import Ask, RollNeeded, TableDice, involved, title

MOST_ROLLS = 100
_NOUNS = {ATTACK: "shot", DEFENCE: "defence", CREW: "check"}
_THROWN = re.compile(r"\[(-?[\d ]+)\]")  # in a roll's working


class Outcome(Struct, frozen=True):
    """One roll of a handful that has been made, and the entries that followed from it."""

    entry: Entry
    thrown: str
    good: bool  # for those who threw it
    followed: tuple[Entry, ...] = ()

    @property
    def purpose(self) -> str:
        """Its label, without the ship before it or the target and result after."""
        return self.entry.text.rpartition(": ")[0].partition(": ")[2].partition(" → ")[0]

    @property
    def effects(self) -> tuple[Entry, ...]:
        """What it did, without the rolls behind that. What follows a plain failure is a summary."""
        rolled = any(entry.kind for entry in self.followed)
        did = self.entry.success or rolled
        return tuple(entry for entry in self.followed if did and not entry.kind)

    @property
    def result(self) -> str:
        """Such as "near miss"."""
        return self.entry.text.rpartition(": ")[2]


class Handful(Struct, frozen=True):
    coming: tuple[Ask, ...]  # the first is the roll that is waiting
    start: int = 0  # its first action's place in the log
    # Its entries are of this kind, and name one of `actors` first. `half` 1 opposes their rolls.
    kind: str = ""
    actors: frozenset[int] = frozenset()
    owners: frozenset[int] = frozenset()  # the ships whose people throw it
    half: int = 0
    target: int = NOBODY  # of a bot's attack, which may take several actions
    made: int = 0

    @property
    def size(self) -> int:
        return self.made + len(self.coming)

    @property
    def noun(self) -> str:
        return _NOUNS.get(self.coming[0].roll.kind, "roll")

    @property
    def place(self) -> str:
        """Such as "shot 3 of 6"; nothing for a lone roll."""
        return f"{self.noun} {self.made + 1} of {self.size}" if self.size > 1 else ""

    def outcomes(self, log: Log) -> list[Outcome]:
        """Of those that have been made, in this log or a later one of the same battle."""
        first, *rest = by_action(log.since(self.start)) or [()]
        actions = (first, *takewhile(self._takes_in, rest))
        return [outcome for action in actions for outcome in self._outcomes_of(action)]

    def placed_in(self, log: Log) -> "Handful":
        """With its start in this log, whose last action is the one under way."""
        start, action = len(log), list[Entry]()
        for entry in reversed(log):
            action.insert(0, entry)
            if entry.level == "line":
                if start < len(log) and not self._takes_in(action):
                    break
                start, action = start - len(action), []
        return replace(self, start=start if start < len(log) else 0)

    def _takes_in(self, action: Sequence[Entry]) -> bool:
        """Whether a neighbouring action is the same bot's, with no shot at another target."""
        if self.target == NOBODY or self.actors.isdisjoint(action[0].ships[:1]):
            return False
        return all(entry.ships[1] == self.target for entry in action if entry.is_shot)

    def _outcomes_of(self, action: Sequence[Entry]) -> list[Outcome]:
        found = list[Outcome]()
        for entry in action:
            alike = entry.kind == self.kind and not self.actors.isdisjoint(entry.ships[:1])
            if alike and not self.owners.isdisjoint(entry.ships) and entry.success is not None:
                halves = _THROWN.findall(entry.working) or [""]  # the players' copy has theirs only
                thrown = halves[min(self.half, len(halves) - 1)]
                found.append(Outcome(entry, thrown, entry.success != bool(self.half)))
            elif found and entry.ships:  # not a free roll, or a word from the GM
                found[-1] = replace(found[-1], followed=(*found[-1].followed, entry))
        return found


def _with_its_wing(battle: Battle, ship: int) -> frozenset[int]:
    craft = wings.craft_of(battle, battle.ships[ship])
    return frozenset([ship, *(each.id for each in craft)])


class _Ended(Exception):
    """The handful has."""


class _Foresight(TableDice):
    """Real dice as far as the roll that is waiting. From there it only takes notes."""

    def __init__(self, battle: Battle, luck: Luck, waiting: Ask) -> None:
        super().__init__(battle, luck)
        self.waiting = waiting
        self.coming: list[Ask] = []
        self.first: Question | None = None
        self._owners = _with_its_wing(battle, waiting.roll.owner)
        self._unseen = unseen(battle, battle.ships[waiting.roll.owner].side)

    def next_step(self, battle: Battle) -> None:
        self.battle, self._lead, self._earlier = battle, None, 0
        self._tilts = tuple(replace(tilt, since=0) for tilt in self._tilts)

    def ask(self, question: Question) -> int:
        if not self.coming:
            before = self._tilts, dict(self._counts), self._lead, list(self._followers)
            try:
                return super().ask(question)
            except RollNeeded:
                self._tilts, self._counts, self._lead, self._followers = before
        question, forced, self._tilts = tilted(question, self._tilts, self._earlier)
        self._earlier += len(question.rolls)
        self._note(question)
        return question.outcomes[0] if forced is None else forced

    def _note(self, question: Question) -> None:
        ids, like = self._identify(question), self.waiting.roll
        open_check = question.good and self._unseen.isdisjoint(involved(question))
        if not self.coming:
            self.coming.append(self.waiting)
            if not open_check:
                raise _Ended
            self.first = question
            return
        for half, (roll_id, roll) in enumerate(zip(ids, question.rolls, strict=True)):
            alike = roll.kind == like.kind and roll.owner in self._owners
            if not alike or self._luck.answer(roll_id):
                continue
            if not open_check or roll.secret != like.secret or len(self.coming) == MOST_ROLLS:
                raise _Ended
            need, chance = needs(question, half) or ("", None)
            words = title(self.battle, roll)
            self.coming.append(Ask(roll, roll_id, 0, words, involved(question), need, chance))

    def _write(self, level: Level, template: str, values: tuple[object, ...], secret: bool) -> None:
        if level == "line" and self.coming:
            raise _Ended


def _bots_target(battle: Battle, question: Question | None) -> int:
    """Whom it is against, if it is a bot's attack."""
    roll = question.roll if question else None
    return roll.target if roll and roll.kind == ATTACK and battle.ships[roll.owner].bot else NOBODY


def _firing_again(battle: Battle, first: Question | None) -> Order | None:
    """The next order of the bot that made this attack, if that is to fire at the same target."""
    waiting, target = engine.decision(battle), _bots_target(battle, first)
    if not (first and waiting) or target == NOBODY or waiting.ship != first.roll.owner:
        return None
    if waiting.referee or (order := engine.bot_order(battle, waiting)).target != target:
        return None
    offer = waiting.menu(battle, order).offer(order.verb)
    fires = offer and _bots_target(battle, offer.question) == target
    return engine.checked(battle, order) if fires else None


@lru_cache(maxsize=4)
def _foreseen(battle: Battle, luck: Luck, waiting: Ask) -> tuple[tuple[Ask, ...], Question | None]:
    dice, number = _Foresight(battle, luck, waiting), battle.round
    try:
        for _ in range(4 * MOST_ROLLS):
            if battle.round != number:
                break
            if engine.runs(battle):
                battle = engine.step(battle, dice)
            elif order := _firing_again(battle, dice.first):
                battle = engine.obey(battle, order, Scribe())
            else:
                break
            dice.next_step(battle)
    except _Ended:
        pass
    return tuple(dice.coming), dice.first


def shown_log(play: Play) -> Log:
    """With what the waiting step has logged so far."""
    ask = asked(play)
    return play.log.plus(ask.so_far) if ask else play.log


def handful(play: Play) -> Handful | None:
    """The one that the waiting roll is part of. It may be that roll alone."""
    waiting = asked(play)
    if waiting is None:
        return None
    coming, first = _foreseen(play.battle, play.luck, waiting)
    if first is None:
        return Handful(coming)
    log, lead = shown_log(play), first.roll
    half = int(waiting.roll != lead)
    actors, owners = (_with_its_wing(play.battle, roll.owner) for roll in (lead, waiting.roll))
    target = _bots_target(play.battle, first)
    found = Handful(coming, 0, lead.kind, actors, owners, half, target).placed_in(log)
    return replace(found, made=len(found.outcomes(log)))
