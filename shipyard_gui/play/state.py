"""A battle at the table: its state, its log and dice, and the commands that brought it here."""

from typing import ClassVar

from msgspec import Struct

from ..rules.battle.state import Battle
from ..rules.dice.luck import Luck, RollId
from ..rules.dice.tilts import Tilt
from ..rules.values import NOBODY, Frozen
from .log import Log
from .table_dice import Rolled


class Command(Frozen, frozen=True, tag_field="command"):
    """One thing that a person or a bot does. Each kind gives a `tag`, its name in files."""

    # A move answers what the battle is waiting for. Any other command may come at any time.
    is_move: ClassVar[bool] = False

    def describe(self, play: "Play") -> str:
        """For the history list, given the play before it."""
        raise NotImplementedError

    def apply(self, play: "Play") -> "Play":
        """The same play always gives the same result, or raises Refused."""
        raise NotImplementedError


class Wait(Frozen, frozen=True):
    """What a battle is waiting for: a ship's decision, a roll, or nothing."""

    round: int
    ship: int = NOBODY
    decision: str = ""  # its step's tag
    roll: RollId | None = None
    phase: str = ""  # of a decision: one step may serve several, as for guns and missiles


class Record(Frozen, frozen=True):
    """A command that was carried out."""

    command: Command
    waited: Wait
    logged: int  # the length of the log before it
    text: str
    joined: bool = False  # one undo takes it back with the record before it
    # For a correction: how many records before this it made anew, and those that they replace.
    remade: int = 0
    replaced: tuple["Record", ...] = ()


class Stretch(Struct, frozen=True):
    """About a round of history. Any point in it is reached by replaying from its start."""

    start: "Play"  # with no history of its own
    records: tuple[Record, ...] = ()
    from_file: bool = False  # so it may not replay as it once did


class Play(Struct, frozen=True, eq=False):
    """What is saved, and what undo swaps. Two are equal if they stand alike, whatever led there."""

    kind: ClassVar[str] = "battle"  # of document

    battle: Battle
    log: Log = Log()
    luck: Luck = Luck()
    health: tuple[tuple[int, ...], ...] = ()  # each side's, in per cent, as each round began
    history: tuple[Stretch, ...] = ()
    rolled: tuple[Rolled, ...] = ()  # by the last command

    @property
    def name(self) -> str:
        return self.battle.name

    @property
    def tilts(self) -> tuple[Tilt, ...]:
        """All that wait for a roll: the crews' and the GM's."""
        return (*self.battle.tilts, *self.luck.tilts)

    @property
    def _standing(self) -> tuple[object, ...]:
        return self.luck, self.health, self.log, self.battle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and self._standing == other._standing

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._standing)

    def __repr__(self) -> str:
        return f"Play{self._standing!r}"
