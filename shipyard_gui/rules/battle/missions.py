"""What goals, morale, prizes and wings ask of a book."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ..hexes import FARTHEST
from ..registry import book
from ..values import EMPTY
from .ship import Ship
from .state import Battle


class Missions:
    """As it stands, no ship can leave the battle, and any can go as far as it likes."""

    has_escape: ClassVar[bool] = False
    rule: ClassVar[str] = ""  # the id of its ruling on taking a beaten ship
    taking: ClassVar[str] = "A beaten ship is boarded from its hex or the next, with no roll."
    decisiveness: ClassVar[float] = 1.0  # under 1 if luck often undoes a lead; morale allows for it

    def can_escape(self, ship: Ship) -> bool:
        """Whether it could ever leave by the book's rule, if no enemy hindered it."""
        return self.has_escape

    def pace(self, battle: Battle, ship: Ship) -> int:
        """The most hexes that it can move in a round, leaving out what will soon pass."""
        return FARTHEST

    def can_move(self, battle: Battle, ship: Ship) -> bool:
        """Whether it could now keep with its wing, or land."""
        return self.pace(battle, ship) > 0

    def handicap(self, ship: Ship) -> int:
        """How much of its menu its damage has closed. The least handicapped leads a wing."""
        return 0

    def reach(self, battle: Battle, ship: Ship) -> int:
        """The most hexes at which it can attack, or −1 if it is unarmed."""
        bands = book(battle.book).display.bands(battle, ship, EMPTY)
        return max([band.far for band in bands if band.in_reach], default=-1)

    def tractor_reach(self, ship: Ship) -> int:
        """The most hexes at which it can take a beaten ship in tow, or −1 with no beam."""
        return -1

    def share_a_round(self, battle: Battle, ship: Ship, target: Ship) -> float:
        """How much of what `target` has left the ship would take in a round, once in reach.

        Asked each round of a forecast, so keep it quick. This counts a hit as a point of Mass.
        """
        combat = book(battle.book).combat
        attacks = combat.attacks(battle, replace(ship, at=target.at), target)
        left = target.design.ratings.mass * combat.health(target)
        return sum(attack.question.p for attack in attacks) / max(1.0, left)

    def share_bounds(self, battle: Battle, ship: Ship, target: Ship) -> tuple[float, float]:
        """The least and the most that `share_a_round` can be, if that is quicker to tell."""
        share = self.share_a_round(battle, ship, target)
        return share, share

    def is_cornered(self, battle: Battle, ship: Ship, enemies: Sequence[Ship]) -> bool:
        """Whether running from these enemies is of no use."""
        return not self.can_escape(ship)

    def is_dogged_by(self, battle: Battle, ship: Ship, enemy: Ship) -> bool:
        """Whether an enemy within its reach could follow it for ever."""
        return False

    def unhidden(self, battle: Battle, ship: int) -> Battle:
        """With a ship no longer hidden by the book's own means."""
        return battle

    def breaking_off(self, battle: Battle, ship: int) -> Battle:
        """With whatever a bot may do at once, out of its turn, as its morale breaks."""
        return battle
