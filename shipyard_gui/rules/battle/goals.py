"""How each goal stands, and each side. It all follows from the ships' fates, so an edit undoes it.

Only a deadline, or playing on after an ending, fixes a goal's `outcome` for good.
"""

from typing import Literal

from msgspec.structs import replace

from .. import hexes
from ..registry import book
from ..values import NOBODY, Refused
from ..zones import Zone
from . import terrain
from .ship import BEATEN, LEFT, LOST, Ship
from .sides import Goal
from .state import Battle

# A goal is void, and counts for nothing, when none of its ships is there any more.
State = Literal["open", "met", "failed", "void"]

AGAINST_ENEMIES = ("defeat", "capture")
WITH_AREA = ("reach", "hold")
LEAVING = ("escape", "reach")


def subjects(battle: Battle, goal: Goal) -> list[Ship]:
    """The ships that a goal is about: those that it names, or else its kind's usual ones."""
    named = [battle.ships[ship] for ship in goal.ships]
    if any(ship.out == "aboard" for ship in named):
        named = list({host.id: host for host in map(battle.host, named)}.values())
    present = [ship for ship in named or battle.ships if ship.out not in ("removed", "aboard")]
    foes = battle.foes(goal.side)
    if goal.kind in AGAINST_ENEMIES:
        return [ship for ship in present if ship.side in foes]
    if named:
        return present
    own = [ship for ship in present if ship.side == goal.side]
    if goal.kind == "hold":
        return own
    own = [ship for ship in own if ship.carrier == NOBODY]  # a carrier's craft are expendable
    if goal.kind not in LEAVING:
        return own
    # A ship leaves only once, so one that is told its own way out is excused from the others'.
    ways = [each for each in battle.goals if each.side == goal.side and each.kind in LEAVING]
    return [ship for ship in own if not any(ship.id in way.ships for way in ways)]


def is_about(battle: Battle, goal: Goal, ship: Ship) -> bool:
    return any(each.id == ship.id for each in subjects(battle, goal))


def is_done(battle: Battle, goal: Goal, ship: Ship) -> bool:
    """Whether one of a goal's ships has had the fate that it asks for."""
    match goal.kind:
        case "defeat":
            return ship.out in LOST or (not goal.ships and ship.out in LEFT)
        case "capture":
            return ship.captor in battle.allies(goal.side)
        case "escape":
            return ship.out == "escaped"
        case "reach":
            return ship.out == "got through" and ship.at in goal.area
        case "protect":
            return ship.out in LEFT
    return False


def is_left_behind(battle: Battle, ship: Ship) -> bool:
    """Whether it is a prize whose captors are gone, while its own side is still there."""
    if ship.captor == NOBODY or not ship.on_board:
        return False
    left = battle.sides_left()
    return ship.side in left and left.isdisjoint(battle.allies(ship.captor))


def _is_fixed(battle: Battle, ship: Ship) -> bool:
    """Whether it was built never to move, as a station is."""
    return not ship.design.ratings.engines and not book(battle.book).missions.pace(battle, ship)


def is_spoilt(battle: Battle, goal: Goal, ship: Ship) -> bool:
    """Whether one of a goal's ships can no longer have that fate."""
    if ship.in_play and goal.kind == "reach":
        return _is_fixed(battle, ship) and ship.at not in goal.area
    if ship.in_play:
        return goal.kind == "escape" and not book(battle.book).missions.can_escape(ship)
    if goal.kind == "capture" and ship.out in BEATEN:
        return False
    return not is_done(battle, goal, ship)


def by_fates(battle: Battle, goal: Goal) -> State:
    """How a goal stands by what has happened so far."""
    if goal.outcome:
        return goal.outcome
    ships = subjects(battle, goal)
    if not ships:
        return "void"
    one_will_do = goal.kind == "hold" or (goal.kind == "capture" and not goal.ships)
    enough, too_many = (any, all) if one_will_do else (all, any)
    if enough(is_done(battle, goal, ship) for ship in ships):
        return "met"
    if too_many(is_spoilt(battle, goal, ship) for ship in ships):
        return "failed"
    if goal.kind == "capture" and battle.sides_left().isdisjoint(battle.allies(goal.side)):
        return "failed"
    return "open"


def journey(battle: Battle, goal: Goal, ship: Ship) -> tuple[int, int]:
    """The hexes from a ship to a goal's area, round planets, and the most it can go in a round."""
    if goal.kind not in WITH_AREA:
        return 0, 0
    pace = book(battle.book).missions.pace(battle, ship)
    return terrain.hexes_to(battle, ship.at, goal.area), pace


def _gets_there(battle: Battle, goal: Goal, ship: Ship) -> State:
    """Whether a ship that nobody hinders is in time. When it is a near thing, play must tell."""
    apart, pace = journey(battle, goal, ship)
    if apart and not pace:
        return "failed"
    if not goal.round:
        return "met"
    whole_rounds = goal.round - max(battle.round, ship.arrives - 1)
    if whole_rounds < 0 or apart > pace * (whole_rounds + 1):
        return "failed"
    return "met" if apart <= pace * whole_rounds else "open"


