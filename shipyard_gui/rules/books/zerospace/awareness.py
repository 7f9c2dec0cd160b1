"""Awareness and the order of play (ZS-10)."""

from itertools import groupby

from msgspec.structs import replace

from ...battle.state import Step
from ...dice.sources import Dice
from ...values import ShipId
from . import integrity, rolls
from .camouflage import sighted
from .state import LAST_TO_NOTICE, Fight, Vessel


def _ranked(battle: Fight, ranks: dict[int, tuple[int, ...]]) -> Fight:
    """These ships share out their places in the order, lowest rank first. Equals roll for it."""
    ships = sorted((ship for ship in battle.order if ship in ranks), key=ranks.__getitem__)
    queue = iter(ships)
    order = tuple([next(queue) if ship in ranks else ship for ship in battle.order])
    groups = [tuple(group) for _, group in groupby(ships, ranks.__getitem__)]
    return replace(battle, order=order).then(*[Initiative(g) for g in groups if len(g) > 1])


class Muster(Step, frozen=True, tag="muster"):
    """Every ship takes the nearest enemy as its target, and its place by when it became aware."""

    def run(self, battle: Fight, dice: Dice) -> Fight:
        dice.say("The ships take their places in the turn order")
        for ship in battle.active():
            if nearest := ship.nearest(sighted(battle, ship)):
                battle = battle.put(ship.altered(target=nearest.id))
        ranks: dict[int, tuple[int, ...]] = {
            ship.id: (ship.state.noticed if ship.state.aware else LAST_TO_NOTICE + 1,)
            for ship in battle.ships
        }
        return integrity.settled(_ranked(battle, ranks), dice)


class Initiative(Step, frozen=True, tag="initiative"):
    """The next of these ships rolls. After the last they take their places."""

    ships: tuple[ShipId, ...]
    totals: tuple[int, ...] = ()

    def run(self, battle: Fight, dice: Dice) -> Fight:
        totals = self.totals
        if len(totals) < len(self.ships):
            ship = battle.ships[self.ships[len(totals)]]
            totals += (dice.ask(rolls.initiative(rolls.unit(ship))) if ship.on_board else 0,)
        if len(totals) < len(self.ships):
            return battle.then(Initiative(self.ships, totals))
        ranks: dict[int, tuple[int, ...]] = {
            ship: (-total, -rolls.unit(battle.ships[ship]).rating("computer"))
            for ship, total in zip(self.ships, totals, strict=False)
            if battle.ships[ship].on_board
        }
        return _ranked(battle, ranks)


def alerted(battle: Fight, ship: Vessel) -> Fight:
    """A ship becomes aware, and so acts ahead of those that still are not."""
    battle = battle.put(ship.altered(aware=True))
    if ship.id not in battle.order:
        return battle
    order = list(battle.order)
    place = next(i for i, s in enumerate(order) if s == ship.id or not battle.ships[s].state.aware)
    order.remove(ship.id)
    order.insert(place, ship.id)
    return replace(battle, order=tuple(order))
