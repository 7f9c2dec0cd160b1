"""The book's two basic rolls, and the small ones that several rules share (EX-01, EX-02)."""

from functools import lru_cache

from msgspec import Struct

from shipyard_gui.rules.dice.pools import D20, D100, D1000, Pool
from shipyard_gui.rules.dice.questions import (
    ATTACK,
    CREW,
    DAMAGE,
    DEFENCE,
    HIT_OR_MISS,
    INITIATIVE,
    NEAR_MISS,
    OTHER,
    Check,
    Contest,
    Modifier,
    Roll,
    Rows,
    Total,
)
from shipyard_gui.rules.dice.secret_rolls import behind_the_screen
from shipyard_gui.rules.values import NOBODY, clamp

from ..design.catalogue import WEAPONS, WeaponKey
from ..design.spec import Spec
from ..design.systems import portion
from ..state import State
from .condition import Condition, works

ALWAYS_MISSES, ALWAYS_HITS = 10, 990
ACTIVES_CHANCE = 9
D4_LESS_1 = Pool(1, 4, plus=-1)


class Aim(Struct, frozen=True, eq=False):
    """The attacker's half of an attack roll. Compared by identity, as a cheap key for caches."""

    ship: int
    weapon: WeaponKey
    who: str
    gunnery: int
    assist: int
    modules: tuple[Modifier, ...] = ()


@lru_cache(maxsize=2048)
def _attackers_roll(aim: Aim, target: int) -> Roll:
    weapon = WEAPONS[aim.weapon]
    bonuses = (("gunnery", aim.gunnery), ("ECM assist", aim.assist), *aim.modules)
    return Roll(
        weapon.shot,
        ATTACK,
        aim.ship,
        D1000,
        bonuses,
        who=aim.who,
        target=target,
        rule=weapon.rule,
        secret=bool(weapon.spotted_on),
    )


@lru_cache(maxsize=8192)
def attack_roll(aim: Aim, target: int, ar: int, guard: int) -> Check:
    """EX-01: d1000 and bonuses must exceed Hull AR and defensive ECM."""
    near = WEAPONS[aim.weapon].near
    return Check(
        _attackers_roll(aim, target),
        need=ar + guard + 1,
        words=("miss", NEAR_MISS, "hit") if near else HIT_OR_MISS,
        basis=(("Hull AR", ar), ("ECM defence", guard), ("to beat it", 1)),
        never=ALWAYS_MISSES,
        always=ALWAYS_HITS,
        near=near,
    )


one_aim = lru_cache(maxsize=4096)(Aim)  # equal aims are one object


def bare_attack(weapon: WeaponKey, margin: int) -> Check:
    """The odds of any attack roll whose bonuses fall `margin` short of the AR, with no names."""
    return attack_roll(one_aim(0, weapon, "", 0, 0), NOBODY, clamp(margin, 0, D1000.sides), 0)


@lru_cache(maxsize=8192)
def success_roll(
    label: str,
    kind: str,
    ship: int,
    chance: tuple[Modifier, ...],
    who: str,
    rule: str,
    target: int = NOBODY,
) -> Check:
    """EX-02: d100 must reach 100 less the chance."""
    roll = Roll(label, kind, ship, D100, chance, who=who, target=target, rule=rule)
    return Check(roll, 100, never=1, always=100)


def actives_ready(spec: Spec, state: State) -> bool:
    return state.charges > 0 and works(spec, state, "actives")


def actives_roll(ship: int, state: State, now: Condition) -> Check:
    """EX-37."""
    chance = portion(ACTIVES_CHANCE * (now.actives + now.drive), state.function.actives)
    return success_roll("Actives", DEFENCE, ship, (("actives", chance),), now.defender, "EX-37")


@lru_cache(maxsize=4096)
def initiative_roll(ship: int, now: Condition, shown: bool = True) -> Total:
    """EX-07."""
    bonuses = (("computer", now.computer), ("pilot", now.piloting), *now.spec.bonuses[INITIATIVE])
    roll = Total(Roll("Initiative", INITIATIVE, ship, D20, bonuses, who=now.pilot, rule="EX-07"))
    return roll if shown else behind_the_screen(roll)


@lru_cache(maxsize=1024)
def lookout_roll(ship: int, watch: int, who: str, sides: int) -> Contest:
    """EX-35: d20, AWE and level must match the mines' die.

    Nobody owns the roll: to see it, or be asked for it, would tell the ship that mines are there.
    """
    label = f"Secret roll for {who or 'the lookout'}"
    bonus = (("AWE and level", watch),)
    return Contest(
        Roll(label, CREW, NOBODY, D20, bonus, target=ship, rule="EX-35", secret=True),
        Roll("Concealment", OTHER, NOBODY, Pool(1, sides)),
        Rows((0,), ("sees nothing", "spots mines")),
    )


@lru_cache(maxsize=4096)
def hps_roll(ship: int, pool: Pool, modules: tuple[Modifier, ...], who: str, rule: str) -> Total:
    return Total(Roll("HPS", DAMAGE, ship, pool, modules, who=who, rule=rule))


@lru_cache(maxsize=1024)
def plain_roll(label: str, ship: int, pool: Pool, rule: str) -> Total:
    return Total(Roll(label, OTHER, ship, pool, rule=rule))
