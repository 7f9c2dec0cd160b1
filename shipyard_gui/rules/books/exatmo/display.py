"""What the board and the side panel show (EX-54)."""

from functools import lru_cache

from ...blocks import Block, Fact, Facts, Link, Prose, Status, Tracks
from ...book import Display
from ...values import NOBODY, counted, signed
from . import tracks
from .defeat import cause
from .ecm import describe, subject
from .kit import Kit, kit_of
from .levels import (
    ASSIST_AIM,
    GUARD_AR,
    ecm_effect,
    levels,
    other_drive,
    shield_strength,
    turns_of_fuel,
    works,
)
from .secrets import reports_true
from .state import ESCAPES, Fight, Flight, Grapple, State, Vessel
from .systems import DISABLED, FULL, SYSTEMS, per_cent, points

_MODES = {"assist": "ECM assist", "defence": "ECM defence", "break": "ECM break"}
_MOVES = {"pursue": "Pursuing", "orbit": "In orbit", **dict.fromkeys(ESCAPES, "Escaping")}


@lru_cache(maxsize=2048)
def _status(kit: Kit, state: State, masked: bool) -> Status:
    stance, f = state.stance, state.function
    marks = (
        state.cloaked and "Hidden",
        state.held and "Controlled",
        state.grapple and "Attached",
        _MOVES.get(stance.move),
        stance.shields and f.shields >= DISABLED and "Shields up",
        *dict.fromkeys(map(_MODES.get, stance.ecm)),
    )
    if masked:
        summary = "Damage unknown"
    else:
        fuel = counted(turns_of_fuel(state, stance.shields), "turn")
        summary = f"Drive {points(f.exatmo_drive)}% · AR {state.ar:,} · fuel {fuel}"
        if damaged := sum(getattr(f, system) < FULL for system in SYSTEMS):
            summary = f"{counted(damaged, 'system')} damaged · {summary}"
    return Status(summary, tuple(mark for mark in marks if mark))


def _progress(grapple: Grapple) -> str:
    if grapple.locked:
        return "airlock shut"
    if grapple.turns:
        way = "breach" if grapple.entry else "airlock opens"
        return f"{way} in {counted(grapple.turns, 'turn')}"
    return (
        f"boarders in, {grapple.wins}–{grapple.losses}"
        if grapple.wins + grapple.losses
        else "boarders in"
    )


def _missiles(battle: Fight, flight: Flight) -> str:
    left = flight.due - battle.round
    when = f"in {counted(left, 'turn')}" if left > 0 else "this turn"
    return f"{counted(flight.count, 'missile')} {when}"


def _figures(battle: Fight, ship: Vessel) -> tuple[Fact, ...]:
    kit, state, level = kit_of(ship.design), ship.state, levels(ship)
    guard = ecm_effect(state, level, "defence", GUARD_AR)
    assist = ecm_effect(state, level, "assist", ASSIST_AIM)
    drives = (level.drive, other_drive(kit, state, "inatmo"), other_drive(kit, state, "special"))
    bonus = level.aim * level.gunnery
    facts = [
        Fact("Computer", f"{level.computer} of {kit.computer}", "Its level now · EX-03"),
        Fact("Drives", " / ".join(map(str, drives)), "Exatmo, inatmo and special levels now"),
        Fact("AR to beat", f"{state.ar + guard:,}", f"{state.ar} Hull AR + {guard} ECM · EX-01"),
        Fact("Attack", signed(bonus + assist), f"{bonus} gunnery + {assist} ECM · EX-29"),
    ]
    if works(kit, state, "shields"):
        strength = f"{shield_strength(state, level):,} HPS"
        facts.append(
            Fact("Shields", strength if state.stance.shields else "lowered", f"{strength} · EX-38")
        )
    if not battle.rulings["public_damage"]:
        text = "Without intact defensive ECM or the program, the GM may falsify them · EX-56"
        facts.append(Fact("Damage reports", "true" if reports_true(ship) else "doubtful", text))
    return tuple(facts)


class ExatmoDisplay(Display):
    def status(self, battle: Fight, ship: Vessel) -> Status:
        if ship.out and ship.on_board:
            why = "" if ship.masked else cause(ship.state, battle.rulings)
            return Status(why.capitalize() or "Adrift")
        return _status(kit_of(ship.design), ship.state, ship.masked)

    def panel(self, battle: Fight, ship: Vessel) -> tuple[Block, ...]:
        effects = self.effects(battle, ship)
        now = (Prose("Now", effects),) if effects else ()
        if ship.masked:
            return (*now, Prose("Damage", ("Its damage is not known.",)))
        kit, state = kit_of(ship.design), ship.state
        systems = tracks.systems(kit, state, battle.rulings["computer_is_bridge"])
        return (
            Tracks("The onion", tracks.onion(kit, state), layers=True),
            Facts("", _figures(battle, ship)),
            *now,
            Tracks("Stores", tracks.stores(kit, state)),
            Tracks("Systems, worst first", tuple(sorted(systems, key=lambda track: track.left))),
        )

    def links(self, battle: Fight) -> tuple[Link, ...]:
        links = []
        for ship in battle.ships:
            state = ship.state
            if state.grapple:
                links.append(
                    Link("attached", ship.id, state.grapple.target, _progress(state.grapple))
                )
            elif state.stance.target != NOBODY:
                pursues = state.stance.move == "pursue"
                links.append(Link("pursuit" if pursues else "target", ship.id, state.stance.target))
            for hold in state.held:
                links.append(Link("control", hold.by, ship.id, subject(hold.system)))
        for flight in battle.shared.flights:
            label = _missiles(battle, flight)
            progress = (battle.round - flight.launched + 1) / (
                max(0, flight.due - flight.launched) + 2
            )
            links.append(
                Link("missile", flight.ship, flight.target, label, min(max(progress, 0), 1))
            )
        for laid in battle.shared.mines:
            links.append(
                Link("mines", laid.ship, laid.target, counted(laid.count, laid.weapon[:-1]))
            )
        there = [ship.on_board for ship in battle.ships]
        return tuple([link for link in links if there[link.source] and there[link.target]])

    def effects(self, battle: Fight, ship: Vessel) -> tuple[str, ...]:
        ships, state, kit = battle.ships, ship.state, kit_of(ship.design)
        found = [
            f"Controlled by {ships[h.by].name} until broken: {describe(h)}" for h in state.held
        ]
        if state.cloaked:
            found.append("Hidden by ECM until it attacks or changes mode")
        if state.grapple:
            found.append(
                f"Attached to {ships[state.grapple.target].name}: {_progress(state.grapple)}"
            )
        for flight in battle.shared.flights:
            if flight.target == ship.id:
                found.append(f"From {ships[flight.ship].name}: {_missiles(battle, flight)}")
        patches = [
            f"{kit.name(system)} +{per_cent(size)}" for system, size in state.patches if size
        ]
        if patches:
            found.append(f"Patched until the battle ends: {', '.join(patches)}")
        return tuple(found)