def _unopposed(battle: Battle, goal: Goal) -> State:
    """With no enemy left, a goal that can still be met is met."""
    if goal.kind in ("capture", "protect"):
        return "met"
    ships = [ship for ship in subjects(battle, goal) if ship.in_play]
    states = {_gets_there(battle, goal, ship) for ship in ships}
    best_first: tuple[State, ...] = ("met", "open", "failed")
    order = best_first if goal.kind == "hold" else reversed(best_first)
    return next((state for state in order if state in states), "failed")


def state(battle: Battle, goal: Goal, over: bool = False) -> State:
    """How a goal stands now or, with `over`, if the battle ends here."""
    now = by_fates(battle, goal)
    if now != "open" or not battle.started:
        return now
    fought_out = not battle.contested and not battle.played_on
    if fought_out and battle.sides_left().isdisjoint(battle.foes(goal.side)):
        now = _unopposed(battle, goal)
    if now == "open" and over:
        return "met" if goal.kind == "protect" else "failed"
    return now


def of_side(battle: Battle, side: int) -> list[Goal]:
    """The goals that a side is judged by. One given after playing on starts its mission afresh."""
    goals = [goal for goal in battle.goals if goal.side == side]
    return [goal for goal in goals if not goal.past] or goals


def standing(battle: Battle, side: int, over: bool = False) -> State:
    """A side's goals taken together: void if it has none.

    To protect with no deadline lasts as long as the battle, so it does not hold up other goals.
    """
    states = [(goal, state(battle, goal, over)) for goal in of_side(battle, side)]
    found = {each for _, each in states}
    if "failed" in found:
        return "failed"
    if any(each == "open" and not goal.lasting for goal, each in states):
        return "open"
    if "met" in found:
        return "met"
    return "open" if "open" in found else "void"


def holders(battle: Battle, goal: Goal) -> tuple[list[Ship], list[Ship]]:
    """The side's ships in a goal's area, and its enemies'."""
    area, foes = goal.area, battle.foes(goal.side)
    ours = [ship for ship in subjects(battle, goal) if not ship.out and ship.at in area]
    return ours, [ship for ship in battle.active() if ship.side in foes and ship.at in area]


def past_deadlines(battle: Battle) -> Battle:
    """With the outcome fixed of every goal whose last round has just ended."""

    def judged(goal: Goal) -> Goal:
        if goal.outcome or not 0 < goal.round <= battle.round:
            return goal
        outcome = by_fates(battle, goal)
        if outcome != "open":
            return replace(goal, outcome=outcome)
        met = goal.kind == "protect"
        if goal.kind == "hold":
            ours, theirs = holders(battle, goal)
            met = bool(ours) and not theirs
        return replace(goal, outcome="met" if met else "failed")

    return replace(battle, goals=tuple(map(judged, battle.goals)))


def last_deadline(battle: Battle) -> int:
    return max([goal.round for goal in battle.goals], default=0)


def why_not_in_book(book_id: str, kind: str) -> str:
    """Why a book has no goals of this kind, or nothing."""
    rules = book(book_id)
    if kind in WITH_AREA and not rules.has_map:
        return f"{rules.title} has no map, so there is no area to {kind}"
    if kind == "escape" and not rules.missions.has_escape:
        return f"{rules.title} has no rule for leaving a battle"
    return ""


def buried_in(battle: Battle, goal: Goal) -> Zone | None:
    """The planet at the centre of a goal's area, if planets cover all of that."""
    if goal.at is None or not (planet := terrain.planet_at(battle, goal.at)):
        return None
    covered = all(terrain.planet_at(battle, at) for at in hexes.within(goal.at, goal.radius))
    return planet if covered else None


def fault(battle: Battle, goal: Goal) -> str:
    """Why a goal cannot be set as things stand, or nothing."""
    side, foes = battle.sides[goal.side].name, battle.foes(goal.side)
    if why := why_not_in_book(battle.book, goal.kind):
        return why
    if goal.kind in WITH_AREA and goal.at is None:
        return "It has no area: click its centre on the board"
    if planet := buried_in(battle, goal):
        return f"Its area is inside {planet.words}, which no ship can enter: move or widen it"
    if goal.kind == "hold" and not goal.round:
        return "It needs the round at whose end the area must be held"
    if 0 < goal.round < battle.round:
        return f"Round {goal.round} has passed: this is round {battle.round}"
    for ship in (battle.ships[each] for each in goal.ships):
        if ship.out != "removed" and (ship.side in foes) != (goal.kind in AGAINST_ENEMIES):
            return f"{ship.name} is {'an' if ship.side in foes else 'no'} enemy of {side}"
    if by_fates(battle, goal) == "failed":
        for ship in subjects(battle, goal):
            if is_spoilt(battle, goal, ship):
                return f"{ship.name} {_hindrance(ship)}"
    for ship in subjects(battle, goal):
        if goal.kind in LEAVING and 0 < goal.round < ship.arrives:
            return f"{ship.name} arrives in round {ship.arrives}, after round {goal.round}"
    return ""


def _hindrance(ship: Ship) -> str:
    if ship.in_play:
        return "has no engines that could take it out of the battle"
    return f"has already {ship.out}" if ship.out in LEFT else f"is already {ship.out}"


def check(battle: Battle) -> None:
    """Refuse a scenario with a goal that makes no sense."""
    for goal in battle.goals:
        if why := fault(battle, goal):
            side = battle.sides[goal.side].name
            raise Refused(f"The {goal.kind} goal of {side} cannot stand. {why}.")
