"""The bot: it keeps its crew's orders sound, moves to the best range, and fires."""

from shipyard_gui.rules.battle import prizes
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.battle.wants import wants
from shipyard_gui.rules.hexes import FREE
from shipyard_gui.rules.values import EMPTY, NOBODY, Table

from ..combat.condition import condition_of
from ..combat.damage import YourChoice, best_part, part_verb
from ..combat.ending import usable_weapons
from ..combat.firing import Fire
from ..combat.movement import LEAVE, STAY, TURN, Move, best_turn, paid_heading
from ..combat.orders import ADVISED, ORDERS, may_change_orders
from ..state import ANYWHERE, Battle, Ship
from .aiming import chosen_part
from .duties import orders_for
from .gunner import fire
from .helm import bearing, opponent, plan_move
from .quarry import part_to_stop
from .ranging import matchup

_RESERVE = Table(reserve=True)


def choose_order(battle: Battle, decision: Decision) -> Order:
    ship = battle.ships[decision.ship]
    if isinstance(decision, Fire):
        return fire(battle, ship, decision)
    if isinstance(decision, Move):
        return _move(battle, ship, decision)
    if isinstance(decision, YourChoice):
        target = battle.ships[decision.target]
        part = part_to_stop(battle, target, wants(battle, ship))
        if part == ANYWHERE:
            part = chosen_part(ship, target, decision.damage, best_part(battle, target))
        return Order(part_verb(part))
    return Order(ADVISED)


def _move(battle: Battle, ship: Ship, decision: Move) -> Order:
    wanted, orders = wants(battle, ship), ship.state.orders
    target = opponent(battle, ship, wanted)
    match = matchup(battle, ship, target) if target else None
    if not decision.reserved:
        stale = orders and orders != orders_for(battle, ship, wanted, match)
        if stale and may_change_orders(battle, ship):
            return Order(ORDERS)
        if wanted.prize != NOBODY and (taking := prizes.bot_order(battle, ship, wanted.prize)):
            return taking
        armed = match.ours.steady.weapons if match else usable_weapons(ship)
        if (wanted.flee or not (armed or wanted.stands)) and condition_of(ship).can_leave:
            return Order(LEAVE)
    points, heading = decision.points(battle, ship), paid_heading(battle, ship)
    spot, reserve = plan_move(battle, ship, wanted, match, points, heading, not decision.reserved)
    if spot == ship.at and heading != FREE and not wanted.flee:
        facing = best_turn(ship, bearing(battle, ship, wanted, target, points), points)
        if facing != heading:
            return Order(TURN, picks=Table(facing=facing))
    picks = _RESERVE if reserve else EMPTY
    if spot == ship.at:
        return Order(STAY, picks=picks)
    fighting = target and not (wanted.flee or wanted.destination)
    return Order(MOVE, target.id if target and fighting else NOBODY, spot, picks)
