"""A ship's damage and stores as tracks, for the screen and the sheet alike."""

from functools import lru_cache

from shipyard_gui.rules.blocks import Danger, Mark, Track

from ..combat.protection import ars_full, ars_held, ars_rate
from ..design.modules import (
    AT_75,
    GONE,
    HULL,
    LIFE_SUPPORT,
    SHARES,
    TOTAL_LIMIT,
    module,
    stage,
    threshold,
)
from ..design.spec import Spec
from ..state import State


def plating_track(spec: Spec, state: State) -> Track:
    left = spec.plating - state.plating_lost
    return Track("Plating", spec.plating, left, status="" if left else "gone")


def part_track(spec: Spec, state: State, part: int) -> Track:
    full, lost, rows = spec.points[part], state.lost[part], module(part).penalties
    marks = tuple(
        Mark(threshold(full, at), f"{SHARES[at]}%: {rows[at].news(rows[at - 1])}")
        for at in range(AT_75, GONE + 1)
        if rows[at] != rows[at - 1]
    )
    return Track(spec.parts[part], full, full - lost, marks, status=rows[stage(full, lost)].words)


def total_left(spec: Spec, total: int) -> tuple[int, int]:
    """GR-28: all that its modules can take, and what is left of that."""
    limit = TOTAL_LIMIT * spec.vep
    return limit, max(0, limit - total)


def total_track(spec: Spec, state: State) -> Track:
    limit, left = total_left(spec, state.total)
    marks = (Mark(0, "any more: ship destroyed"),)
    status = "ship destroyed" if state.total > limit else ""
    return Track("All modules (3 × VEP)", limit, left, marks, status=status)


@lru_cache(maxsize=2048)
def dangers(spec: Spec, lost: tuple[int, ...], total: int, suited: bool) -> tuple[Danger, ...]:
    """GR-28, GR-30, GR-38."""

    def of_module(part: int, outcome: str) -> Danger:
        full = spec.points[part]
        return Danger(Track(spec.parts[part], full, full - lost[part]), 0, outcome)

    found = [of_module(HULL, "destroyed at 0")]
    if not suited:
        found.append(of_module(LIFE_SUPPORT, "out at 0"))
    modules = Track("All modules", *total_left(spec, total))
    return (*found, Danger(modules, 0, "ship lost below 0"))


def ars_tracks(spec: Spec, state: State) -> tuple[Track, ...]:
    if not ars_full(spec, state):
        return ()
    stopped = state.plating_lost == spec.plating
    status = "stopped" if stopped else f"mends {ars_rate(spec, state):,} a round"
    return (Track("ARS", ars_full(spec, state), ars_held(spec, state), status=status),)


def ammo_tracks(spec: Spec, state: State) -> tuple[Track, ...]:
    return tuple(
        Track(weapon.name, weapon.ammo, max(0, weapon.ammo - gun.used), unit="shots")
        for weapon, gun in zip(spec.weapons, state.guns, strict=True)
        if weapon.ammo
    )
