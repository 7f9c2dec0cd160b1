"""Every roll that a ship makes, with its modifiers and its bonus and penalty dice (ZS-01, 09)."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from shipyard_gui.rules.dice.pools import Pool
from shipyard_gui.rules.dice.questions import (
    ATTACK,
    CREW,
    DEFENCE,
    INITIATIVE,
    LOSE_TIE_WIN,
    OTHER,
    TIES_HIT,
    WIN,
    Contest,
    Modifier,
    Roll,
    Rows,
    Total,
)
from shipyard_gui.rules.values import NOBODY, Table

from ..design.crew import ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, SCIENCE
from ..design.fittings import COLUMN_OF, PURSUIT, SENSORS
from ..design.spec import Spec
from ..state import Systems
from .condition import ON_CREW, Condition, badly_damaged, seats

TWO_D6 = Pool(2, 6)
MARGIN_STEP = 3
AGAINST_A_PERSON = 10
NEBULA = ("nebula", -1)  # in dice (ZS-71)

Weapon = Literal["guns", "megaweapon", "tractor"]
Attacker = Literal["", "ship", "craft"]  # the last is a fast attack craft
WEAPON_NAMES: dict[Weapon, str] = {
    "guns": "Attack",
    "megaweapon": "Megaweapon",
    "tractor": "Tractor beam",
}
_WEAPON_RULES = {"guns": "ZS-20", "megaweapon": "ZS-40", "tractor": "ZS-43"}
# The outages that bear on each of these rolls.
_ON_ANY: Systems = ON_CREW | {"equipment"}
ON_ATTACK: Systems = _ON_ANY | {"engineering", "weapons"}
ON_DEFENCE: Systems = _ON_ANY | {"engineering", "defenses"}
ON_PURSUIT: Systems = _ON_ANY | {"engines"}
_FOUND = Rows((0,), ("not found", "found"))
_LOCKED = Rows((0,), ("miss", "locked on"))


def brief(roll: Roll) -> str:
    """2d6+9."""
    return f"{roll.thrown}+{roll.bonus}" if roll.bonus else str(roll.thrown)


@lru_cache(maxsize=1024)
def weapons_carried(spec: Spec) -> tuple[Weapon, ...]:
    """The weapons that a ship is built with and has a gunner for."""
    has = (spec.weapons, spec.weapons and spec.megaweapon, spec.tractor)
    return tuple(
        weapon for weapon, on in zip(WEAPON_NAMES, has, strict=True) if on and spec.gunners
    )


def _modules(now: Condition, column: str) -> tuple[Modifier, ...]:
    """ZS-61."""
    modifiers = now.spec.bonuses[column]
    return () if modifiers and now.state.down("equipment") else modifiers


def _roll(
    now: Condition,
    post: str,
    label: str,
    rule: str,
    ratings: tuple[Modifier, ...] = (),
    dice: tuple[Modifier, ...] = (),
    kind: str = CREW,
    place: int = 0,
) -> Roll:
    holders = seats(now.spec.crew, post, now.state)
    seat = holders[min(place, len(holders) - 1)]
    extra = seat.dice + tuple((name, count) for name, count in dice if count)
    modifiers = (seat.attribute, *ratings, *_modules(now, COLUMN_OF[kind]))
    return Roll(label, kind, now.id, TWO_D6, modifiers, extra, seat.who, rule=rule, post=post)


def weapon_ratings(now: Condition, weapon: Weapon) -> tuple[Modifier, ...]:
    if weapon == "tractor":
        return (("tractor", now.gear("tractor")),)
    guns = ("Weapons", now.rating("weapons"))
    return (guns, ("Mass", now.spec.mass)) if weapon == "megaweapon" else (guns,)


@lru_cache(maxsize=2048)
def offence(now: Condition, weapon: Weapon = "guns", gunner: int = 0, far: bool = False) -> Roll:
    dice = (
        ("damage", -badly_damaged(now)),
        ("shields", -now.state.shielded),
        ("beyond reach", -far),
        *([NEBULA] if now.clouded else []),
    )
    label, rule = WEAPON_NAMES[weapon], _WEAPON_RULES[weapon]
    return _roll(now, GUNNER, label, rule, weapon_ratings(now, weapon), dice, ATTACK, gunner)


def at_a_person(now: Condition) -> Roll:
    roll = offence(now)
    modifiers = (*roll.modifiers, ("against a person", AGAINST_A_PERSON))
    return replace(roll, label="Shot at a person", modifiers=modifiers, rule="ZS-23")


@lru_cache(maxsize=2048)
def defence(now: Condition, rulings: Table, attacker: Attacker = "") -> Roll:
    """Against an attacker or, with none, against the environment."""
    state = now.state
    stacks = rulings["stances_stack"] or not state.evasive
    thrusting = state.evasive and rulings["evasive_overthrusters"]
    dice = (
        ("evasive", int(state.evasive)),
        ("shields", int(state.shielded and stacks)),
        ("overthrusters", now.gear("overthrusters") if thrusting else 0),
        ("point defense", now.gear("point_defense") if attacker == "craft" else 0),
        ("damage", -badly_damaged(now)),
        ("surprised", -state.surprised),
        ("cannot perceive", -(state.blind and attacker != "")),
    )
    ratings = (("Defenses", now.rating("defenses")),)
    return _roll(now, PILOT, "Defence", "ZS-09", ratings, dice, DEFENCE)


def _engines(now: Condition, drag: int) -> tuple[Modifier, ...]:
    engines = now.rating("engines")
    return ("Engines", engines), ("tractor", -min(drag, engines)), *_modules(now, PURSUIT)


@lru_cache(maxsize=2048)
def pursuit(now: Condition, drag: int = 0) -> Roll:
    dice = (("overthrusters", now.gear("overthrusters")),)
    return _roll(now, PILOT, "Pursuit", "ZS-18", _engines(now, drag), dice)


def manoeuvre(now: Condition, drag: int = 0) -> Roll:
    return _roll(now, PILOT, "Manoeuvre", "ZS-16", _engines(now, drag))


def navigation(now: Condition) -> Roll:
    return _roll(now, NAVIGATOR, "Navigation", "ZS-13", (("Computer", now.rating("computer")),))


def analysis(now: Condition) -> Roll:
    return _roll(now, SCIENCE, "Analysis", "ZS-09", (("Computer", now.rating("computer")),))


def sensors(now: Condition) -> Roll:
    computer = 0 if now.state.down("sensors") else now.rating("computer")
    dice = (("enhanced sensors", now.gear("enhanced_sensors")),)
    ratings = (("Computer", computer), *_modules(now, SENSORS))
    return _roll(now, SCIENCE, "Sensors", "ZS-15", ratings, dice)


def hiding(now: Condition) -> Roll:
    return _roll(now, SCIENCE, "Camouflage", "ZS-33", (("camouflage", now.gear("camouflage")),))


def medicine(now: Condition) -> Roll:
    return _roll(now, MEDIC, "Medicine", "ZS-39", (("medical bay", now.gear("medical_bay")),))


def engineering(now: Condition) -> Roll:
    return _roll(now, ENGINEER, "Self destruct", "ZS-35")


def difficulty(value: int, name: str = "DV") -> Roll:
    """The other side of a task rolls too (ZS-01)."""
    return Roll("Difficulty", OTHER, NOBODY, TWO_D6, ((name, value),))


def damage_rows(rulings: Table, most: int) -> Rows:
    """The outcome is the damage: under ZS-04, up to all that the target can take."""
    if not rulings["margin_of_success"]:
        return TIES_HIT
    names = ("miss", *(f"hit for {damage}" for damage in range(1, most + 1)))
    return Rows(tuple(range(0, most * MARGIN_STEP, MARGIN_STEP)), names)


@lru_cache(maxsize=8192)
def attack(
    ship: Condition,
    target: Condition,
    rulings: Table,
    weapon: Weapon,
    gunner: int = 0,
    far: bool = False,
    aimed: bool = False,
) -> Contest:
    """One attack roll. Unless it is aimed or a tractor's, its outcome is the Integrity lost."""
    rows = _LOCKED if weapon == "tractor" else TIES_HIT
    if weapon != "tractor" and not aimed:
        rows = damage_rows(rulings, target.spec.integrity)
    roll = replace(offence(ship, weapon, gunner, far), target=target.id)
    attacker: Attacker = "craft" if ship.spec.fast_attack_craft else "ship"
    return Contest(roll, defence(target, rulings, attacker), rows)


@lru_cache(maxsize=4096)
def chase(ship: Condition, drag: int, other: Condition, other_drag: int) -> Contest:
    roll = replace(pursuit(ship, drag), target=other.id)
    return Contest(roll, pursuit(other, other_drag), LOSE_TIE_WIN, WIN)


@lru_cache(maxsize=1024)
def seek(ship: Condition, hider: Condition) -> Contest:
    roll = replace(sensors(ship), label="Seek", blind="Sensor sweep", target=hider.id, rule="ZS-33")
    return Contest(roll, hiding(hider), _FOUND)


@lru_cache(maxsize=1024)
def initiative(now: Condition) -> Total:
    return Total(replace(sensors(now), label="Turn order", kind=INITIATIVE, rule="ZS-10"))
