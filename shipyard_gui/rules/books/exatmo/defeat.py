"""When a ship is beaten, and what ends with it (EX-11, EX-12, EX-17, EX-27)."""

from functools import lru_cache

from msgspec.structs import replace

from ...battle.state import LOST
from ...dice.sources import Scribe
from ...values import Table
from .kit import Kit, kit_of
from .levels import mode_function
from .state import ADRIFT, Fight, State, Vessel, sharing
from .systems import DESTROYED, DISABLED, FULL, POINT, Function, fed

LEAST_GRAVITY = 30 * POINT
_BRIDGE = {
    "held": "",
    "surrendered": "it has surrendered",
    "captured": "its bridge is captured",
    "destroyed": "its bridge is destroyed",
}


def cause(state: State, rulings: Table) -> str:
    """EX-11: why the ship is defeated, or nothing."""
    f = state.function
    if f.life_support < DESTROYED:
        return "its life support is lost, with all aboard"
    if state.dry:
        return "it is out of fuel"
    if f.gravity < LEAST_GRAVITY:
        return "its gravity has failed"
    if f.exatmo_drive < DISABLED:
        return "its exatmo drive is disabled"
    if not fed(f.exatmo_feed, f):
        return "no fuel reaches its exatmo drive"
    if f.computer < DISABLED and rulings["computer_is_bridge"]:
        return "its computer is disabled"
    return _BRIDGE[state.bridge]


@lru_cache(maxsize=4096)
def soundness(kit: Kit, f: Function) -> float:
    """From 1 to 0. Half is how far the nearest defeat is, and half the state of every system."""
    vital = min(f.exatmo_drive, f.computer, f.exatmo_feed * f.consumption // FULL)
    gravity = (f.gravity - LEAST_GRAVITY) / (FULL - LEAST_GRAVITY)
    margin = min((vital - DISABLED) / (FULL - DISABLED), gravity)
    mean = sum(kit.functions(f)) / (FULL * len(kit.systems))
    return (max(0.0, margin) + mean) / 2


def health(ship: Vessel) -> float:
    return 0.0 if ship.out in LOST else soundness(kit_of(ship.design), ship.state.function)


def judged(battle: Fight, ship_id: int, log: Scribe) -> Fight:
    """With one ship out of the fight or back in it, as its state has it."""
    ship = battle.ships[ship_id]
    why = cause(ship.state, battle.rulings)
    out = (
        ""
        if not why
        else "destroyed"
        if ship.state.function.life_support < DESTROYED
        else "defeated"
    )
    if out == ship.out or not ship.on_board:
        return battle
    if not out:
        log.alert("{} is back in the fight", ship)
        return battle.put(replace(ship, out=""))
    log.alert("{} is {}: {} | EX-11", ship, out, why)
    adrift = replace(ship.state, stance=ADRIFT, cloaked=False)
    return tidied(battle.put(replace(ship, out=out, state=adrift)), log)


def can_hold(ship: Vessel, victim: Vessel) -> bool:
    """EX-17: whether a ship's ECM can keep its control of another."""
    able = mode_function(ship.state, "control") >= DISABLED
    return able and not ship.out and not victim.out and ship.side != victim.side


def tidied(battle: Fight, log: Scribe) -> Fight:
    """Without the controls, grapples and missiles that have lost an end."""
    ships = battle.ships
    for ship in ships:
        state = ship.state
        if state.held:
            held = tuple([hold for hold in state.held if can_hold(ships[hold.by], ship)])
            if held != state.held:
                if not ship.out:
                    log.note("{} is free of a control attack | EX-17", ship)
                battle = battle.altered(ship.id, held=held)
        if state.grapple:
            other = ships[state.grapple.target]
            if ship.out or not other.on_board or other.side == ship.side:
                log.note("{} loses its grip on {} | EX-27", ship, other)
                battle = battle.altered(ship.id, grapple=None)
    flights = battle.shared.flights
    if flights and len(live := [f for f in flights if not ships[f.target].out]) < len(flights):
        return sharing(battle, flights=tuple(live))
    return battle
