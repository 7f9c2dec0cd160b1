"""Whom and what a mission has a ship fire at: what the bot picks, and the menu suggests."""

from shipyard_gui.rules.battle.wants import Wants

from ..combat.attacks import Loaded, firing_range, in_reach
from ..combat.condition import condition_of, plating_left, points_left
from ..design.modules import ENGINE, LIFE_SUPPORT
from ..state import ANYWHERE, Battle, Ship
from .aiming import best_target


def target_for(battle: Battle, ship: Ship, weapons: Loaded, wanted: Wants) -> Ship | None:
    """The best of its quarry that these weapons reach, or else of all its enemies."""
    quarry = _quarry_in_reach(battle, ship, weapons, wanted) if wanted.quarry else ()
    return best_target(battle, ship, weapons, quarry)


def _quarry_in_reach(battle: Battle, ship: Ship, weapons: Loaded, wanted: Wants) -> list[Ship]:
    quarry = wanted.quarry_among(battle.enemies(ship))
    return [enemy for enemy in quarry if in_reach(weapons, firing_range(battle, ship, enemy))]


def part_to_stop(battle: Battle, target: Ship, wanted: Wants) -> int:
    """The part that keeps a quarry from leaving, or beats it and leaves it whole; or ANYWHERE."""
    whole = target.id in wanted.whole
    if not (whole or target.id in wanted.quarry) or plating_left(target):
        return ANYWHERE
    if target.state.leaving and condition_of(target).can_leave:
        return ENGINE
    part = ENGINE if battle.rulings["suited_crews"] else LIFE_SUPPORT
    return part if whole and points_left(target, part) else ANYWHERE
