"""Tractor holds, and what they leave of a ship's Engines (ZS-43, ZS-44, ZS-47)."""

from operator import attrgetter

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.dice.sources import Scribe

from ..state import Battle, Ship
from .camouflage import is_hiding
from .condition import condition_of
from .ranges import band, reach

_HELD = attrgetter("state.held_by")


def drag(battle: Battle, ship: Ship) -> int:
    """The Mass of all that hold it."""
    holders = ship.state.held_by
    return sum(battle.ships[holder].design.ratings.mass for holder in holders) if holders else 0


def engines(battle: Battle, ship: Ship) -> int:
    state = ship.state
    rating = 0 if state.down("engines") else ship.design.ratings.engines
    return max(0, rating - drag(battle, ship)) if state.held_by else rating


def why_stuck(battle: Battle, ship: Ship) -> str:
    """Why a ship cannot move, shadow or go evasive, or nothing."""
    if engines(battle, ship):
        return ""
    if ship.state.down("engines"):
        return "Its Engines are offline"
    return "A tractor beam holds it fast" if ship.design.ratings.engines else "It has no Engines"


def held_ship(battle: Battle, holder: Ship) -> Ship | None:
    return next((ship for ship in battle.where(_HELD) if holder.id in ship.state.held_by), None)


def can_hold(holder: Ship, ship: Ship) -> bool:
    """A beam would give its holder away, so a hidden or camouflaged ship keeps no hold."""
    if holder.out or holder.hidden or is_hiding(holder) or not ship.on_board:
        return False
    return band(holder.at, ship.at) <= reach(condition_of(holder).gear("tractor"))


def release(battle: Battle, holder: Ship) -> Battle:
    ship = held_ship(battle, holder)
    if ship is None:
        return battle
    return battle.put(ship.altered(held_by=tuple(i for i in ship.state.held_by if i != holder.id)))


def lock_on(battle: Battle, holder: Ship, target: int) -> Battle:
    """A beam holds one ship, so it lets go of any other."""
    battle = release(battle, holder)
    ship = battle.ships[target]
    return battle.put(ship.altered(held_by=tuple(sorted((*ship.state.held_by, holder.id)))))


def drop_failed_holds(battle: Battle, log: Scribe) -> Battle:
    """Without the holds that can no longer be kept."""
    for ship in battle.where(_HELD):
        for holder in ship.state.held_by:
            cut = terrain.planet_between(battle, battle.ships[holder].at, ship.at)
            if cut or not can_hold(battle.ships[holder], ship):
                log.alert("{} is free of the tractor beam of {}", ship, battle.ships[holder])
                battle = release(battle, battle.ships[holder])
    return battle
