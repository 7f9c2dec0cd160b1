"""A ship's systems, and what their function does to a figure (EX-03, EX-50)."""

from typing import Annotated

from msgspec import Meta

from shipyard_gui.rules.values import Frozen

# Function is a whole number of parts in FULL. Damage multiplies it by tenths, so it is exact for
# nine hits, and after that too close for any threshold or level to tell the difference.
FULL = 10**9
POINT = FULL // 100
DISABLED, DESTROYED = 10 * POINT, POINT  # under these
MOST_UNITS = 4

Parts = Annotated[int, Meta(ge=0, le=FULL)]


class Function(Frozen, frozen=True):
    hull: Parts = FULL
    inatmo_drive: Parts = FULL
    exatmo_drive: Parts = FULL
    special_drive: Parts = FULL
    inatmo_feed: Parts = FULL
    exatmo_feed: Parts = FULL
    special_feed: Parts = FULL
    consumption: Parts = FULL
    computer: Parts = FULL
    robots: Parts = FULL
    software: Parts = FULL
    cargo: Parts = FULL
    crew: Parts = FULL
    gravity: Parts = FULL
    life_support: Parts = FULL
    defensive_ecm_1: Parts = FULL
    defensive_ecm_2: Parts = FULL
    defensive_ecm_3: Parts = FULL
    defensive_ecm_4: Parts = FULL
    shields: Parts = FULL
    guns: Parts = FULL
    actives: Parts = FULL
    attack_ecm_1: Parts = FULL
    attack_ecm_2: Parts = FULL
    attack_ecm_3: Parts = FULL
    attack_ecm_4: Parts = FULL
    ramming: Parts = FULL
    artillery: Parts = FULL
    boarding: Parts = FULL
    grenades: Parts = FULL
    bombs: Parts = FULL
    naval_artillery: Parts = FULL


WHOLE = Function()
SYSTEMS: tuple[str, ...] = Function.__struct_fields__
ATTACK_ECM = tuple(key for key in SYSTEMS if key.startswith("attack_ecm"))
DEFENSIVE_ECM = tuple(key for key in SYSTEMS if key.startswith("defensive_ecm"))

NAMES = {key: key.replace("_", " ").capitalize().replace("ecm", "ECM") for key in SYSTEMS} | {
    "consumption": "Fuel consumption",
    "robots": "Robot control",
    "fuel": "Fuel amount",
    "hull_ar": "Hull AR",
    "attack_ecm": "Attack ECM",
    "defensive_ecm": "Defensive ECM",
    "referee": "Referee's choice",
}


def scaled(base: int, function: int) -> int:
    """EX-03: a level or a salvo, rounded half up and at least 1 until it is disabled."""
    if function < DISABLED or base <= 0:
        return 0
    return base if function == FULL else (base * function + FULL // 2) // FULL or 1


def portion(base: int, function: int) -> int:
    """EX-03: any other figure, rounded down."""
    if function == FULL:
        return base
    return base * function // FULL if function >= DISABLED else 0


def points(function: int) -> int:
    """Whole per cent, rounded down so that it never hides a threshold."""
    return function // POINT


def per_cent(function: int) -> str:
    return f"{function * 100 // POINT / 100:g}%"


def damage_grade(function: int) -> str:
    """EX-50."""
    if function >= 90 * POINT:
        return "Operational" if function == FULL else "Minor"
    if function >= DISABLED:
        return "Major" if function > 30 * POINT else "Critical"
    return "Disabled" if function >= DESTROYED else "Destroyed"


def is_fed(feed: int, function: Function) -> bool:
    """EX-44: a feed counts as its own function times that of fuel consumption."""
    return feed * function.consumption >= DISABLED * FULL
