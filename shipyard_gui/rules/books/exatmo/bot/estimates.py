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
from ..design.systems import ATTACK_ECM, DEFENSIVE_ECM, portion
from ..state import Mode, Ship

ROLLS_TO_WIN = 45  # about how many damage rolls defeat a whole ship
ROLLS_ON_SHIELDS = 8
PAST_SHIELDS = 1.2  # the worth of a hit that raised shields cannot absorb
AR_STEP = 20  # Hull AR is judged to the nearest such step
DECISIVENESS = 2.5  # how surely the faster side wins a race
TRICKLE = 0.05  # keeps the ratio of two rates finite
FIRST_SEEN: tuple[Mode, ...] = ("defence", "assist")  # expected of a ship that has shown nothing

_WAYS = {system: (gun,) for system, gun in GUNS.items()} | LAUNCHERS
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


Shots = tuple[WeaponKey, float, int]  # one way to fire a system: so many, with this gunnery bonus


class Battery:
    """What a ship fires in a turn: for each system, the ways in which it can."""

    __slots__ = ("guns",)

    def __init__(self, guns: tuple[tuple[Shots, ...], ...]) -> None:
        self.guns = guns


_battery = lru_cache(maxsize=4096)(Battery)  # equal batteries are one object, and a cheap key


def _earned(shots: Shots, ar: int, ecm: int) -> float:
    weapon, count, bonus = shots
    margin = ar - bonus + (0 if WEAPONS[weapon].spotted_on else ecm)
    return count * _rolls(weapon, margin)


@lru_cache(maxsize=32768)
def rate(battery: Battery, ar: int, ecm: int) -> float:
    """Damage rolls a turn on this Hull AR. `ecm` is the defence less the assist."""
    total = TRICKLE
    for ways in battery.guns:
        total += max([_earned(shots, ar, ecm) for shots in ways])
    return total


@lru_cache(maxsize=16384)
def better_as_missiles(battery: Battery, ar: int, ecm: int, shielded: bool) -> tuple[str, ...]:
    """The launchers that do more with missiles, even when their target is open to mines."""
    edge = PAST_SHIELDS if shielded else 1
    return tuple(
        WEAPONS[ways[0][0]].system
        for ways in battery.guns
        if len(ways) > 1 and _earned(ways[0], ar, ecm) > edge * _earned(ways[1], ar, ecm)
    )


class Strength:
    """What a ship brings to a fight, apart from its armour."""

    __slots__ = ("arms", "best_guard", "firing", "now", "screen", "units")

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
        self.best_guard = max((unit.guard for unit in self.units), default=0)
        jobs = list(zip(self.units, modes or FIRST_SEEN, strict=False))
        self.screen = Screen(
            max((unit.assist for unit, mode in jobs if mode == "assist"), default=0),
            max((unit.guard for unit, mode in jobs if mode in ("defence", "break")), default=0),
        )


_strength = lru_cache(maxsize=16384)(Strength)


@lru_cache(maxsize=16384)
def batteries(
    ours: Strength, theirs: Strength, outrun: bool, rulings: Table
) -> tuple[Battery, Battery]:
    """What it fires from a distance, and what it can when its target is open to mines."""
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
) -> tuple[Battery, Battery]:
    apart, close, added = [], [], modules.total(ours.spec.bonuses[ATTACK])
    for system, function in zip(TYPES, arms, strict=True):
        ways = []
        for weapon in _WAYS[system] if system in ours.spec.arms else ():
            count: float = full_salvo(weapon, ours, function, rulings)
            if weapon.spotted_on:
                count *= 1 - lookout_roll(0, watch, "", weapon.spotted_on).p
            elif weapon is MISSILES:
                count /= flight or 1
            if count and not (outrun and weapon is MINI_MISSILES):
                ways.append((weapon.key, count, gunnery(ours, weapon, rulings) + added))
                if not weapon.spotted_on:
                    apart.append(tuple(ways))
        if ways:
            close.append(tuple(ways))
    return _battery(tuple(apart)), _battery(tuple(close))


class Size:
    """A ship as it stands, with its ECM as last declared."""

    __slots__ = ("ar", "design", "screen", "stamina", "strength")

    def __init__(self, ship: Ship) -> None:
        state, now = ship.state, condition_of(ship)
        self.design = ship.design
        self.strength = _strength(now, _ARMS_AND_ECM(state.function), state.stance.ecm)
        self.screen = self.strength.screen
        self.ar = (state.ar + AR_STEP // 2) // AR_STEP * AR_STEP
        # About how many more damage rolls it can take.
        self.stamina = 1 + ROLLS_TO_WIN * soundness(now.spec, state.function)
        if works(now.spec, state, "shields"):
            self.stamina += ROLLS_ON_SHIELDS


def size_up(ship: Ship) -> Size:
    """Friends and enemies all ask before it changes."""
    size: Size | None = ship.state.kept_size
    if size is None or size.design is not ship.design:
        size = ship.state.__dict__["kept_size"] = Size(ship)
    return size


def winning(dealt: float, taken: float, ours: float, theirs: float) -> float:
    """The chance to win a race at these rates, with this stamina on each side."""
    lead = (dealt * ours / (taken * theirs)) ** DECISIVENESS if ours > 0 else 0
    return lead / (1 + lead)
