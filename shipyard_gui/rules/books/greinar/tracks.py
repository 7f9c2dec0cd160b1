"""A ship's damage and stores as tracks, for the screen and the sheet alike."""

from ...blocks import Mark, Track
from .craft import Craft
from .modules import AT_75, GONE, SHARES, TOTAL_LIMIT, module, stage, threshold
from .protection import ars_full, ars_held, ars_rate
from .state import State


def plating_track(craft: Craft, state: State) -> Track:
    left = craft.plating - state.plating_lost
    return Track("Plating", craft.plating, left, status="" if left else "gone")


def part_track(craft: Craft, state: State, part: int) -> Track:
    full, lost, rows = craft.points[part], state.lost[part], module(part).penalties
    marks = tuple(
        Mark(threshold(full, at), f"{SHARES[at]}%: {rows[at].news(rows[at - 1])}")
        for at in range(AT_75, GONE + 1)
        if rows[at] != rows[at - 1]
    )
    return Track(craft.parts[part], full, full - lost, marks, status=rows[stage(full, lost)].words)


def total_track(craft: Craft, state: State) -> Track:
    limit = TOTAL_LIMIT * craft.vep
    marks = (Mark(0, "any more: ship destroyed"),)
    status = "ship destroyed" if state.total > limit else ""
    return Track("All modules (3 × VEP)", limit, max(0, limit - state.total), marks, status=status)


def ars_tracks(craft: Craft, state: State) -> tuple[Track, ...]:
    if not ars_full(craft, state):
        return ()
    stopped = state.plating_lost == craft.plating
    status = "stopped" if stopped else f"mends {ars_rate(craft, state):,} a round"
    return (Track("ARS", ars_full(craft, state), ars_held(craft, state), status=status),)


def ammo_tracks(craft: Craft, state: State) -> tuple[Track, ...]:
    return tuple(
        Track(weapon.name, weapon.ammo, max(0, weapon.ammo - gun.used), unit="shots")
        for weapon, gun in zip(craft.weapons, state.guns, strict=True)
        if weapon.ammo
    )
