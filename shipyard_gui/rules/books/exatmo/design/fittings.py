"""The tonnes in a hull and what takes them (EX-70, EX-71), and modules (EX-72).

The drives, fuel and computer take what EXP's spacecraft chapter says. The rest is our ruling.
"""

from collections.abc import Callable
from math import ceil, log2

from shipyard_gui.rules.design import modules
from shipyard_gui.rules.design.fields import Field, Figures, Number
from shipyard_gui.rules.design.hulls import Gear, Hull, Rack, by_size
from shipyard_gui.rules.design.ship import UNRATED
from shipyard_gui.rules.dice.pools import parse_pool
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, INITIATIVE
from shipyard_gui.rules.values import Table

from .armoury import listed
from .catalogue import NAVAL, NAVAL_FACTOR
from .particulars import amount

# The bulk that would fill a whole hull, by its size: 1 is 20 tonnes, and each doubling adds 1.
BULK_BY_SIZE = (70, 140, 220, 450, 500, 700, 740, 860, 960, 1060, 1160)
BARE_AR, AR_STEP = 800, 50
_HANGAR_TONNES = 4  # for each tonne of the craft in it
# The bulk of each kind of weapon, that of its tubes for each computer level, the mean HPS that add
# 1 to it, and how it is fired.
_WEAPONS = {
    "artillery": (10, 0, 5, "one shot a turn"),
    "grenades": (0, 6, 3, "3 mini-missiles a level"),
    "bombs": (15, 6, 15, "a missile or mine a level"),
    "naval_artillery": (50, 0, 3, "one shot a turn, for two gunners"),
}
CLOSING, BOARDERS, ECM = "closing", "boarders", "ecm_rolls"


def _share(per_cent: int, figures: Figures) -> float:
    """EX-70: each level of a drive or the computer, and each month of fuel, is 1% of the hull."""
    return figures["tonnes"] * per_cent / 100


def _bulk_in_tonnes(bulk: int, figures: Figures) -> float:
    """EX-71. A ship with no ratings is built as EXP builds it, with none (EX-88)."""
    if UNRATED in figures:
        return 0
    tonnes = figures["tonnes"]
    return tonnes * bulk / by_size(BULK_BY_SIZE, log2(tonnes / 10))


def _bulk(each: int) -> Callable[[int, Figures], float]:
    return lambda value, figures: _bulk_in_tonnes(each * value, figures)


def _armour(ar: int, figures: Figures) -> float:
    return _bulk_in_tonnes(ceil(max(0, ar - BARE_AR) / 10), figures)


def _rack(system: str) -> Rack:
    bulk, tubes, hps_a_bulk, fired = _WEAPONS[system]
    tripled = f" × {NAVAL_FACTOR}" if system == NAVAL.system else ""

    def room(row: Table, figures: Figures) -> float:
        mean = max(0, parse_pool(row["damage"]).mean)
        launchers = tubes * figures["computer_level"]
        return _bulk_in_tonnes(bulk + launchers + ceil(mean / hps_a_bulk), figures)

    def words(row: Table) -> str:
        known = listed(system, row["name"])
        ours = " (our ruling)" if known and row["damage"] == known.dice != known.hps else ""
        return f"{parse_pool(row['damage'])}{tripled} HPS{ours} · {fired}"

    return Rack(system, room, words)


def _stowed(key: str) -> Rack:
    """EX-85."""
    return Rack(
        key,
        room=lambda row, figures: row["count"] * row["kg"] / 1000,
        words=lambda row: f"{amount(row) or 'One'} · no effect in a fight",
    )


def tonnes_in_words(amount: float) -> str:
    if abs(amount) >= 1000:
        return f"{amount:,.0f}"
    return f"{round(amount, 1 if abs(amount) >= 1 else 2) + 0:g}"


HULL = Hull(
    room=lambda figures: figures["tonnes"],
    fittings=(
        *map(_rack, _WEAPONS),
        Gear("ramming", _bulk(10), "A ram damages both ships"),
        Gear("boarding", _bulk(5), "Joins airlocks by force"),
        Gear("party_level", _bulk(5), "+1 in a boarding fight"),
        Gear("hull_ar", _armour, "An attack roll must beat it", step=AR_STEP, best=2500),
        Gear("shields", _bulk(30), "Take 100 HPS a drive level off each hit"),
        Gear("actives", _bulk(40), "May stop a grenade, bomb or artillery hit"),
        Gear("guns", _bulk(5), "+2 against boarders"),
        Gear("exatmo_drive", _share, "Powers shields and actives, and gives chase", best=10),
        Gear("inatmo_drive", _share, "Escapes into an atmosphere", best=10),
        Gear("special_drive", _share, "Escapes by a jump", best=10),
        Gear("fuel_months", _share, "Four turns of combat a month", best=26),
        Gear("computer_level", _share, "Aim, ECM, initiative, and larger launchers", best=10),
        Gear("ecm_units", _bulk(25), "Each assists, defends or takes control"),
        _stowed("spaces"),
        _stowed("equipment"),
    ),
    unit="tonnes",
    words=tonnes_in_words,
    help="The hull's room is its tonnage. What is left over is cargo space.",
    rule="EX-70",
    whose="Room for arms and defences is our ruling.",
    module_room=_share,
    hangar_room=lambda craft: _HANGAR_TONNES * craft["tonnes"],
)

_PRESETS = (
    Table(name="Targeting array", room=3, attack=100),
    Table(name="Heavy warheads", room=6, damage=40),
    Table(name="Slab armour", room=3, hull_ar=200, exatmo_drive=-1),
    Table(name="Grapnels", room=4, closing=15),
    Table(name="Troop bay", room=6, boarders=4, closing=5),
    Table(name="Combat bridge", room=4, initiative=3, ecm_rolls=10),
    Table(name="Cargo hold", room=10),
    Table(name="Outboard pods", room=-8, hull_ar=-300, initiative=-2),
)
_PAYLOADS = {"Shuttle": 35, "Freighter": 12, "Liner": 11, "Tanker": 13, "Station": 9}


def modules_field(fields: tuple[Field, ...]) -> Field:
    return modules.modules_field(
        modules.roll_column(ATTACK, "Attack", 2000, "Added to every weapon's d1000."),
        modules.roll_column(DAMAGE, "HPS", 10_000, "Added to every damage roll of a weapon."),
        modules.roll_column(INITIATIVE, "Initiative", 20, "The highest wins."),
        modules.roll_column(CLOSING, "Ram and board", 100, "Added to the chance of either."),
        modules.roll_column(BOARDERS, "Boarding fight", 20, "Added in attack and in defence."),
        modules.roll_column(ECM, "ECM rolls", 100, "To take control, break it, or hide."),
        *modules.figure_columns(fields, "hull_ar", "exatmo_drive", "computer_level", "fuel_months"),
        room=Number(-100, 100, "% of the hull"),
        rule="EX-72",
        presets=_PRESETS,
        payloads=_PAYLOADS,
    )
