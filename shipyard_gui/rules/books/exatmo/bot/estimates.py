"""How a fight looks to the bot: each ship's rate of damage, and its chance to win the race."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from operator import attrgetter

from msgspec.structs import replace

from shipyard_gui.rules.design import modules
from shipyard_gui.rules.dice.pools import D1000
from shipyard_gui.rules.dice.questions import ATTACK
from shipyard_gui.rules.values import Frozen, Table

from ..combat.attacks import GUNS, LAUNCHERS, full_salvo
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
from ..design.systems import ATTACK_ECM, DEFENSIVE_ECM, MOST_UNITS, Function, portion
from ..state import Mode, Ship

ROLLS_TO_WIN = 45  # about how many damage rolls defeat a whole ship
ROLLS_ON_SHIELDS = 8
PAST_SHIELDS = 1.2  # the worth of a hit that raised shields cannot absorb
LAPSE, LAPSE_WHEN_HELD = 0.05, 0.25  # the chance that a ship that defended does not next turn
AR_STEP = 20  # Hull AR is judged to the nearest such step
DECISIVENESS = 2.5  # how surely the faster side wins a race
TRICKLE = 0.05  # keeps the ratio of two rates finite
FIRST_SEEN: tuple[Mode, ...] = ("defence", "assist")  # expected of a ship that has shown nothing

_WAYS = {system: (gun,) for system, gun in GUNS.items()} | LAUNCHERS
_ARMS = attrgetter(*TYPES)
# For each number of units, the attack and the defensive side of each in turn.
_ECM_SIDES = tuple(chain(*zip(ATTACK_ECM, DEFENSIVE_ECM, strict=True)))
_ECM_UNITS: list[Callable[[Function], tuple[int, ...]]] = [
    lambda _: (),
    *(attrgetter(*_ECM_SIDES[: 2 * n + 2]) for n in range(MOST_UNITS)),
]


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


# One way to fire a system: so many shots, with this gunnery bonus, and whether ECM counts.
Shots = tuple[WeaponKey, float, int, bool]


class Battery:
    """What a ship fires in a turn: for each system, the ways in which it can."""

    __slots__ = ("guns",)

    def __init__(self, guns: tuple[tuple[Shots, ...], ...]) -> None:
        self.guns = guns


_battery = lru_cache(maxsize=4096)(Battery)  # equal batteries are one object, and a cheap key


def _earned(shots: Shots, ar: int, ecm: int) -> float:
    weapon, count, bonus, screened = shots
    margin = ar - bonus + ecm if screened else ar - bonus
    return count * _rolls(weapon, margin if margin < D1000.sides else D1000.sides)


@lru_cache(maxsize=32768)
def rate(battery: Battery, ar: int, ecm: int) -> float:
    """Damage rolls a turn on this Hull AR. `ecm` is the defence less the assist."""
    total = TRICKLE
    for ways in battery.guns:
        best = 0.0
        for shots in ways:
            if (earned := _earned(shots, ar, ecm)) > best:
                best = earned
        total += best
    return total


@lru_cache(maxsize=16384)
def better_as_missiles(
    battery: Battery, ar: int, guard: int, assist: int, shielded: bool, held: bool
) -> tuple[str, ...]:
    """The launchers that do more with missiles, even when their target is open to mines.

    Only missiles gain if the target lets its guard down, as one that is `held` does to break free.
    """
    edge, lapse = PAST_SHIELDS if shielded else 1, LAPSE_WHEN_HELD if held else LAPSE

    def earned(shots: Shots) -> float:
        guarded, bare = _earned(shots, ar, guard - assist), _earned(shots, ar, -assist)
        return guarded + lapse * (bare - guarded)

    return tuple(
        WEAPONS[ways[0][0]].system
        for ways in battery.guns
        if len(ways) > 1 and earned(ways[0]) > edge * earned(ways[1])
    )


@lru_cache(maxsize=8192)
def screen_of(units: tuple[Screen, ...], modes: tuple[Mode, ...]) -> Screen:
    """What these units add in these modes."""
    jobs = list(zip(units, modes, strict=False))
    return _screen(
        max((unit.assist for unit, mode in jobs if mode == "assist"), default=0),
        max((unit.guard for unit, mode in jobs if mode in ("defence", "break")), default=0),
    )


class Suite:
    """A ship's ECM: what each unit could add, and the `screen` of its modes as last declared."""

    __slots__ = ("best_guard", "screen", "units")

    def __init__(self, level: int, functions: tuple[int, ...], modes: tuple[Mode, ...]) -> None:
        self.units = tuple(
            _screen(portion(ASSIST_AIM * level, attack), portion(GUARD_AR * level, defence))
            for attack, defence in zip(functions[::2], functions[1::2], strict=True)
        )
        self.best_guard = max((unit.guard for unit in self.units), default=0)
        self.screen = screen_of(self.units, modes or FIRST_SEEN)


_suite, _screen = lru_cache(maxsize=8192)(Suite), lru_cache(maxsize=4096)(Screen)


@lru_cache(maxsize=8192)
def _ways(
    system: str, now: Condition, function: int, flight: int, watch: int, rulings: Table
) -> tuple[Shots, ...]:
    """Those in which one system can be fired, with any mines last."""
    ways, added = [], modules.total(now.spec.bonuses[ATTACK])
    for weapon in _WAYS[system]:
        count: float = full_salvo(weapon, now, function, rulings["skill_adds_shots"])
        if weapon.spotted_on:
            count *= 1 - lookout_roll(0, watch, "", weapon.spotted_on).p
        elif weapon is MISSILES:
            count /= flight or 1
        if count:
            bonus = gunnery(now, weapon, rulings) + added
            ways.append((weapon.key, count, bonus, not weapon.spotted_on))
    return tuple(ways)


@lru_cache(maxsize=16384)
def batteries(
    now: Condition, arms: tuple[int, ...], flight: int, watch: int, outrun: bool, rulings: Table
) -> tuple[Battery, Battery]:
    """What it fires from a distance, and what it can when its target is open to mines."""
    apart, close = [], []
    for system, function in zip(TYPES, arms, strict=True):
        if system not in now.spec.arms:
            continue
        delay = flight if system == MISSILES.system else 0
        ways = _ways(system, now, function, delay, watch, rulings)
        if outrun and ways and ways[0][0] == MINI_MISSILES.key:
            ways = ways[1:]
        if ways:
            close.append(ways)
            if not WEAPONS[ways[0][0]].spotted_on:
                apart.append(ways[:1])
    return _battery(tuple(apart)), _battery(tuple(close))


@lru_cache(maxsize=4096)
def _for_guns(now: Condition) -> Condition:
    """With only what its guns depend on."""
    return intern_condition(replace(now, drive=0, piloting=0))


class Size:
    """A ship as it stands, with its ECM as last declared."""

    __slots__ = ("ar", "arms", "design", "firing", "now", "screen", "stamina", "suite")

    def __init__(self, ship: Ship) -> None:
        state, now = ship.state, condition_of(ship)
        spec, function = now.spec, state.function
        self.design, self.now = ship.design, now
        self.firing, self.arms = _for_guns(now), _ARMS(function)
        self.suite = _suite(now.ecm, _ECM_UNITS[spec.units](function), state.stance.ecm)
        self.screen = self.suite.screen
        self.ar = (state.ar + AR_STEP // 2) // AR_STEP * AR_STEP
        # About how many more damage rolls it can take.
        self.stamina = 1 + ROLLS_TO_WIN * soundness(spec, function)
        if works(spec, state, "shields"):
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
