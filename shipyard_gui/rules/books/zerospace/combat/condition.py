"""A ship's figures as damage leaves them, and who is fit to roll (ZS-07, ZS-25, ZS-30)."""

from functools import lru_cache
from typing import NamedTuple

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Modifier
from shipyard_gui.rules.values import Frozen

from ..design.crew import POSTS, Person
from ..design.spec import Spec, spec_of
from ..state import Harm, Outage, Ship, State, System, Systems


class Condition(Frozen, frozen=True):
    """A ship's figures as damage leaves them: all that its rolls depend on."""

    id: int
    spec: Spec
    state: State
    clouded: bool = False  # its attack has a nebula to get through (ZS-71)

    def rating(self, system: System) -> int:
        """Computer, Engines, Defenses or Weapons: 0 while offline (ZS-30)."""
        return 0 if self.state.down(system) else getattr(self.spec, system)

    def gear(self, key: str) -> int:
        """The rating of a piece of equipment, or 1 if it has none: 0 while offline (ZS-32)."""
        return 0 if self.state.down("equipment") else int(getattr(self.spec, key))


def condition_of(ship: Ship) -> Condition:
    return Condition(ship.id, spec_of(ship.design), ship.state)


@lru_cache(maxsize=8192)
def _harmed(ship: int, design: Design, harm: Harm, bearing: Systems) -> Condition:
    """With only the outages that bear on some roll, and only as much damage as does."""
    lost, outages, dead, trapped, surprised, blind, stance = harm
    spec = spec_of(design)
    sore = spec.integrity - badly_damaged_at(spec)
    state = State(
        sore if lost >= sore else 0,
        outages=tuple([Outage(each.system, 0) for each in outages if each.system in bearing]),
        dead=dead,
        trapped=trapped,
        surprised=surprised,
        blind=blind,
        stance=stance,
    )
    return _one(Condition(ship, spec, state))


@lru_cache(maxsize=4096)
def _one(now: Condition) -> Condition:
    """The first of its equals, which is quicker to compare."""
    return now


def for_a_roll(ship: Ship, bearing: Systems) -> Condition:
    """Without what the roll does not depend on, such as its orders, so that it is made up once."""
    return _harmed(ship.id, ship.design, ship.state.harm(), bearing)


def badly_damaged_at(spec: Spec) -> int:
    """The Integrity left at which more than half is lost (ZS-25)."""
    return (spec.integrity - 1) // 2


def badly_damaged(now: Condition) -> bool:
    """Whether lost Integrity costs a die (ZS-25, ZS-38)."""
    if now.spec.integrity - now.state.lost > badly_damaged_at(now.spec):
        return False
    return not now.gear("integrity_field") or now.state.down("engineering")


_DIE = 3.5
ON_CREW: Systems = frozenset(["bridge", "gravity", "environment"])  # outages that hinder people


STAND_IN = Person("unskilled hand", skilled=False)


class Seat(NamedTuple):
    """What one person brings to the rolls of a post."""

    who: str
    attribute: Modifier
    dice: tuple[Modifier, ...]

    @property
    def worth(self) -> float:
        return self.attribute[1] + _DIE * sum(count for _, count in self.dice)


def fate(person: Person, state: State) -> str:
    """Why somebody cannot serve, or nothing (ZS-30)."""
    if person.named:
        return "trapped" if person.station == "quarters" and person.name in state.trapped else ""
    return "dead" if person.station in state.dead else ""


def _seat(person: Person, post: str, state: State) -> Seat:
    if fate(person, state):
        person = STAND_IN
    attribute = POSTS[post].attribute
    value = person.agility if attribute == "Agility" else person.reason
    dice = (
        ("expertise", int(person.skilled and post in person.expertise)),
        ("bridge hit", -(person.station == "bridge" and state.down("bridge"))),
        ("no gravity", -(not person.zero_g and state.down("gravity"))),
        ("bad air", -(person.breathes and state.down("environment"))),
    )
    return Seat(
        person.name, (attribute, value if person.skilled else 0), tuple(d for d in dice if d[1])
    )


@lru_cache(maxsize=2048)
def _seats(crew: tuple[Person, ...], post: str, state: State) -> tuple[Seat, ...]:
    people = [person for person in crew if post in person.posts] or [STAND_IN]
    return tuple(sorted((_seat(person, post, state) for person in people), key=lambda s: -s.worth))


def seats(crew: tuple[Person, ...], post: str, state: State) -> tuple[Seat, ...]:
    """Those who hold a post, the best first. An unskilled hand fills an empty one."""
    outages = tuple([Outage(each.system, 0) for each in state.outages if each.system in ON_CREW])
    harm = State(outages=outages, dead=state.dead, trapped=state.trapped)
    return _seats(crew, post, harm)
