"""GR-02 and GR-06: the difficulties, the seven roles, and what each can try in a round."""

from typing import NamedTuple

from shipyard_gui.rules.values import signed

PILOT, GUNNER, NAVIGATOR, ENGINEER, SENSORS, COMMS, COORDINATOR = ROLES = (
    "pilot",
    "gunner",
    "navigator",
    "engineer",
    "sensor operator",
    "comms operator",
    "combat coordinator",
)
REQUIRED = (PILOT, GUNNER)  # GR-04

# Each skill by its key in a ship file, and the skill of each role that makes checks.
SKILLS = {
    "pilot": "Pilot",
    "navigate": "Navigate",
    "engineer": "Engineer",
    "operate_sensors": "Operate Sensors",
    "operate_comms": "Operate Comms",
    "combat_tactics": "Combat Tactics",
    "repair_mechanical": "Repair Mechanical",
}
SKILL_OF = {
    PILOT: "pilot",
    NAVIGATOR: "navigate",
    ENGINEER: "engineer",
    SENSORS: "operate_sensors",
    COMMS: "operate_comms",
    COORDINATOR: "combat_tactics",
}

STEPS = range(1, 7)
DIFFICULTIES = ("", "normal", "tricky", "difficult", "hard", "very hard", "impossible")
COURSE_ROUNDS = 3  # GR-07


def difficulty(step: int) -> int:
    """GR-02: what a declared step adds to the skill."""
    return -20 * (step - 1)


class Action(NamedTuple):
    """On success it adds `each` times the step (or half the step, rounded up) to `figures`."""

    role: str
    label: str
    effect: str  # the amount in words
    figures: tuple[str, ...]  # fields of state.Edge
    each: int
    scope: str = "own"  # or course, mark, jam, link, cut
    halved: bool = False

    def amount(self, step: int) -> int:
        return self.each * ((step + 1) // 2 if self.halved else step)

    def words(self, step: int) -> str:
        return self.effect.format(signed(self.amount(step)))


_CHECKS = ("pilot_checks", "other_checks")
ACTIONS = {
    "evade": Action(PILOT, "Evade", "AC {}", ("ac",), -1),
    "line up": Action(PILOT, "Line up the guns", "hit {}", ("hit",), 1),
    "manoeuvre": Action(PILOT, "Manoeuvre", "MC {}", ("mc",), 1, halved=True),
    "steady": Action(PILOT, "Fly steadily", "shipmates' checks {}", ("other_checks",), 10),
    "anticipate": Action(NAVIGATOR, "Anticipate", "initiative {}", ("initiative",), -1),
    "evasive course": Action(NAVIGATOR, "Evasive course", "AC {}", ("ac",), -1, "course"),
    "attack course": Action(NAVIGATOR, "Attack course", "hit {}", ("hit",), 1, "course"),
    "easy course": Action(NAVIGATOR, "Easy course", "Pilot {}", ("pilot_checks",), 10, "course"),
    "speed": Action(ENGINEER, "Push the engine", "speed {}", ("speed",), 1, halved=True),
    "thrusters": Action(ENGINEER, "Tune the thrusters", "MC {}", ("mc",), 1, halved=True),
    "lock on": Action(SENSORS, "Lock on", "hit {}", ("hit",), 1),
    "guide": Action(SENSORS, "Guide the pilot", "pilot's checks {}", ("pilot_checks",), 10),
    "jam guns": Action(SENSORS, "Jam an enemy's guns", "its hit {}", ("hit",), -1, "jam"),
    "jam crew": Action(SENSORS, "Jam an enemy's crew", "its checks {}", _CHECKS, -10, "jam"),
    "link guns": Action(COMMS, "Link guns", "hit {}", ("hit",), 1, "link"),
    "link crews": Action(COMMS, "Link crews", "checks {}", _CHECKS, 10, "link"),
    "link helms": Action(COMMS, "Link helms", "initiative {}", ("initiative",), -1, "link"),
    "link defences": Action(COMMS, "Link defences", "AC {}", ("ac",), -1, "link"),
    "cut": Action(COMMS, "Cut an enemy link", "its step {}", (), -1, "cut"),
    "direct": Action(COORDINATOR, "Direct fire", "hit {}, fires sooner", ("marked",), 1, "mark"),
}
ACTIONS_OF = {
    role: tuple(key for key, action in ACTIONS.items() if action.role == role) for role in SKILL_OF
}
AIMED = ("mark", "jam", "cut")  # the scopes that name an enemy
