"""The crew, their posts, and who is fit to roll (ZS-06 to ZS-08)."""

from functools import lru_cache
from typing import NamedTuple

from ...dice.questions import Modifier
from ...values import Frozen
from .state import State, Station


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
POSTS = {
    PILOT: Post("Pilot", "Piloting", "Agility"),
    NAVIGATOR: Post("Navigator", "Piloting", "Reason"),
    SCIENCE: Post("Science", "Science", "Reason"),
    GUNNER: Post("Gunner", "Starship Combat", "Reason"),
    ENGINEER: Post("Engineer", "Engineering", "Agility"),
    MEDIC: Post("Medic", "Medicine", "Reason"),
}
TYPICAL = 3  # the default crew's attributes
_DIE = 3.5


class Hand(Frozen, frozen=True):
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


STAND_IN = Hand("unskilled hand", skilled=False)


class Seat(NamedTuple):
    """What one person brings to the rolls of a post."""

    who: str
    attribute: Modifier
    dice: tuple[Modifier, ...]

    @property
    def worth(self) -> float:
        return self.attribute[1] + _DIE * sum(count for _, count in self.dice)


def fate(hand: Hand, state: State) -> str:
    """Why somebody cannot serve, or nothing (ZS-30)."""
    if hand.named:
        return "trapped" if hand.station == "quarters" and hand.name in state.trapped else ""
    return "dead" if hand.station in state.dead else ""


def in_quarters(crew: tuple[Hand, ...]) -> tuple[str, ...]:
    """The names of those whom a hit on the quarters traps (ZS-30)."""
    return tuple(dict.fromkeys(h.name for h in crew if h.named and h.station == "quarters"))


def _seat(hand: Hand, post: str, state: State) -> Seat:
    if fate(hand, state):
        hand = STAND_IN
    attribute = POSTS[post].attribute
    value = hand.agility if attribute == "Agility" else hand.reason
    dice = (
        ("expertise", int(hand.skilled and post in hand.expertise)),
        ("bridge hit", -(hand.station == "bridge" and state.down("bridge"))),
        ("no gravity", -(not hand.zero_g and state.down("gravity"))),
        ("bad air", -(hand.breathes and state.down("environment"))),
    )
    return Seat(hand.name, (attribute, value * hand.skilled), tuple(d for d in dice if d[1]))


@lru_cache(maxsize=2048)
def _seats(crew: tuple[Hand, ...], post: str, state: State) -> tuple[Seat, ...]:
    hands = [hand for hand in crew if post in hand.posts] or [STAND_IN]
    return tuple(sorted((_seat(hand, post, state) for hand in hands), key=lambda s: -s.worth))


def seats(crew: tuple[Hand, ...], post: str, state: State) -> tuple[Seat, ...]:
    """Those who hold a post, the best first. An unskilled hand fills an empty one."""
    harm = State(outages=state.outages, dead=state.dead, trapped=state.trapped)
    return _seats(crew, post, harm)
