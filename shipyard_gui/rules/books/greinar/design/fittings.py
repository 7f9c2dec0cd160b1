"""GR-60 and GR-61, our rulings: the room in a hull, counted in the book's WS, and modules."""

from math import ceil

from shipyard_gui.rules.design import modules
from shipyard_gui.rules.design.fields import Field, Figures, Number
from shipyard_gui.rules.design.hulls import Gear, Hull, Rack, by_size, each
from shipyard_gui.rules.dice.pools import parse_pool
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, INITIATIVE
from shipyard_gui.rules.values import Table, signed

ROOM_BY_MASS = (30, 33, 58, 76, 84, 88, 104, 118, 126, 152, 170)
PLATING_A_WS, BARE_AC = 50, 10
PILOT_CHECKS, CREW_CHECKS = "pilot_checks", "crew_checks"


def _room(figures: Figures) -> int:
    """By VEP, which is the ship's size: GR-48 read backwards gives its Mass."""
    return by_size(ROOM_BY_MASS, (figures["vep"] - 100) / 150)


def _speed(speed: int, figures: Figures) -> int:
    return speed * ceil(figures["vep"] / 400)


def _agility(mc: int, figures: Figures) -> int:
    return mc * ceil(figures["vep"] / 150)


def _weapon_words(row: Table) -> str:
    rate = f"{row['shots']}/{row['reload'] + 1}" if row["reload"] else row["shots"]
    reach = max(row["short"], row["medium"], row["long"])
    words = [row["group"].capitalize(), str(parse_pool(row["damage"])), f"ROF {rate}"]
    words.append(f"{row['minimum']}–{reach} hexes" if row["minimum"] else f"{reach} hexes")
    if row["hit"]:
        words.append(f"hit {signed(row['hit'])}")
    if row["ammo"]:
        words.append(f"ammo {row['ammo']:,}")
    return " · ".join(words)


HULL = Hull(
    room=_room,
    fittings=(
        Rack("weapons", lambda row, _: row["size"], _weapon_words, personal=("gunner",)),
        Gear(
            "plating",
            lambda plating, _: ceil(plating / PLATING_A_WS),
            "Takes all damage first",
            step=PLATING_A_WS,
        ),
        Gear("base_ac", lambda ac, _: 4 * max(0, BARE_AC - ac), "Lower is harder to hit", step=-1),
        Gear("deflection_class", each(3), "AC −1 a class against beams"),
        Gear("missile_shield_class", each(3), "AC −1 a class against missiles"),
        Gear("ars_class", each(3), "Repairs plating during the fight"),
        Gear("speed", _speed, "Movement points a round"),
        Gear("mc", _agility, "AC −1, initiative −1 and Pilot +10", best=5),
    ),
    unit="WS",
    help="The hull's room follows from its VEP, and so from its Mass. A weapon takes its WS.",
    rule="GR-60",
)

_PRESETS = (
    Table(name="Targeting array", room=5, attack=1),
    Table(name="Overcharged feeds", room=6, damage=20),
    Table(name="Afterburners", room=2, speed=3, base_ac=1),
    Table(name="Slab armour", room=6, plating=400, speed=-1),
    Table(name="Vectored thrusters", room=3, pilot_checks=15),
    Table(name="Combat bridge", room=5, crew_checks=10, initiative=-2),
    Table(name="Troop bay", room=10, max_crew=40),
    Table(name="Cargo hold", room=10),
    Table(name="Outboard pods", room=-8, base_ac=2, speed=-1),
)
_PAYLOADS = {"Shuttle": 13, "Freighter": 11, "Liner": 14, "Tanker": 17, "Station": 21}


def modules_field(fields: tuple[Field, ...]) -> Field:
    raised = ("plating", "speed", "mc", "deflection_class", "missile_shield_class", "ars_class")
    return modules.modules_field(
        modules.roll_column(ATTACK, "To hit", 20, "Added to every weapon's attack roll."),
        modules.roll_column(DAMAGE, "Damage", 10_000, "Added to the damage of every hit."),
        modules.roll_column(INITIATIVE, "Initiative", 20, "The lowest goes first.", low=True),
        modules.roll_column(PILOT_CHECKS, "Pilot checks", 100, "Added to the pilot's skill."),
        modules.roll_column(CREW_CHECKS, "Other checks", 100, "Added to every other skill."),
        *modules.figure_columns(fields, *raised, "max_crew"),
        *modules.figure_columns(fields, "base_ac", low=True),
        room=Number(-100, 1000, "WS"),
        rule="GR-61",
        presets=_PRESETS,
        payloads=_PAYLOADS,
    )
