"""The bot: the usual orders, the best range, the likeliest kill, and a called shot if it pays."""

from functools import lru_cache

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import prizes
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.battle.wants import wants
from shipyard_gui.rules.hexes import FREE
from shipyard_gui.rules.values import EMPTY, Table

from ..combat.attacks import Loaded, in_reach
from ..combat.condition import condition_of, speed
from ..combat.damage import YourChoice, best_part, part_verb
from ..combat.ending import usable_weapons
from ..combat.firing import FIRE, Fire
from ..combat.initiative import later_ships
from ..combat.movement import LEAVE, STAY, TURN, Move, best_turn, paid_heading
from ..combat.orders import ADVISED, ORDERS, advised_orders, may_change_orders
from ..combat.paths import route
from ..state import ANYWHERE, Battle, Ship
from .estimates import best_aim, wanted_range
from .helm import bearing, choose_move, opponent
from .quarry import part_to_stop, target_for

_RESERVE = Table(reserve=True)


def choose_order(battle: Battle, decision: Decision) -> Order:
    ship = battle.ships[decision.ship]
    if isinstance(decision, Fire):
        return _fire(battle, ship, decision)
    if isinstance(decision, Move):
        return _move(battle, ship, decision)
    if isinstance(decision, YourChoice):
        target = battle.ships[decision.target]
        part = part_to_stop(battle, target, wants(battle, ship))
        return Order(part_verb(best_part(battle, target) if part == ANYWHERE else part))
    return Order(ADVISED)


@lru_cache(maxsize=64)
def _calling(aim: int) -> Table:
    return EMPTY if aim == ANYWHERE else Table(aim=aim)


def _fire(battle: Battle, ship: Ship, decision: Fire) -> Order:
    weapons, wanted = decision.weapons(battle, ship), wants(battle, ship)
    target = target_for(battle, ship, weapons, wanted)
    assert target, "a ship is asked to fire only when it has a shot"
    part = part_to_stop(battle, target, wanted)
    picks = _calling(best_aim(battle, ship, target, weapons) if part == ANYWHERE else part)
    if target.id in wanted.whole:
        picks = Table(picks | _one_shot(weapons, hexes.distance(ship.at, target.at)))
    return Order(FIRE, target.id, None, picks)


def _one_shot(weapons: Loaded, distance: int) -> dict[str, int]:
    """So that it can stop the moment that the target's plating is gone."""
    weapon, _ = in_reach(weapons, distance)[0]
    return {"weapon": weapon.index, "shots": 1}


def _move(battle: Battle, ship: Ship, decision: Move) -> Order:
    orders = ship.state.orders
    if orders and orders != advised_orders(battle, ship) and may_change_orders(battle, ship):
        return Order(ORDERS)
    wanted = wants(battle, ship)
    if not decision.reserved:
        if taking := prizes.bot_order(battle, ship, wanted.prize):
            return taking
        useless = not (wanted.stands or usable_weapons(ship))
        if (wanted.flee or useless) and condition_of(ship).can_leave:
            return Order(LEAVE)
    target = opponent(battle, ship, wanted)
    points, heading = decision.points(battle, ship), paid_heading(battle, ship)
    spot = choose_move(battle, ship, wanted, target, points, heading)
    if spot == ship.at and heading != FREE and not wanted.flee:
        facing = best_turn(ship, bearing(battle, ship, wanted, target, points), points)
        if facing != heading:
            return Order(TURN, picks=Table(facing=facing))
    if target is None or wanted.flee or wanted.destination:
        return Order(STAY) if spot == ship.at else Order(MOVE, to=spot)
    picks = EMPTY
    if not decision.reserved and _worth_reserving(battle, ship, target, spot):
        picks = _RESERVE if route(battle, ship.at, spot, points, heading)[0] < points else EMPTY
    return Order(STAY, picks=picks) if spot == ship.at else Order(MOVE, target.id, spot, picks)


def _worth_reserving(battle: Battle, ship: Ship, target: Ship, spot: hexes.Hex) -> bool:
    """Whether the target has yet to move, and will want another range."""
    if not any(later.id == target.id for later in later_ships(battle, ship.id)):
        return False
    distance = hexes.distance(spot, target.at)
    points = speed(condition_of(target), target.state.edge, battle.rulings)
    return wanted_range(battle, target, ship, distance, points) != distance
