"""The figures of a ZeroSpace ship, and their defaults from its five ratings."""

from typing import Any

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

BOOK_ID = "zerospace"
ATTRIBUTE = Number(1, 10)
MOST_INTEGRITY, MOST_GUNNERS = 40, 40

_POSTS = Choices(
    tuple(Option(key, p.label, help=f"{p.skill} ({p.attribute})") for key, p in POSTS.items())
)
_LONE_PILOT = (Table(name="Pilot", posts=tuple(POSTS)),)
_OFFICERS = (
    Table(name="Pilot", posts=(PILOT, NAVIGATOR)),
    Table(name="Science officer", posts=(SCIENCE,)),
    Table(name="Engineer", posts=(ENGINEER,)),
    Table(name="Medic", posts=(MEDIC,)),
)


def _column(key: str, label: str, kind: Any, default: Any, text: str, rule: str) -> Field:
    return Field(key, label, kind, default, help=text, rule=rule)


CREW_COLUMNS = (
    _column("name", "Name", Text(60), "Crew member", "Shown in prompts and the log.", "ZS-07"),
    _column("posts", "Posts", _POSTS, (), "The best holder of a post rolls for it.", "ZS-07"),
    _column(
        "agility",
        "Agility",
        ATTRIBUTE,
        lambda figures: figures["crew_agility"],
        "For piloting, defence and engineering.",
        "ZS-06",
    ),
    _column(
        "reason",
        "Reason",
        ATTRIBUTE,
        lambda figures: figures["crew_reason"],
        "For gunnery, science, navigation and medicine.",
        "ZS-06",
    ),
    _column("expertise", "Expertise", _POSTS, (), "A bonus die at these posts.", "ZS-06"),
    _column("skilled", "Skilled", Switch(), True, "The unskilled add no attribute.", "ZS-07"),
    _column(
        "station",
        "Station",
        Choice(options("bridge", "quarters", "elsewhere")),
        "bridge",
        "Where they are when the bridge or the crew quarters are hit.",
        "ZS-30",
    ),
    _column("named", "Named", Switch(), True, "Extras die when their station is hit.", "ZS-30"),
    _column("breathes", "Breathes", Switch(), True, "Suffers when life support is hit.", "ZS-30"),
    _column("zero_g", "Zero-G Combat", Switch(), False, "Ignores lost gravity.", "ZS-30"),
)


def _gunners_wanted(figures: Figures) -> int:
    if figures["fast_attack_craft"]:
        return 0
    consoles = figures["weapons"] + figures["megaweapon"] + bool(figures["tractor"])
    return max(0, consoles - sum(GUNNER in row["posts"] for row in figures["crew"]))


def _switch(key: str, label: str, topic: str, text: str, rule: str, on: bool = False) -> Field:
    return Field(key, label, Switch(), on, topic, text, rule)


EQUIPMENT = (
    _switch(
        "point_defense",
        "Point defense",
        topics.PROTECTION,
        "A bonus die on defence against fast attack craft.",
        "ZS-42",
    ),
    _switch(
        "integrity_field",
        "Integrity enhancement field",
        topics.PROTECTION,
        "No penalty die for lost Integrity while Engineering is online.",
        "ZS-38",
    ),
    Field(
        "camouflage",
        "Camouflage field",
        Number(0, 20),
        0,
        topics.SENSORS,
        "While it is up, an enemy must find the ship each turn to attack it, "
        "and the ship cannot fire. 0 is none.",
        "ZS-33",
    ),
    _switch(
        "enhanced_sensors",
        "Enhanced sensors",
        topics.SENSORS,
        "A bonus die on sensor rolls, seeking and turn order.",
        "ZS-37",
    ),
    _switch(
        "megaweapon",
        "Megaweapon",
        topics.WEAPONS,
        "One more shot, at Weapons + Mass, once in ten rounds.",
        "ZS-40",
    ),
    Field(
        "tractor",
        "Tractor beam",
        Number(0, 20),
        0,
        topics.WEAPONS,
        "A held ship's Engines drop by this ship's Mass. The rating sets its reach. 0 is none.",
        "ZS-43",
    ),
    _switch(
        "overthrusters",
        "Overthrusters",
        topics.HULL,
        "A bonus die on pursuit and evasion.",
        "ZS-41",
    ),
    Field(
        "medical_bay",
        "Medical bay",
        Number(0, 3),
        0,
        topics.MODULES,
        "Added to Medicine: 1 is standard, 2 enhanced, 3 a hospital. 0 is none.",
        "ZS-39",
    ),
    _switch(
        "self_destruct",
        "Self destruct",
        topics.MODULES,
        "Destroys the ship, and costs everything within short range its Mass in Integrity.",
        "ZS-35",
        on=True,
    ),
)

FIELDS = (
    Field(
        "integrity",
        "Integrity",
        Number(1, MOST_INTEGRITY),
        lambda figures: figures["mass"],
        topics.HULL,
        "The hits that it takes to disable the ship.",
        "ZS-05",
        "Mass {mass}",
    ),
    Field(
        "fast_attack_craft",
        "Fast attack craft",
        Switch(),
        lambda figures: figures["class"] == "Fast attack craft",
        topics.HULL,
        "Point defense works against it, and by default one person flies it.",
        "ZS-42",
        "from its class",
    ),
    *EQUIPMENT,
    Field(
        "crew_agility",
        "Crew's Agility",
        ATTRIBUTE,
        TYPICAL,
        topics.CREW,
        "For everybody who is not given their own. 1 to 3 is typical, 8 the human peak.",
        "ZS-06",
    ),
    Field(
        "crew_reason",
        "Crew's Reason",
        ATTRIBUTE,
        TYPICAL,
        topics.CREW,
        "For the other gunners, and everybody who is not given their own.",
        "ZS-06",
    ),
    Field(
        "crew",
        "Crew",
        Listing(CREW_COLUMNS, "crew member", 40, reusable=True),
        lambda figures: _LONE_PILOT if figures["fast_attack_craft"] else _OFFICERS,
        topics.CREW,
        "One person may hold several posts. An unskilled hand fills a post that nobody holds.",
        "ZS-08",
        "four officers, or one pilot in a fast attack craft",
    ),
    Field(
        "gunners",
        "Other gunners",
        Number(0, MOST_GUNNERS),
        _gunners_wanted,
        topics.CREW,
        "Besides those listed in the crew. Each gunner fires once a round.",
        "ZS-08",
        "Weapons {weapons}, + 1 each for a megaweapon and a tractor, − the gunners listed; "
        "none in a fast attack craft",
    ),
    _switch(
        "gunners_named",
        "Other gunners count as named",
        topics.CREW,
        "Off, they are extras, and a hit on the bridge kills them.",
        "ZS-30",
        on=True,
    ),
)
