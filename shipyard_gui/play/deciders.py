"""Who may decide what."""

from typing import Literal

from msgspec import Struct

from ..rules.battle import engine
from ..rules.battle.state import Battle
from ..rules.values import NOBODY
from .flow import asked
from .state import Play


class Decider(Struct, frozen=True):
    """Whose decision or roll is waiting."""

    who: Literal["nobody", "gm", "bot", "side"]
    ship: int = NOBODY
    side: int = NOBODY
    person: str = ""  # the crew member whose roll it is


def only_bots(battle: Battle) -> bool:
    return all(ship.bot for ship in battle.ships if not ship.out)


def decider(play: Play) -> Decider:
    """A referee's choice is the GM's, unless bots run every ship."""
    battle = play.battle
    if ask := asked(play):
        return Decider("side", ask.roll.owner, battle.ships[ask.roll.owner].side, ask.roll.who)
    waiting = engine.decision(battle)
    if waiting is None:
        return Decider("nobody")
    ship = battle.ships[waiting.ship]
    if waiting.referee:
        return Decider("bot" if only_bots(battle) else "gm", ship.id)
    return Decider("bot" if ship.bot else "side", ship.id, ship.side)
