"""What follows from a move under every book: a prize is towed along, and an area is reached."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..dice.sources import Scribe
from ..hexes import Hex
from . import goals, story
from .state import Battle, Out, Ship


def moved(battle: Battle, ship_id: int, way: Sequence[Hex], log: Scribe) -> Battle:
    """Call this once a ship has gone along `way`, which starts where it was.

    It may have left the battle by it. So if there are goals, check for an ending afterwards.
    """
    ship = battle.ships[ship_id]
    if prize := battle.in_tow(ship):
        battle = battle.put(replace(prize, at=way[-2:][0], heading=ship.heading))
    return _through(battle, ship, way, log) if battle.goals else battle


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
