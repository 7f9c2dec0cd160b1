"""What a battle keeps of its crews: named actions, standing choices and who is away."""

from typing import Annotated, Literal

from msgspec import Meta

from ..dice.tilts import MOST_BONUS, MOST_BONUS_DICE, RollKind
from ..values import Frozen

MOST_ACTIONS, LONGEST_NAME, MOST_POINTS = 100, 60, 1_000_000

Does = Literal["nothing", "bonus", "repair", "damage", "reveal"]


class Effect(Frozen, frozen=True):
    """One of the GM's changes, with its ship left open. `effects.change_for` fills that in."""

    does: Does = "nothing"
    on_target: bool = False  # else on the crew's own ship. A reveal is always of the target
    roll: RollKind = "attack"  # that a bonus is for
    bonus: Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)] = 0
    dice: Annotated[int, Meta(ge=-MOST_BONUS_DICE, le=MOST_BONUS_DICE)] = 0
    part: str = ""  # the figure repaired or damaged; with none, the worst or the first
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 1

    @property
    def aimed(self) -> bool:
        return self.does == "reveal" or (self.on_target and self.does != "nothing")


NOTHING = Effect()


class Action(Frozen, frozen=True):
    """Something that a person may try. It names no ship or person, so it serves any battle."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    skill: str  # one of the book's
    difficulty: int  # and one of its steps
    success: Effect = NOTHING
    failure: Effect = NOTHING
    post: str = ""  # whose station offers it each round; with none, only the GM does
    usual: bool = False  # that station tries it until told otherwise

    @property
    def aimed(self) -> bool:
        return self.success.aimed or self.failure.aimed


class Duty(Frozen, frozen=True):
    """The action that a person tries each round, by name, or none."""

    who: str
    action: str = ""


class Absence(Frozen, frozen=True):
    who: str
    posts: tuple[str, ...] = ()  # that they go back to


class Crew(Frozen, frozen=True):
    """Of one ship. Its people and their posts are in its design."""

    duties: tuple[Duty, ...] = ()
    acted: Annotated[int, Meta(ge=0)] = 0  # the last round in which its stations tried anything
    absent: tuple[Absence, ...] = ()
    stood_in_for: bool = False  # a party whose ship a forecast's bot runs: its stations go on

    def is_absent(self, who: str) -> bool:
        return any(absence.who == who for absence in self.absent)


AS_LISTED = Crew()


def scan(skill: str, difficulty: int, post: str) -> Action:
    return Action("Scan", skill, difficulty, Effect("reveal"), post=post)
