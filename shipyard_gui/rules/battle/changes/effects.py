"""Changes that the crew's actions make too: a bonus, a repair or damage, and a revealed ship."""

from msgspec.structs import replace

from ...book import Figure
from ...design.fields import Number, describe
from ...dice.sources import Scribe
from ...dice.tilts import Tilt, tilt_in_words
from ...registry import book
from ...values import EMPTY, Refused, clamp
from ..ship import Ship
from ..sides import SideId
from ..state import Battle
from .base import Change, ShipChange


class AddTilt(Change, frozen=True, tag="add_tilt"):
    """It takes the place of one that the ship has from the same source."""

    tilt: Tilt

    def describe(self, battle: Battle) -> str:
        return tilt_in_words(self.tilt, f"{battle.ships[self.tilt.ship].name}'s")

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        new = self.tilt
        log.alert("{} has {}", battle.ships[new.ship], tilt_in_words(new, "its"))
        kept = (old for old in battle.tilts if (old.ship, old.source) != (new.ship, new.source))
        return replace(battle, tilts=(*kept, new))


def parts(battle: Battle, ship: Ship) -> tuple[Figure, ...]:
    """The figures of a ship that can be repaired and damaged."""
    rules = book(battle.book)
    return rules.crew.parts(rules.gm.figures(battle, ship))


class AdjustPart(ShipChange, frozen=True, tag="adjust_part"):
    """Repairs a part or, below zero, damages it, as far as it can go."""

    key: str
    points: int

    def _part(self, battle: Battle) -> Figure:
        ship = self.subject(battle)
        for part in parts(battle, ship):
            if part.key == self.key:
                return part
        raise Refused(f"{ship.name} has no such part.")

    def describe(self, battle: Battle) -> str:
        verb = "repairs" if self.points > 0 else "damages"
        return f"{verb} {self.subject(battle).name}'s {self._part(battle).label}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ship, part = self.subject(battle), self._part(battle)
        assert isinstance(part.kind, Number)
        value = clamp(part.default_for(EMPTY) + self.points, part.kind.low, part.kind.high)
        fate = "repaired" if self.points > 0 else "damaged"
        was, now = describe(part.kind, part.default), describe(part.kind, value)
        log.alert("{} is {} | {} {} → {}", ship, fate, part.label, was, now)
        battle = part.setter(battle, ship, value)
        if (out := battle.ships[ship.id].out) != ship.out:
            log.alert("{} is {}", ship, out or "back in the fight")
        return battle


class Reveal(ShipChange, frozen=True, tag="reveal"):
    """A side learns a ship's figures for the rest of the battle. The GM's hiding of it ends."""

    side: SideId

    def describe(self, battle: Battle) -> str:
        return f"reveals {self.subject(battle).name}'s figures to {battle.sides[self.side].name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        battle = battle.revealed(self.subject(battle).id, log)
        ship = battle.ships[self.ship]
        if battle.sides[self.side].players:
            log.alert("{} is scanned, and its figures are known", ship)
        return battle.put(ship.known_to(self.side))


class Conceal(ShipChange, frozen=True, tag="conceal"):
    """What scans have shown of a ship is secret again."""

    def describe(self, battle: Battle) -> str:
        return f"hides {self.subject(battle).name}'s figures again"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return battle.put(replace(self.subject(battle), scanned_by=()))
