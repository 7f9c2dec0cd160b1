"""ZeroSpace's posts, and who rolls for each (ZS-07)."""

from shipyard_gui.rules.crew.crewing import Crewing, Post
from shipyard_gui.rules.values import Table

from .combat.condition import fate, seats
from .design.crew import CAPTAIN, ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, POSTS, SCIENCE
from .design.spec import spec_of
from .state import Ship

_AGILITY, _REASON = Table(agility=1), Table(reason=1)


class ZeroSpaceCrewing(Crewing):
    posts = (
        Post(PILOT, POSTS[PILOT].label, job="pilot", grade=_AGILITY),
        Post(NAVIGATOR, POSTS[NAVIGATOR].label, job="navigator", grade=_REASON),
        Post(SCIENCE, POSTS[SCIENCE].label, job="sensors", grade=_REASON),
        Post(GUNNER, POSTS[GUNNER].label, job="gunner", grade=_REASON),
        Post(ENGINEER, POSTS[ENGINEER].label, job="engineer", grade=_AGILITY),
        Post(MEDIC, POSTS[MEDIC].label, grade=_REASON),
        Post(CAPTAIN, POSTS[CAPTAIN].label, job="captain", grade=_REASON),
    )
    hands = frozenset({"Pilot", "Science officer", "Engineer", "Medic"})
    party = ((PILOT, NAVIGATOR), (GUNNER,), (ENGINEER, MEDIC), (SCIENCE, CAPTAIN))

    def best_at(self, ship: Ship, post: str) -> str:
        return seats(spec_of(ship.design).crew, post, ship.state)[0].who

    def why_unable(self, ship: Ship, who: str) -> str:
        person = next(person for person in spec_of(ship.design).crew if person.name == who)
        return fate(person, ship.state)
