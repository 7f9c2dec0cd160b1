"""A ship's card on the board, which has no map to show (EX-54)."""

from shipyard_gui.rules.blocks import Fact, Facts, Track, Tracks

from ..combat.condition import GUARD_AR, condition_of, ecm_effect, shield_strength, works
from ..state import Battle, Ship
from . import tracks

_DEFENCES = ("shields", "hull")
_DANGERS = ("exatmo_drive", "gravity")


def card(battle: Battle, ship: Ship) -> tuple[Facts | Tracks, ...]:
    state, now = ship.state, condition_of(ship)
    spec = now.spec
    guard = ecm_effect(state, now, "defence", GUARD_AR)
    facts = [
        Fact("Computer", str(now.computer)),
        Fact("Drive", str(now.drive)),
        Fact("AR to beat", f"{state.ar + guard:,}"),
    ]
    if state.stance.shields and works(spec, state, "shields"):
        facts.append(Fact("Shields absorb", f"{shield_strength(state, now):,}"))
    defences = [tracks.system_track(spec, state, s) for s in _DEFENCES if s in spec.fitted]
    defences.insert(len(defences) - 1, Track("AR", max(spec.ar, state.ar), state.ar))
    defences += tracks.stores(spec, state)[1:]
    shown = {*_DEFENCES, *_DANGERS}
    if battle.rulings["computer_is_bridge"]:
        shown.add("computer")
    systems = [tracks.system_track(spec, state, s) for s in spec.systems if s not in shown]
    return (
        Facts("", tuple(facts)),
        Tracks("Defences, outermost first", tuple(defences)),
        Tracks("Systems", tuple(systems)),
    )
