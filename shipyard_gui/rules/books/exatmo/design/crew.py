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
    resolve,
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
    stand_in: bool = False  # a mechanic only by the Engineering program (EX-76)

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


def _skill(key: str, label: str, *, help: str, rule: str) -> Field:
    return Field(key, label, SKILL, default=0, help=help, rule=rule)


COLUMNS = (
    Field("name", "Name", Text(60), default="Crew member"),
    Field(
        "posts",
        "Posts",
        Choices(tuple(Option(*post) for post in POSTS.items())),
        default=(),
        help="One person may hold several, but cannot assist and repair in one turn.",
        rule="EX-04",
    ),
    Field(
        "level",
        "Level",
        Number(1, 20),
        default=1,
        help="Adds to repairs and to spotting mines. A leader may take one member a level.",
        rule="EX-04",
    ),
    _skill("piloting", "Piloting", help="Adds to initiative, rams and boarding.", rule="EX-22"),
    _skill("gunnery", "Gunnery", help="Adds to the computer level for weapons.", rule="EX-04"),
    _skill("ecm", "ECM", help="Adds to the computer level for ECM.", rule="EX-14"),
    _skill(
        "actives", "Actives", help="Adds to the computer level for active defences.", rule="EX-37"
    ),
    _skill("repair", "Repair", help="With the level, a mechanic's skill.", rule="EX-51"),
    Field(
        "intelligence", "INT", Number(0, 30), default=10, help="Adds to repair rolls.", rule="EX-51"
    ),
    Field(
        "awareness", "AWE", Number(0, 30), default=10, help="Adds to spotting mines.", rule="EX-35"
    ),
    Field(
        "robot",
        "Robot",
        Switch(),
        default=False,
        help="Its skills scale with robot control, and it aims no better than a program.",
        rule="EX-44",
    ),
)


def spare_hand(robot: bool) -> Person:
    """EX-76: whoever is free, doing as the Engineering program tells them."""
    given = Table(name="Spare hand", posts=("mechanic",), robot=robot)
    return Person(**resolve(COLUMNS, given), stand_in=True)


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
    default=_standard,
    topic=CREW,
    help="Named people and robots. Those who share a post work as a research team.",
    rule="EX-04",
    formula="a pilot of 1 + Computer {computer} ÷ 4, two gunners, a mechanic and a lookout",
)
