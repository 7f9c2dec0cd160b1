"""Exatmo's posts, who leads at each (EX-04), and what the crew may try."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure
from shipyard_gui.rules.crew.actions import Action, scan
from shipyard_gui.rules.crew.crewing import Crewing, Post
from shipyard_gui.rules.design.fields import Option
from shipyard_gui.rules.dice.questions import Check
from shipyard_gui.rules.values import Table

from .combat.condition import condition_of
from .combat.patches import ability, repair_roll
from .design.crew import POSTS
from .design.spec import spec_of
from .design.systems import SYSTEMS
from .state import Battle, Ship

_SCAN = scan("awareness", 1, post="lookout")


class ExatmoCrewing(Crewing):
    posts = (
        Post("pilot", POSTS["pilot"], job="pilot", grade=Table(piloting=1), skill="piloting"),
        Post("gunner", POSTS["gunner"], job="gunner", grade=Table(gunnery=1), skill="gunnery"),
        Post("ecm", POSTS["ecm"], job="captain", grade=Table(ecm=1), skill="ecm"),
        Post("actives", POSTS["actives"], grade=Table(actives=1), skill="actives"),
        Post("mechanic", POSTS["mechanic"], job="engineer", grade=Table(repair=1), skill="repair"),
        Post(
            "lookout", POSTS["lookout"], job="sensors", grade=Table(awareness=1), skill="awareness"
        ),
    )
    hands = frozenset({"Pilot", "First gunner", "Second gunner", "Mechanic", "Lookout"})
    party = (("pilot",), ("gunner",), ("actives", "mechanic"), ("ecm", "lookout"))
    skills = (
        Option("piloting", "Piloting"),
        Option("gunnery", "Gunnery"),
        Option("ecm", "ECM"),
        Option("actives", "Actives"),
        Option("repair", "Repair"),
        Option("awareness", "Awareness"),
    )
    difficulties = tuple(Option(degree, f"DD {degree}") for degree in range(1, 21))

    def best_at(self, ship: Ship, post: str) -> str:
        now = condition_of(ship)
        leaders = {
            "pilot": now.pilot,
            "gunner": now.gunner,
            "ecm": now.operator,
            "actives": now.defender,
            "lookout": now.lookout,
        }
        return leaders.get(post, "")

    def check(self, battle: Battle, ship: Ship, who: str, skill: str, difficulty: int) -> Check:
        """EX-51's roll, with that skill in place of repair. Awareness has none, and adds AWE."""
        person = next(person for person in spec_of(ship.design).crew if person.name == who)
        aware = skill == "awareness"
        person = replace(person, repair=0 if aware else getattr(person, skill))
        check = repair_roll(ship.id, person, difficulty, ability(ship.state, (person,)))
        if not aware:
            return check
        return replace(check, roll=replace(check.roll, modifiers=(("AWE", person.awareness),)))

    def actions(self, battle: Battle, ship: Ship, target: Ship | None) -> tuple[Action, ...]:
        """Where damage is secret, it takes the book's probe to read it (EX-56)."""
        return (_SCAN,) if battle.rulings["public_damage"] else ()

    def parts(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        """Its systems. Hull AR and fuel cannot be repaired (EX-52)."""
        return tuple(figure for figure in figures if figure.key in SYSTEMS)
