"""Keeping clear of a self destruct that is about to go off (ZS-35)."""

from operator import attrgetter

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.hexes import Hex, distance
from shipyard_gui.rules.values import NOBODY

from ..combat import movement, self_destruct, tractors
from ..combat.damage import integrity_left
from ..combat.ranges import SHORT, span
from ..combat.routes import chance_past
from ..design.spec import spec_of
from ..state import Battle, Ship, StandingOrder

WARNING = 5  # rounds: time to gain two bands, when half of the pursuit rolls are lost
_CLEAR = span(SHORT)[1] + 1  # hexes
_DRIFT = 2 * movement.SPEED  # its own move, and one that its standing order has it shadow
_IS_ARMED = attrgetter("state.explodes")


def ticking(battle: Battle, ship: Ship) -> list[Ship]:
    """The ships near it whose blast comes soon, and would cost a good part of what it has left."""
    armed = battle.where(_IS_ARMED)
    return armed and [
        bomb
        for bomb in armed
        if bomb.id != ship.id
        and self_destruct.is_due(battle, bomb, within=WARNING)
        and 3 * spec_of(bomb.design).mass >= integrity_left(ship)
        and distance(ship.at, bomb.at) < _berth(battle, ship, bomb) + _DRIFT
    ]


def _can_chase(battle: Battle, bomb: Ship, ship: Ship) -> bool:
    return (
        not bomb.out and bomb.side in battle.foes(ship.side) and tractors.engines(battle, bomb) > 0
    )


def _berth(battle: Battle, ship: Ship, bomb: Ship) -> int:
    return _CLEAR + movement.SPEED * _can_chase(battle, bomb, ship)


def danger(battle: Battle, ship: Ship, bombs: list[Ship], at: Hex) -> int:
    """The hexes by which a place is too near to them."""
    return sum(
        max(0, _berth(battle, ship, bomb) - distance(at, bomb.at))
        for bomb in bombs
        if not terrain.planet_between(battle, bomb.at, at)
    )


def safest(battle: Battle, ship: Ship, bombs: list[Ship], wished: Hex) -> Hex:
    """The hex that leaves it clearest on average, and then the nearest to where it wished to go."""
    chances: dict[int, float] = {}
    paths = {ship.at: (), **terrain.moves(battle, ship.at, movement.SPEED)}

    def cost(to: Hex) -> tuple[float, bool, int]:
        left: float = danger(battle, ship, bombs, to)
        if against := movement.opposers(battle, ship, to):
            free = 1.0
            for other in against:
                if other.id not in chances:
                    chances[other.id] = chance_past(battle, ship, other)
                free *= chances[other.id]
            stop = movement.stop_if_resisted(battle, ship, to, against)
            followed = any(bomb.id == other.id for bomb in bombs for other in against)
            resisted = danger(battle, ship, bombs, ship.at if followed else stop)
            left = free * left + (1 - free) * resisted
        rocky = bool(battle.zones and terrain.rocks_on(battle, paths[to]))
        return round(left, 6), rocky, distance(to, wished)

    return min(paths, key=cost)


def standing_order(battle: Battle, ship: Ship, bombs: list[Ship]) -> tuple[StandingOrder, int]:
    """With whom it is about. An order about any other ship could carry it into the blast."""
    chaser = ship.nearest([bomb for bomb in bombs if _can_chase(battle, bomb, ship)])
    return ("open", chaser.id) if chaser else ("none", NOBODY)
