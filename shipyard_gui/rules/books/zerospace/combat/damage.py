"""Losing Integrity, and being disabled (ZS-24)."""

from msgspec.structs import replace

from shipyard_gui.rules.dice.sources import Scribe

from ..design.spec import spec_of
from ..state import Battle, Ship
from .condition import badly_damaged, condition_of


def integrity_left(ship: Ship) -> int:
    return max(0, spec_of(ship.design).integrity - ship.state.lost)


def with_lost(ship: Ship, lost: int) -> Ship:
    """A ship that has lost this much: disabled at Integrity 0, and back in the fight above it."""
    full, state = spec_of(ship.design).integrity, ship.state
    lost = min(lost, full)
    if lost < full:
        ship = ship.with_fate("") if ship.out else ship
    elif ship.out != "destroyed":
        ship = ship.with_fate("disabled")
    return replace(ship, state=replace(state, lost=lost, patched=min(state.patched, lost)))


def lose_integrity(battle: Battle, ship: Ship, damage: int, log: Scribe) -> Battle:
    """Take Integrity from a ship. The caller checks the ending if that puts it out."""
    hurt = with_lost(ship, ship.state.lost + damage)
    if log.logs:
        full = spec_of(ship.design).integrity
        figures = f"−{damage}, {integrity_left(hurt)} of {full} left · ZS-24"
        was, now = (badly_damaged(condition_of(each)) for each in (ship, hurt))
        if now and not was and not hurt.out:
            figures += " · badly damaged: a penalty die on attack and defence · ZS-25"
        log.note("{} loses Integrity | {}", ship, figures)
        if hurt.out and not ship.out:
            log.alert("{} is disabled", ship)
    return battle.put(hurt)


def harm(ship: Ship) -> float:
    return ship.state.lost
