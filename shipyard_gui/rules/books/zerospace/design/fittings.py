"""ZS-60 and ZS-61, our rulings: the room in a hull, what takes it, and modules."""

from shipyard_gui.rules.design import modules
from shipyard_gui.rules.design.fields import Field, Figures, Number
from shipyard_gui.rules.design.hulls import Gear, Hull, by_size, each
from shipyard_gui.rules.dice.questions import ATTACK, CREW, DEFENCE
from shipyard_gui.rules.values import Table

ROOM_BY_MASS = (33, 40, 55, 78, 82, 92, 106, 118, 128, 148, 170)
PURSUIT, SENSORS = "pursuit", "sensors"
_MOST_BONUS = 20


def _engines(rating: int, figures: Figures) -> int:
    return rating * ((figures["mass"] + 2) // 3)


HULL = Hull(
    room=lambda figures: by_size(ROOM_BY_MASS, figures["mass"]),
    fittings=(
        Gear("weapons", each(4), "A shot, +1 to hit and more reach"),
        Gear("megaweapon", each(8), "A shot at Weapons + Mass, once in ten rounds"),
        Gear("tractor", each(1), "Holds a ship, and drags on its Engines"),
        Gear("defenses", each(3), "+1 on defence"),
        Gear("point_defense", each(2), "A bonus die against fast attack craft"),
        Gear("integrity_field", each(4), "No penalty die for lost Integrity"),
        Gear("integrity", each(3), "One more hit to disable it"),
        Gear("engines", _engines, "Speed, and +1 on pursuit"),
        Gear("overthrusters", each(2), "A bonus die on pursuit and evasion"),
        Gear("computer", each(1), "+1 on sensors and turn order"),
        Gear("enhanced_sensors", each(2), "A bonus die on sensors and turn order"),
        Gear("camouflage", each(1), "An enemy must find it before attacking"),
        Gear("medical_bay", each(1), "+1 on Medicine"),
    ),
    help="The hull's room follows from its Mass.",
    rule="ZS-60",
)

_PRESETS = (
    Table(name="Targeting array", room=5, attack=1, sensors=1),
    Table(name="Torpedo racks", room=7, attack=3, defence=-1),
    Table(name="Bulkheads", room=4, integrity=2, pursuit=-2),
    Table(name="Decoy launcher", room=4, defence=1, camouflage=1),
    Table(name="Grapnels", room=4, tractor=3, pursuit=1),
    Table(name="Combat bridge", room=4, crew_rolls=2),
    Table(name="Troop bay", room=10),
    Table(name="Cargo hold", room=10),
    Table(name="Outboard pods", room=-8, defence=-2, pursuit=-2),
)
_PAYLOADS = {"Shuttle": 12, "Freighter": 11, "Liner": 12, "Tanker": 17, "Station": 16}
CREW_ROLLS = "crew_rolls"
# The column that adds to each kind of roll.
COLUMN_OF = {ATTACK: ATTACK, DEFENCE: DEFENCE, CREW: CREW_ROLLS}


def modules_field(fields: tuple[Field, ...]) -> Field:
    return modules.modules_field(
        modules.roll_column(ATTACK, "Attack", _MOST_BONUS, "Added to every attack roll."),
        modules.roll_column(DEFENCE, "Defence", _MOST_BONUS, "Added to every defence roll."),
        modules.roll_column(PURSUIT, "Pursuit", _MOST_BONUS, "Added to pursuit and manoeuvres."),
        modules.roll_column(SENSORS, "Sensors", _MOST_BONUS, "Also seeking and turn order."),
        modules.roll_column(
            CREW_ROLLS, "Crew rolls", _MOST_BONUS, "Added to every roll but attack and defence."
        ),
        *modules.figure_columns(fields, "integrity", "camouflage", "tractor"),
        room=Number(-100, 1000),
        rule="ZS-61",
        presets=_PRESETS,
        payloads=_PAYLOADS,
    )
