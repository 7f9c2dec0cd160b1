"""A ship's order to fire: at whom, with what, calling what, and whether to wait for a friend."""

from functools import lru_cache
from itertools import islice

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.wants import wants
from shipyard_gui.rules.values import EMPTY, NOBODY, Table

from ..combat.attacks import Loaded, in_reach
from ..combat.condition import plating_left
from ..combat.firing import ALL, FIRE, HOLD, PASS, Fire
from ..combat.initiative import ships_after
from ..state import ANYWHERE, Battle, Ship
from .aiming import best_aim, salvo_damage
from .magazine import worth_firing
from .quarry import part_to_stop, target_for


@lru_cache(maxsize=1024)
def _order(target: int, aim: int, weapon: int = ALL) -> Order:
    picks = EMPTY if aim == ANYWHERE else Table(aim=aim)
    return Order(FIRE, target, None, picks if weapon == ALL else picks.put("weapon", weapon))


def fire(battle: Battle, ship: Ship, decision: Fire) -> Order:
    sights, wanted = decision.sights(battle), wants(battle, ship)
    weapons, target, apart = sights.weapons, sights.nearest, sights.apart
    if not sights.alone and (target := target_for(battle, ship, weapons, wanted)):
        apart = hexes.distance(ship.at, target.at)
    assert target, "a ship is asked to fire only when it has a shot"
    firing = reaching = in_reach(weapons, apart)
    if not (wanted.flee or wanted.rush or target.id in wanted.quarry):
        firing = worth_firing(battle, ship, target, reaching, apart)
        if not firing:
            return Order(PASS)
    first, aim = firing[0][0].index, part_to_stop(battle, target, wanted)
    if target.id in wanted.whole:  # shot by shot, to stop the moment that its plating is gone
        return Order(FIRE, target.id, None, _order(target.id, aim, first).picks.put("shots", 1))
    singly = len(firing) < len(reaching)
    if plating := plating_left(target):
        if len(battle.ships) > 2 and (hold := _hold(battle, ship, target, firing, decision)):
            return hold
        if len(firing) > 1 and salvo_damage(battle, ship, target, firing)[0] > plating:
            singly = singly or best_aim(battle, ship, target, firing[1:]) != ANYWHERE
    elif aim == ANYWHERE:
        aim = best_aim(battle, ship, target, firing)
    return _order(target.id, aim, first if singly else ALL)


def _hold(battle: Battle, ship: Ship, target: Ship, firing: Loaded, turn: Fire) -> Order | None:
    """GR-14: a ship with a shot worth calling lets the friend who is next strip the plating.

    It fires straight afterwards, so no enemy gains by the wait.
    """
    if turn.during != ship.id or ship.wing:
        return None
    coming = [*islice(ships_after(battle, ship.id), 2)]
    if not coming or (friend := coming[0]).side != ship.side or friend.wing:
        return None
    theirs = turn.weapons(battle, friend)
    if (
        salvo_damage(battle, friend, target, theirs)[0] < plating_left(target)
        or best_aim(battle, ship, target, firing) == ANYWHERE
        or best_aim(battle, friend, target, theirs) != ANYWHERE
    ):
        return None
    return Order(HOLD, picks=Table(until=coming[1].id if len(coming) > 1 else NOBODY))
