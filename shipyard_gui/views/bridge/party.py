"""Which of the party's ships the bridge belongs to, and how that ship stands."""

from typing import NamedTuple

from ...play.audience import Audience
from ...rules.battle.secrets import players_sides
from ...rules.battle.ship import LEFT, Ship
from ...rules.battle.state import Battle
from ...rules.blocks import Danger, nearest_danger
from ...rules.crew.stations import has_people
from ...rules.registry import book
from .canvas import AMBER, CYAN, GREEN, RED

_YELLOW, _RED = 0.67, 0.34  # the margins at which each alert begins


class Alert(NamedTuple):
    words: str
    colour: str
    accent: str  # of the whole bridge
    danger: Danger | None = None  # the nearest

    @property
    def warning(self) -> str:
        """How the ship may be beaten, once that is near."""
        if self.danger is None or self.danger.margin > _YELLOW:
            return ""
        return f"{self.danger.track.label}: {self.danger.outcome}"


def party(battle: Battle) -> list[Ship]:
    sides = players_sides(battle)
    return [ship for ship in battle.listed() if ship.side in sides]


def own_ship(audience: Audience) -> Ship | None:
    """The one whose moment it is. Otherwise one that is in the fight, with a crew of people."""
    battle, call = audience.battle, audience.call
    awaited = call.ship if call else audience.acting

    def claim(ship: Ship) -> tuple[bool, ...]:
        people = has_people(battle, ship)
        return ship.id == awaited and not ship.bot, people and not ship.bot, not ship.out, people

    return max(party(battle), key=claim, default=None)


def alert(battle: Battle, ship: Ship | None) -> Alert:
    if ship is None:
        return Alert("", CYAN, CYAN)
    if ship.out:
        colour = GREEN if ship.out in LEFT else RED
        return Alert(ship.out, colour, colour)
    display = book(battle.book).display
    dangers = display.dangers(battle, ship)
    if not dangers:
        return Alert("", CYAN, CYAN)
    nearest = nearest_danger(dangers)
    if nearest.margin <= _RED:
        return Alert("Red alert", RED, RED, nearest)
    bare = not all(bar.left for bar in display.bars(battle, ship))
    if nearest.margin <= _YELLOW or bare or display.status(battle, ship).impaired:
        return Alert("Yellow alert", AMBER, AMBER, nearest)
    return Alert("Condition green", GREEN, CYAN, nearest)
