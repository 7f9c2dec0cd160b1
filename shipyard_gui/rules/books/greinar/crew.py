"""Greinar's roles as posts, who rolls for each (GR-04), and what the crew may try."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure
from shipyard_gui.rules.crew.actions import Action, scan
from shipyard_gui.rules.crew.crewing import Crewing, Post
from shipyard_gui.rules.crew.roster import alone_at
from shipyard_gui.rules.design.fields import Option
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Check
from shipyard_gui.rules.values import Table

from .combat.checks import skill_check, tuning_check
from .combat.condition import condition_at, condition_of
from .combat.protection import ARS_RATE
from .design.crew import (
    COMMS,
    COORDINATOR,
    DIFFICULTIES,
    ENGINEER,
    GUNNER,
    NAVIGATOR,
    PILOT,
    ROLES,
    SENSORS,
    SKILL_OF,
    SKILLS,
    STEPS,
)
from .design.fields import BOOK_ID
from .design.spec import spec_of
from .state import Battle, Ship

_ROLE_OF = {skill: role for role, skill in SKILL_OF.items()}  # all but Repair Mechanical
TRICKY = DIFFICULTIES.index("tricky")
_SCAN = scan("operate_sensors", TRICKY, post=SENSORS)


class GreinarCrewing(Crewing):
    posts = (
        Post(PILOT, "Pilot", job="pilot", grade=Table(pilot=10), skill="pilot"),
        Post(
            GUNNER,
            "Gunner",
            job="gunner",
            grade=Table(gunner_bonus=1, hn=0),
            skill="combat_tactics",
        ),
        Post(NAVIGATOR, "Navigator", job="navigator", grade=Table(navigate=10), skill="navigate"),
        Post(
            ENGINEER,
            "Engineer",
            job="engineer",
            grade=Table(engineer=10, repair_mechanical=10),
            skill="engineer",
        ),
        Post(
            SENSORS,
            "Sensor operator",
            job="sensors",
            grade=Table(operate_sensors=10),
            skill="operate_sensors",
        ),
        Post(COMMS, "Comms operator", grade=Table(operate_comms=10), skill="operate_comms"),
        Post(
            COORDINATOR,
            "Combat coordinator",
            job="captain",
            grade=Table(combat_tactics=10),
            skill="combat_tactics",
        ),
    )
    posts_column = "roles"
    hands = frozenset(role.capitalize() for role in ROLES)
    # The pilot does not navigate, which would cost both skills 20 (GR-08).
    party = ((PILOT,), (GUNNER, NAVIGATOR), (ENGINEER, COMMS), (SENSORS, COORDINATOR))
    skills = tuple(Option(key, name) for key, name in SKILLS.items())
    difficulties = tuple(Option(step, DIFFICULTIES[step].capitalize()) for step in STEPS)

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

    def check(self, battle: Battle, ship: Ship, who: str, skill: str, difficulty: int) -> Check:
        """GR-02: the check of that skill's role, made as if they alone held it."""
        role = _ROLE_OF.get(skill, ENGINEER)
        now = condition_at(alone_at(ship.design, BOOK_ID, who, role), ship.state.lost)
        if skill not in _ROLE_OF:
            check = tuning_check(ship.id, now, ARS_RATE, difficulty, 0)
            return replace(check, roll=replace(check.roll, rule="GR-02"))
        return skill_check(ship.id, now, role, difficulty, 0, "", "GR-02")

    def actions(self, battle: Battle, ship: Ship, target: Ship | None) -> tuple[Action, ...]:
        return (_SCAN,) if condition_of(ship).sensors else ()

    def parts(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        return tuple(each for each in figures if each.key.partition(":")[0] in ("plating", "part"))
