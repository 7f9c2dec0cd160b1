"""What EXP records of a ship beyond its fighting figures (EX-84 to EX-86)."""

from collections.abc import Mapping

from shipyard_gui.rules.design.fields import Choice, Field, Figures, Listing, Number, Text, options
from shipyard_gui.rules.design.topics import HULL, QUARTERS
from shipyard_gui.rules.values import Table

SMART_METAL = "smart metal"
# By whether it has an exatmo, an inatmo and a special drive.
CRAFT_TYPES = {
    (True, True, True): "Starship",
    (True, False, True): "Starcruiser",
    (True, True, False): "Spaceship",
    (True, False, False): "Spacecruiser",
    (False, False, True): "Starjumper",
    (False, True, False): "Airship",
}
DRIVES = ("exatmo", "inatmo", "special")
# In these tables each has the highest roll that gives it: on d2, d8, d100 and d100.
TYPES = {
    "exatmo_type": {"Fusion": 1, "Gravetics": 2},
    "inatmo_type": {"Antigrav": 3, "Balloons": 4, "Chutes": 5, "Jets": 6, "Props": 7},
    "special_type": {
        "Bloater": 26,
        "FTL": 34,
        "Hyper": 42,
        "Psi flip": 44,
        "Time slip": 70,
        "Transmat": 74,
        "Warp": 99,
    },
    "fuel_type": {
        "Gas": 10,
        "Liquid": 20,
        "Solid": 30,
        "Plasmoid": 40,
        "Dynamo": 50,
        "Gravitational": 55,
        "Solar": 65,
        "Magnetic": 75,
        "Broadcast": 88,
        "Nuclear": 98,
        "Psionic": 99,
    },
}
CARGO_AIRLOCK, CARGO_SPACE = "Cargo airlock", "Cargo space"
# The kilograms of hull that each takes.
SPACES = {
    "Access port": 0,
    "Airlock": 0,
    "Cabin": 1000,
    CARGO_AIRLOCK: 0,  # half its capacity
    "Cargo lock": 0,
    CARGO_SPACE: 0,  # it is what the rest leave
    "Cold storage": 250,
    "Corridor hex": 200,
    "Datalock": 0,
    "Machine shop": 2000,
    "Sickbay": 2000,
    "Workspace": 0,
}
EQUIPMENT = {
    "Food machine": 1000,
    "Life bloat": 250,
    "OSHA": 0,
    "Robot": 0,
    "Vac suit, civilian": 0,
    "Vac suit, industrial": 0,
    "Vac suit, military": 0,
}
_KILOGRAMS = {name.casefold(): kg for name, kg in (SPACES | EQUIPMENT).items()}
FUEL_WATE, COMPUTER_WATE, HULL_SPACE, VALUE = "Fuel wate", "Computer wate", "Hull space", "Value"
_STATED = ("Wate", FUEL_WATE, COMPUTER_WATE, HULL_SPACE, VALUE, "EXPS", "Tech level")


def craft_type(figures: Figures) -> str:
    """EX-84. The book has no name for the other mixtures of drives."""
    exatmo, inatmo, special = (bool(figures[f"{drive}_drive"]) for drive in DRIVES)
    return CRAFT_TYPES.get((exatmo, inatmo, special), "Spacecraft")


def hull_space(figures: Figures) -> float:
    """EX-70: the tonnes that the drives, the fuel and the computer leave."""
    levels = sum(figures[f"{drive}_drive"] for drive in DRIVES)
    taken = levels + figures["fuel_months"] + figures["computer_level"]
    return figures["tonnes"] * (100 - taken) / 100


def type_field(key: str, label: str) -> Field:
    text = f"It changes no roll. The book's are: {', '.join(TYPES[key])}."
    return Field(key, label, Text(40), default="", topic=HULL, help=text, rule="EX-84")


MATERIAL_FIELD = Field(
    "hull_material",
    "Hull",
    Choice(options("alloy", SMART_METAL)),
    default="alloy",
    topic=HULL,
    help="Smart metal maintains itself, and costs five times as much. It changes no roll.",
    rule="EX-84",
)


def _kilograms(row: Figures) -> int:
    name = row["name"].strip().casefold().removesuffix("s")
    return 500 * row["capacity"] if name == CARGO_AIRLOCK.casefold() else _KILOGRAMS.get(name, 0)


def _inventory(key: str, label: str, noun: str, names: Mapping[str, int], text: str) -> Field:
    columns = (
        Field("name", "Name", Text(60), default=noun.capitalize()),
        Field("count", "How many", Number(1, 1_000_000), default=1),
        Field(
            "capacity",
            "Capacity",
            Number(0, 1_000_000, "tonnes"),
            default=0,
            help="Of cargo space, or of each cargo lock.",
        ),
        Field(
            "kg",
            "Each takes",
            Number(0, 10**9, "kg"),
            default=_kilograms,
            help="Of the hull's room. One of the book's brings its own.",
            rule="EX-85",
        ),
    )
    kind = Listing(columns, noun, 60, tuple(Table(name=name) for name in names), reusable=True)
    return Field(key, label, kind, default=(), topic=QUARTERS, help=text, rule="EX-85")


def amount(row: Figures) -> str:
    """×4 (500 tonnes). Nothing for one with no capacity."""
    count = f"×{row['count']:,}" if row["count"] > 1 else ""
    unit = "tonne" if row["capacity"] == 1 else "tonnes"
    capacity = f"({row['capacity']:,} {unit})" if row["capacity"] else ""
    return f"{count} {capacity}".strip()


LISTS = (
    _inventory("spaces", "Spaces", "space", SPACES, "Locks, cabins, holds and corridors."),
    _inventory("equipment", "Equipment", "item", EQUIPMENT, "Suits, robots, vehicles and so on."),
    Field(
        "stated",
        "Stated figures",
        Listing(
            (
                Field("name", "Figure", Text(30), default="Figure"),
                Field("value", "Value", Text(40), default=""),
            ),
            "figure",
            12,
            tuple(Table(name=name) for name in _STATED),
        ),
        default=(),
        topic=QUARTERS,
        help="The sheet prints each, in place of any of that name that Shipyard works out.",
        rule="EX-86",
    ),
)
