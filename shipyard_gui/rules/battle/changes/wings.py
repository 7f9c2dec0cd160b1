"""Changes to who flies with whom."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...dice.sources import Scribe
from ...values import Refused, ShipId
from .. import story, wings
from ..ship import Ship
from ..state import Battle
from .base import Change, ShipChange


def could_join(battle: Battle, ship: Ship) -> list[Ship]:
    """The other ships that could fly in one wing with it."""
    together = {each.id for each in wings.formation(battle, ship)}
    return [s for s in battle.ships if s.id not in together and not why_apart(ship, s)]


def why_apart(ship: Ship, other: Ship) -> str:
    """Why two ships cannot be in one wing, or nothing."""
    for each in (ship, other):
        if not each.in_play:
            return f"{each.name} is out of the fight"
    if other.side != ship.side:
        return f"{other.name} is not on the side of {ship.name}"
    if other.design != ship.design:
        return f"{other.name} is not of the same design as {ship.name}"
    if (other.out, other.arrives, other.hidden) != (ship.out, ship.arrives, ship.hidden):
        return f"{other.name} and {ship.name} must both be in sight, hidden, or due together"
    return ""


class FormWing(Change, frozen=True, tag="form_wing"):
    """The others gather on the first, and are run as it is. They join its wing if it has one."""

    ships: Annotated[tuple[ShipId, ...], Meta(min_length=2)]

    def _craft(self, battle: Battle) -> list[Ship]:
        return [ShipChange(ship).subject(battle) for ship in self.ships]

    def describe(self, battle: Battle) -> str:
        first, *others = craft = self._craft(battle)
        if first.wing:
            return f"has {story.names(others)} join {first.wing}"
        return f"forms {story.names(craft)} into a wing"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        first, *others = craft = self._craft(battle)
        for other in others:
            if why := why_apart(first, other):
                raise Refused(f"{why}.")
        keys = ("at", "heading", "bot", "morale", "standing_order")
        alike = {key: getattr(first, key) for key in keys}
        name = first.wing or wings.free_name(battle)
        for ship in craft:
            battle = battle.put(replace(ship, wing=name, **alike))
        return wings.closed_up(battle, only=battle.ships[first.id])


class NameWing(ShipChange, frozen=True, tag="name_wing"):
    """Renames a ship's wing or, with no name, breaks it up."""

    name: str = ""

    def describe(self, battle: Battle) -> str:
        wing = self.subject(battle).wing
        return f"renames {wing} to {self.name}" if self.name else f"breaks up {wing}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ship = self.subject(battle)
        if not ship.wing:
            raise Refused(f"{ship.name} is in no wing.")
        taken = (s.wing for s in battle.listed() if s.side == ship.side)
        if self.name not in ("", ship.wing) and self.name in taken:
            raise Refused(f"Its side already has a wing called {self.name}.")
        for craft in wings.craft_of(battle, ship):
            battle = battle.put(replace(craft, wing=self.name))
        return battle


class LeaveWing(ShipChange, frozen=True, tag="leave_wing"):
    def describe(self, battle: Battle) -> str:
        ship = self.subject(battle)
        return f"takes {ship.name} out of {ship.wing or 'its wing'}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return battle.put(replace(self.subject(battle), wing=""))
