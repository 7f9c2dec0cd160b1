"""Exatmo's posts, and who leads at each (EX-04)."""

from shipyard_gui.rules.crew.crewing import Crewing, Post
from shipyard_gui.rules.values import Table

from .combat.condition import condition_of
from .design.crew import POSTS
from .state import Ship


class ExatmoCrewing(Crewing):
    posts = (
        Post("pilot", POSTS["pilot"], job="pilot", grade=Table(piloting=1)),
        Post("gunner", POSTS["gunner"], job="gunner", grade=Table(gunnery=1)),
        Post("ecm", POSTS["ecm"], job="captain", grade=Table(ecm=1)),
        Post("actives", POSTS["actives"], grade=Table(actives=1)),
        Post("mechanic", POSTS["mechanic"], job="engineer", grade=Table(repair=1)),
        Post("lookout", POSTS["lookout"], job="sensors", grade=Table(awareness=1)),
    )
    hands = frozenset({"Pilot", "First gunner", "Second gunner", "Mechanic", "Lookout"})
    party = (("pilot",), ("gunner",), ("actives", "mechanic"), ("ecm", "lookout"))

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
