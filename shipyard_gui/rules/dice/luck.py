"""A battle's own dice: their seed, the rolls made this round, and what people have given."""

import re
from collections.abc import Callable, Iterable
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple, replace

from ..values import EMPTY, Frozen, MaybeShip, Table
from .pools import Pool
from .throws import Throw
from .tilts import Tilt

Count = Annotated[int, Meta(ge=0)]
WITH_SHIP = " with ship "  # in a purpose, before the id of the other ship


class RollId(Frozen, frozen=True):
    """What a roll is for. It is the same roll whatever else has happened before it."""

    round: Count
    ship: MaybeShip
    purpose: str
    occurrence: Count = 0  # how many with this purpose the ship has made in this round


class Answer(Frozen, frozen=True):
    """What a person or the GM gave for one roll."""

    roll: RollId
    pool: Pool
    throw: Throw | None = None  # None: the app rolls it
    rerolls: Count = 0  # how often the app has been told to roll it again
    outcome: int | None = None  # the GM's word, whatever the dice show
    kept: bool = False  # by a correction: it waits for its roll, rather than lapse with the step


class Luck(Frozen, frozen=True):
    seed: Annotated[int, Meta(ge=0)] = 0
    made: tuple[Table, ...] = ()  # this round's rolls by purpose: nobody's, then each ship's
    answers: tuple[Answer, ...] = ()
    tilts: tuple[Tilt, ...] = ()
    handed_over: bool = False  # the app rolls everything until the next decision
    ahead: tuple[Answer, ...] = ()  # typed with a handful, for rolls that are yet to be asked for
    names: tuple[str, ...] = ()  # what the dice know each ship as, where that is not its id

    def dice_name(self, ship: int) -> str:
        return self.names[ship] if 0 <= ship < len(self.names) else str(ship)

    def throw(self, roll: RollId, pool: Pool, rerolls: int = 0) -> Throw:
        """The app's dice. They are the same however often they are asked, so undo never rerolls."""
        ship, purpose = self.dice_name(roll.ship), roll.purpose
        if self.names:
            purpose = re.sub(rf"(?<={WITH_SHIP})\d+", lambda n: self.dice_name(int(n[0])), purpose)
        name = f"{self.seed}:{roll.round}:{ship}:{purpose}:{roll.occurrence}:{rerolls}"
        random = Random(name).random
        faces = tuple(int(random() * sides) + 1 for sides in pool.dice)
        return Throw(pool.natural(faces), faces)

    def with_answers(self, answers: Iterable[Answer]) -> "Luck":
        """Each in place of any other for its roll. Their order says nothing of how they came."""
        by_roll = {astuple(answer.roll): answer for answer in (*self.answers, *answers)}
        return replace(self, answers=tuple(by_roll[roll] for roll in sorted(by_roll)))

    def answer(self, roll: RollId) -> Answer | None:
        for answer in self.answers:
            if answer.roll == roll:
                return answer
        return None

    def typed_ahead(self, roll: RollId) -> Answer | None:
        return next((answer for answer in self.ahead if answer.roll == roll), None)

    def without_ahead(self, spent: Callable[[RollId], bool]) -> "Luck":
        if not self.ahead:
            return self
        return replace(self, ahead=tuple(each for each in self.ahead if not spent(each.roll)))

    def given(self, answer: Answer, pool: Pool) -> Throw:
        """An answer's dice. If the roll now takes more or fewer, as many stay as can."""
        by_app = self.throw(answer.roll, pool, answer.rerolls)
        was, throw = answer.pool, answer.throw
        if throw is None or set(was.dice) != set(pool.dice):
            return by_app
        if was == pool:
            return throw
        if throw.faces:
            typed = list(zip(was.dice, throw.faces, strict=True))
            left = {sides: iter([f for s, f in typed if s == sides]) for sides in set(was.dice)}
            pairs = zip(pool.dice, by_app.faces, strict=True)
            faces = tuple(next(left[sides], face) for sides, face in pairs)
            return Throw(pool.natural(faces), faces)
        if pool.terms or abs(pool.keep) > 1:
            return by_app
        if was.keep == pool.keep and was.count <= pool.count:
            return Throw(pool.natural((throw.natural, *by_app.faces[was.count :])))
        return by_app

    def count(self, ship: int, purpose: str) -> int:
        made = self.made
        return made[ship + 1].get(purpose, 0) if ship + 1 < len(made) else 0

    def with_counts(self, counts: dict[tuple[int, str], int]) -> "Luck":
        made = list(self.made)
        for (ship, purpose), count in counts.items():
            made += [EMPTY] * (ship + 2 - len(made))
            made[ship + 1] = made[ship + 1].put(purpose, count)
        return replace(self, made=tuple(made))

    def past_step(self) -> "Luck":
        """Without what was meant for the step under way, so that no later roll takes it."""
        if not (self.answers or self.tilts):
            return self
        answers = tuple(answer for answer in self.answers if answer.kept)
        tilts = tuple(replace(tilt, since=0) for tilt in self.tilts)
        return replace(self, answers=answers, tilts=tilts)

    def in_round(self, number: int) -> "Luck":
        """As that round begins."""
        answers = tuple(answer for answer in self.answers if answer.roll.round >= number)
        return replace(self, made=(), answers=answers, ahead=())
