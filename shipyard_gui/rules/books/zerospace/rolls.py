"""Every roll that a ship makes, with its modifiers and its bonus and penalty dice (ZS-01, 09)."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ...dice.pools import Pool
from ...dice.questions import (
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
from ...values import NOBODY, Table
from .crew import ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, SCIENCE, seats
from .spec import Spec, spec
from .state import State, System, Vessel

TWO_D6 = Pool(2, 6)
MARGIN_STEP = 3
AGAINST_A_PERSON = 10

Weapon = Literal["guns", "megaweapon", "tractor"]
WEAPON_NAMES: dict[Weapon, str] = {
    "guns": "Attack",
    "megaweapon": "Megaweapon",
    "tractor": "Tractor beam",
}
_WEAPON_RULES = {"guns": "ZS-20", "megaweapon": "ZS-40", "tractor": "ZS-43"}
_FOUND = Rows((0,), ("not found", "found"))
_LOCKED = Rows((0,), ("miss", "locked on"))


class Unit(NamedTuple):
    """All of a ship that its rolls depend on."""

    id: int
    fit: Spec
    state: State

    def rating(self, system: System) -> int:
        """Computer, Engines, Defenses or Weapons: 0 while offline (ZS-30)."""
        return 0 if self.state.down(system) else getattr(self.fit, system)

    def gear(self, key: str) -> int:
        """The rating of a piece of equipment, or 1 if it has none: 0 while offline (ZS-32)."""
        return 0 if self.state.down("equipment") else int(getattr(self.fit, key))


def unit(ship: Vessel) -> Unit:
    return Unit(ship.id, spec(ship.design), ship.state)


def brief(roll: Roll) -> str:
    """2d6+9."""
    return f"{roll.thrown}+{roll.bonus}" if roll.bonus else str(roll.thrown)


def carried(fit: Spec) -> tuple[Weapon, ...]:
    """The weapons that a ship is built with and has a gunner for."""
    has = (fit.weapons, fit.weapons and fit.megaweapon, fit.tractor)
    return tuple(weapon for weapon, on in zip(WEAPON_NAMES, has, strict=True) if on and fit.gunners)


def battered_at(fit: Spec) -> int:
    """The Integrity left at which more than half is lost (ZS-25)."""
    return (fit.integrity - 1) // 2


def battered(ship: Unit) -> bool:
    """Whether lost Integrity costs a die (ZS-25, ZS-38)."""
    if ship.fit.integrity - ship.state.lost > battered_at(ship.fit):
        return False
    return not ship.gear("integrity_field") or ship.state.down("engineering")


def _roll(
    ship: Unit,
    post: str,
    label: str,
    rule: str,
    ratings: tuple[Modifier, ...] = (),
    dice: tuple[Modifier, ...] = (),
    kind: str = CREW,
    place: int = 0,
) -> Roll:
    holders = seats(ship.fit.crew, post, ship.state)
    seat = holders[min(place, len(holders) - 1)]
    extra = seat.dice + tuple((name, count) for name, count in dice if count)
    return Roll(
        label, kind, ship.id, TWO_D6, (seat.attribute, *ratings), extra, seat.who, rule=rule
    )


def weapon_ratings(ship: Unit, weapon: Weapon) -> tuple[Modifier, ...]:
    if weapon == "tractor":
        return (("tractor", ship.gear("tractor")),)
    guns = ("Weapons", ship.rating("weapons"))
    return (guns, ("Mass", ship.fit.mass)) if weapon == "megaweapon" else (guns,)


def offence(ship: Unit, weapon: Weapon = "guns", gunner: int = 0, far: bool = False) -> Roll:
    dice = (
        ("damage", -battered(ship)),
        ("shields", -ship.state.shielded),
        ("beyond reach", -far),
    )
    label, rule = WEAPON_NAMES[weapon], _WEAPON_RULES[weapon]
    return _roll(ship, GUNNER, label, rule, weapon_ratings(ship, weapon), dice, ATTACK, gunner)


def at_a_person(ship: Unit) -> Roll:
    roll = offence(ship)
    modifiers = (*roll.modifiers, ("against a person", AGAINST_A_PERSON))
    return replace(roll, label="Shot at a person", modifiers=modifiers, rule="ZS-23")


def defence(ship: Unit, rulings: Table, attacker: Spec | None = None) -> Roll:
    """Against an attacker or, with none, against the environment."""
    state = ship.state
    stacks = rulings["stances_stack"] or not state.evasive
    thrusting = state.evasive and rulings["evasive_overthrusters"]
    small = attacker is not None and attacker.fast_attack_craft
    dice = (
        ("evasive", int(state.evasive)),
        ("shields", int(state.shielded and stacks)),
        ("overthrusters", thrusting * ship.gear("overthrusters")),
        ("point defense", small * ship.gear("point_defense")),
        ("damage", -battered(ship)),
        ("surprised", -state.surprised),
        ("cannot perceive", -(state.blind and attacker is not None)),
    )
    ratings = (("Defenses", ship.rating("defenses")),)
    return _roll(ship, PILOT, "Defence", "ZS-09", ratings, dice, DEFENCE)


def _engines(ship: Unit, drag: int) -> tuple[Modifier, ...]:
    engines = ship.rating("engines")
    return ("Engines", engines), ("tractor", -min(drag, engines))


def pursuit(ship: Unit, drag: int = 0) -> Roll:
    dice = (("overthrusters", ship.gear("overthrusters")),)
    return _roll(ship, PILOT, "Pursuit", "ZS-18", _engines(ship, drag), dice)


def manoeuvre(ship: Unit, drag: int = 0) -> Roll:
    return _roll(ship, PILOT, "Manoeuvre", "ZS-16", _engines(ship, drag))


def navigation(ship: Unit) -> Roll:
    return _roll(ship, NAVIGATOR, "Navigation", "ZS-13", (("Computer", ship.rating("computer")),))


def analysis(ship: Unit) -> Roll:
    return _roll(ship, SCIENCE, "Analysis", "ZS-09", (("Computer", ship.rating("computer")),))


def sensors(ship: Unit) -> Roll:
    computer = 0 if ship.state.down("sensors") else ship.rating("computer")
    dice = (("enhanced sensors", ship.gear("enhanced_sensors")),)
    return _roll(ship, SCIENCE, "Sensors", "ZS-15", (("Computer", computer),), dice)


def hiding(ship: Unit) -> Roll:
    return _roll(ship, SCIENCE, "Camouflage", "ZS-33", (("camouflage", ship.gear("camouflage")),))


def medicine(ship: Unit) -> Roll:
    return _roll(ship, MEDIC, "Medicine", "ZS-39", (("medical bay", ship.gear("medical_bay")),))


def engineering(ship: Unit) -> Roll:
    return _roll(ship, ENGINEER, "Self destruct", "ZS-35")


def difficulty(value: int, name: str = "DV") -> Roll:
    """The other side of a task rolls too (ZS-01)."""
    return Roll("Difficulty", OTHER, NOBODY, TWO_D6, ((name, value),))


def _margin_rows(most: int) -> Rows:
    """ZS-04: the outcome is the damage, up to all that the target can take."""
    names = ("miss", *(f"hit for {damage}" for damage in range(1, most + 1)))
    return Rows(tuple(range(0, most * MARGIN_STEP, MARGIN_STEP)), names)


@lru_cache(maxsize=16384)
def attack(
    ship: Unit, target: Unit, rulings: Table, weapon: Weapon, gunner: int, far: bool, aimed: bool
) -> Contest:
    """One attack roll. Unless it is aimed or a tractor's, its outcome is the Integrity lost."""
    rows = _LOCKED if weapon == "tractor" else TIES_HIT
    if rulings["margin_of_success"] and weapon != "tractor" and not aimed:
        rows = _margin_rows(target.fit.integrity)
    roll = replace(offence(ship, weapon, gunner, far), target=target.id)
    return Contest(roll, defence(target, rulings, ship.fit), rows)


@lru_cache(maxsize=4096)
def chase(ship: Unit, drag: int, other: Unit, other_drag: int) -> Contest:
    roll = replace(pursuit(ship, drag), target=other.id)
    return Contest(roll, pursuit(other, other_drag), LOSE_TIE_WIN, WIN)


@lru_cache(maxsize=1024)
def seek(ship: Unit, hider: Unit) -> Contest:
    roll = replace(sensors(ship), label="Seek", target=hider.id, rule="ZS-33")
    return Contest(roll, hiding(hider), _FOUND)


@lru_cache(maxsize=1024)
def initiative(ship: Unit) -> Total:
    return Total(replace(sensors(ship), label="Turn order", kind=INITIATIVE, rule="ZS-10"))
