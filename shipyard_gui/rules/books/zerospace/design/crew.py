"""The people aboard, and their posts (ZS-06 to ZS-08)."""

from typing import NamedTuple

from shipyard_gui.rules.values import Frozen

from ..state import Station


class Post(NamedTuple):
    label: str
    skill: str
    attribute: str


PILOT, NAVIGATOR, SCIENCE, GUNNER, ENGINEER, MEDIC = (
    "pilot",
    "navigator",
    "science",
    "gunner",
    "engineer",
    "medic",
)
CAPTAIN = "captain"  # ours: it rolls only for crew actions
POSTS = {
    PILOT: Post("Pilot", "Piloting", "Agility"),
    NAVIGATOR: Post("Navigator", "Piloting", "Reason"),
    SCIENCE: Post("Science", "Science", "Reason"),
    GUNNER: Post("Gunner", "Starship Combat", "Reason"),
    ENGINEER: Post("Engineer", "Engineering", "Agility"),
    MEDIC: Post("Medic", "Medicine", "Reason"),
    CAPTAIN: Post("Captain", "Command", "Reason"),
}
TYPICAL = 3  # the default crew's attributes


class Person(Frozen, frozen=True):
    """One member of the crew."""

    name: str
    posts: tuple[str, ...] = ()
    agility: int = TYPICAL
    reason: int = TYPICAL
    skilled: bool = True
    expertise: tuple[str, ...] = ()
    station: Station = "bridge"
    named: bool = True
    breathes: bool = True
    zero_g: bool = False


def in_quarters(crew: tuple[Person, ...]) -> tuple[str, ...]:
    """The names of those whom a hit on the quarters traps (ZS-30)."""
    return tuple(dict.fromkeys(h.name for h in crew if h.named and h.station == "quarters"))
