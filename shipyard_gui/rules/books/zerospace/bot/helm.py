"""Where a bot moves. Every move that it makes is chosen here."""

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.menus import MOVE
from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.hexes import Hex

from ..combat import movement
from ..combat.offers import CLOSE, OPEN, why_cannot_move
from ..combat.routes import close_on, way_to
from ..state import Battle, Ship, StandingOrder
from . import blasts

Course = tuple[str, Hex | None]  # a verb, and for MOVE its hex


def choose_move(
    battle: Battle, ship: Ship, wanted: Wants, target: Ship | None = None, tactic: str = ""
) -> Course | None:
    """Nothing, to stay. `tactic` is what the fight alone calls for: CLOSE, OPEN or nothing."""
    if why_cannot_move(battle, ship):
        return None
    course = _course(battle, ship, wanted, target, tactic)
    if not (bombs := blasts.ticking(battle, ship)):
        return course
    wished = _end_of(battle, ship, course, target)
    if not blasts.danger(battle, ship, bombs, wished):
        return course
    to = blasts.safest(battle, ship, bombs, wished)
    return None if to == ship.at else (MOVE, to)


def _end_of(battle: Battle, ship: Ship, course: Course | None, target: Ship | None) -> Hex:
    verb, to = course or ("", ship.at)
    if to is not None or target is None:
        return to or ship.at
    if verb == CLOSE:
        return close_on(battle, ship, target)
    chief = None if ship.state.order == "flee" else target
    return movement.away(battle, ship, battle.enemies(ship), chief)


def _course(
    battle: Battle, ship: Ship, wanted: Wants, target: Ship | None, tactic: str
) -> Course | None:
    area = wanted.destination
    if wanted.flee or area is None:
        tactic = OPEN if wanted.flee else tactic
        if not (target and tactic) or (
            battle.zones and _is_walled_in(battle, ship, target, tactic)
        ):
            return None
        return tactic, None
    to = ship.at
    if ship.at not in area:
        to = way_to(battle, ship, area)
    elif target and tactic == CLOSE:
        to = _nearest_inside(battle, ship, area, target)
    return None if to == ship.at else (MOVE, to)


def _is_walled_in(battle: Battle, ship: Ship, target: Ship, tactic: str) -> bool:
    if tactic == CLOSE:
        return close_on(battle, ship, target) == ship.at
    return not terrain.reach(battle, ship.at, movement.SPEED)


def _nearest_inside(battle: Battle, ship: Ship, area: Area, target: Ship) -> Hex:
    """The hex of the area that is nearest to the target, and if possible has a line of fire."""
    inside = [at for at in hexes.within(ship.at, movement.SPEED) if at in area]
    if not battle.zones:
        return min(inside, key=lambda at: hexes.distance(at, target.at))
    paths = {ship.at: (), **terrain.moves(battle, ship.at, movement.SPEED)}
    risk = terrain.risks(battle, ship)

    def cost(at: Hex) -> tuple[bool, float]:
        hidden = terrain.planet_between(battle, at, target.at) is not None
        return hidden, hexes.distance(at, target.at) + risk(paths[at])

    return min([at for at in inside if at in paths], key=cost)


def order_on_the_way(ship: Ship, enemies: list[Ship], wanted: Wants) -> StandingOrder:
    """A ship that resists a move is carried along by it: worth it only with the enemy astern."""
    area, nearest = wanted.destination, ship.nearest(enemies)
    if area is None or nearest is None or not wanted.rush or ship.at in area:
        return "none"
    push = hexes.shifted(movement.towards(nearest.at, ship.at), nearest.at, -1)
    return (
        "flee" if area.distance(hexes.shifted(ship.at, push)) < area.distance(ship.at) else "none"
    )
