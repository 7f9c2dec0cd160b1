"""Where a bot moves. Every move that it makes is chosen here."""

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.menus import MOVE
from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.hexes import Hex

from ..combat import movement
from ..combat.offers import CLOSE, OPEN, why_cannot_move
from ..combat.routes import way_to
from ..state import Battle, Ship, StandingOrder

Course = tuple[str, Hex | None]  # a verb, and for MOVE its hex


def choose_move(
    battle: Battle, ship: Ship, wanted: Wants, target: Ship | None = None, tactic: str = ""
) -> Course | None:
    """Nothing, to stay. `tactic` is what the fight alone calls for: CLOSE, OPEN or nothing."""
    if why_cannot_move(battle, ship):
        return None
    if wanted.flee:
        return (OPEN, None) if target else None
    area = wanted.destination
    if area is None:
        return (tactic, None) if tactic else None
    to = ship.at
    if ship.at not in area:
        to = way_to(battle, ship, area)
    elif target and tactic == CLOSE:
        inside = [at for at in hexes.within(ship.at, movement.SPEED) if at in area]
        to = min(inside, key=lambda at: hexes.distance(at, target.at))
    return None if to == ship.at else (MOVE, to)


def order_on_the_way(ship: Ship, enemies: list[Ship], wanted: Wants) -> StandingOrder:
    """A ship that resists a move is carried along by it: worth it only with the enemy astern."""
    area, nearest = wanted.destination, ship.nearest(enemies)
    if area is None or nearest is None or not wanted.rush or ship.at in area:
        return "none"
    push = hexes.shifted(movement.towards(nearest.at, ship.at), nearest.at, -1)
    return (
        "flee" if area.distance(hexes.shifted(ship.at, push)) < area.distance(ship.at) else "none"
    )
