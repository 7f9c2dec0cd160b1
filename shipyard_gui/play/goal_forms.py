"""The GM's form for a goal, as data."""

from math import ceil
from typing import Any

from msgspec.structs import replace

from ..rules import hexes
from ..rules.areas import WIDEST
from ..rules.battle import goals, story
from ..rules.battle.ship import Ship
from ..rules.battle.sides import LAST_DEADLINE, Goal, GoalKind
from ..rules.battle.state import Battle
from ..rules.design.fields import Choice, Choices, Field, Number, Option, Switch
from ..rules.values import counted
from .ship_forms import side_field

_USUAL_ROUNDS, _USUAL_RADIUS = 8, 1

KINDS: dict[GoalKind, Option] = {
    option.value: option
    for option in (
        Option("defeat", "Defeat", help="Each must be lost. One that escapes fails the goal."),
        Option("capture", "Capture", help="Each must be taken whole: boarded, or by surrender."),
        Option("escape", "Escape", help="Each must leave the battle by the rulebook's own rule."),
        Option("reach", "Reach", help="Each must enter the area, where it leaves the battle."),
        Option("protect", "Protect", help="None may be lost by the deadline, or else at all."),
        Option("hold", "Hold", help="As the round ends, a ship must be there, and no enemy."),
    )
}
_UNNAMED = {"defeat": "Every enemy", "capture": "Any one enemy"}
_ADVICE = {
    "defeat": "Click enemies on the board to name them, or leave it at all of them.",
    "capture": "Click enemies on the board to name them, or leave it at any one.",
    "escape": "Click ships on the board to name them, or leave it at all of the side's.",
    "reach": "Click the ships that must get there, and the place. Drag from it for a wider area.",
    "protect": "Click ships on the board to name them, or leave it at all of the side's.",
    "hold": "Click the place on the board. Drag from it for a wider area.",
}


def advice(goal: Goal) -> str:
    return _ADVICE[goal.kind]


def meaning(battle: Battle, goal: Goal) -> str:
    words = KINDS[goal.kind].help
    if goal.at is not None and story.place_name(battle, goal.area) == hexes.label(goal.at):
        return f"{words} To name the area, right-click it and put a label or scenery there."
    return words


def timing(battle: Battle, goal: Goal) -> tuple[str, bool]:
    """How soon the ships could be in a goal's area, and whether that is after its deadline."""
    if goal.at is None:
        return "", False
    trips = []
    for ship in goals.subjects(battle, goal):
        apart, pace = goals.journey(battle, goal, ship)
        if ship.in_play and (pace or not apart):
            first = max(1, battle.round, ship.arrives)
            trips.append((first + ceil(apart / pace) - 1 if apart else 0, apart, ship.name))
    if not trips:
        return "", False
    soonest, apart, name = (min if goal.kind == "hold" else max)(trips)
    if not apart:
        return f"{name} is there already.", False
    late = 0 < goal.round < soonest
    way = f"{name} has {counted(apart, 'hex', 'hexes')} to go"
    return f"{way}: at best it is there in round {soonest}{', too late' if late else ''}.", late


def kinds(battle: Battle) -> tuple[Option, ...]:
    """Each with the reason why this battle's book has no such goal, if so."""
    return tuple(
        replace(option, refusal=goals.why_not_in_book(battle.book, kind))
        for kind, option in KINDS.items()
    )


def candidates(battle: Battle, goal: Goal) -> list[Ship]:
    """The ships that a goal may name."""
    if goal.kind == "hold":
        return []
    foes, enemies = battle.foes(goal.side), goal.kind in goals.AGAINST_ENEMIES
    return [s for s in battle.listed() if (s.side in foes) == enemies]


def _usual_deadline(battle: Battle) -> int:
    return min(LAST_DEADLINE, battle.round + _USUAL_ROUNDS)


def new_goal(battle: Battle, side: int, kind: GoalKind) -> Goal:
    return edited(battle, Goal(side, "defeat"), "kind", kind)


def tidy(battle: Battle, goal: Goal) -> Goal:
    """Without whatever does not suit its side and kind, or is no longer in the battle."""
    goal = replace(goal, side=min(goal.side, len(battle.sides) - 1))
    allowed = {ship.id for ship in candidates(battle, goal)}
    goal = replace(goal, ships=tuple(ship for ship in goal.ships if ship in allowed))
    if goal.kind == "hold" and not goal.round:
        goal = replace(goal, round=_usual_deadline(battle))
    return goal if goal.kind in goals.WITH_AREA else replace(goal, at=None, radius=0)


def edited(battle: Battle, goal: Goal, key: str, value: Any) -> Goal:
    if key == "deadline":
        return replace(goal, round=_usual_deadline(battle) if value else 0)
    if key == "kind" and goal.kind not in goals.WITH_AREA:
        goal = replace(goal, radius=_USUAL_RADIUS)
    return tidy(battle, replace(goal, **{key: value}))


def fields(battle: Battle, goal: Goal) -> tuple[Field, ...]:
    found = [side_field(battle, goal.side), Field("kind", "Goal", Choice(kinds(battle)), goal.kind)]
    if goal.kind in goals.WITH_AREA:
        found.append(Field("radius", "Radius in hexes", Number(0, WIDEST), goal.radius))
    if goal.kind != "hold":
        found.append(Field("deadline", "It has a deadline", Switch(), bool(goal.round)))
    if goal.round:
        found.append(Field("round", "End of round", Number(1, LAST_DEADLINE), goal.round))
    if ships := tuple(Option(ship.id, ship.name) for ship in candidates(battle, goal)):
        empty = _UNNAMED.get(goal.kind, "All of the side's")
        found.append(Field("ships", "Ships", Choices(ships, empty), goal.ships))
    return tuple(found)
