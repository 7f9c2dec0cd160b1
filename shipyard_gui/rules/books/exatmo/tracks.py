"""A ship's condition as tracks, for the panel and the sheet alike."""

from msgspec.structs import replace

from ...blocks import Mark, Track
from .fields import AR_FLOOR
from .kit import TURN_DAYS, Kit
from .levels import turns_of_fuel
from .state import State
from .systems import FULL, condition, points

FUEL_NOTE = "Raised shields burn two turns of fuel in one. A jump burns four."
LAYERS = ("shields", "hull", "gravity", "life_support")
_DISABLED = (Mark(9, "disabled"),)
_DEFEAT = (Mark(9, "defeated"),)
_MARKS = {
    "gravity": (Mark(29, "defeated"),),
    "life_support": (Mark(0, "all die"),),
    **dict.fromkeys(("exatmo_drive", "exatmo_feed", "consumption"), _DEFEAT),
}


def system_track(kit: Kit, state: State, system: str, bridge: bool = False) -> Track:
    """`bridge` says that losing the computer loses the bridge."""
    function = getattr(state.function, system)
    marks = _DEFEAT if bridge and system == "computer" else _MARKS.get(system, _DISABLED)
    status = "" if function == FULL else condition(function)
    return Track(kit.name(system), 100, points(function), marks, "%", status)


def onion(kit: Kit, state: State) -> tuple[Track, ...]:
    """EX-45, outermost first. Hull AR's track is the part of it that can be worn away."""
    tracks = [system_track(kit, state, layer) for layer in LAYERS if layer in kit.fitted]
    full = max(kit.ar, state.ar) - AR_FLOOR
    if full:
        status = f"AR {state.ar:,}" if state.ar < kit.ar else ""
        armour = Track(f"Hull AR above {AR_FLOOR}", full, state.ar - AR_FLOOR, status=status)
        tracks.insert("shields" in kit.fitted, armour)
    return tuple(tracks)


def systems(kit: Kit, state: State, bridge: bool, quiet: bool = False) -> tuple[Track, ...]:
    """All but the onion. `quiet` is for paper: thresholds go unnamed, and a star marks defeat."""
    found = [system_track(kit, state, s, bridge) for s in kit.systems if s not in LAYERS]
    if quiet:
        found = [replace(t, label=t.label + " *" * (t.marks == _DEFEAT), marks=()) for t in found]
    return tuple(found)


def stores(kit: Kit, state: State) -> tuple[Track, ...]:
    """Fuel in turns of combat, and the actives' charges."""
    turns = turns_of_fuel(state)
    status = f"{turns_of_fuel(state, True)} with shields up" if state.stance.shields else ""
    fuel = Track("Fuel", max(kit.fuel // TURN_DAYS, turns), turns, unit="turns", status=status)
    if not kit.charges:
        return (fuel,)
    return fuel, Track("Charges", max(kit.charges, state.charges), state.charges)
