"""The move that a bot declares. Every one is chosen here."""

from collections.abc import Sequence

from shipyard_gui.rules.battle.wants import Wants

from ..combat.condition import condition_of
from ..combat.movement import hindrance, must_outrun
from ..state import ESCAPES, Battle, Move, Ship, plan_of


def way_out(battle: Battle, ship: Ship, enemies: Sequence[Ship]) -> Move | None:
    """EX-13: an escape that no pursuer can stop, as things stand. The surest comes first."""
    plan = plan_of(battle, ship.id)
    sure: tuple[Move, ...] = ("dive", "jump")
    for move in sure:
        if not hindrance(battle, ship, move, plan):
            return move
    drive = condition_of(ship).drive
    caught = must_outrun(battle, ship) and any(condition_of(e).drive >= drive for e in enemies)
    return None if caught or hindrance(battle, ship, "run") else "run"


def choose_move(battle: Battle, ship: Ship, wanted: Wants, target: Ship | None) -> Move:
    """A ship that would flee but cannot stands and fights."""
    if wanted.flee:
        enemies = [enemy for enemy in battle.enemies(ship) if not enemy.state.cloaked]
        if move := way_out(battle, ship, enemies):
            return move
        chased = any(
            e.state.stance.move == "pursue" and e.state.stance.target == ship.id for e in enemies
        )
        return "hold" if chased or hindrance(battle, ship, "run") else "run"
    if target is None or target.out:
        return "hold"
    # Pursuing lays it open to mines, so it takes a ship that has run, or a quarry that may.
    may_run = target.id in wanted.quarry and (battle.round == 1 or must_outrun(battle, target))
    if not (may_run or target.state.stance.move in ESCAPES):
        return "hold"
    drive = condition_of(ship).drive
    return "pursue" if drive and drive >= condition_of(target).drive else "hold"  # EX-80
