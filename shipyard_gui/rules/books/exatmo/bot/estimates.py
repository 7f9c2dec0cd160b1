"""How a fight looks to the bot: each ship's rate of damage, and its chance to win the race."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from shipyard_gui.rules.design import modules
from shipyard_gui.rules.dice.questions import ATTACK
from shipyard_gui.rules.values import Frozen, Table

from ..combat.attacks import GUNS, LAUNCHERS, flight_time, full_salvo
from ..combat.condition import (
    ASSIST_AIM,
    GUARD_AR,
    Condition,
    condition_of,
    intern_condition,
    works,
)
from ..combat.ending import soundness
from ..combat.rolls import bare_attack, lookout_roll
from ..combat.salvo import gunnery
from ..design.catalogue import MINI_MISSILES, MISSILES, NAVAL, TYPES, WEAPONS, WeaponKey
from ..design.spec import spec_of
from ..design.systems import ATTACK_ECM, DEFENSIVE_ECM, portion
from ..state import Mode, Ship

ROLLS_TO_WIN = 45  # about how many damage rolls defeat a whole ship
ROLLS_ON_SHIELDS = 8
DECISIVENESS = 2.5  # how surely the faster side wins a race
TRICKLE = 0.05  # keeps the ratio of two rates finite
FIRST_SEEN: tuple[Mode, ...] = ("defence", "assist")  # expected of a ship that has shown nothing

_ARMS_AND_ECM = attrgetter(*TYPES, *ATTACK_ECM, *DEFENSIVE_ECM)


class Screen(Frozen, frozen=True):
    """What ECM adds to a ship's attack rolls and to its AR."""

    assist: int
    guard: int


NO_SCREEN = Screen(0, 0)


@lru_cache(maxsize=16384)
def _rolls(weapon: WeaponKey, margin: int) -> float:
    """The damage rolls that one shot earns on average, when AR exceeds its bonuses by `margin`."""
    outcomes, ways, _ = bare_attack(weapon, margin).ladder
    worth = (0, 1, 2 if weapon == NAVAL.key else 1)
    return sum(worth[outcome] * n for outcome, n in zip(outcomes, ways, strict=True)) / sum(ways)


class Battery:
    """Each weapon that a ship fires in a turn, with its shots and its gunnery bonus."""

    __slots__ = ("guns",)

    def __init__(self, guns: tuple[tuple[WeaponKey, float, int], ...]) -> None:
        self.guns = guns


_battery = lru_cache(maxsize=4096)(Battery)  # equal batteries are one object, and a cheap key


@lru_cache(maxsize=32768)
def rate(battery: Battery, ar: int, ecm: int) -> float:
    """Damage rolls a turn on this Hull AR. `ecm` is the defence less the assist."""
    total = TRICKLE
    for weapon, count, bonus in battery.guns:
        margin = ar - bonus + (0 if WEAPONS[weapon].spotted_on else ecm)
        total += count * _rolls(weapon, margin)
    return total


class Strength:
    """What a ship brings to a fight, apart from its armour."""

    __slots__ = ("arms", "firing", "now", "screen", "units")

    def __init__(self, now: Condition, functions: tuple[int, ...], modes: tuple[Mode, ...]) -> None:
        self.now, self.arms = now, functions[: len(TYPES)]
        self.firing = intern_condition(
            replace(now, drive=0, piloting=0)
        )  # all that its guns depend on
        attack, defence = functions[len(TYPES) :], functions[-len(DEFENSIVE_ECM) :]
        self.units = tuple(
            Screen(portion(ASSIST_AIM * now.ecm, a), portion(GUARD_AR * now.ecm, d))
            for a, d in zip(attack[: now.spec.units], defence, strict=False)
        )
        jobs = list(zip(self.units, modes or FIRST_SEEN, strict=False))
        self.screen = Screen(
            max((unit.assist for unit, mode in jobs if mode == "assist"), default=0),
            max((unit.guard for unit, mode in jobs if mode in ("defence", "break")), default=0),
        )


_strength = lru_cache(maxsize=16384)(Strength)


def strength(ship: Ship) -> Strength:
    """With its ECM as last declared."""
    state = ship.state
    return _strength(condition_of(ship), _ARMS_AND_ECM(state.function), state.stance.ecm)


def batteries(
    ours: Strength, theirs: Strength, outrun: bool, rulings: Table
) -> tuple[Battery, ...]:
    """What it fires with its launchers on missiles, and then on mines."""
    flight, watch = flight_time(ours.now, theirs.now), theirs.now.watch
    return _batteries(ours.firing, ours.arms, flight, watch, outrun, rulings)


@lru_cache(maxsize=16384)
def _batteries(
    ours: Condition,
    arms: tuple[int, ...],
    flight: int,
    watch: int,
    outrun: bool,
    rulings: Table,
) -> tuple[Battery, ...]:
    both = []
    for mines in (False, True):
        found = []
        for system, function in zip(TYPES, arms, strict=True):
            weapon = GUNS.get(system) or LAUNCHERS[system][mines]
            count: float = system in ours.spec.arms and full_salvo(weapon, ours, function, rulings)
            if weapon.spotted_on:
                count *= 1 - lookout_roll(0, watch, "", weapon.spotted_on).p
            elif weapon is MISSILES:
                count /= flight or 1
            if count and not (outrun and weapon is MINI_MISSILES):
                bonus = gunnery(ours, weapon, rulings) + modules.total(ours.spec.bonuses[ATTACK])
                found.append((weapon.key, count, bonus))
        both.append(_battery(tuple(found)))
    return tuple(both)


def stamina(ship: Ship) -> float:
    """About how many more damage rolls it can take."""
    spec, state = spec_of(ship.design), ship.state
    shields = ROLLS_ON_SHIELDS * works(spec, state, "shields")
    return 1 + ROLLS_TO_WIN * soundness(spec, state.function) + shields


def size_up(ship: Ship) -> tuple[Strength, float]:
    """Its strength and stamina. Friends and enemies all ask before it changes."""
    kept = ship.state.kept_size
    if kept and kept[0] is ship.design:
        return kept[1]
    size = strength(ship), stamina(ship)
    ship.state.__dict__["kept_size"] = ship.design, size
    return size


def winning(dealt: float, taken: float, ours: float, theirs: float) -> float:
    """The chance to win a race at these rates, with this stamina on each side."""
    lead = (dealt * ours / (taken * theirs)) ** DECISIVENESS if ours > 0 else 0
    return lead / (1 + lead)
