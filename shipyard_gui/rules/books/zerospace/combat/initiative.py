"""Awareness and the order of play (ZS-10)."""

from itertools import groupby

from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain, wings
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.wants import known_wants
from shipyard_gui.rules.dice.questions import Total
from shipyard_gui.rules.dice.secret_rolls import behind_the_screen
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, ShipId

from ..state import LAST_TO_NOTICE, Battle, Ship, fresh
from . import rolls
from .camouflage import enemies_in_sight, is_hiding
from .condition import condition_of
from .ending import check_ending


def _sort_order(battle: Battle, ranks: dict[int, tuple[int, ...]]) -> Battle:
    """These ships share out their places in the order, lowest rank first. Equals roll for it."""
    ships = sorted((ship for ship in battle.order if ship in ranks), key=ranks.__getitem__)
    queue = iter(ships)
    order = tuple([next(queue) if ship in ranks else ship for ship in battle.order])
    groups = [tuple(group) for _, group in groupby(ships, ranks.__getitem__)]
    battle = wings.closed_up(replace(battle, order=order))
    return battle.then(*[Initiative(g) for g in groups if len(g) > 1])


def _with_first_orders(battle: Battle) -> Battle:
    """ZS-48: a ship begins with its quarry as its target, and chases nobody if it has an errand."""
    for ship in battle.active():
        if not (battle.goals or ship.standing_order):
            continue
        aims = known_wants(battle, ship)
        if quarry := ship.nearest([battle.ships[each] for each in aims.quarry]):
            battle = battle.altered(ship.id, target=quarry.id)
        bound = aims.keeps_station or (aims.destination is not None and aims.ward == NOBODY)
        if (aims.flee or bound) and ship.state.order == fresh(ship.design).order:
            battle = battle.altered(ship.id, order="flee" if aims.flee else "none")
    return battle


class Muster(Step, frozen=True, tag="muster"):
    """Every ship takes the nearest enemy as its target, and its place by when it became aware."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        dice.say("The ships take their places in the turn order")
        for ship in battle.active():
            if nearest := ship.nearest(enemies_in_sight(battle, ship)):
                battle = battle.put(ship.altered(target=nearest.id))
        battle = _with_first_orders(battle)
        ranks: dict[int, tuple[int, ...]] = {
            ship.id: (ship.state.noticed if ship.state.aware else LAST_TO_NOTICE + 1,)
            for ship in wings.one_each(battle, battle.ships)
        }
        return check_ending(_sort_order(battle, ranks), dice)


class Initiative(Step, frozen=True, tag="initiative"):
    """The next of these ships rolls. After the last they take their places."""

    ships: tuple[ShipId, ...]
    totals: tuple[int, ...] = ()

    def run(self, battle: Battle, dice: Dice) -> Battle:
        totals = self.totals
        if len(totals) < len(self.ships):
            ship = battle.ships[self.ships[len(totals)]]
            totals += (dice.ask(self._roll(battle, ship)) if ship.on_board else 0,)
        if len(totals) < len(self.ships):
            return battle.then(Initiative(self.ships, totals))
        ranks: dict[int, tuple[int, ...]] = {
            ship: (-total, -condition_of(battle.ships[ship]).rating("computer"))
            for ship, total in zip(self.ships, totals, strict=False)
            if battle.ships[ship].on_board
        }
        return _sort_order(battle, ranks)

    def _roll(self, battle: Battle, ship: Ship) -> Total:
        """A ship whose only rivals are unseen would give them away by rolling in the open."""
        roll = terrain.sensing(battle, ship, None, rolls.initiative(condition_of(ship)))
        rivals = [battle.ships[other] for other in self.ships if other != ship.id]
        if all(rival.hidden or is_hiding(rival) for rival in rivals) and not ship.hidden:
            return behind_the_screen(roll)
        return roll


def make_aware(battle: Battle, ship: Ship) -> Battle:
    """A ship becomes aware, and so acts ahead of those that still are not."""
    battle = battle.put(ship.altered(aware=True))
    if ship.id not in battle.order:
        return battle
    order = list(battle.order)
    place = next(i for i, s in enumerate(order) if s == ship.id or not battle.ships[s].state.aware)
    order.remove(ship.id)
    order.insert(place, ship.id)
    return wings.closed_up(replace(battle, order=tuple(order)))
