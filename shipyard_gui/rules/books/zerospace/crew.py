"""ZeroSpace's posts, and who rolls for each (ZS-07)."""

from shipyard_gui.rules.crew.crewing import Crewing, Post

from .combat.condition import fate, seats
from .design.crew import ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, POSTS, SCIENCE
from .design.spec import spec_of
from .state import Ship


class ZeroSpaceCrewing(Crewing):
    posts = (
        Post(PILOT, POSTS[PILOT].label, job="pilot"),
        Post(NAVIGATOR, POSTS[NAVIGATOR].label, job="navigator"),
        Post(SCIENCE, POSTS[SCIENCE].label, job="sensors"),
        Post(GUNNER, POSTS[GUNNER].label, job="gunner"),
        Post(ENGINEER, POSTS[ENGINEER].label, job="engineer"),
        Post(MEDIC, POSTS[MEDIC].label),
    )
    hands = frozenset({"Pilot", "Science officer", "Engineer", "Medic"})

    def best_at(self, ship: Ship, post: str) -> str:
        return seats(spec_of(ship.design).crew, post, ship.state)[0].who

    def why_unable(self, ship: Ship, who: str) -> str:
        person = next(person for person in spec_of(ship.design).crew if person.name == who)
        return fate(person, ship.state)
