"""The programs of EXP's spacecraft chapter, and which of them run in a fight (EX-74 to EX-78)."""

from collections.abc import Iterable

from shipyard_gui.rules.design.fields import Choice, Field, Figures, Listing, Switch, Text, options
from shipyard_gui.rules.design.topics import MODULES
from shipyard_gui.rules.values import Table

FUEL_CONTROL, ENGINEERING, ASTROGATION = "Fuel Control", "Engineering", "Astrogation"
PILOTING, NAVIGATION, GUNNERY, WEAPONS = "Piloting", "Navigation", "Gunnery", "Weapons"
REPAIR_BONUS, TASK_BONUS = 5, 4  # for each computer level
IN_A_FIGHT = {
    FUEL_CONTROL: "half as much fuel again",
    ENGINEERING: f"+{REPAIR_BONUS} a computer level on repairs, and anybody may make them",
    ASTROGATION: "a jump takes two weeks of fuel",
    PILOTING: "flies the ship, unless its pilot is better",
    NAVIGATION: "anybody may fly, at piloting 1",
    GUNNERY: "aims with no gunner",
    WEAPONS: "aims, and fires naval artillery, with no gunners",
}
# The chance of each in a rolled ship, for each computer level.
CREW_PROGRAMS = {ASTROGATION: 20, ENGINEERING: 15, NAVIGATION: 10, PILOTING: 5}
# Each with the highest d100 that gives it.
OPERATIONS = {
    "Admin": 3,
    "Advisor": 5,
    "Anomaly": 7,
    "Anti-hijack": 9,
    "Appraisals": 11,
    "Armada": 13,
    ASTROGATION: 15,
    "Banking": 17,
    "Bio Assayer": 19,
    "Book Reader": 21,
    "Brig": 23,
    "Camouflage": 25,
    "Chapel": 27,
    "Communications": 29,
    "Decoder": 31,
    "Detectors": 33,
    "Diplomacy": 35,
    "Entertainment": 37,
    "Etiquette": 39,
    "Forensics": 41,
    FUEL_CONTROL: 43,
    "Gun Control": 45,
    GUNNERY: 47,
    "History": 49,
    "Industrial": 51,
    "Law": 53,
    "Library": 54,
    "Maneuvers": 57,
    "Mapping": 59,
    "Mechanical": 61,
    "Mechanicalization": 63,
    "Medical": 65,
    "Medicalization": 67,
    "Mimic": 69,
    NAVIGATION: 71,
    PILOTING: 72,
    "Printer": 73,
    "Print Out": 75,
    "Programming": 77,
    "Relations": 79,
    "Robot": 81,
    "Surveillance": 83,
    "Translation": 85,
    WEAPONS: 87,
    "Weaponification": 90,
    "Weather Push": 92,
    "Xenobiology": 94,
}
GROUPS = options("crew", "operations", "miscellaneous")
_BY_NAME = {name.casefold(): name for name in IN_A_FIGHT}
_AS_PUBLISHED = {"pilot": PILOTING, "mechanical": ENGINEERING}  # among a ship's crew programs


def acts_as(row: Figures) -> str:
    """Which of `IN_A_FIGHT` a program is, or nothing."""
    name = row["name"].strip().casefold()
    published = _AS_PUBLISHED.get(name, "") if row["group"] == "crew" else ""
    return published or _BY_NAME.get(name, "")


def switched_on(rows: Iterable[Figures]) -> tuple[str, ...]:
    """The programs that would act in a fight, each once and in the order of the list."""
    return tuple(dict.fromkeys(acts_as(row) for row in rows if row["running"] and acts_as(row)))


def _group(row: Figures) -> str:
    return "crew" if row["name"].strip().capitalize() in CREW_PROGRAMS else "operations"


SOFTWARE_FIELD = Field(
    "software",
    "Other software",
    Listing(
        (
            Field("name", "Program", Text(60), default="Program"),
            Field(
                "group",
                "Listed under",
                Choice(GROUPS),
                default=_group,
                help="Its heading on the sheet. Under Crew, Pilot acts as Piloting, and"
                " Mechanical as Engineering.",
                rule="EX-74",
            ),
            Field(
                "running",
                "Runs in a fight",
                Switch(),
                default=True,
                help="The computer runs one program a level, from the top of the list.",
                rule="EX-74",
            ),
        ),
        "program",
        60,
        tuple(Table(name=name) for name in sorted({*CREW_PROGRAMS, *OPERATIONS} - {GUNNERY})),
        reusable=True,
    ),
    default=(),
    topic=MODULES,
    help=f"These act in a fight: {', '.join(IN_A_FIGHT)}. The rest are the GM's to play.",
    rule="EX-74",
)
