"""What goals, morale and prizes ask of Greinar."""

from shipyard_gui.rules.book import Missions

from .bot.estimates import damage_to_finish, usual_fire
from .combat.condition import condition_of, speed
from .combat.ending import usable_weapons
from .design.crew import ACTIONS, ENGINEER, STEPS
from .state import Battle, Edge, Ship

_PUSHED = Edge(speed=ACTIONS["speed"].amount(STEPS[-1]))


class GreinarMissions(Missions):
    has_escape = True
    taking = (
        "Destroy its Life Support to disable it whole (GR-38). Then board it from its hex or the "
        "next, in place of a move."
    )

    def can_escape(self, ship: Ship) -> bool:
        """GR-18, GR-31: leaving takes the place of a move, so it must have one."""
        now = condition_of(ship)
        return now.can_leave and now.in_control and now.under_way and now.speed > 0

    def pace(self, battle: Battle, ship: Ship) -> int:
        now = condition_of(ship)
        edge = _PUSHED if ENGINEER in now.spec.posts and now.speed > 0 else Edge()
        return speed(now, edge, battle.rulings) if now.in_control else 0

    def can_move(self, battle: Battle, ship: Ship) -> bool:
        now = condition_of(ship)
        return now.in_control and speed(now, ship.state.edge, battle.rulings) > 0

    def handicap(self, ship: Ship) -> int:
        return -len(usable_weapons(ship))

    def reach(self, battle: Battle, ship: Ship) -> int:
        return max([weapon.reach for weapon in usable_weapons(ship)], default=-1)

    def share_a_round(self, battle: Battle, ship: Ship, target: Ship) -> float:
        return usual_fire(ship, target).peak / damage_to_finish(target)
