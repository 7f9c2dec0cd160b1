"""A ship's condition as tracks, for the panel and the sheet alike."""

from msgspec.structs import replace

from shipyard_gui.rules.blocks import Danger, Mark, Track

from ..combat.condition import jump_days, turns_of_fuel
from ..combat.ending import LEAST_GRAVITY
from ..combat.locations import outer_layer
from ..design.fields import AR_FLOOR
from ..design.spec import TURN_DAYS, Spec
from ..design.systems import DISABLED, FULL, damage_grade, points
from ..state import State

LAYERS = ("shields", "hull", "gravity", "life_support")
_DISABLED = (Mark(9, "disabled"),)
_DEFEAT = (Mark(9, "defeated"),)
_MARKS = {
    "gravity": (Mark(29, "defeated"),),
    "life_support": (Mark(0, "all die"),),
    **dict.fromkeys(("exatmo_drive", "exatmo_feed", "consumption"), _DEFEAT),
}


def system_track(spec: Spec, state: State, system: str, bridge: bool = False) -> Track:
    """`bridge` says that losing the computer loses the bridge."""
    function = getattr(state.function, system)
    marks = _DEFEAT if bridge and system == "computer" else _MARKS.get(system, _DISABLED)
    if system == "gravity" and spec.couched:  # EX-79
        marks = (Mark(0, "life support next"),)
    elif system == "consumption" and not spec.drive:  # EX-80
        marks = _DISABLED
    status = "" if function == FULL else damage_grade(function)
    return Track(spec.name(system), 100, points(function), marks, "%", status)


def onion(spec: Spec, state: State) -> tuple[Track, ...]:
    """EX-45, outermost first. Hull AR's track is the part of it that can be worn away."""
    tracks = [system_track(spec, state, layer) for layer in LAYERS if layer in spec.fitted]
    full = max(spec.ar, state.ar) - AR_FLOOR
    if full:
        status = f"AR {state.ar:,}" if state.ar < spec.ar else ""
        armour = Track(f"Hull AR above {AR_FLOOR}", full, state.ar - AR_FLOOR, status=status)
        tracks.insert(1 if "shields" in spec.fitted else 0, armour)
    return tuple(tracks)


def _starred(track: Track) -> Track:
    label = f"{track.label} *" if track.marks == _DEFEAT else track.label
    return replace(track, label=label, marks=())


def systems(spec: Spec, state: State, bridge: bool, quiet: bool = False) -> tuple[Track, ...]:
    """All but the onion. `quiet` is for paper: thresholds go unnamed, and a star marks defeat."""
    found = [system_track(spec, state, s, bridge) for s in spec.systems if s not in LAYERS]
    if quiet:
        found = [_starred(track) for track in found]
    return tuple(found)


def fuel_track(spec: Spec, state: State) -> Track:
    turns = turns_of_fuel(state)
    shielded = turns_of_fuel(state, shielded=True)
    status = f"{shielded} with shields up" if state.stance.shields else ""
    return Track("Fuel", max(spec.fuel // TURN_DAYS, turns), turns, unit="turns", status=status)


def fuel_note(spec: Spec, state: State) -> str:
    jump = {2: "two", 4: "four"}[jump_days(spec, state) // TURN_DAYS]
    return f"Raised shields burn two turns of fuel in one. A jump burns {jump}."


def stores(spec: Spec, state: State) -> tuple[Track, ...]:
    """Fuel in turns of combat, and the actives' charges."""
    fuel = fuel_track(spec, state)
    if not spec.charges:
        return (fuel,)
    return fuel, Track("Charges", max(spec.charges, state.charges), state.charges)


def _function(label: str, function: int) -> Track:
    return Track(label, 100, points(function), unit="%")


def dangers(spec: Spec, state: State, bridge: bool) -> tuple[Danger, ...]:
    """EX-11: the ways to lose that lie in the ship itself."""
    f = state.function

    def under(label: str, function: int, least: int) -> Danger:
        limit = points(least)
        return Danger(_function(label, function), limit - 1, f"defeated under {limit}%")

    found = []
    if spec.drive:
        found.append(under("Drive", f.exatmo_drive, DISABLED))
        found.append(under("Fuel feed", f.exatmo_feed * f.consumption // FULL, DISABLED))
    if spec.couched:
        found.append(Danger(_function("Life support", f.life_support), 0, "all die at 0"))
    else:
        found.append(under("Gravity", f.gravity, LEAST_GRAVITY))
    if bridge:
        found.append(under("Computer", f.computer, DISABLED))
    return (*found, Danger(fuel_track(spec, state), 0, "defeated at 0"))


def outer_defence(spec: Spec, state: State) -> Track:
    """EX-45: the layer of the onion that the next hit on it would reach."""
    layer = outer_layer(spec, state)
    if layer == "hull_ar":
        return Track("AR", max(spec.ar, state.ar), state.ar)
    return _function(spec.name(layer), getattr(state.function, layer))


def _within_a_sentence(name: str) -> str:
    return name[0].lower() + name[1:]


def all_that_can_be_hit(spec: Spec, state: State) -> tuple[Track, ...]:
    """The onion from the outside in, then the other systems, then the fuel."""
    layers = [layer for layer in LAYERS if layer in spec.fitted]
    found = [
        _function(_within_a_sentence(spec.name(system)), getattr(state.function, system))
        for system in dict.fromkeys((*layers, *spec.systems))
    ]
    found.insert(1 if "shields" in spec.fitted else 0, Track("Hull AR", spec.ar, state.ar))
    found.append(replace(fuel_track(spec, state), label="fuel"))
    return tuple([replace(track, seen_as=track.label) for track in found])
