"""The fields of a ship's weapons and its airlock gun (EX-53, EX-81 to EX-83)."""

from collections.abc import Callable
from typing import Any

from shipyard_gui.rules.design.fields import DiceText, Field, Figures, Kind, Listing, Number, Text
from shipyard_gui.rules.design.topics import PROTECTION, WEAPONS
from shipyard_gui.rules.dice.pools import parse_pool
from shipyard_gui.rules.values import Table

from .armoury import GUN, GUNS, TABLES, listed
from .systems import NAMES

# The least Weapons rating that gives each type.
ARMAMENT = {
    "artillery": {1: "Whale gun", 4: "Howitzer", 8: "Lazer cannon", 12: "Disintegrator"},
    "grenades": {1: "Molecular disruptor", 4: "Fusion", 8: "Torc"},
    "bombs": {6: "Bomb", 10: "Nuclear device"},
    "naval_artillery": {8: "Lazer cannon", 12: "Disintegrator"},
}
# A weapon that is not the book's, and is given no HPS, does those of this one.
_USUAL = {
    "artillery": "Whale gun",
    "grenades": "Fragmentation",
    "bombs": "Bomb",
    "naval_artillery": "Whale gun",
}
_HEXES = Number(0, 10_000_000, "hexes")
_OFF_THE_BOARD = "For fights on the ground or aboard: between ships it does not matter."


def _of_the_book(system: str, figure: str, otherwise: Any) -> Callable[[Figures], Any]:
    return lambda row: getattr(listed(system, row["name"]), figure, otherwise)


def _reach(system: str) -> tuple[Field, ...]:
    """Grenades and bombs have no range of their own, and a gun has no least range."""
    columns: dict[str, tuple[str, Kind, object, str]] = {
        "range": ("Range", _HEXES, 0, _OFF_THE_BOARD),
        "min_range": ("Least range", _HEXES, 0, _OFF_THE_BOARD),
        "area": ("Area", Text(30), "", f"A radius in hexes, or a shape. {_OFF_THE_BOARD}"),
    }
    keys = {"grenades": ("area",), "bombs": ("area",), GUN: ("range", "area")}.get(system, columns)
    return tuple(
        Field(key, label, kind, default=_of_the_book(system, key, none), help=text, rule="EX-83")
        for key, (label, kind, none, text) in columns.items()
        if key in keys
    )


def weapon_field(system: str, *, help: str, rule: str, least_mass: int = 1) -> Field:
    types = {row.name: row for row in TABLES[system]}
    columns = (
        Field("name", "Weapon", Text(60), default=_USUAL[system]),
        Field(
            "damage",
            "HPS",
            DiceText(),
            default=_of_the_book(system, "dice", types[_USUAL[system]].dice),
            help="The damage of one hit. A weapon of the book brings its own.",
        ),
        *_reach(system),
    )
    by_hps = sorted(types.values(), key=lambda t: (not t.has_dice, parse_pool(t.dice).mean, t.name))
    presets = tuple(Table(name=row.name) for row in by_hps)

    def default(figures: Figures) -> tuple[Table, ...]:
        earned = [name for least, name in ARMAMENT[system].items() if figures["weapons"] >= least]
        return tuple(Table(name=name) for name in earned[-1:] if figures["mass"] >= least_mass)

    steps = ", ".join(f"{least}+ {name}" for least, name in ARMAMENT[system].items())
    formula = f"Weapons {{weapons}}: {steps}"
    if least_mass > 1:
        formula += f"; none unless Mass {{mass}} is {least_mass} or more"
    return Field(
        system,
        NAMES[system],
        Listing(columns, "weapon", 1, presets, reusable=True),
        default=default,
        topic=WEAPONS,
        help=help,
        rule=rule,
        formula=formula,
    )


GUN_FIELD = Field(
    GUN,
    "Type of airlock gun",
    Listing(
        (
            Field("name", "Gun", Text(60), default="Gun"),
            Field("damage", "HPS", Text(30), default=_of_the_book(GUN, "hps", "")),
            *_reach(GUN),
        ),
        "gun",
        1,
        tuple(Table(name=row.name) for row in GUNS),
        reusable=True,
    ),
    default=(),
    topic=PROTECTION,
    help="For a boarding fight that the GM plays out. The quick version treats all guns alike.",
    rule="EX-83",
)
