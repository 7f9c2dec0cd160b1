"""Camouflage fields, and whom a ship can see (ZS-33, ZS-34)."""

from operator import attrgetter

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId

from ..design.spec import spec_of
from ..state import Battle, Ship
from . import rolls
from .condition import condition_of

_CAMOUFLAGED = attrgetter("state.camouflaged")


def is_hiding(ship: Ship) -> bool:
    """Whether its field is up and working."""
    return ship.state.field_up and not ship.out and spec_of(ship.design).camouflage > 0


def unseen(battle: Battle, side: int) -> frozenset[int]:
    """A side sees a hider while the last sweep of any of its or its allies' ships found it."""
    if not (hiders := battle.where(_CAMOUFLAGED)):
        return frozenset()
    ships, allies = battle.ships, battle.allies(side)
    return frozenset(
        [
            ship.id
            for ship in hiders
            if ship.side not in allies
            and is_hiding(ship)
            and not any(ships[i].side in allies and not ships[i].out for i in ship.state.found_by)
        ]
    )


def enemies_in_sight(battle: Battle, ship: Ship) -> list[Ship]:
    """The enemies that a ship's side can see."""
    enemies = battle.enemies(ship)
    gone = unseen(battle, ship.side)
    return [enemy for enemy in enemies if enemy.id not in gone] if gone else enemies


def has_located(ship: Ship, target: Ship) -> bool:
    """Whether the ship's own sensors let it attack."""
    return not target.state.camouflaged or not is_hiding(target) or ship.id in target.state.found_by


def sweeps(battle: Battle, ship: Ship) -> list[Step]:
    """The free rolls with which a turn starts. A ship that the GM has hidden keeps silent."""
    if ship.hidden or not (hiders := battle.where(_CAMOUFLAGED)):
        return []
    return [
        Seek(ship.id, other.id)
        for other in hiders
        if is_hiding(other) and not other.hidden and battle.hostile(ship, other)
    ]


class Seek(Step, frozen=True, tag="seek"):
    ship: ShipId
    hider: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, hider = battle.ships[self.ship], battle.ships[self.hider]
        if ship.out or hider.hidden or not battle.hostile(ship, hider) or not is_hiding(hider):
            return battle
        dice.say("{} sweeps for {}", ship, hider)
        finders = set(hider.state.found_by) - {ship.id}
        roll = rolls.seek(condition_of(ship), condition_of(hider))
        if dice.check(terrain.sensing(battle, ship, hider, roll)):
            dice.alert("{} finds {}", ship, hider)
            finders.add(ship.id)
        else:
            dice.alert("{} cannot find {}", ship, hider)
        return battle.put(hider.altered(found_by=tuple(sorted(finders))))
