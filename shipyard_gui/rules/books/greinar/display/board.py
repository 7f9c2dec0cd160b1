"""What the board shows: each ship at a glance, range bands, and the lines between ships."""

from itertools import groupby

from shipyard_gui.rules.blocks import Band, Danger, Link, Status, Track
from shipyard_gui.rules.book import Display
from shipyard_gui.rules.values import NOBODY, Table, signed

from ..combat.attacks import RANGE_PENALTY, damage_share
from ..combat.checks import link_members
from ..combat.condition import condition_of
from ..combat.ending import usable_weapons
from ..combat.round import MISSILES, SHOOTING
from ..design.crew import ACTIONS
from ..design.modules import ENGINE, GONE, module
from ..design.spec import BANDS, NO_SHOT, SHORT, Weapon, spec_of
from ..state import Battle, Ship
from . import tracks
from .panel import lasting_effects, panel


def _shown_weapon(battle: Battle, ship: Ship, picks: Table) -> list[Weapon]:
    weapons = list(usable_weapons(ship))
    if chosen := [weapon for weapon in weapons if weapon.index == picks.get("weapon")]:
        return chosen
    late, rockets = battle.phase == MISSILES, battle.rulings["late_rockets"]
    if battle.phase == SHOOTING and battle.rulings["declared_missiles"]:
        return weapons
    return [weapon for weapon in weapons if weapon.is_late(rockets) == late] or weapons


def _band_label(weapons: list[Weapon], band: int, far: int) -> str:
    """It names the weapons that keep this band out to its edge."""
    named = [weapon for weapon in weapons if weapon.band(far) == band]
    words = f"{', '.join(weapon.name for weapon in named[:3])} {BANDS[band]}"
    if band == SHORT:
        return words
    words += f" {signed(RANGE_PENALTY[band])}"
    share = damage_share(named[0], band)
    return f"{words}, {share}% damage" if share < 100 and len(weapons) == 1 else words


def _bands(weapons: list[Weapon]) -> tuple[Band, ...]:
    reach = max((weapon.reach for weapon in weapons), default=-1)

    def best(distance: int) -> int:
        return min({w.band(distance) for w in weapons} - {NO_SHOT}, default=NO_SHOT)

    bands = []
    for band, run in groupby(range(reach + 1), best):
        span = list(run)
        label = "Too near" if band == NO_SHOT else _band_label(weapons, band, span[-1])
        bands.append(Band(label, span[0], span[-1], band != NO_SHOT))
    return tuple(bands)


class GreinarDisplay(Display):
    def status(self, battle: Battle, ship: Ship) -> Status:
        state, marks = ship.state, []
        if not ship.out:
            if state.reserve:
                marks.append("Reserve")
            if state.holding:
                marks.append("Holding")
            if state.leaving:
                marks.append("Leaving")
        if ship.masked:
            return Status(ship.design.outline, tuple(marks))
        now = condition_of(ship)
        summary = " · ".join([bar.words for bar in self.bars(battle, ship)])
        if state.total and not ship.out:
            troubles = (
                ("No engine", now.stages[ENGINE] == GONE),
                ("No control", not now.in_control),
                ("Blind", not now.sensors),
            )
            marks += [word for word, applies in troubles if applies]
        return Status(summary, tuple(marks), bool(state.total) and GONE in now.stages)

    panel = staticmethod(panel)

    def tracks(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        spec, state = spec_of(ship.design), ship.state
        parts = zip(spec.parts, spec.points, state.lost, strict=True)
        return (
            Track("plating", spec.plating, spec.plating - state.plating_lost, seen_as="plating"),
            *[
                Track(name, full, full - lost, seen_as=module(part).name)
                for part, (name, full, lost) in enumerate(parts)
            ],
            Track("all modules", *tracks.total_left(spec, state.total)),
        )

    def dangers(self, battle: Battle, ship: Ship) -> tuple[Danger, ...]:
        if ship.masked:
            return ()
        state, suited = ship.state, battle.rulings["suited_crews"]
        return tracks.dangers(spec_of(ship.design), state.lost, state.total, suited)

    def bars(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        spec, inside = spec_of(ship.design), super().bars(battle, ship)
        if inside and spec.plating:
            return tracks.plating_track(spec, ship.state), *inside
        return inside

    def bands(self, battle: Battle, ship: Ship, picks: Table) -> tuple[Band, ...]:
        """The chosen weapon's bands; with several, the best band that any of them has."""
        return _bands([] if ship.masked else _shown_weapon(battle, ship, picks))

    def rulers(self, battle: Battle, ship: Ship) -> dict[str, tuple[Band, ...]]:
        """Weapons of one group with the same ranges share a ruler."""
        alike: dict[object, list[Weapon]] = {}
        for weapon in condition_of(ship).weapons:
            alike.setdefault((weapon.group, weapon.bands), []).append(weapon)
        return {
            f"{', '.join(w.name for w in weapons)} {weapons[0].group}": _bands(weapons[:1])
            for weapons in alike.values()
        }

    def links(self, battle: Battle) -> tuple[Link, ...]:
        ships, links, linked = battle.ships, [], set[int]()
        for ship in ships:
            if ship.state.edge.mark != NOBODY and not ship.out:
                links.append(Link("target", ship.id, ship.state.edge.mark))
        for signal in battle.shared.signals:
            scope, source = ACTIONS[signal.duty.action].scope, ships[signal.ship]
            if source.out or source.masked:
                continue
            if scope == "jam" and signal.duty.target != NOBODY:
                links.append(Link("control", source.id, signal.duty.target, "jamming"))
            elif scope == "link" and source.id not in linked:  # one line to each ship is enough
                members = [s.id for s in link_members(battle, source) if s.id not in linked]
                linked.update(members)
                links += [
                    Link("comms", source.id, other) for other in members if other != source.id
                ]
        links = [link for link in links if not ships[link.target].out]
        for missile in battle.shared.missiles:
            if ships[missile.ship].on_board and ships[missile.target].on_board:
                links.append(Link("missile", missile.ship, missile.target))
        return tuple(links)

    effects = staticmethod(lasting_effects)
