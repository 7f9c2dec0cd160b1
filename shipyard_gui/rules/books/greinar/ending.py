"""GR-18, GR-28 and GR-38: when a ship is out, and when the battle is over."""

from msgspec.structs import replace

from ...dice.sources import Scribe
from ...values import NOBODY
from .condition import condition_of
from .craft import Craft, Weapon
from .modules import GONE, HULL, LIFE_SUPPORT, TOTAL_LIMIT
from .state import Battle, Ship, State


def wrecked(craft: Craft, state: State) -> bool:
    return state.lost[HULL] >= craft.points[HULL] or state.total > TOTAL_LIMIT * craft.vep


def suffocating(battle: Battle, ship: Ship) -> bool:
    return condition_of(ship).stages[LIFE_SUPPORT] == GONE and not battle.rulings["suited_crews"]


def usable_weapons(ship: Ship) -> list[Weapon]:
    """Those with a gunner, hull points and ammunition, whether or not they are reloading."""
    guns = ship.state.guns
    return [w for w in condition_of(ship).weapons if not w.ammo or guns[w.index].used < w.ammo]


def settle(battle: Battle) -> Battle:
    if battle.shared.missiles:  # GR-16's option: they land regardless
        return battle
    left = battle.sides_left()
    if len(left) < 2:
        return battle.ended(left.pop()) if left else battle.ended(NOBODY, "no ship is left")
    for ship in battle.ships:
        if (not ship.out or ship.out == "waiting") and usable_weapons(ship):
            return battle
    return battle.ended(NOBODY, "nobody has a usable weapon")


def at_rounds_end(battle: Battle, ship: Ship, log: Scribe) -> Battle:
    """A ship with no Life Support is out. One that is leaving goes, if it still can."""
    if suffocating(battle, ship):
        log.say("{} is out of the fight: it has no Life Support | GR-38", ship)
        return battle.put(replace(ship, out="disabled", state=replace(ship.state, leaving=False)))
    if not ship.state.leaving:
        return battle
    ship = replace(ship, state=replace(ship.state, leaving=False))
    if not condition_of(ship).can_leave:
        log.say("{} is too damaged to leave | GR-18, GR-31", ship)
        return battle.put(ship)
    log.say("{} escapes by NLS or Foldspace | GR-18", ship)
    return battle.put(replace(ship, out="escaped"))
