"""The figures of an Exatmo ship, and their defaults from its five ratings (EX-53)."""

from collections.abc import Callable

from shipyard_gui.rules.design.fields import DiceText, Field, Figures, Listing, Number, Switch, Text
from shipyard_gui.rules.design.topics import CREW, HULL, MODULES, PROTECTION, SENSORS, WEAPONS
from shipyard_gui.rules.values import Table, clamp

from .catalogue import TYPES
from .crew import CREW_FIELD
from .fittings import modules_field
from .systems import MOST_UNITS, NAMES

BOOK_ID = "exatmo"
AR_FLOOR, MOST_AR, MOST_TONNES, MOST_MONTHS = 420, 10_000, 1_000_000, 240

# The least Weapons rating that gives each type.
ARMAMENT = {
    "artillery": {1: "Whale gun", 4: "Howitzer", 8: "Lazer cannon", 12: "Disintegrator"},
    "grenades": {1: "Molecular disruptor", 4: "Fusion", 8: "Torc"},
    "bombs": {6: "Bomb", 10: "Nuclear device"},
    "naval_artillery": {8: "Lazer cannon", 12: "Disintegrator"},
}
PROGRAMS = ("Astrogation", "Crew replacement", "Entertainment", "Library", "Medical", "Translation")


def listed_damage(system: str, name: str) -> str | None:
    """The book's dice for a weapon of this name, however it is capitalised."""
    wanted = name.strip().casefold()
    return next((dice for known, dice in TYPES[system].items() if known.casefold() == wanted), None)


def _weapon(system: str, *, help: str, rule: str, least_mass: int = 1) -> Field:
    lightest, dice = next(iter(TYPES[system].items()))
    columns = (
        Field("name", "Weapon", Text(60), default=lightest),
        Field(
            "damage",
            "HPS",
            DiceText(),
            default=lambda row: listed_damage(system, row["name"]) or dice,
            help="The damage of one hit. A weapon of the book brings its own.",
        ),
    )
    presets = tuple(Table(name=name) for name in TYPES[system])

    def default(figures: Figures) -> tuple[Table, ...]:
        earned = [name for least, name in ARMAMENT[system].items() if figures["weapons"] >= least]
        return tuple(Table(name=name) for name in earned[-1:] if figures["mass"] >= least_mass)

    steps = ", ".join(f"{least}+ {name}" for least, name in ARMAMENT[system].items())
    kind = Listing(columns, "weapon", 1, presets, reusable=True)
    formula = f"Weapons {{weapons}}: {steps}"
    if least_mass > 1:
        formula += f"; none unless Mass {{mass}} is {least_mass} or more"
    return Field(
        system,
        NAMES[system],
        kind,
        default=default,
        topic=WEAPONS,
        help=help,
        rule=rule,
        formula=formula,
    )


def _from(rating: str, least: int) -> Callable[[Figures], bool]:
    return lambda figures: figures[rating] >= least


def _half_drive(figures: Figures) -> int:
    return (figures["exatmo_drive"] + 1) // 2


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
    Field(
        "exatmo_drive",
        "Exatmo drive",
        Number(1, 20),
        default=lambda f: clamp(f["engines"], 1, 10),
        topic=HULL,
        help="The combat drive. It powers shields and actives, and outruns mini-missiles.",
        rule="EX-11",
        formula="Engines {engines}, held to 1–10",
    ),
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
    _weapon("artillery", help="One shot a turn.", rule="EX-29"),
    _weapon(
        "grenades",
        help="Three mini-missiles or five mini-mines a computer level.",
        rule="EX-31",
        least_mass=2,
    ),
    _weapon("bombs", help="One missile or mine a computer level.", rule="EX-32"),
    _weapon(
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
    Field(
        "software",
        "Other software",
        Listing(
            (Field("name", "Program", Text(60), default="Program"),),
            "program",
            30,
            tuple(Table(name=name) for name in PROGRAMS),
            reusable=True,
        ),
        default=(),
        topic=MODULES,
        help="No use in a fight, but the owner picks which are lost when software is hit.",
        rule="EX-44",
    ),
    CREW_FIELD,
    Field(
        "party_level",
        "Boarding party level",
        Number(0, 30),
        default=lambda f: f["mass"],
        topic=CREW,
        help="Added to each roll of a quick boarding fight, in attack or defence.",
        rule="EX-28",
        formula="Mass {mass}",
    ),
)
FIELDS = (*_OWN, modules_field(_OWN))
