"""The people aboard, their posts and their research teams (EX-04)."""

from collections.abc import Iterable

from shipyard_gui.rules.design.fields import (
    Choices,
    Field,
    Figures,
    Listing,
    Number,
    Option,
    Switch,
    Text,
)
from shipyard_gui.rules.design.topics import CREW
from shipyard_gui.rules.values import Frozen, Table

POSTS = {
    "pilot": "Pilot",
    "gunner": "Gunner",
    "ecm": "ECM operator",
    "actives": "Actives operator",
    "mechanic": "Mechanic",
    "lookout": "Lookout",
}
ASSISTS = {"gunner": "gunnery", "ecm": "ecm", "actives": "actives"}  # post -> its skill
SKILL = Number(0, 20)


class Person(Frozen, frozen=True):
    name: str
    posts: tuple[str, ...]
    level: int
    piloting: int
    gunnery: int
    ecm: int
    actives: int
    repair: int
    intelligence: int
    awareness: int
    robot: bool

    @property
    def assists(self) -> bool:
        """Whether the computer would miss this person's skill."""
        return any(post in self.posts and getattr(self, skill) for post, skill in ASSISTS.items())


def team(people: Iterable[Person], skill: str) -> tuple[Person, ...]:
    """EX-04: the highest level leads, with at most one member for each of the leader's levels."""
    ablest = sorted(people, key=lambda person: -getattr(person, skill))
    if not ablest:
        return ()
    leader = max(ablest, key=lambda person: person.level)
    return (leader, *[person for person in ablest if person is not leader][: leader.level])


def _column(key: str, label: str, text: str, rule: str, default: int = 0) -> Field:
    return Field(key, label, SKILL, default, help=text, rule=rule)


COLUMNS = (
    Field("name", "Name", Text(60), "Crew member"),
    Field(
        "posts",
        "Posts",
        Choices(tuple(Option(*post) for post in POSTS.items())),
        (),
        help="One person may hold several, but cannot assist and repair in one turn.",
        rule="EX-04",
    ),
    Field(
        "level",
        "Level",
        Number(1, 20),
        1,
        help="Adds to repairs and to spotting mines. A leader may take one member a level.",
        rule="EX-04",
    ),
    _column("piloting", "Piloting", "Adds to initiative, rams and boarding.", "EX-22"),
    _column("gunnery", "Gunnery", "Adds to the computer level for weapons.", "EX-04"),
    _column("ecm", "ECM", "Adds to the computer level for ECM.", "EX-14"),
    _column("actives", "Actives", "Adds to the computer level for active defences.", "EX-37"),
    _column("repair", "Repair", "With the level, a mechanic's skill.", "EX-51"),
    Field("intelligence", "INT", Number(0, 30), 10, help="Adds to repair rolls.", rule="EX-51"),
    Field("awareness", "AWE", Number(0, 30), 10, help="Adds to spotting mines.", rule="EX-35"),
    Field(
        "robot",
        "Robot",
        Switch(),
        False,
        help="Its skills scale with robot control, and it aims no better than a program.",
        rule="EX-44",
    ),
)


def _standard(figures: Figures) -> tuple[Table, ...]:
    return (
        Table(name="Pilot", posts=("pilot",), piloting=1 + figures["computer"] // 4),
        Table(name="First gunner", posts=("gunner",)),
        Table(name="Second gunner", posts=("gunner",)),
        Table(name="Mechanic", posts=("mechanic",), repair=2),
        Table(name="Lookout", posts=("lookout",), awareness=11),
    )


CREW_FIELD = Field(
    "crew",
    "Crew",
    Listing(COLUMNS, "crew member", 40),
    _standard,
    CREW,
    "Named people and robots. Those who share a post work as a research team.",
    "EX-04",
    "a pilot of 1 + Computer {computer} ÷ 4, two gunners, a mechanic and a lookout",
)
