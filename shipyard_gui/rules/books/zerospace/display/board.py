"""What the board shows: each ship at a glance, range bands, and the lines between ships."""

from shipyard_gui.rules.blocks import Band, Danger, Link, Status, Track
from shipyard_gui.rules.book import Display
from shipyard_gui.rules.values import NOBODY, Table

from ..combat import attacks
from ..combat.condition import badly_damaged, condition_of
from ..combat.damage import integrity_left
from ..combat.ranges import OUT_OF_CONTACT, band_label, span
from ..combat.self_destruct import is_ticking
from ..combat.systems import SYSTEMS
from ..design.spec import spec_of
from ..state import Battle, Ship
from .panel import lasting_effects, panel
from .tracks import integrity_track

_LINK_LABELS = {"close": "closing", "hold": "holding", "open": "opening", "flee": "keeping off"}


def _marks(ship: Ship) -> tuple[str, ...]:
    state = ship.state
    conditions = (
        (state.explodes, "Self destruct"),
        (state.held_by, "Held"),
        (state.field_up, "Camouflaged"),
        (state.evasive, "Evasive"),
        (state.shielded, "Shields"),
        (not state.aware, "Unaware"),
        (state.surprised, "Surprised"),
        (state.blind, "Blind"),
        (state.trapped, "Crew trapped"),
        (state.lost and badly_damaged(condition_of(ship)), "Badly damaged"),
    )
    marks = [mark for on, mark in conditions if on]
    return (*marks, *[SYSTEMS[outage.system].mark for outage in state.outages])


class ZeroSpaceDisplay(Display):
    def status(self, battle: Battle, ship: Ship) -> Status:
        marks: tuple[str, ...] = ()
        if not ship.out:
            marks = _marks(ship)
        elif is_ticking(ship):
            marks = ("Self destruct",)
        if ship.masked:
            return Status(ship.design.outline, marks)
        summary = f"Integrity {integrity_left(ship)}/{spec_of(ship.design).integrity}"
        return Status(summary, marks, bool(ship.state.outages or ship.state.trapped))

    panel = staticmethod(panel)

    def tracks(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        return (integrity_track(condition_of(ship)),)

    def dangers(self, battle: Battle, ship: Ship) -> tuple[Danger, ...]:
        if ship.masked:
            return ()
        return (Danger(integrity_track(condition_of(ship)), 0, "disabled at 0"),)

    def bands(self, battle: Battle, ship: Ship, picks: Table) -> tuple[Band, ...]:
        reach = (
            -1 if ship.masked else attacks.weapon_reach(condition_of(ship), "guns", battle.rulings)
        )
        return tuple(
            Band(band_label(index, battle.rulings), *span(index), index <= reach)
            for index in range(OUT_OF_CONTACT)
        )

    def links(self, battle: Battle) -> tuple[Link, ...]:
        ships, links = battle.ships, []
        for ship in ships:
            state = ship.state
            if ship.on_board:
                links += [
                    Link("hold", i, ship.id, "tractor") for i in state.held_by if not ships[i].out
                ]
            if not ship.out and state.order in _LINK_LABELS:
                other = state.ordered_at
                if other != NOBODY and not ships[other].out:
                    label = _LINK_LABELS[state.order]
                    away = state.order in ("open", "flee")
                    links.append(Link("retreat" if away else "pursuit", ship.id, other, label))
        return tuple(links)

    effects = staticmethod(lasting_effects)
