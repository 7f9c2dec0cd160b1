"""What the board shows: each ship at a glance, and the lines between ships."""

from functools import lru_cache

from shipyard_gui.rules.blocks import Danger, Facts, Link, Status, Track, Tracks, nearest_danger
from shipyard_gui.rules.book import Display
from shipyard_gui.rules.values import NOBODY, counted

from ..combat.boarding import WINS_NEEDED
from ..combat.condition import turns_of_fuel
from ..combat.ecm import subject
from ..combat.ending import defeat_cause
from ..design.spec import Spec, spec_of
from ..design.systems import DISABLED, FULL, SYSTEMS, points
from ..state import ESCAPES, Battle, Ship, State, grips
from . import tracks
from .card import card
from .panel import flight_in_words, grapple_in_words, lasting_effects, panel

_MODES = ("defence", "break", "assist", "control")
_MOVES = {"pursue": "Pursuing", "orbit": "In orbit", **dict.fromkeys(ESCAPES, "Escaping")}


@lru_cache(maxsize=2048)
def _status(spec: Spec, state: State, masked: bool) -> Status:
    stance, f = state.stance, state.function
    marks = []
    if state.cloaked:
        marks.append("Hidden")
    if state.held:
        marks.append("Controlled")
    if state.grapple:
        marks.append("Attached")
    if stance.move in _MOVES:
        marks.append(_MOVES[stance.move])
    if modes := [mode for mode in _MODES if mode in stance.ecm]:
        marks.append(f"ECM {', '.join(modes)}")
    if stance.shields and f.shields >= DISABLED:
        marks.append("Shields up")
    if masked:
        summary = "Damage unknown"
    else:
        fuel = counted(turns_of_fuel(state, stance.shields), "turn")
        drive = f"Drive {points(f.exatmo_drive)}%" if spec.drive else "No drive"
        summary = f"{drive} · AR {state.ar:,} · fuel {fuel}"
        if damaged := sum(getattr(f, system) < FULL for system in SYSTEMS):
            summary = f"{counted(damaged, 'system')} damaged · {summary}"
    impaired = not masked and any(getattr(f, system) < DISABLED for system in SYSTEMS)
    return Status(summary, tuple(marks), impaired)


@lru_cache(maxsize=2048)
def _bars(spec: Spec, state: State, bridge: bool) -> tuple[Track, ...]:
    outer = tracks.outer_defence(spec, state)
    nearest = nearest_danger(tracks.dangers(spec, state, bridge)).track
    return (outer,) if outer.label == nearest.label else (outer, nearest)


def _bridge_dangers(battle: Battle, ship: Ship) -> tuple[Danger, ...]:
    """EX-11, EX-28: only once it is lost, or boarders are attached."""
    if ship.state.bridge != "held":
        return (Danger(Track("Bridge", WINS_NEEDED, 0), 0, ship.state.bridge),)
    wins = [s.state.grapple.wins for s in battle.ships if s.state.grapple and grips(s, ship)]
    if not wins:
        return ()
    track = Track("Bridge", WINS_NEEDED, max(0, WINS_NEEDED - max(wins)))
    return (Danger(track, 0, f"taken if the boarders win {WINS_NEEDED} fights"),)


class ExatmoDisplay(Display):
    def status(self, battle: Battle, ship: Ship) -> Status:
        if ship.out and ship.on_board:
            why = (
                ""
                if ship.masked
                else defeat_cause(spec_of(ship.design), ship.state, battle.rulings)
            )
            return Status(why.capitalize() or "Adrift")
        return _status(spec_of(ship.design), ship.state, ship.masked)

    panel = staticmethod(panel)

    def tracks(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        return tracks.all_that_can_be_hit(spec_of(ship.design), ship.state)

    def dangers(self, battle: Battle, ship: Ship) -> tuple[Danger, ...]:
        if ship.masked:
            return ()
        own = tracks.dangers(spec_of(ship.design), ship.state, battle.rulings["computer_is_bridge"])
        return (*own, *_bridge_dangers(battle, ship))

    def bars(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        if ship.masked:
            return ()
        return _bars(spec_of(ship.design), ship.state, battle.rulings["computer_is_bridge"])

    def card(self, battle: Battle, ship: Ship) -> tuple[Facts | Tracks, ...]:
        return () if ship.masked else card(battle, ship)

    def links(self, battle: Battle) -> tuple[Link, ...]:
        links = []
        for ship in battle.ships:
            state = ship.state
            if state.grapple:
                links.append(
                    Link(
                        "attached",
                        ship.id,
                        state.grapple.target,
                        grapple_in_words(battle, state.grapple),
                    )
                )
            elif state.stance.target != NOBODY:
                pursues = state.stance.move == "pursue"
                links.append(Link("pursuit" if pursues else "target", ship.id, state.stance.target))
            for hold in state.held:
                links.append(Link("control", hold.by, ship.id, subject(hold.system)))
        for flight in battle.shared.flights:
            label = flight_in_words(battle, flight)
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

    effects = staticmethod(lasting_effects)
