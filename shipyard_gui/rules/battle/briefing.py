"""Goals and their progress in words, as plain data for screens and pages."""

from msgspec import Struct

from ..areas import Area
from ..values import NOBODY, counted
from ..words import joined
from . import carriers, goals, story
from .secrets import unseen_by_all
from .ship import BEATEN, Ship, StandingOrder
from .sides import Goal, GoalKind
from .state import Battle

_MOST_NAMED = 4


class GoalLine(Struct, frozen=True):
    side: int
    text: str  # Get Patient Ox to Tarn by round 8
    state: goals.State
    progress: str  # 12 hexes to go · 3 rounds left
    kind: GoalKind = "defeat"

    @property
    def words(self) -> str:
        return f"{self.text}: {self.progress}" if self.progress else self.text


class GoalArea(Struct, frozen=True):
    side: int
    area: Area
    label: str  # Reach by round 8


def goal_areas(battle: Battle) -> tuple[GoalArea, ...]:
    """For a board. They need none of the goals' ships, so the players' copy will do."""

    def label(goal: Goal) -> str:
        when = f" {'in' if goal.kind == 'hold' else 'by'} round {goal.round}" if goal.round else ""
        return goal.kind.capitalize() + when

    return tuple(GoalArea(g.side, g.area, label(g)) for g in battle.goals if g.at is not None)


def _whom(battle: Battle, goal: Goal, secret: frozenset[int]) -> str:
    ships = [battle.ships[ship] for ship in goal.ships]
    ships = [ship for ship in ships if ship.out != "removed"] or ships
    known = [ship for ship in ships if ship.id not in secret]
    names = [ship.name for ship in known]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    # An ambush is owned up to only when the goal would make no sense without it.
    if (kept := [ship for ship in ships if ship.id in secret]) and (
        all(goals.is_done(battle, goal, ship) for ship in known)
        or any(goals.is_spoilt(battle, goal, ship) for ship in kept)
    ):
        names.append("others not yet seen" if names else "a ship not yet seen")
    return joined(names)


def describe(battle: Battle, goal: Goal, secret: frozenset[int] = frozenset()) -> str:
    """As an order to its side. The ships in `secret` are not named."""
    whom = _whom(battle, goal, secret)
    by = f" by round {goal.round}" if goal.round else ""
    place = "an area" if goal.at is None else story.place_name(battle, goal.area)
    match goal.kind:
        case "defeat":
            return f"Defeat {whom}{by}" if whom else f"Clear the field of enemies{by}"
        case "capture":
            return f"Capture {whom or 'any enemy'}{by}"
        case "escape":
            return f"Escape with {whom or 'every ship'}{by}"
        case "reach":
            return f"Get {whom or 'every ship'} to {place}{by}"
        case "protect":
            until = f" until round {goal.round} ends" if goal.round else ""
            return f"Protect {whom}{until}" if whom else f"Lose no ship{until}"
    return f"Hold {place} as round {goal.round} ends"


def mission(battle: Battle, side: int) -> str:
    """All of a side's goals in a line, or nothing."""
    return "; ".join(describe(battle, goal) for goal in goals.of_side(battle, side))


def _progress(battle: Battle, goal: Goal, unseen: frozenset[int]) -> str:
    """Of an open goal, told without a word of the unseen ships."""
    ships = goals.subjects(battle, goal)
    seen = [ship for ship in ships if ship.id not in unseen]
    done = sum(goals.is_done(battle, goal, ship) for ship in seen)
    parts = []
    if done and goal.kind != "protect":
        parts.append(f"{done} of {len(ships if goal.ships and done == len(seen) else seen)}")
    if goal.kind == "reach" and (going := [ship for ship in seen if not ship.out]):
        apart = max(goal.area.distance(ship.at) for ship in going)
        parts.append(f"{counted(apart, 'hex', 'hexes')} to go")
    if goal.kind == "capture" and (wrecks := [ship for ship in seen if ship.out in BEATEN]):
        parts.append(f"{story.names(wrecks)} can be boarded")
    if goal.kind == "hold":
        ours, theirs = (
            any(ship.id not in unseen for ship in each) for each in goals.holders(battle, goal)
        )
        if theirs:
            parts.append("contested" if ours else "the enemy is there")
        else:
            parts.append("held" if ours else "nobody is there")
    if goal.round and battle.round:
        left = goal.round - battle.round + 1
        parts.append("last round" if left == 1 else f"{left} rounds left")
    text = " · ".join(parts)
    return text[:1].upper() + text[1:]


def known_to(battle: Battle, sides: frozenset[int]) -> list[Goal]:
    """Their own goals and their allies'."""
    return [goal for goal in battle.goals if not sides.isdisjoint(battle.allies(goal.side))]


def goal_line(battle: Battle, goal: Goal, sides: frozenset[int] | None = None) -> GoalLine:
    """As the GM knows it, or as these sides do."""
    unseen = frozenset() if sides is None else unseen_by_all(battle, sides)
    ships = battle.ships
    secret = frozenset(s for s in unseen if ships[s].hidden or ships[s].out == "waiting")
    removed = [ship for ship in goal.ships if ships[ship].out == "removed"]
    if sides is not None:  # a ship may have been removed before they ever saw it
        secret |= {ship for ship in removed if ships[ship].hidden or ships[ship].arrives}
    state = goals.state(battle, goal, over=battle.result is not None)
    if state == "void":
        progress = "Void: its ship was removed" if removed else "Void: it has no ship to be about"
    elif state == "open":
        missed = [ship for ship in removed if ship not in secret]
        loss = f"{counted(len(missed), 'ship')} of it removed" if missed else ""
        progress = " · ".join(filter(None, (_progress(battle, goal, unseen), loss)))
    else:
        progress = state.capitalize()
    return GoalLine(goal.side, describe(battle, goal, secret), state, progress, goal.kind)


def goal_lines(battle: Battle, sides: frozenset[int] | None = None) -> tuple[GoalLine, ...]:
    """Every goal, for the GM; or those that these sides know of."""
    known = battle.goals if sides is None else known_to(battle, sides)
    return tuple(goal_line(battle, goal, sides) for goal in known)


def order_in_words(battle: Battle, order: StandingOrder) -> str:
    """Guard Patient Ox, without its capital."""
    if order.kind == "go":
        return f"go to {story.place_name(battle, order.area)}"
    return "flee" if order.kind == "flee" else f"{order.kind} {battle.ships[order.ship].name}"


def fate_in_words(battle: Battle, ship: Ship) -> str:
    """Why a ship is out of the fight, or nothing."""
    if ship.out == "waiting" and ship.arrives:
        return f"Arrives in round {ship.arrives}"
    if ship.out == "aboard" and ship.carrier != NOBODY:
        return f"Aboard {battle.ships[ship.carrier].name}"
    if ship.taken:
        how = "Taken" if ship.on_board else "Towed away"
        return f"{how} by {battle.sides[ship.captor].name}"
    return ship.out.capitalize()


def ship_marks(battle: Battle, ship: Ship) -> tuple[str, ...]:
    """What its token says under any book."""
    if ship.out:
        return (fate_in_words(battle, ship),)
    marks = ["Hidden"] if ship.hidden else []
    if ship.bot and ship.standing_order:
        marks.append(f"Told to {order_in_words(battle, ship.standing_order)}")
    if craft := carriers.craft_aboard(battle, ship):
        marks.append(f"{craft} craft aboard")
    return (*marks, "Morale broken") if ship.nerve else tuple(marks)
