"""The figures of a ZeroSpace ship, and their defaults from its five ratings."""

from shipyard_gui.rules.design import topics
from shipyard_gui.rules.design.fields import (
    Choice,
    Choices,
    Field,
    Figures,
    Listing,
    Number,
    Option,
    Switch,
    Text,
    options,
)
from shipyard_gui.rules.values import Table

from .crew import ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, POSTS, SCIENCE, TYPICAL
from .fittings import modules_field

BOOK_ID = "zerospace"
ATTRIBUTE = Number(1, 10)
MOST_INTEGRITY, MOST_GUNNERS = 40, 40

_POSTS = Choices(
    tuple(Option(key, p.label, help=f"{p.skill} ({p.attribute})") for key, p in POSTS.items())
)
_LONE_PILOT = (Table(name="Pilot", posts=(PILOT, NAVIGATOR, SCIENCE, GUNNER, ENGINEER, MEDIC)),)
_OFFICERS = (
    Table(name="Pilot", posts=(PILOT, NAVIGATOR)),
    Table(name="Science officer", posts=(SCIENCE,)),
    Table(name="Engineer", posts=(ENGINEER,)),
    Table(name="Medic", posts=(MEDIC,)),
)


CREW_COLUMNS = (
    Field(
        "name",
        "Name",
        Text(60),
        default="Crew member",
        help="Shown in prompts and the log.",
        rule="ZS-07",
    ),
    Field(
        "posts",
        "Posts",
        _POSTS,
        default=(),
        help="The best holder of a post rolls for it.",
        rule="ZS-07",
    ),
    Field(
        "agility",
        "Agility",
        ATTRIBUTE,
        default=lambda figures: figures["crew_agility"],
        help="For piloting, defence and engineering.",
        rule="ZS-06",
    ),
    Field(
        "reason",
        "Reason",
        ATTRIBUTE,
        default=lambda figures: figures["crew_reason"],
        help="For gunnery, science, navigation and medicine.",
        rule="ZS-06",
    ),
    Field(
        "expertise",
        "Expertise",
        _POSTS,
        default=(),
        help="A bonus die at these posts.",
        rule="ZS-06",
    ),
    Field(
        "skilled",
        "Skilled",
        Switch(),
        default=True,
        help="The unskilled add no attribute.",
        rule="ZS-07",
    ),
    Field(
        "station",
        "Station",
        Choice(options("bridge", "quarters", "elsewhere")),
        default="bridge",
        help="Where they are when the bridge or the crew quarters are hit.",
        rule="ZS-30",
    ),
    Field(
        "named",
        "Named",
        Switch(),
        default=True,
        help="Extras die when their station is hit.",
        rule="ZS-30",
    ),
    Field(
        "breathes",
        "Breathes",
        Switch(),
        default=True,
        help="Suffers when life support is hit.",
        rule="ZS-30",
    ),
    Field(
        "zero_g",
        "Zero-G Combat",
        Switch(),
        default=False,
        help="Ignores lost gravity.",
        rule="ZS-30",
    ),
)


def _gunners_wanted(figures: Figures) -> int:
    if figures["fast_attack_craft"]:
        return 0
    consoles = figures["weapons"] + sum(1 for key in ("megaweapon", "tractor") if figures[key])
    return max(0, consoles - sum(GUNNER in row["posts"] for row in figures["crew"]))


