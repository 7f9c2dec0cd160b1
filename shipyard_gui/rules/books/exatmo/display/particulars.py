"""The part of the sheet that records a ship as EXP does (EX-83 to EX-86)."""

from shipyard_gui.rules.blocks import Block, Fact, Facts, Grid, Prose
from shipyard_gui.rules.design.fields import Figures
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import counted

from ..design import armoury, software
from ..design.fields import BOOK_ID
from ..design.fittings import tonnes_in_words
from ..design.particulars import (
    COMPUTER_WATE,
    DRIVES,
    FUEL_WATE,
    HULL_SPACE,
    LISTS,
    MATERIAL_FIELD,
    TYPES,
    VALUE,
    amount,
    craft_type,
    hull_space,
)
from ..design.spec import Spec, spec_of
from ..design.systems import FULL, NAMES, per_cent
from ..design.value import value
from ..state import State

_KEYS = {*TYPES, MATERIAL_FIELD.key, armoury.GUN, "gravity_couches", *(f.key for f in LISTS)}
_REACH = {"range", "min_range", "area"}
_SCALED = {"artillery": "artillery", "naval_artillery": "naval_artillery", armoury.GUN: "guns"}


def is_detailed(design: Design) -> bool:
    """Whether it has more to say than a ship whose figures follow from its ratings."""
    section = design.section(BOOK_ID)
    rows = [(system, row) for system in armoury.TABLES for row in section.get(system, ())]
    return (
        design.made_for == BOOK_ID
        or not _KEYS.isdisjoint(section)
        or any(not _REACH.isdisjoint(row) or _in_place_of_hps(system, row) for system, row in rows)
    )


def _in_place_of_hps(system: str, row: Figures) -> str:
    """EX-82: what the book gives for a weapon that fights with token dice."""
    known = armoury.listed(system, row.get("name", ""))
    tokens = known and not known.has_dice and row.get("damage", known.dice) == known.dice
    return known.hps if known and tokens else ""


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _tonnes(amount: float) -> str:
    words = tonnes_in_words(amount)
    return f"{words} {'tonne' if words == '1' else 'tonnes'}"


def _build(design: Design, figures: Figures) -> dict[str, str]:
    def share(per_cent: int) -> str:
        return _tonnes(figures["tonnes"] * per_cent / 100)

    months = figures["fuel_months"]
    found = {"Craft": craft_type(figures), "Hull": figures["hull_material"].capitalize()}
    for drive in DRIVES:
        if level := figures[f"{drive}_drive"]:
            found[f"{drive.capitalize()} drive"] = _joined(level, figures[f"{drive}_type"])
    found |= {
        "Fuel": counted(months, "month"),
        **({"Fuel type": figures["fuel_type"]} if figures["fuel_type"] else {}),
        FUEL_WATE: share(months),
        COMPUTER_WATE: share(figures["computer_level"]),
        HULL_SPACE: _tonnes(hull_space(figures)),
        VALUE: f"{value(design):,.0f}",
    }
    labels = {label.casefold(): label for label in found}
    for row in figures["stated"]:
        name = row["name"].strip()
        label = labels.get(name.casefold(), name)
        found[label] = row["value"].strip() or found.get(label, "–")
    return found


def _reach(spec: Spec, state: State) -> tuple[Grid, ...]:
    rows, tokens = [], False
    for system in (*armoury.TABLES, *([armoury.GUN] if "guns" in spec.fitted else ())):
        for row in spec.figures[system]:
            function = getattr(state.function, _SCALED[system]) if system in _SCALED else FULL
            worn = f" × {per_cent(function)}" if function < FULL else ""
            most, least = row.get("range", 0), row.get("min_range", 0)
            hexes = f"{least:,} to {most:,}" if least else f"{most:,}"
            arm = spec.arms.get(system)
            hps = str(arm.full_damage) if arm else row["damage"] or "–"
            if arm and (instead := _in_place_of_hps(system, row)):
                hps, tokens = f"{instead} *", True
            name = f"{NAMES.get(system, 'Airlock gun')}: {row['name']}"
            area = row["area"] + worn if row["area"] else "–"
            rows.append((name, hps, hexes + worn if most else "–", area))
    note = "In hexes, on the ground or aboard. Between ships, range and area do not matter."
    if tokens:
        note += f" * Its {armoury.TOKEN_HPS} HPS against a ship are Shipyard's ruling."
    headers = ("Weapon", "HPS", "Range", "Area")
    return (Grid("Range and area", headers, tuple(rows), note),) if rows else ()


def running_notes(spec: Spec) -> list[str]:
    """What its programs and couches do in a fight."""
    notes = [f"{name}: {software.IN_A_FIGHT[name]}." for name in spec.running]
    if spec.couched:
        notes.append("Gravity couches: it fights on when gravity fails.")
    return notes


def _software(spec: Spec) -> tuple[Prose, ...]:
    rows, paragraphs = spec.figures["software"], []
    switched = spec.programs[: len(spec.programs) - len(rows)]
    for group in software.GROUPS:
        names = [row["name"] for row in rows if row["group"] == group.value]
        if names := [*(switched if group.value == "crew" else ()), *names]:
            paragraphs.append(f"{group.label}: {', '.join(names)}.")
    if not paragraphs:
        return ()
    bonus = software.TASK_BONUS * spec.computer
    paragraphs.append(f"It runs {spec.computer} at once. One that helps with a task adds {bonus}.")
    return (Prose("Software", tuple(paragraphs)),)


def _inventory(figures: Figures) -> list[Prose]:
    couches = {"name": "Gravity couch", "count": figures["gravity_couches"], "capacity": 0}
    lists = {
        "Spaces": figures["spaces"],
        "Equipment": (*figures["equipment"], *([couches] if couches["count"] else ())),
    }
    return [
        Prose(
            title,
            ("; ".join(f"{row['name']} {amount(row)}".rstrip() for row in rows),),
            narrow=True,
        )
        for title, rows in lists.items()
        if rows
    ]


def blocks(design: Design, state: State) -> tuple[Block, ...]:
    spec = spec_of(design)
    facts = [Fact(*pair) for pair in _build(design, spec.figures).items()]
    return (
        Facts("Build", tuple(facts)),
        *_reach(spec, state),
        *_software(spec),
        *_inventory(spec.figures),
    )
