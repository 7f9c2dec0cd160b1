"""What follows from a move under every book: a wing, towing, asteroids, and an area reached."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..dice.sources import Dice, Scribe
from ..hexes import Hex
from ..registry import book
from ..values import NOBODY, ShipId
from . import goals, story, terrain, wings
from .ship import Out, Ship
from .state import Battle, Step


def moved(battle: Battle, ship_id: int, way: Sequence[Hex], log: Scribe) -> Battle:
    """Call this once a ship has gone along `way`, which starts where it was.

    It may have left the battle by it. So if there are goals, check for an ending afterwards.
    """
    ship = battle.ships[ship_id]
    if not ship.wing:
        eventful = battle.zones or battle.goals or ship.tows != NOBODY
        return _moved(battle, ship_id, way, log) if eventful else battle
    battle = wings.after_move(battle, ship, way, log)
    for craft in reversed(wings.formation(battle, ship)):  # so that the first rolls first
        battle = _moved(battle, craft.id, way, log)
    return battle


def _moved(battle: Battle, ship_id: int, way: Sequence[Hex], log: Scribe) -> Battle:
    ship = battle.ships[ship_id]
    if prize := battle.in_tow(ship):
        battle = battle.put(replace(prize, at=way[-2:][0], heading=ship.heading))
    if battle.zones and terrain.rocks_on(battle, tuple(way[1:])):
        return battle.then(Crossing(ship_id, way[0], tuple(way[1:])))
    return _through(battle, ship, way, log) if battle.goals else battle


class Crossing(Step, frozen=True, tag="crossing"):
    """The roll for the asteroids on a move. A ship must come through them to reach an area."""

    ship: ShipId
    start: Hex
    path: tuple[Hex, ...]

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, rules = battle.ships[self.ship], book(battle.book)
        rocks = terrain.rocks_on(battle, self.path)
        if ship.out:
            return battle
        struck = rocks > 0 and not dice.check(rules.terrain.crossing(battle, ship, self.path))
        if struck:
            dice.alert("{} is struck by an asteroid", ship)
            battle = rules.terrain.strike(battle, ship, rocks, dice)
        if battle.goals:
            battle = _through(battle, battle.ships[ship.id], (self.start, *self.path), dice)
        changed = struck or battle.ships[ship.id].out
        return rules.combat.check_ending(battle, dice) if changed and not battle.result else battle


def arrivals(battle: Battle, log: Scribe) -> Battle:
    """Without the ships that are in the area that they were making for, however they came there."""
    for ship in battle.active():
        battle = _through(battle, ship, (ship.at,), log)
    return battle


def _through(battle: Battle, ship: Ship, way: Sequence[Hex], log: Scribe) -> Battle:
    for goal in battle.goals:
        if goal.kind != "reach" or goal.outcome in ("failed", "void") or ship.out:
            continue
        entry = goal.area.entry(way)
        if entry is not None and goals.is_about(battle, goal, ship):
            place = story.place_name(battle, goal.area)
            log.say("{} reaches {} and leaves the battle", ship, place)
            return departed(battle, replace(ship, at=entry), log, "got through")
    return battle


def departed(battle: Battle, ship: Ship, log: Scribe, how: Out = "escaped") -> Battle:
    """With a ship gone from the board, and whatever it tows."""
    if prize := battle.in_tow(ship):
        log.alert("{} tows {} away", ship, prize)
        battle = battle.put(replace(prize, out="towed away"))
    return battle.put(replace(ship, out=how))
