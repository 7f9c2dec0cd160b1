"""x"""

from msgspec import Struct

from ..rules.battle.state import Battle
from ..rules.dice.luck import Luck
from .log import Log


class Play(Struct, frozen=True):
    """What is saved, and what undo swaps."""

    battle: Battle
    log: Log = Log()
    luck: Luck = Luck()
    health: tuple[tuple[int, ...], ...] = ()  # each side's, in per cent, as each round began
