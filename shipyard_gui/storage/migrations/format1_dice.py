"""Format 1 numbered its rolls. This gives the rolls of the step under way their names.

Only the rules know what roll number 6 was for, so it is done once the battle has been read, by
running that step. What people typed is kept, and so is what the app had thrown and shown.
"""

from contextlib import suppress
from random import Random
from typing import Any, Literal

from msgspec.structs import replace

from ...play.state import Play
from ...play.table_dice import TableDice
from ...rules.battle import engine
from ...rules.dice.luck import Answer, RollId
from ...rules.dice.pools import Pool
from ...rules.dice.questions import Roll
from ...rules.dice.throws import Throw
from ...rules.values import NOBODY, Frozen
from .. import typed


class _Answer(Frozen, frozen=True):
    serial: int
    pool: Pool
    throw: Throw | None = None


class _Boon(Frozen, frozen=True):
    ship: int = NOBODY
    bonus: int = 0
    dice: int = 0
    force: Literal["success", "failure"] | int | None = None
    serial: int | None = None  # with it, `force` overrules that roll
    since: int = 0


class Numbered(Frozen, frozen=True):
    position: int
    answers: tuple[_Answer, ...] = ()
    boons: tuple[_Boon, ...] = ()
    rerolled: tuple[int, ...] = ()


def split(dice: Any) -> tuple[Any, Numbered | None]:
    """The `[dice]` of today's format, and any numbered part that the migration has set aside."""
    if not isinstance(dice, dict) or "numbered" not in dice:
        return dice, None
    numbered = typed.convert(dice["numbered"], Numbered, ("dice",))
    tilts = [
        {"ship": boon.ship, "bonus": boon.bonus, "dice": boon.dice, "force": boon.force}
        | {"since": max(0, boon.since - numbered.position)}
        for boon in numbered.boons
        if boon.serial is None
    ]
    return {key: dice[key] for key in dice if key != "numbered"} | {"tilts": tilts}, numbered


class _Naming(TableDice):
    def __init__(self, play: Play, numbered: Numbered) -> None:
        super().__init__(play.battle, play.luck)
        self.answers: list[Answer] = []
        self._old, self._serial = numbered, numbered.position
        self._outcome: int | None = None

    def _overruled(self, roll_id: RollId) -> int | None:
        forces = [boon.force for boon in self._old.boons if boon.serial == self._serial]
        self._outcome = next((force for force in forces[::-1] if isinstance(force, int)), None)
        return self._outcome

    def _throw(self, roll_id: RollId, roll: Roll, matters: bool) -> Throw | None:
        serial, pool = self._serial, roll.thrown
        outcome, self._outcome, self._serial = self._outcome, None, serial + 1
        given = [a.throw for a in self._old.answers if (a.serial, a.pool) == (serial, pool)]
        if not given and super()._throw(roll_id, roll, matters) is None:
            return None
        throw = (given and given[-1]) or self._by_app(serial, pool)
        self.answers.append(Answer(roll_id, pool, throw, outcome=outcome))
        return throw

    def _by_app(self, serial: int, pool: Pool) -> Throw:
        random = Random(f"{self._luck.seed}:{serial}:{self._old.rerolled.count(serial)}").random
        faces = tuple(int(random() * pool.sides) + 1 for _ in range(pool.count))
        return Throw(pool.natural(faces), faces)


def named(play: Play, numbered: Numbered) -> Play:
    dice = _Naming(play, numbered)
    with suppress(Exception):  # a roll is needed or, as the reader will find, the state is wrong
        if engine.runs(play.battle):
            engine.step(play.battle, dice)
    return replace(play, luck=play.luck.with_answers(dice.answers))
