"""What goals, morale and prizes ask of ZeroSpace."""

from collections.abc import Sequence

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.book import Missions

from .bot.estimates import share_a_round
from .combat import movement, tractors
from .combat.condition import condition_of
from .combat.ranges import NO_REACH, band, reach, span
from .design.spec import spec_of
from .state import Battle, Ship

_HOPELESS = 0.3  # the chance of winning a pursuit roll


def _hexes(farthest_band: int) -> int:
    return -1 if farthest_band == NO_REACH else span(farthest_band)[1]


class ZeroSpaceMissions(Missions):
    has_escape = True
    rule = "ZS-51"
    taking = (
        "Board a disabled ship from its hex or the next, which ends the turn, or tractor it. "
        "Neither needs a roll."
    )

    share_a_round = staticmethod(share_a_round)

    def can_escape(self, ship: Ship) -> bool:
        return ship.design.ratings.engines > 0

    def pace(self, battle: Battle, ship: Ship) -> int:
        return movement.SPEED if ship.design.ratings.engines > tractors.drag(battle, ship) else 0

    def can_move(self, battle: Battle, ship: Ship) -> bool:
        return tractors.engines(battle, ship) > 0

    def handicap(self, ship: Ship) -> int:
        return len(ship.state.outages)

    def reach(self, battle: Battle, ship: Ship) -> int:
        spec = spec_of(ship.design)
        return _hexes(reach(spec.shots and spec.weapons))

    def tractor_reach(self, ship: Ship) -> int:
        now = condition_of(ship)
        return _hexes(reach(now.spec.gunners and now.gear("tractor")))

    def is_cornered(self, battle: Battle, ship: Ship, enemies: Sequence[Ship]) -> bool:
        """It is held fast, or under the guns of an enemy that would keep up with it."""
        if not self.pace(battle, ship):
            return True
        rested = ship.altered(outages=())  # they will pass
        return any(
            band(ship.at, enemy.at) <= reach(enemy.design.ratings.weapons)
            and not terrain.planet_between(battle, ship.at, enemy.at)
            and self.pace(battle, enemy)
            and movement.question(battle, rested, enemy).p < 0.5
            for enemy in enemies
        )

    def is_dogged_by(self, battle: Battle, ship: Ship, enemy: Ship) -> bool:
        """ZS-49, ZS-50: at such odds it loses bands faster than it gains them."""
        near = band(ship.at, enemy.at) <= reach(ship.design.ratings.weapons)
        follows = near and enemy.state.order == "close" and self.can_move(battle, enemy)
        return follows and movement.question(battle, ship.altered(outages=()), enemy).p < _HOPELESS

    def unhidden(self, battle: Battle, ship: int) -> Battle:
        return battle.altered(ship, camouflaged=False, found_by=())

    def breaking_off(self, battle: Battle, ship: int) -> Battle:
        """ZS-48: a ship that sees no hope from the start deploys with the order to get away."""
        return battle.altered(ship, order="flee") if battle.round == 1 else battle
