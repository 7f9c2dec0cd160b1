"""What every change has."""

from typing import ClassVar

from msgspec.structs import replace

from ...dice.sources import Scribe
from ...values import Frozen, Refused, ShipId
from .. import wings
from ..ship import Ship
from ..state import Battle


class Change(Frozen, frozen=True, tag_field="change"):
    """Each kind gives a `tag`, its name in files.

    A correction makes it again in a battle that has gone another way, so it names ships by id and
    looks at the battle only when it is applied. Either method may raise Refused.
    """

    def describe(self, battle: Battle) -> str:
        """What follows "GM:" in the log, given the battle before it."""
        raise NotImplementedError

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        raise NotImplementedError

    def told(self, battle: Battle) -> str:
        """As `describe`, for the table, where a change to a craft may be one to its wing."""
        return self.describe(battle)

    def made(self, battle: Battle, log: Scribe) -> Battle:
        """As `apply`, for the table."""
        return self.apply(battle, log)


class ShipChange(Change, frozen=True):
    ship: ShipId
    whole_wing: ClassVar[bool] = False  # it is made to every craft that flies with the ship

    def reaches_wing(self) -> bool:
        return self.whole_wing

    def told(self, battle: Battle) -> str:
        if self.reaches_wing():
            battle = battle.put(wings.named(battle, self.subject(battle)))
        return self.describe(battle)

    def made(self, battle: Battle, log: Scribe) -> Battle:
        if not self.reaches_wing():
            return self.apply(battle, log)
        for craft in wings.formation(battle, self.subject(battle)):
            battle = replace(self, ship=craft.id).apply(battle, log)
        return battle

    def subject(self, battle: Battle) -> Ship:
        if self.ship >= len(battle.ships) or battle.ships[self.ship].out == "removed":
            raise Refused("That ship is no longer in the battle.")
        return battle.ships[self.ship]
