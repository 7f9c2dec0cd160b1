"""The position of a battle's own dice: what was typed, what the GM has tilted, what comes next."""

from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..values import NOBODY, Frozen, MaybeShip, Refused
from .pools import Pool
from .questions import Contest, Question, Roll

MOST_BOON, MOST_BOON_DICE = 1000, 5


class Throw(Frozen, frozen=True):
    """The dice of one roll. There are no faces when a person typed only the sum."""

    natural: int
    faces: tuple[int, ...] = ()


class Answer(Frozen, frozen=True):
    """What a person gave for roll number `serial` of the step under way."""

    serial: int
    pool: Pool
    throw: Throw | None = None  # None: the app is to roll it


class Boon(Frozen, frozen=True):
    """The GM's thumb on the scales: for a ship's next roll, anyone's, or roll number `serial`."""

    ship: MaybeShip = NOBODY
    bonus: Annotated[int, Meta(ge=-MOST_BOON, le=MOST_BOON)] = 0
    dice: Annotated[int, Meta(ge=-MOST_BOON_DICE, le=MOST_BOON_DICE)] = 0
    force: Literal["success", "failure"] | int | None = None  # a number is an outcome
    serial: int | None = None
    since: int = 0  # given in mid-step: the roll then asked for. Earlier ones stay as they fell

    def place(self, question: Question, serial: int) -> int | None:
        """Which of the question's rolls this is for, if any."""
        if self.serial is not None:
            return 0 if self.serial == serial else None
        owners = [roll.owner for roll in question.rolls]
        if self.since >= serial + len(owners):
            return None
        if self.ship == NOBODY:
            return max(0, self.since - serial)
        return owners.index(self.ship) if self.ship in owners else None


class Luck(Frozen, frozen=True):
    seed: Annotated[int, Meta(ge=0)] = 0
    position: Annotated[int, Meta(ge=0)] = 0  # the number of the next step's first roll
    answers: tuple[Answer, ...] = ()
    boons: tuple[Boon, ...] = ()
    rerolled: tuple[int, ...] = ()
    handed_over: bool = False  # the app rolls everything until the next decision

    def throw(self, serial: int, pool: Pool) -> Throw:
        """Roll number `serial`. It is the same however often it is asked, so undo never rerolls."""
        random = Random(f"{self.seed}:{serial}:{self.rerolled.count(serial)}").random
        faces = tuple(int(random() * pool.sides) + 1 for _ in range(pool.count))
        return Throw(pool.natural(faces), faces)

    def past_step(self) -> "Luck":
        """Without what was meant for the step under way, so that no later roll takes it."""
        if not (self.answers or self.boons):
            return self
        boons = tuple(replace(boon, since=0) for boon in self.boons if boon.serial is None)
        return replace(self, answers=(), boons=boons)


def _helped(roll: Roll, boon: Boon, lowers: bool) -> Roll:
    return replace(
        roll,
        modifiers=(*roll.modifiers, ("GM", -boon.bonus if lowers else boon.bonus)),
        extra=(*roll.extra, ("GM", boon.dice)),
    )


def tilted(
    question: Question, boons: tuple[Boon, ...], serial: int
) -> tuple[Question, int | None, tuple[Boon, ...]]:
    """The question as the GM's boons leave it, any outcome that they force, and those unspent."""
    forced, unspent = None, []
    for boon in boons:
        place = boon.place(question, serial)
        if place is None:
            unspent.append(boon)
            continue
        lowers = question.roll.low and not question.good  # a total such as initiative
        if place and isinstance(question, Contest):
            question = replace(question, against=_helped(question.against, boon, False))
        else:
            question = replace(question, roll=_helped(question.roll, boon, lowers))
        outcomes = range(len(question.names)) or question.ladder.outcomes
        if isinstance(boon.force, int):
            forced = min((abs(outcome - boon.force), outcome) for outcome in outcomes)[1]
        elif boon.force:
            high = (boon.force == "success") != bool(place or lowers)
            forced = (question.good or outcomes[-1]) if high else outcomes[0]
    return question, forced, tuple(unspent)


def chance_with(question: Question, luck: Luck) -> Fraction:
    """The chance of success if this is the next roll."""
    question, forced, _ = tilted(question, luck.boons, luck.position)
    return question.chance if forced is None else Fraction(forced >= question.good)


def _face(text: str, sides: int) -> int:
    if text.strip("0") == "" and sides in (10, 100, 1000):
        return sides
    return int(text)


def read_throw(text: str, pool: Pool) -> Throw:
    """What a person typed for `pool`: the sum, or every face with spaces between."""
    words = text.replace(",", " ").replace("+", " ").split()
    if not words or not all(word.isascii() and word.isdigit() and len(word) < 7 for word in words):
        raise Refused("Type the sum of the dice, or the faces with spaces between.")
    dice = f"{pool.count}d{pool.sides}"
    if pool.count == 1 and pool.sides == 10 ** len(words) and len(words) > 1:
        # One ten-sided die for each digit. All but the last may show trailing zeros: 40 7 is 47.
        places = range(len(words) - 1, -1, -1)
        if all(word[1:] in ("", "0" * place) for word, place in zip(words, places, strict=True)):
            words = ["".join(word[0] for word in words)]
    if len(words) == pool.count:
        faces = tuple(_face(word, pool.sides) for word in words)
        if not all(1 <= face <= pool.sides for face in faces):
            raise Refused(f"A d{pool.sides} shows 1 to {pool.sides}.")
        return Throw(pool.natural(faces), faces)
    if len(words) > 1:
        raise Refused(f"That is {len(words)} dice, and the roll is {dice}.")
    if not pool.least <= int(words[0]) <= pool.most:
        raise Refused(f"{dice} comes to between {pool.least} and {pool.most}.")
    return Throw(int(words[0]))
