"""The GM's thumb on the scales for a coming roll."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..values import NOBODY, Frozen, MaybeShip
from .questions import Contest, Question, Roll

MOST_BONUS, MOST_BONUS_DICE = 1000, 5


class Tilt(Frozen, frozen=True):
    """For a ship's next roll, or anybody's."""

    ship: MaybeShip = NOBODY
    bonus: Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)] = 0
    dice: Annotated[int, Meta(ge=-MOST_BONUS_DICE, le=MOST_BONUS_DICE)] = 0
    force: Literal["success", "failure"] | None = None
    since: int = 0  # given in mid-step: how many of that step's rolls stay as they fell

    def place(self, question: Question, earlier: int) -> int | None:
        """Which of the question's rolls this is for, if any, after `earlier` rolls in its step."""
        owners = [roll.owner for roll in question.rolls]
        if self.since >= earlier + len(owners):
            return None
        if self.ship == NOBODY:
            return max(0, self.since - earlier)
        return owners.index(self.ship) if self.ship in owners else None


def _helped(roll: Roll, tilt: Tilt, lowers: bool) -> Roll:
    return replace(
        roll,
        modifiers=(*roll.modifiers, ("GM", -tilt.bonus if lowers else tilt.bonus)),
        extra=(*roll.extra, ("GM", tilt.dice)),
    )


def tilted(
    question: Question, tilts: tuple[Tilt, ...], earlier: int = 0
) -> tuple[Question, int | None, tuple[Tilt, ...]]:
    """The question as the tilts leave it, any outcome that they force, and those unspent."""
    forced, unspent = None, []
    for tilt in tilts:
        place = tilt.place(question, earlier)
        if place is None:
            unspent.append(tilt)
            continue
        lowers = question.roll.low and not question.good  # a total such as initiative
        if place and isinstance(question, Contest):
            question = replace(question, against=_helped(question.against, tilt, False))
        else:
            question = replace(question, roll=_helped(question.roll, tilt, lowers))
        if tilt.force:
            high = (tilt.force == "success") != bool(place or lowers)
            forced = (question.good or question.outcomes[-1]) if high else question.outcomes[0]
    return question, forced, tuple(unspent)


def chance_with(question: Question, tilts: tuple[Tilt, ...]) -> Fraction:
    """The chance of success if this is the next roll."""
    question, forced, _ = tilted(question, tilts)
    return question.chance if forced is None else Fraction(forced >= question.good)
