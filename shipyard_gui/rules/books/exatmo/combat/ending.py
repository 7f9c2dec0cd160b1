"""When a ship is out, what ends with it, and when the battle is over (EX-11, EX-12, EX-55)."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from shipyard_gui.rules.battle import ending
from shipyard_gui.rules.battle.ship import LOST, Out
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY, Table

from ..design.spec import Spec, spec_of
from ..design.systems import DESTROYED, DISABLED, FULL, POINT, Function, is_fed
from ..state import ADRIFT, Battle, Ship, State, with_shared
from .condition import mode_function

LEAST_GRAVITY = 30 * POINT
# Those that `defeat_cause` reads.
VITAL_SYSTEMS = frozenset(
    {"life_support", "gravity", "exatmo_drive", "exatmo_feed", "consumption", "computer"}
)
_BY = attrgetter("by")
_BRIDGE = {
    "held": "",
    "surrendered": "it has surrendered",
    "captured": "its bridge is captured",
    "destroyed": "its bridge is destroyed",
}


def defeat_cause(spec: Spec, state: State, rulings: Table) -> str:
    """EX-11: why the ship is defeated, or nothing."""
    f = state.function
    if f.life_support < DESTROYED:
        return "its life support is lost, with all aboard"
    if state.dry:
        return "it is out of fuel"
    if f.gravity < LEAST_GRAVITY and not spec.couched:
        return "its gravity has failed"
    if f.exatmo_drive < DISABLED:
        return "its exatmo drive is disabled"
    if not is_fed(f.exatmo_feed, f) and spec.drive:
        return "no fuel reaches its exatmo drive"
    if f.computer < DISABLED and rulings["computer_is_bridge"]:
        return "its computer is disabled"
    return _BRIDGE[state.bridge]


def soundness(spec: Spec, f: Function) -> float:
    """From 1 to 0. Half is how far the nearest defeat is, and half the state of every system."""
    feed = f.exatmo_feed * f.consumption // FULL if spec.drive else FULL
    margin = (min(f.exatmo_drive, f.computer, feed) - DISABLED) / (FULL - DISABLED)
    if f.gravity < FULL and not spec.couched:
        margin = min(margin, (f.gravity - LEAST_GRAVITY) / (FULL - LEAST_GRAVITY))
    mean = sum(spec.functions(f)) / (FULL * len(spec.systems))
    return (margin + mean if margin > 0 else mean) / 2


_soundness = lru_cache(maxsize=4096)(soundness)  # a fleet's health is asked for again and again


def health(ship: Ship) -> float:
    return 0.0 if ship.out in LOST else _soundness(spec_of(ship.design), ship.state.function)


def update_fate(battle: Battle, ship_id: int, log: Scribe) -> Battle:
    """With one ship out of the fight or back in it, as its state has it."""
    ship = battle.ships[ship_id]
    why = defeat_cause(spec_of(ship.design), ship.state, battle.rulings)
    out: Out = ""
    if why:
        out = "destroyed" if ship.state.function.life_support < DESTROYED else "defeated"
    if ship.taken and out != "destroyed":
        adrift = replace(ship.state, stance=ADRIFT, cloaked=False)
        return battle.put(replace(ship, state=adrift).with_fate(out))
    if out == ship.out or not ship.on_board:
        return battle
    if not out:
        log.alert("{} is back in the fight", ship)
        return battle.put(replace(ship, out=""))
    log.alert("{} is {}: {} | EX-11", ship, out, why)
    adrift = replace(ship.state, stance=ADRIFT, cloaked=False)
    return drop_broken_ties(battle.put(replace(ship, out=out, state=adrift)), log, ship.id)


def has_control_unit(state: State) -> bool:
    return mode_function(state, "control") >= DISABLED


def lets_go(state: State) -> bool:
    """EX-17: whether it has declared a control attack that its ECM can no longer keep up."""
    return "control" in state.stance.ecm and not has_control_unit(state)


def can_hold(battle: Battle, ship: Ship, victim: Ship) -> bool:
    """EX-17: whether a ship's ECM can keep its control of another."""
    able = has_control_unit(ship.state)
    return able and not ship.out and not victim.out and battle.hostile(ship, victim)


def _is_tied(ship: Ship) -> object:
    return ship.state.grapple or ship.state.held


def drop_broken_ties(battle: Battle, log: Scribe, changed: int = NOBODY) -> Battle:
    """Without the controls, grapples and missiles that have lost an end.

    If only one ship has `changed`, the rest of a fleet need not be looked at.
    """
    ships, tied = battle.ships, battle.where(_is_tied)
    if changed != NOBODY:
        tied = [
            ship
            for ship in tied
            if ship.id == changed
            or ((grapple := ship.state.grapple) and grapple.target == changed)
            or (ship.state.held and changed in map(_BY, ship.state.held))
        ]
    for ship in tied:
        state = ship.state
        if state.held:
            held = tuple([hold for hold in state.held if can_hold(battle, ships[hold.by], ship)])
            if held != state.held:
                if not ship.out:
                    log.note("{} is free of a control attack | EX-17", ship)
                battle = battle.altered(ship.id, held=held)
        if state.grapple:
            other = ships[state.grapple.target]
            if ship.out or other.taken or not other.on_board or not battle.hostile(ship, other):
                log.note("{} loses its grip on {} | EX-27", ship, other)
                battle = battle.altered(ship.id, grapple=None)
    flights = battle.shared.flights
    if flights and len(live := [f for f in flights if not ships[f.target].out]) < len(flights):
        return with_shared(battle, flights=tuple(live))
    return battle


def may_be_undone(battle: Battle, ship: int) -> bool:
    """Whether damage may have ended a ship, or its control of another."""
    spec, state = spec_of(battle.ships[ship].design), battle.ships[ship].state
    return lets_go(state) or bool(defeat_cause(spec, state, battle.rulings))


def after_damage(battle: Battle, ship: int, log: Scribe) -> Battle:
    """What follows from a ship's new state: a lost control, its defeat, the battle's end."""
    spec, state = spec_of(battle.ships[ship].design), battle.ships[ship].state
    if "control" in state.stance.ecm:
        battle = drop_broken_ties(battle, log, ship)
    return (
        end_if_won(update_fate(battle, ship, log))
        if defeat_cause(spec, state, battle.rulings)
        else battle
    )


class LastMissiles(Step, frozen=True, tag="last_missiles"):
    """EX-55: one side is left, and wins if it outlives the missiles still in flight."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        from .salvo import land_flight  # a salvo can end the battle, so it imports this module

        flights = battle.shared.flights
        if flights and not battle.contested:
            return land_flight(battle.then(self), min(flights, key=lambda flight: flight.due), dice)
        return end_if_won(battle)


def end_if_won(battle: Battle) -> Battle:
    """EX-55: the last side left must outlive the missiles in flight."""
    if LastMissiles in map(type, battle.agenda):
        return battle
    if battle.shared.flights and not battle.contested:
        return battle.then(LastMissiles())
    return ending.end_if_won(battle)


@lru_cache(maxsize=16)
def _is_or_should_be_out(rulings: Table) -> Callable[[Ship], object]:
    return lambda ship: ship.out or defeat_cause(spec_of(ship.design), ship.state, rulings)


def check_ending(battle: Battle, log: Scribe) -> Battle:
    for ship in battle.where(_is_or_should_be_out(battle.rulings)):
        battle = update_fate(battle, ship.id, log)
    return end_if_won(drop_broken_ties(battle, log))
