"""How a fight looks to the bot: each ship's rate of damage, and its chance to win the race."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ...values import NOBODY, Table, clamp
from .catalogue import MINI_MISSILES, MISSILES, NAVAL, TYPES, WEAPONS, WeaponKey
from .combat import health
from .kit import Kit, kit_of
from .levels import ASSIST_AIM, GUARD_AR, Levels, ecm_effect, levels, works
from .rolls import Aim, attack_roll, lookout_roll
from .salvo import gunnery
from .state import Fight, Vessel
from .weapons import GUNS, LAUNCHERS, flight_time, full_salvo, outruns

ROLLS_TO_WIN = 45  # about how many damage rolls defeat a whole ship
ROLLS_ON_SHIELDS = 8
DECISIVENESS = 2.5  # how surely the faster side wins a race
TRICKLE = 0.05  # keeps the ratio of two rates finite
_FUNCTIONS = attrgetter(*TYPES)

# Each weapon with its shots a turn and its gunnery bonus.
Battery = tuple[tuple[WeaponKey, float, int], ...]


def battery(battle: Fight, ship: Vessel, target: Vessel, mines: bool = False) -> Battery:
    """What a ship fires in a turn, with its launchers on missiles or on mines."""
    ours, theirs = levels(ship), levels(target)
    outrun = not mines and theirs.drive > ours.drive and outruns(battle, target, ship)
    functions = _FUNCTIONS(ship.state.function)
    return _battery(kit_of(ship.design), ours, functions, theirs, mines, outrun, battle.rulings)


@lru_cache(maxsize=16384)
def _battery(
    kit: Kit,
    ours: Levels,
    functions: tuple[int, ...],
    theirs: Levels,
    mines: bool,
    outrun: bool,
    rulings: Table,
) -> Battery:
    found = []
    for system, function in zip(TYPES, functions, strict=True):
        weapon = GUNS.get(system) or LAUNCHERS[system][mines]
        count: float = full_salvo(weapon, ours, function) if system in kit.arms else 0
        if weapon.spotted_on:
            count *= 1 - lookout_roll(0, theirs, weapon.spotted_on).p
        elif weapon is MISSILES:
            count /= flight_time(ours, theirs) or 1
        if count and not (outrun and weapon is MINI_MISSILES):
            found.append((weapon.key, count, gunnery(ours, weapon, rulings)))
    return tuple(found)


@lru_cache(maxsize=8192)
def _rolls(weapon: WeaponKey, margin: int) -> float:
    """The damage rolls that one shot earns on average, when AR exceeds its bonuses by `margin`."""
    outcomes, ways, _ = attack_roll(Aim(0, weapon, "", 0, 0), NOBODY, margin, 0).ladder
    worth = (0, 1, 2 if weapon == NAVAL.key else 1)
    return sum(worth[outcome] * n for outcome, n in zip(outcomes, ways, strict=True)) / sum(ways)


@lru_cache(maxsize=16384)
def rate(guns: Battery, ar: int, ecm: int) -> float:
    """Damage rolls a turn on this Hull AR. `ecm` is the defence less the assist."""
    total = TRICKLE
    for weapon, count, bonus in guns:
        margin = ar - bonus + (0 if WEAPONS[weapon].spotted_on else ecm)
        total += count * _rolls(weapon, clamp(margin, 0, 1000))
    return total


class Screen(NamedTuple):
    """What a ship's ECM adds to its attack rolls and to its AR."""

    assist: int
    guard: int


def screen(ship: Vessel) -> Screen:
    """As last declared. A ship that has shown nothing yet is expected to make the usual start."""
    state, level = ship.state, levels(ship)
    if not state.stance.ecm:
        units = kit_of(ship.design).units
        return Screen(ASSIST_AIM * level.ecm * (units > 1), GUARD_AR * level.ecm * (units > 0))
    guard = ecm_effect(state, level, "defence", GUARD_AR)
    guard = guard or ecm_effect(state, level, "break", GUARD_AR)
    return Screen(ecm_effect(state, level, "assist", ASSIST_AIM), guard)


def stamina(ship: Vessel) -> float:
    """About how many more damage rolls it can take."""
    shields = works(kit_of(ship.design), ship.state, "shields")
    return 1 + ROLLS_TO_WIN * health(ship) + ROLLS_ON_SHIELDS * shields


def winning(dealt: float, taken: float, ours: float, theirs: float) -> float:
    """The chance to win a race at these rates, with this stamina on each side."""
    lead = (dealt * max(ours, 0) / (taken * theirs)) ** DECISIVENESS
    return lead / (1 + lead)
