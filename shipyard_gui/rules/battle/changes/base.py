"""What every change has."""

from ...dice.sources import Scribe
from ...values import Frozen, Refused, ShipId
from ..state import Battle, Ship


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


class ShipChange(Change, frozen=True):
    ship: ShipId

    def subject(self, battle: Battle) -> Ship:
        if self.ship >= len(battle.ships) or battle.ships[self.ship].out == "removed":
            raise Refused("That ship is no longer in the battle.")
        return battle.ships[self.ship]
