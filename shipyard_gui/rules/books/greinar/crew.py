"""Greinar's roles as posts, and who rolls for each (GR-04)."""

from shipyard_gui.rules.crew.crewing import Crewing, Post

from .design.crew import COMMS, COORDINATOR, ENGINEER, GUNNER, NAVIGATOR, PILOT, ROLES, SENSORS
from .design.spec import spec_of
from .state import Ship


class GreinarCrewing(Crewing):
    posts = (
        Post(PILOT, "Pilot", job="pilot"),
        Post(GUNNER, "Gunner", job="gunner"),
        Post(NAVIGATOR, "Navigator", job="navigator"),
        Post(ENGINEER, "Engineer", job="engineer"),
        Post(SENSORS, "Sensor operator", job="sensors"),
        Post(COMMS, "Comms operator"),
        Post(COORDINATOR, "Combat coordinator", job="captain"),
    )
    posts_column = "roles"
    hands = frozenset(role.capitalize() for role in ROLES)

    def best_at(self, ship: Ship, post: str) -> str:
        spec = spec_of(ship.design)
        if post == GUNNER:
            return spec.weapons[0].gunner.who if spec.weapons else ""
        return spec.posts[post].who if post in spec.posts else ""
