"""The selected ship's panel, and its lasting effects."""

from shipyard_gui.rules.blocks import Block, Fact, Facts, Prose, Tracks
from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.dice.working import terms
from shipyard_gui.rules.values import Table, counted, signed

from ..combat.condition import (
    GUARD_AR,
    condition_of,
    ecm_effect,
    other_drive,
    shield_strength,
    works,
)
from ..combat.ecm import describe
from ..combat.salvo import shot_roll
from ..design.catalogue import ARTILLERY, MISSILES, Weapon
from ..design.spec import spec_of
from ..design.systems import per_cent
from ..secrets import reports_true
from ..state import Battle, Flight, Grapple, Ship
from . import tracks


def grapple_in_words(battle: Battle, grapple: Grapple) -> str:
    target = battle.ships[grapple.target]
    if target.state.bridge == "captured":
        return "bridge taken"
    if target.out == "destroyed":
        return "nobody left aboard"
    if grapple.wins or grapple.losses:
        return f"boarders in, {grapple.wins}–{grapple.losses}"
    if grapple.inside:
        return "boarders in"
    if grapple.locked:
        return "airlock shut"
    way = "breach" if grapple.entry else "airlock opens"
    return f"{way} in {counted(grapple.turns, 'turn')}" if grapple.turns else f"{way} this turn"


def flight_in_words(battle: Battle, flight: Flight) -> str:
    left = flight.due - battle.round
    when = f"in {counted(left, 'turn')}" if left > 0 else "this turn"
    return f"{counted(flight.count, 'missile')} {when}"


def _bonus(label: str, ship: Ship, weapon: Weapon, rulings: Table) -> Fact:
    modifiers = shot_roll(ship, ship, weapon, rulings).roll.modifiers
    return Fact(label, signed(total(modifiers)), f"{terms(modifiers) or 'No bonus'} · EX-29, EX-30")


def _figures(battle: Battle, ship: Ship) -> tuple[Fact, ...]:
    spec, state, now = spec_of(ship.design), ship.state, condition_of(ship)
    guard = ecm_effect(state, now, "defence", GUARD_AR)
    drives = (now.drive, other_drive(spec, state, "inatmo"), other_drive(spec, state, "special"))
    facts = [
        Fact("Computer", f"{now.computer} of {spec.computer}", "Its level now · EX-03"),
        Fact("Drives", " / ".join(map(str, drives)), "Exatmo, inatmo and special levels now"),
        Fact("AR to beat", f"{state.ar + guard:,}", f"{state.ar} Hull AR + {guard} ECM · EX-01"),
        _bonus("Artillery", ship, ARTILLERY, battle.rulings),
        _bonus("Missiles", ship, MISSILES, battle.rulings),
    ]
    if works(spec, state, "shields"):
        strength = f"{shield_strength(state, now):,} HPS"
        facts.append(
            Fact("Shields", strength if state.stance.shields else "lowered", f"{strength} · EX-38")
        )
    if not battle.rulings["public_damage"]:
        text = "Without intact defensive ECM or the program, the GM may falsify them · EX-56"
        facts.append(Fact("Damage reports", "true" if reports_true(ship) else "doubtful", text))
    return tuple(facts)


def panel(battle: Battle, ship: Ship) -> tuple[Block, ...]:
    effects = lasting_effects(battle, ship)
    in_effect = (Prose("Now", effects),) if effects else ()
    if ship.masked:
        return (*in_effect, Prose("Damage", ("Its damage is not known.",)))
    spec, state = spec_of(ship.design), ship.state
    systems = tracks.systems(spec, state, battle.rulings["computer_is_bridge"])
    return (
        Tracks("The onion", tracks.onion(spec, state), layers=True),
        Facts("", _figures(battle, ship)),
        *in_effect,
        Tracks("Stores", tracks.stores(spec, state)),
        Tracks("Systems, worst first", tuple(sorted(systems, key=lambda track: track.left))),
    )


def lasting_effects(battle: Battle, ship: Ship) -> tuple[str, ...]:
    ships, state, spec = battle.ships, ship.state, spec_of(ship.design)
    found = [f"Controlled by {ships[h.by].name} until broken: {describe(h)}" for h in state.held]
    if state.cloaked:
        found.append("Hidden by ECM until it attacks or changes mode")
    if state.grapple:
        words = grapple_in_words(battle, state.grapple)
        found.append(f"Attached to {ships[state.grapple.target].name}: {words}")
    for other in ships:
        if (grapple := other.state.grapple) and grapple.target == ship.id:
            found.append(f"Gripped by {other.name}: {grapple_in_words(battle, grapple)}")
    for flight in battle.shared.flights:
        if flight.target == ship.id:
            found.append(f"From {ships[flight.ship].name}: {flight_in_words(battle, flight)}")
    patches = [f"{spec.name(system)} +{per_cent(size)}" for system, size in state.patches if size]
    if patches:
        found.append(f"Patched until the battle ends: {', '.join(patches)}")
    return tuple(found)
