"""ZeroSpace's posts, who rolls for each (ZS-07), and what the crew may try."""

from collections.abc import Callable

from msgspec.structs import replace

from shipyard_gui.rules.crew.actions import Action, Effect, scan
from shipyard_gui.rules.crew.crewing import Crewing, Job, Post
from shipyard_gui.rules.design.fields import Option
from shipyard_gui.rules.dice.questions import CREW, Contest, Roll
from shipyard_gui.rules.values import Table, clamp

from .combat import rolls, tractors
from .combat.condition import Condition, condition_of, fate, seats
from .combat.ranges import BAND_NAMES, band
from .combat.tasks import DIFFICULTIES, SCANS
from .design.crew import CAPTAIN, ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, POSTS, SCIENCE, Person
from .design.spec import spec_of
from .state import Battle, Ship

MODERATE, REMARKABLE = 3, 6
_SCAN_VALUES = SCANS["Analyse an unfamiliar signature"]  # from short range out
_SHORT = BAND_NAMES.index("short")

# The ruling `crew_actions`. These are ours: the book gives neither post anything to do in a fight.
HOUSE_ACTIONS = (
    Action(
        "Boost the shields",
        ENGINEER,
        MODERATE,
        success=Effect("bonus", roll="defence", bonus=2),
        post=ENGINEER,
        usual=True,
    ),
    Action(
        "Overload the guns",
        ENGINEER,
        MODERATE,
        success=Effect("bonus", roll="attack", dice=1),
        failure=Effect("bonus", roll="attack", bonus=-2),
        post=ENGINEER,
    ),
    Action("Patch the hull", ENGINEER, REMARKABLE, success=Effect("repair"), post=ENGINEER),
    Action(
        "Call the shot",
        CAPTAIN,
        MODERATE,
        success=Effect("bonus", roll="attack", bonus=2),
        post=CAPTAIN,
        usual=True,
    ),
    Action(
        "Rally the crew",
        CAPTAIN,
        MODERATE,
        success=Effect("bonus", roll="crew", dice=1),
        post=CAPTAIN,
    ),
    Action(
        "Feint",
        CAPTAIN,
        REMARKABLE,
        success=Effect("bonus", roll="defence", dice=1),
        post=CAPTAIN,
    ),
)


def _post(key: str, job: Job = "") -> Post:
    """Each post has one skill, which goes by the post's own key."""
    label, _, attribute = POSTS[key]
    return Post(key, label, job, grade=Table({attribute.lower(): 1}), skill=key)


def _person(ship: Ship, who: str) -> Person:
    return next(person for person in spec_of(ship.design).crew if person.name == who)


class ZeroSpaceCrewing(Crewing):
    posts = (
        _post(PILOT, job="pilot"),
        _post(NAVIGATOR, job="navigator"),
        _post(SCIENCE, job="sensors"),
        _post(GUNNER, job="gunner"),
        _post(ENGINEER, job="engineer"),
        _post(MEDIC),
        _post(CAPTAIN, job="captain"),
    )
    hands = frozenset({"Pilot", "Science officer", "Engineer", "Medic"})
    party = ((PILOT, NAVIGATOR), (GUNNER,), (ENGINEER, MEDIC), (SCIENCE, CAPTAIN))
    skills = tuple(Option(key, f"{post.skill} ({post.attribute})") for key, post in POSTS.items())
    difficulties = tuple(
        Option(value, f"{words} (DV {value})") for value, words in DIFFICULTIES.items() if value
    )

    def best_at(self, ship: Ship, post: str) -> str:
        return seats(spec_of(ship.design).crew, post, ship.state)[0].who

    def why_unable(self, ship: Ship, who: str) -> str:
        return fate(_person(ship, who), ship.state)

    def check(self, battle: Battle, ship: Ship, who: str, skill: str, difficulty: int) -> Contest:
        """ZS-01, ZS-09: the post's usual roll, made as if they alone were at it."""
        now, alone = condition_of(ship), replace(_person(ship, who), posts=(skill,))
        now = replace(now, spec=replace(now.spec, crew=(alone,)))
        if skill == PILOT:
            roll = rolls.manoeuvre(now, tractors.drag(battle, ship))
        elif skill == CAPTAIN:
            [seat] = seats((alone,), CAPTAIN, ship.state)
            roll = Roll("Command", CREW, ship.id, rolls.TWO_D6, (seat.attribute,), seat.dice, who)
        else:
            usual: dict[str, Callable[[Condition], Roll]] = {
                NAVIGATOR: rolls.navigation,
                SCIENCE: rolls.sensors,
                GUNNER: rolls.offence,
                ENGINEER: rolls.engineering,
                MEDIC: rolls.medicine,
            }
            roll = usual[skill](now)
        return Contest(replace(roll, rule="ZS-01"), rolls.difficulty(difficulty))

    def actions(self, battle: Battle, ship: Ship, target: Ship | None) -> tuple[Action, ...]:
        """A scan is ZS-15's analysis of an unfamiliar signature."""
        beyond_short = band(ship.at, target.at) - _SHORT if target else 0
        value = _SCAN_VALUES[clamp(beyond_short, 0, len(_SCAN_VALUES) - 1)]
        house = HOUSE_ACTIONS if battle.rulings["crew_actions"] else ()
        return (*house, scan(SCIENCE, value, post=SCIENCE))
