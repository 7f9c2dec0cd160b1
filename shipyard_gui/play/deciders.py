"""Who may decide what."""

from typing import Literal

from msgspec import Struct

from ..rules.battle import engine
from ..rules.battle.menus import Menu
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.crew.stations import Share, Station, shares, station_at
from ..rules.values import NOBODY
from .flow import asked
from .state import Play


class Decider(Struct, frozen=True):
    """Whose decision or roll is waiting."""

    who: Literal["nobody", "gm", "bot", "side"]
    ship: int = NOBODY
    side: int = NOBODY
    person: str = ""  # the crew member whose roll it is


def _is_played(ship: Ship) -> bool:
    return not (ship.bot or ship.out)


def only_bots(battle: Battle) -> bool:
    return not battle.where(_is_played)


def decider(play: Play) -> Decider:
    """A referee's choice is the GM's, unless there is none or bots run every ship."""
    battle = play.battle
    if ask := asked(play):
        return Decider("side", ask.roll.owner, battle.ships[ask.roll.owner].side, ask.roll.who)
    waiting = engine.decision(battle)
    if waiting is None:
        return Decider("nobody")
    ship = battle.ships[waiting.ship]
    if waiting.referee:
        return Decider("bot" if battle.no_gm or only_bots(battle) else "gm", ship.id)
    return Decider("bot" if ship.bot else "side", ship.id, ship.side)


class Moment(Struct, frozen=True):
    """Whose moment it is among the crew of one ship."""

    ship: int = NOBODY
    lead: Station | None = None  # who rolls, or whose offer Enter takes
    shares: tuple[Share, ...] = ()  # of the waiting menu: each station there has a say


def crew_moment(battle: Battle, ship: int, menu: Menu) -> Moment:
    """For one ship's menu. Both may be the players' copies."""
    acting, primary = battle.ships[ship], menu.primary
    lead = station_at(battle, acting, primary.post) if primary else None
    return Moment(ship, lead, shares(battle, acting, menu))
