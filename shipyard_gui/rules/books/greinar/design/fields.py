"""GR-48: every figure of a design, and its default from the five ratings."""

from shipyard_gui.rules.design.fields import Choices, Field, Figures, Listing, Number, Text, options
from shipyard_gui.rules.design.topics import CREW, HULL, PROTECTION, WEAPONS
from shipyard_gui.rules.values import Table, clamp

from .catalogue import WEAPON_LIST, load_out
from .crew import REQUIRED, ROLES, SKILLS

BOOK_ID = "greinar"
SKILL, GUNNER_BONUS, HN = Number(0, 250, "%"), Number(-10, 20), Number(1, 30)
_CLASS, _PEOPLE = Number(0, 5), Number(1, 100_000)


def _class(value: int) -> int:
    return clamp(value, 0, 5)


def _crew(figures: Figures) -> tuple[Table, ...]:
    """Each role in turn at its full strength, while there is room aboard."""
    rows, room = [], figures["max_crew"]
    for role in ROLES:
        room -= 1 if role in REQUIRED else figures["team_size"]
        if room >= 0:
            rows.append(Table(name=role.capitalize(), roles=(role,)))
    return tuple(rows) if len(rows) > 1 else (Table(name="Pilot", roles=REQUIRED),)


def _team(figures: Figures) -> int:
    return 1 if set(figures["roles"]) <= set(REQUIRED) else figures["team_size"]


_CREW_LIST = Listing(
    (
        Field("name", "Name", Text(60), "", help="A person, or the leader of a team."),
        Field(
            "roles",
            "Roles",
            Choices(options(*ROLES)),
            (),
            help="One person may hold several. A pilot who navigates has −20 to both skills.",
            rule="GR-04",
        ),
        Field(
            "team",
            "Team",
            _PEOPLE,
            _team,
            help="People at this post, the leader included.",
            rule="GR-09",
            formula="1 for a pilot or gunner, else {team_size}",
        ),
        Field("hn", "HN", HN, lambda f: f["hn"], "", "A gunner's own HN.", "GR-05"),
        Field(
            "gunner_bonus",
            "Gunner bonus",
            GUNNER_BONUS,
            lambda f: f["gunner_bonus"],
            help="A gunner's Vehicle Based Weapons ability.",
            rule="GR-05",
        ),
        *(
            Field(key, name, SKILL, lambda f: f["skill"], "", f"{name} skill.", "GR-06", "{skill}")
            for key, name in SKILLS.items()
        ),
    ),
    "crew member",
    40,
)

FIELDS = (
    Field(
        "vep",
        "VEP",
        Number(2, 1_000_000),
        lambda f: 100 + 150 * f["mass"],
        HULL,
        "The ship's size. Every module's hull points follow from it.",
        "GR-26",
        "100 + 150 × Mass {mass}",
    ),
    Field(
        "mc",
        "Manoeuvrability Class",
        Number(0, 10),
        lambda f: _class((2 * f["engines"] - f["mass"]) // 6),
        HULL,
        "Each point gives AC −1, initiative −1 and Pilot +10. It is rarely above 5.",
        "GR-03",
        "(2 × Engines {engines} − Mass {mass}) / 6, from 0 to 5",
    ),
    Field(
        "speed",
        "Speed",
        Number(0, 20, "hexes"),
        lambda f: f["engines"] and 1 + f["engines"] // 2,
        HULL,
        "Movement points a round.",
        "GR-12",
        "1 + Engines {engines} / 2, or 0 with no engines",
    ),
    Field(
        "plating",
        "Armour plating",
        Number(0, 10_000_000),
        lambda f: f["vep"],
        PROTECTION,
        "It takes all damage first. This is the total: raise it above VEP for bought plating.",
        "GR-24",
        "VEP {vep}",
    ),
    Field(
        "base_ac",
        "Base AC",
        Number(-20, 20),
        lambda f: 10 - f["defenses"] // 5,
        PROTECTION,
        "Armour class before MC, crew and shields. Lower is better.",
        "GR-19",
        "10 − Defenses {defenses} / 5",
    ),
    Field(
        "deflection_class",
        "Deflection shield class",
        _CLASS,
        lambda f: _class((f["defenses"] - 5) // 3),
        PROTECTION,
        "AC −1 a class against beams. The sensor operator can boost it.",
        "GR-40",
        "(Defenses {defenses} − 5) / 3, from 0 to 5",
    ),
    Field(
        "missile_shield_class",
        "Missile shield class",
        _CLASS,
        lambda f: _class(f["defenses"] // 4),
        PROTECTION,
        "AC −1 a class against missiles. The comms operator can boost it.",
        "GR-40",
        "Defenses {defenses} / 4",
    ),
    Field(
        "ars_class",
        "ARS class",
        _CLASS,
        lambda f: _class((f["defenses"] - 5) // 3),
        PROTECTION,
        "The Armour Repair System holds 20% of the plating a class, and restores 1% a round.",
        "GR-43",
        "(Defenses {defenses} − 5) / 3, from 0 to 5",
    ),
    Field(
        "weapons",
        "Weapons",
        WEAPON_LIST,
        lambda f: load_out(f["weapons"]),
        WEAPONS,
        "Take weapons from the catalogue, or change any figure to make your own.",
        "GR-49",
        "the load-out for Weapons {weapons}",
    ),
    Field(
        "skill",
        "Crew skill",
        SKILL,
        lambda f: 50 + 5 * (f["computer"] // 2),
        CREW,
        "Every skill that a crew member does not set. Checks roll d100 at or under it.",
        "GR-02",
        "50 + 5 × (Computer {computer} / 2)",
    ),
    Field("hn", "Gunners' HN", HN, 15, CREW, "The d20 roll that hits AC 0.", "GR-05"),
    Field(
        "gunner_bonus",
        "Gunner bonus",
        GUNNER_BONUS,
        lambda f: f["computer"] // 4,
        CREW,
        "The Vehicle Based Weapons ability. It adds to hit, and to nothing else.",
        "GR-05",
        "Computer {computer} / 4",
    ),
    Field(
        "max_crew",
        "Maximum crew",
        _PEOPLE,
        lambda f: max(2, 5 * f["mass"] ** 2),
        CREW,
        "How many people whole Life Support sustains.",
        "GR-32",
        "5 × Mass {mass} × Mass {mass}",
    ),
    Field(
        "team_size",
        "Team needed",
        Number(1, 1000),
        lambda f: max(1, f["mass"] - 2),
        CREW,
        "How many people each optional role needs before it can act.",
        "GR-09",
        "Mass {mass} − 2, at least 1",
    ),
    Field(
        "crew",
        "Crew",
        _CREW_LIST,
        _crew,
        CREW,
        "A ship needs a pilot and a gunner. Where several hold a role, the most skilled rolls.",
        "GR-04",
        "each role in turn, while a crew of {max_crew} lasts",
    ),
)
