"""The figures of an Exatmo ship, and their defaults from its five ratings (EX-53)."""

from collections.abc import Callable

from shipyard_gui.rules.design.fields import Field, Figures, Number, Switch
from shipyard_gui.rules.design.ship import UNRATED
from shipyard_gui.rules.design.topics import CREW, HULL, MODULES, PROTECTION, SENSORS, WEAPONS
from shipyard_gui.rules.values import clamp

from .arms import GUN_FIELD, weapon_field
from .crew import CREW_FIELD
from .fittings import modules_field
from .particulars import LISTS, MATERIAL_FIELD, type_field
from .software import SOFTWARE_FIELD
from .systems import MOST_UNITS

BOOK_ID = "exatmo"
AR_FLOOR, MOST_AR, MOST_TONNES, MOST_MONTHS = 420, 10_000, 1_000_000, 240


def _from(rating: str, least: int) -> Callable[[Figures], bool]:
    return lambda figures: figures[rating] >= least and UNRATED not in figures


def _half_drive(figures: Figures) -> int:
    """A ship with no ratings has only the drives that it is given (EX-88)."""
    return 0 if UNRATED in figures else (figures["exatmo_drive"] + 1) // 2


def _ecm_units(figures: Figures) -> int:
    computer, mass = figures["computer"], figures["mass"]
    if computer < 4:
        return 0
    if mass >= 8:
        return 3
    return 2 if computer >= 6 or mass >= 5 else 1


_OWN = (
    Field(
        "tonnes",
        "Tonnage",
        Number(1, MOST_TONNES, "tonnes"),
        default=lambda f: min(10 * 2 ** f["mass"], 36_000),
        topic=HULL,
        help="Active defences carry two charges a tonne.",
        rule="EX-37",
        formula="10 × 2 to the power of Mass {mass}, at most 36,000",
    ),
    MATERIAL_FIELD,
    Field(
        "exatmo_drive",
        "Exatmo drive",
        Number(0, 20),
        default=lambda f: clamp(f["engines"], 1, 10),
        topic=HULL,
        help="The combat drive. It powers shields and actives, and outruns mini-missiles."
        " 0 is none: the ship cannot run, pursue, ram or board.",
        rule="EX-11",
        formula="Engines {engines}, held to 1–10",
    ),
    type_field("exatmo_type", "Exatmo type"),
    Field(
        "inatmo_drive",
        "Inatmo drive",
        Number(0, 20),
        default=lambda f: _half_drive(f) if f["mass"] <= 4 else 0,
        topic=HULL,
        help="Lets the ship escape into a planet's atmosphere. 0 is none.",
        rule="EX-13",
        formula="half of exatmo drive {exatmo_drive}, rounded up, if Mass {mass} is 4 or less",
    ),
    type_field("inatmo_type", "Inatmo type"),
    Field(
        "special_drive",
        "Special drive",
        Number(0, 20),
        default=lambda f: _half_drive(f) if f["mass"] >= 2 else 0,
        topic=HULL,
        help="Lets the ship jump, for a month of fuel. 0 is none.",
        rule="EX-13",
        formula="half of exatmo drive {exatmo_drive}, rounded up, if Mass {mass} is 2 or more",
    ),
    type_field("special_type", "Special type"),
    Field(
        "fuel_months",
        "Fuel",
        Number(1, MOST_MONTHS, "months"),
        default=lambda f: min(15 + f["mass"], 26),
        topic=HULL,
        help="A month is four turns of combat, two with shields raised, or one jump.",
        rule="EX-10",
        formula="15 + Mass {mass}, at most 26",
    ),
    type_field("fuel_type", "Fuel type"),
    Field(
        "hull_ar",
        "Hull AR",
        Number(AR_FLOOR, MOST_AR),
        default=lambda f: max(700 + 50 * f["defenses"], 800),
        topic=PROTECTION,
        help="An attack roll must beat it. Hits wear it down, never below 420.",
        rule="EX-01",
        formula="700 + 50 × Defenses {defenses}, at least 800",
    ),
    Field(
        "shields",
        "Shields",
        Switch(),
        default=_from("defenses", 6),
        topic=PROTECTION,
        help="Raised, they take 100 HPS a drive level off each hit, and double the fuel burnt.",
        rule="EX-38",
        formula="if Defenses {defenses} is 6 or more",
    ),
    Field(
        "actives",
        "Active defences",
        Switch(),
        default=_from("defenses", 10),
        topic=PROTECTION,
        help="Each try may stop one grenade, bomb or artillery hit.",
        rule="EX-37",
        formula="if Defenses {defenses} is 10 or more",
    ),
    Field(
        "guns",
        "Airlock guns",
        Switch(),
        default=_from("mass", 3),
        topic=PROTECTION,
        help="They fight only boarders.",
        rule="EX-40",
        formula="if Mass {mass} is 3 or more",
    ),
    GUN_FIELD,
    Field(
        "gravity_couches",
        "Gravity couches",
        Number(0, 10_000),
        default=0,
        topic=PROTECTION,
        help="With one for each of its living crew, the ship fights on when gravity fails.",
        rule="EX-79",
    ),
    Field(
        "computer_level",
        "Computer level",
        Number(1, 20),
        default=lambda f: clamp(f["computer"], 1, 10),
        topic=SENSORS,
        help="Sets aim, the size of salvoes, ECM and initiative.",
        rule="EX-29",
        formula="Computer {computer}, held to 1–10",
    ),
    Field(
        "ecm_units",
        "ECM units",
        Number(0, MOST_UNITS),
        default=_ecm_units,
        topic=SENSORS,
        help="Each unit assists, defends or takes control, one job a turn.",
        rule="EX-14",
        formula="none if Computer {computer} is under 4; else one, "
        "two if it is 6 or more or Mass {mass}"
        " is 5 or more, three from Mass 8",
    ),
    weapon_field("artillery", help="One shot a turn.", rule="EX-29"),
    weapon_field(
        "grenades",
        help="Three mini-missiles or five mini-mines a computer level.",
        rule="EX-31",
        least_mass=2,
    ),
    weapon_field("bombs", help="One missile or mine a computer level.", rule="EX-32"),
    weapon_field(
        "naval_artillery",
        help="One shot at triple damage. It needs the gunnery program and two gunners.",
        rule="EX-33",
    ),
    Field(
        "ramming",
        "Ramming",
        Switch(),
        default=True,
        topic=WEAPONS,
        help="A ram damages both ships.",
        rule="EX-22",
    ),
    Field(
        "boarding",
        "Boarding",
        Switch(),
        default=True,
        topic=WEAPONS,
        help="Joins airlocks by force.",
        rule="EX-26",
    ),
    Field(
        "gunnery_program",
        "Gunnery program",
        Switch(),
        default=True,
        topic=MODULES,
        help="+50 a computer level on attack rolls when no living gunner gives +100.",
        rule="EX-29",
    ),
    Field(
        "damage_program",
        "Damage report program",
        Switch(),
        default=False,
        topic=MODULES,
        help="Keeps the ship's own damage reports true, when damage is not public.",
        rule="EX-56",
    ),
    SOFTWARE_FIELD,
    CREW_FIELD,
    Field(
        "party_level",
        "Boarder level",
        Number(0, 30),
        default=lambda f: f["mass"],
        topic=CREW,
        help="The boarding party adds it to each roll of a quick fight, in attack or defence.",
        rule="EX-28",
        formula="Mass {mass}",
    ),
)
FIELDS = (*_OWN, modules_field(_OWN), *LISTS)
