"""Camouflage fields, and whom a ship can see (ZS-33, ZS-34)."""

from ...battle.state import Step
from ...dice.sources import Dice
from ...values import ShipId
from . import rolls
from .spec import spec
from .state import Fight, Vessel


def hiding(ship: Vessel) -> bool:
    """Whether its field is up and working."""
    return ship.state.field_up and not ship.out and spec(ship.design).camouflage > 0


def unseen(battle: Fight, side: int) -> frozenset[int]:
    """A side sees a hider while the last sweep of any of its ships found it."""
    ships = battle.ships
    return frozenset(
        [
            ship.id
            for ship in ships
            if ship.state.camouflaged
            and ship.side != side
            and hiding(ship)
            and not any(ships[i].side == side and not ships[i].out for i in ship.state.found_by)
        ]
    )


def sighted(battle: Fight, ship: Vessel) -> list[Vessel]:
    """The enemies that a ship's side can see."""
    enemies = battle.enemies(ship)
    gone = unseen(battle, ship.side)
    return [enemy for enemy in enemies if enemy.id not in gone] if gone else enemies


def located(ship: Vessel, target: Vessel) -> bool:
    """Whether the ship's own sensors let it attack."""
    return not target.state.camouflaged or not hiding(target) or ship.id in target.state.found_by


def sweeps(battle: Fight, ship: Vessel) -> list[Step]:
    """The free rolls with which a turn starts."""
    return [Seek(ship.id, e.id) for e in battle.enemies(ship) if e.state.camouflaged and hiding(e)]


class Seek(Step, frozen=True, tag="seek"):
    ship: ShipId
    hider: ShipId

    def run(self, battle: Fight, dice: Dice) -> Fight:
        ship, hider = battle.ships[self.ship], battle.ships[self.hider]
        if ship.out or hider.hidden or hider.side == ship.side or not hiding(hider):
            return battle
        dice.say("{} sweeps for {}", ship, hider)
        finders = set(hider.state.found_by) - {ship.id}
        if dice.check(rolls.seek(rolls.unit(ship), rolls.unit(hider))):
            dice.alert("{} finds {}", ship, hider)
            finders.add(ship.id)
        else:
            dice.alert("{} cannot find {}", ship, hider)
        return battle.put(hider.altered(found_by=tuple(sorted(finders))))
