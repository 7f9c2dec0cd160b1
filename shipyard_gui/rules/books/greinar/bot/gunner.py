"""A ship's order to fire: at whom, with what, calling what, and whether to wait for a friend."""

from functools import lru_cache
from itertools import islice

from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.wants import wants
from shipyard_gui.rules.values import EMPTY, NOBODY, Table

from ..combat.attacks import Line, Loaded, in_reach, line_of_fire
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
    line, reaching = sights.line, sights.reaching
    if line is None:
        chosen = target_for(battle, ship, sights.weapons, wanted)
        assert chosen, "a ship is asked to fire only when it has a shot"
        line = line_of_fire(battle, ship, chosen)
        reaching = in_reach(sights.weapons, line.apart)
    target, firing, rulings = line.target, reaching, battle.rulings
    if not (wanted.flee or wanted.rush or target.id in wanted.quarry):
        firing = worth_firing(battle, ship, target, reaching, line.apart)
        if not firing:
            return Order(PASS)
    first, aim = firing[0][0].index, part_to_stop(battle, target, wanted)
    if target.id in wanted.whole:  # shot by shot, to stop the moment that its plating is gone
        return Order(FIRE, target.id, None, _order(target.id, aim, first).picks.put("shots", 1))
    singly = len(firing) < len(reaching)
    if plating := line.theirs.spec.plating - target.state.plating_lost:
        if len(battle.ships) > 2 and (hold := _hold(battle, line, firing, decision)):
            return hold
        if len(firing) > 1 and salvo_damage(line, firing)[0] > plating:
            singly = singly or best_aim(line, firing[1:], rulings) != ANYWHERE
    elif aim == ANYWHERE:
        aim = best_aim(line, firing, rulings)
    return _order(target.id, aim, first if singly else ALL)


def _hold(battle: Battle, line: Line, firing: Loaded, turn: Fire) -> Order | None:
    """GR-14: a ship with a shot worth calling lets the friend who is next strip the plating.

    It fires straight afterwards, so no enemy gains by the wait.
    """
    ship, target = line.ship, line.target
    if turn.during != ship.id or ship.wing:
        return None
    coming = [*islice(ships_after(battle, ship.id), 2)]
    if not coming or (friend := coming[0]).side != ship.side or friend.wing:
        return None
    theirs, its_line = turn.weapons(battle, friend), line_of_fire(battle, friend, target)
    if (
        salvo_damage(its_line, theirs)[0] < plating_left(target)
        or best_aim(line, firing, battle.rulings) == ANYWHERE
        or best_aim(its_line, theirs, battle.rulings) != ANYWHERE
    ):
        return None
    return Order(HOLD, picks=Table(until=coming[1].id if len(coming) > 1 else NOBODY))
