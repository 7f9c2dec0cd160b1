"""Greinar's roles as posts, and who rolls for each (GR-04)."""

from shipyard_gui.rules.crew.crewing import Crewing, Post
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table

from .design.crew import COMMS, COORDINATOR, ENGINEER, GUNNER, NAVIGATOR, PILOT, ROLES, SENSORS
from .design.fields import BOOK_ID
from .design.spec import spec_of
from .state import Ship


class GreinarCrewing(Crewing):
    posts = (
        Post(PILOT, "Pilot", job="pilot", grade=Table(pilot=10)),
        Post(GUNNER, "Gunner", job="gunner", grade=Table(gunner_bonus=1, hn=0)),
        Post(NAVIGATOR, "Navigator", job="navigator", grade=Table(navigate=10)),
        Post(ENGINEER, "Engineer", job="engineer", grade=Table(engineer=10, repair_mechanical=10)),
        Post(SENSORS, "Sensor operator", job="sensors", grade=Table(operate_sensors=10)),
        Post(COMMS, "Comms operator", grade=Table(operate_comms=10)),
        Post(COORDINATOR, "Combat coordinator", job="captain", grade=Table(combat_tactics=10)),
    )
    posts_column = "roles"
    hands = frozenset(role.capitalize() for role in ROLES)
    # The pilot does not navigate, which would cost both skills 20 (GR-08).
    party = ((PILOT,), (GUNNER, NAVIGATOR), (ENGINEER, COMMS), (SENSORS, COORDINATOR))

    def renamed(self, design: Design, old: str, new: str) -> Design:
        """A weapon may name its gunner (GR-05)."""
        weapons = design.section(BOOK_ID).get("weapons", ())
        if not old or not any(row.get("gunner") == old for row in weapons):
            return design
        rows = []
        for row in weapons:
            if row.get("gunner") == old:
                row = row.put("gunner", new) if new else row.without("gunner")
            rows.append(row)
        return design.with_figure(BOOK_ID, "weapons", tuple(rows))

    def best_at(self, ship: Ship, post: str) -> str:
        spec = spec_of(ship.design)
        if post == GUNNER:
            return spec.weapons[0].gunner.who if spec.weapons else ""
        return spec.posts[post].who if post in spec.posts else ""
