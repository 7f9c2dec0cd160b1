"""GR-48: every figure of a design, and its default from the five ratings."""

from shipyard_gui.rules.design.fields import Choices, Field, Figures, Listing, Number, Text, options
from shipyard_gui.rules.design.topics import CREW, HULL, PROTECTION, WEAPONS
from shipyard_gui.rules.values import Table, clamp

from .catalogue import WEAPON_LIST, load_out
from .crew import REQUIRED, ROLES, SKILLS
from .fittings import modules_field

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
        Field("name", "Name", Text(60), default="", help="A person, or the leader of a team."),
        Field(
            "roles",
            "Roles",
            Choices(options(*ROLES)),
            default=(),
            help="One person may hold several. A pilot who navigates has −20 to both skills.",
            rule="GR-04",
        ),
        Field(
            "team",
            "Team",
            _PEOPLE,
            default=_team,
            help="People at this post, the leader included.",
            rule="GR-09",
            formula="1 for a pilot or gunner, else {team_size}",
        ),
        Field("hn", "HN", HN, default=lambda f: f["hn"], help="A gunner's own HN.", rule="GR-05"),
        Field(
            "gunner_bonus",
            "Gunner bonus",
            GUNNER_BONUS,
            default=lambda f: f["gunner_bonus"],
            help="A gunner's Vehicle Based Weapons ability.",
            rule="GR-05",
        ),
        *(
            Field(
                key,
                name,
                SKILL,
                default=lambda f: f["skill"],
                help=f"{name} skill.",
                rule="GR-06",
                formula="{skill}",
            )
            for key, name in SKILLS.items()
        ),
    ),
    "crew member",
    40,
)

_OWN = (
    Field(
        "vep",
        "VEP",
        Number(2, 1_000_000),
        default=lambda f: 100 + 150 * f["mass"],
        topic=HULL,
        help="The ship's size. Every module's hull points follow from it.",
        rule="GR-26",
        formula="100 + 150 × Mass {mass}",
    ),
    Field(
        "mc",
        "Manoeuvrability Class",
        Number(0, 10),
        default=lambda f: _class((2 * f["engines"] - f["mass"]) // 6),
        topic=HULL,
        help="Each point gives AC −1, initiative −1 and Pilot +10. It is rarely above 5.",
        rule="GR-03",
        formula="(2 × Engines {engines} − Mass {mass}) / 6, from 0 to 5",
    ),
    Field(
        "speed",
        "Speed",
        Number(0, 20, "hexes"),
        default=lambda f: 1 + f["engines"] // 2 if f["engines"] else 0,
        topic=HULL,
        help="Movement points a round.",
        rule="GR-12",
        formula="1 + Engines {engines} / 2, or 0 with no engines",
    ),
    Field(
        "plating",
        "Armour plating",
        Number(0, 10_000_000),
        default=lambda f: f["vep"],
        topic=PROTECTION,
        help="It takes all damage first. This is the total: raise it above VEP for bought plating.",
        rule="GR-24",
        formula="VEP {vep}",
    ),
    Field(
        "base_ac",
        "Base AC",
        Number(-20, 20),
        default=lambda f: 10 - f["defenses"] // 5,
        topic=PROTECTION,
        help="Armour class before MC, crew and shields. Lower is better.",
        rule="GR-19",
        formula="10 − Defenses {defenses} / 5",
    ),
    Field(
        "deflection_class",
        "Deflection shield class",
        _CLASS,
        default=lambda f: _class((f["defenses"] - 5) // 3),
        topic=PROTECTION,
        help="AC −1 a class against beams. The sensor operator can boost it.",
        rule="GR-40",
        formula="(Defenses {defenses} − 5) / 3, from 0 to 5",
    ),
    Field(
        "missile_shield_class",
        "Missile shield class",
        _CLASS,
        default=lambda f: _class(f["defenses"] // 4),
        topic=PROTECTION,
        help="AC −1 a class against missiles. The comms operator can boost it.",
        rule="GR-40",
        formula="Defenses {defenses} / 4",
    ),
    Field(
        "ars_class",
        "ARS class",
        _CLASS,
        default=lambda f: _class((f["defenses"] - 5) // 3),
        topic=PROTECTION,
        help="The Armour Repair System holds 20% of the plating a class, and restores 1% a round.",
        rule="GR-43",
        formula="(Defenses {defenses} − 5) / 3, from 0 to 5",
    ),
    Field(
        "weapons",
        "Weapons",
        WEAPON_LIST,
        default=lambda f: load_out(f["weapons"]),
        topic=WEAPONS,
        help="Take weapons from the catalogue, or change any figure to make your own.",
        rule="GR-49",
        formula="the load-out for Weapons {weapons}",
    ),
    Field(
        "skill",
        "Crew skill",
        SKILL,
        default=lambda f: 50 + 5 * (f["computer"] // 2),
        topic=CREW,
        help="Every skill that a crew member does not set. Checks roll d100 at or under it.",
        rule="GR-02",
        formula="50 + 5 × (Computer {computer} / 2)",
    ),
    Field(
        "hn",
        "Gunners' HN",
        HN,
        default=15,
        topic=CREW,
        help="The d20 roll that hits AC 0.",
        rule="GR-05",
    ),
    Field(
        "gunner_bonus",
        "Gunner bonus",
        GUNNER_BONUS,
        default=lambda f: f["computer"] // 4,
        topic=CREW,
        help="The Vehicle Based Weapons ability. It adds to hit, and to nothing else.",
        rule="GR-05",
        formula="Computer {computer} / 4",
    ),
    Field(
        "max_crew",
        "Maximum crew",
        _PEOPLE,
        default=lambda f: max(2, 5 * f["mass"] ** 2),
        topic=CREW,
        help="How many people whole Life Support sustains.",
        rule="GR-32",
        formula="5 × Mass {mass} × Mass {mass}",
    ),
    Field(
        "team_size",
        "Team needed",
        Number(1, 1000),
        default=lambda f: max(1, f["mass"] - 2),
        topic=CREW,
        help="How many people each optional role needs before it can act.",
        rule="GR-09",
        formula="Mass {mass} − 2, at least 1",
    ),
    Field(
        "crew",
        "Crew",
        _CREW_LIST,
        default=_crew,
        topic=CREW,
        help="A ship needs a pilot and a gunner. Where several hold a role, "
        "the most skilled rolls.",
        rule="GR-04",
        formula="each role in turn, while a crew of {max_crew} lasts",
    ),
)
FIELDS = (*_OWN, modules_field(_OWN))