EQUIPMENT = (
    Field(
        "point_defense",
        "Point defense",
        Switch(),
        default=False,
        topic=topics.PROTECTION,
        help="A bonus die on defence against fast attack craft.",
        rule="ZS-42",
    ),
    Field(
        "integrity_field",
        "Integrity enhancement field",
        Switch(),
        default=False,
        topic=topics.PROTECTION,
        help="No penalty die for lost Integrity while Engineering is online.",
        rule="ZS-38",
    ),
    Field(
        "camouflage",
        "Camouflage field",
        Number(0, 20),
        default=0,
        topic=topics.SENSORS,
        help="While it is up, an enemy must find the ship each turn to attack it, "
        "and the ship cannot fire. 0 is none.",
        rule="ZS-33",
    ),
    Field(
        "enhanced_sensors",
        "Enhanced sensors",
        Switch(),
        default=False,
        topic=topics.SENSORS,
        help="A bonus die on sensor rolls, seeking and turn order.",
        rule="ZS-37",
    ),
    Field(
        "megaweapon",
        "Megaweapon",
        Switch(),
        default=False,
        topic=topics.WEAPONS,
        help="One more shot, at Weapons + Mass, once in ten rounds.",
        rule="ZS-40",
    ),
    Field(
        "tractor",
        "Tractor beam",
        Number(0, 20),
        default=0,
        topic=topics.WEAPONS,
        help="A held ship's Engines drop by this ship's Mass. The rating sets its reach. "
        "0 is none.",
        rule="ZS-43",
    ),
    Field(
        "overthrusters",
        "Overthrusters",
        Switch(),
        default=False,
        topic=topics.HULL,
        help="A bonus die on pursuit and evasion.",
        rule="ZS-41",
    ),
    Field(
        "medical_bay",
        "Medical bay",
        Number(0, 3),
        default=0,
        topic=topics.MODULES,
        help="Added to Medicine: 1 is standard, 2 enhanced, 3 a hospital. 0 is none.",
        rule="ZS-39",
    ),
    Field(
        "self_destruct",
        "Self destruct",
        Switch(),
        default=True,
        topic=topics.MODULES,
        help="Destroys the ship, and costs everything within short range its Mass in Integrity.",
        rule="ZS-35",
    ),
)

_OWN = (
    Field(
        "integrity",
        "Integrity",
        Number(1, MOST_INTEGRITY),
        default=lambda figures: figures["mass"],
        topic=topics.HULL,
        help="The hits that it takes to disable the ship.",
        rule="ZS-05",
        formula="Mass {mass}",
    ),
    Field(
        "fast_attack_craft",
        "Fast attack craft",
        Switch(),
        default=lambda figures: figures["class"] == "Fast attack craft",
        topic=topics.HULL,
        help="Point defense works against it, and by default one person flies it.",
        rule="ZS-42",
        formula="from its class",
    ),
    *EQUIPMENT,
    Field(
        "crew_agility",
        "Crew's Agility",
        ATTRIBUTE,
        default=TYPICAL,
        topic=topics.CREW,
        help="For everybody who is not given their own. 1 to 3 is typical, 8 the human peak.",
        rule="ZS-06",
    ),
    Field(
        "crew_reason",
        "Crew's Reason",
        ATTRIBUTE,
        default=TYPICAL,
        topic=topics.CREW,
        help="For the other gunners, and everybody who is not given their own.",
        rule="ZS-06",
    ),
    Field(
        "crew",
        "Crew",
        Listing(CREW_COLUMNS, "crew member", 40, reusable=True),
        default=lambda figures: _LONE_PILOT if figures["fast_attack_craft"] else _OFFICERS,
        topic=topics.CREW,
        help="One person may hold several posts. An unskilled hand fills a post that nobody holds.",
        rule="ZS-08",
        formula="four officers, or one pilot in a fast attack craft",
    ),
    Field(
        "gunners",
        "Other gunners",
        Number(0, MOST_GUNNERS),
        default=_gunners_wanted,
        topic=topics.CREW,
        help="Besides those listed in the crew. Each gunner fires once a round.",
        rule="ZS-08",
        formula="Weapons {weapons}, + 1 each for a megaweapon and a tractor, − the gunners listed; "
        "none in a fast attack craft",
    ),
    Field(
        "gunners_named",
        "Other gunners count as named",
        Switch(),
        default=True,
        topic=topics.CREW,
        help="Off, they are extras, and a hit on the bridge kills them.",
        rule="ZS-30",
    ),
)
FIELDS = (*_OWN, modules_field(_OWN))
