"""Exatmo's posts, and who leads at each (EX-04)."""

from shipyard_gui.rules.crew.crewing import Crewing, Post

from .combat.condition import condition_of
from .design.crew import POSTS
from .state import Ship


class ExatmoCrewing(Crewing):
    posts = (
        Post("pilot", POSTS["pilot"], job="pilot"),
        Post("gunner", POSTS["gunner"], job="gunner"),
        Post("ecm", POSTS["ecm"], job="captain"),
        Post("actives", POSTS["actives"]),
        Post("mechanic", POSTS["mechanic"], job="engineer"),
        Post("lookout", POSTS["lookout"], job="sensors"),
    )
    hands = frozenset({"Pilot", "First gunner", "Second gunner", "Mechanic", "Lookout"})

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
