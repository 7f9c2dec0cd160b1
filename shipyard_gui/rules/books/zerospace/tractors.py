"""Tractor holds, and what they leave of a ship's Engines (ZS-43, ZS-44, ZS-47)."""

from ...dice.sources import Scribe
from .camouflage import hiding
from .ranges import band, reach
from .rolls import unit
from .state import Fight, Vessel


def drag(battle: Fight, ship: Vessel) -> int:
    """The Mass of all that hold it."""
    holders = ship.state.held_by
    return sum(battle.ships[holder].design.ratings.mass for holder in holders) if holders else 0


def engines(battle: Fight, ship: Vessel) -> int:
    rating = 0 if ship.state.down("engines") else ship.design.ratings.engines
    return max(0, rating - drag(battle, ship))


def why_stuck(battle: Fight, ship: Vessel) -> str:
    """Why a ship cannot move, shadow or go evasive, or nothing."""
    if engines(battle, ship):
        return ""
    if ship.state.down("engines"):
        return "Its Engines are offline"
    return "A tractor beam holds it fast" if ship.design.ratings.engines else "It has no Engines"


def held(battle: Fight, holder: Vessel) -> Vessel | None:
    return next((ship for ship in battle.ships if holder.id in ship.state.held_by), None)


def can_hold(holder: Vessel, ship: Vessel) -> bool:
    """A beam would give its holder away, so a hidden or camouflaged ship keeps no hold."""
    if holder.out or holder.hidden or hiding(holder) or not ship.on_board:
        return False
    return band(holder.at, ship.at) <= reach(unit(holder).gear("tractor"))


def released(battle: Fight, holder: Vessel) -> Fight:
    ship = held(battle, holder)
    if ship is None:
        return battle
    return battle.put(ship.altered(held_by=tuple(i for i in ship.state.held_by if i != holder.id)))


def locked(battle: Fight, holder: Vessel, target: int) -> Fight:
    """A beam holds one ship, so it lets go of any other."""
    battle = released(battle, holder)
    ship = battle.ships[target]
    return battle.put(ship.altered(held_by=tuple(sorted((*ship.state.held_by, holder.id)))))


def slipped(battle: Fight, log: Scribe) -> Fight:
    """Without the holds that can no longer be kept."""
    for ship in battle.ships:
        for holder in ship.state.held_by:
            if not can_hold(battle.ships[holder], ship):
                log.alert("{} is free of the tractor beam of {}", ship, battle.ships[holder])
                battle = released(battle, battle.ships[holder])
    return battle
