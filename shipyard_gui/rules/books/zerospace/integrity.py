"""Integrity: losing it, being disabled, winning, and repairs (ZS-24, ZS-28, ZS-50)."""

from msgspec.structs import replace

from ...design.fields import Option
from ...dice.sources import Scribe
from ...values import NOBODY
from . import rolls, tractors
from .spec import spec
from .state import Fight, State, Vessel

REPAIRS = (
    Option("none", "No repairs", help="Systems come back by themselves; lost Integrity stays."),
    Option(
        "day",
        "A day's work",
        help="Half the Integrity lost since the last repair, rounded down; the trapped are freed.",
    ),
    Option("stardock", "A week in a stardock", help="Everything but the dead and lost cargo."),
)


def left(ship: Vessel) -> int:
    return max(0, spec(ship.design).integrity - ship.state.lost)


def with_lost(ship: Vessel, lost: int) -> Vessel:
    """A ship that has lost this much: disabled at Integrity 0, and back in the fight above it."""
    full, out, state = spec(ship.design).integrity, ship.out, ship.state
    lost = min(lost, full)
    if ship.on_board:
        out = (out or "disabled") if lost == full else ""
    return replace(ship, out=out, state=replace(state, lost=lost, patched=min(state.patched, lost)))


def wounded(battle: Fight, ship: Vessel, damage: int, log: Scribe) -> Fight:
    """Take Integrity from a ship. The caller settles the battle if that puts it out."""
    hurt = with_lost(ship, ship.state.lost + damage)
    if log.logs:
        full = spec(ship.design).integrity
        figures = f"−{damage}, {left(hurt)} of {full} left · ZS-24"
        was, now = (rolls.battered(rolls.unit(each)) for each in (ship, hurt))
        if now and not was and not hurt.out:
            figures += " · badly damaged: a penalty die on attack and defence · ZS-25"
        log.note("{} loses Integrity | {}", ship, figures)
        if hurt.out and not ship.out:
            log.alert("{} is disabled", ship)
    return battle.put(hurt)


def settled(battle: Fight, log: Scribe) -> Fight:
    """Drop the holds that have failed, and end the battle if at most one side is left."""
    for ship in battle.ships:
        if not ship.out and not left(ship):  # a wreck that the GM has brought in
            battle = battle.put(with_lost(ship, ship.state.lost))
    battle = tractors.slipped(battle, log)
    sides = battle.sides_left()
    return battle if len(sides) > 1 else battle.ended(min(sides, default=NOBODY))


def field_repair(state: State) -> int:
    """What a day's work restores: half of the damage that has not been worked on yet."""
    return (state.lost - state.patched) // 2


def repaired(ship: Vessel, repair: str) -> Vessel:
    """The ship between battles. Nothing that lasts only rounds goes with it."""
    old = ship.state
    state = State(old.lost, old.patched, dead=old.dead, cargo_lost=old.cargo_lost)
    if repair == "none" or ship.out == "destroyed":
        return replace(ship, state=replace(state, trapped=old.trapped))
    lost = old.lost - field_repair(old) if repair == "day" else 0
    return with_lost(replace(ship, state=replace(state, patched=lost)), lost)
