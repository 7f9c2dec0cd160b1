"""A thumb on the scales for a coming roll: the GM's, or what a crew's action has earned."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..values import NOBODY, Frozen, MaybeShip, counted, signed
from .questions import ATTACK, Contest, Question, Roll

MOST_BONUS, MOST_BONUS_DICE = 1000, 5

# A defence is against an attack. Where the ship has no roll for it, the attacker's is hindered.
RollKind = Literal["any", "attack", "defence", "crew"]
ROLL_KINDS: dict[RollKind, str] = {
    "any": "roll",
    "attack": "attack",
    "defence": "defence",
    "crew": "crew check",
}


class Tilt(Frozen, frozen=True):
    """For a ship's next roll, or anybody's."""

    ship: MaybeShip = NOBODY
    bonus: Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)] = 0
    dice: Annotated[int, Meta(ge=-MOST_BONUS_DICE, le=MOST_BONUS_DICE)] = 0
    force: Literal["success", "failure"] | None = None
    since: int = 0  # given in mid-step: how many of that step's rolls stay as they fell
    roll: RollKind = "any"
    source: str = ""  # the action that gave it; with none, the GM

    def place(self, question: Question, earlier: int) -> int | None:
        """Which of the question's rolls this is for, if any, after `earlier` rolls in its step."""
        owners = [roll.owner for roll in question.rolls]
        if self.since >= earlier + len(owners):
            return None
        first = question.roll
        if self.roll == "defence":
            # One spent on a secret attack would show that there had been one.
            attacked = first.kind == ATTACK and not first.secret and first.target != NOBODY
            return len(owners) - 1 if attacked and self.ship in (NOBODY, first.target) else None
        if self.roll != "any":
            kinds = [r.kind if self.ship in (NOBODY, r.owner) else "" for r in question.rolls]
            return kinds.index(self.roll) if self.roll in kinds else None
        if self.ship == NOBODY:
            return max(0, self.since - earlier)
        return owners.index(self.ship) if self.ship in owners else None


def tilt_in_words(tilt: Tilt, whose: str) -> str:
    """+2 on Kestrel's next attack."""
    parts = []
    if tilt.bonus:
        parts.append(signed(tilt.bonus))
    if tilt.dice:
        sort = "bonus" if tilt.dice > 0 else "penalty"
        parts.append(counted(abs(tilt.dice), f"{sort} die", f"{sort} dice"))
    if tilt.force:
        parts.append(f"certain {tilt.force}")
    return f"{', '.join(parts)} on {whose} next {ROLL_KINDS[tilt.roll]}"


def _helped(roll: Roll, tilt: Tilt, lowers: bool = False, hinders: bool = False) -> Roll:
    name, sign = tilt.source or "GM", -1 if hinders else 1
    return replace(
        roll,
        modifiers=(*roll.modifiers, (name, sign * (-tilt.bonus if lowers else tilt.bonus))),
        extra=(*roll.extra, (name, sign * tilt.dice)),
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
        hinders = tilt.roll == "defence" and not place
        if place and isinstance(question, Contest):
            question = replace(question, against=_helped(question.against, tilt))
        else:
            question = replace(question, roll=_helped(question.roll, tilt, lowers, hinders))
        if tilt.force:
            high = (tilt.force == "success") != bool(place or lowers or hinders)
            forced = (question.good or question.outcomes[-1]) if high else question.outcomes[0]
    return question, forced, tuple(unspent)


def chance_with(question: Question, tilts: tuple[Tilt, ...]) -> Fraction:
    """The chance of an effect if this is the next roll."""
    question, forced, _ = tilted(question, tilts)
    return question.effect_chance if forced is None else Fraction(forced >= question.good)
