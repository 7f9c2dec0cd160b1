"""The log's lines about goals that have just been met, have failed or have lost their ship."""

from msgspec.structs import replace

from ..rules.battle import briefing, goals
from ..rules.battle.sides import Goal
from ..rules.battle.state import Battle
from .log import Entry

_NEWS = {
    "met": "Goal met",
    "failed": "Goal failed",
    "void": "Goal void, as its ship is no longer there",
    "open": "Goal open again",
}


def _as_set(goal: Goal) -> Goal:
    return replace(goal, outcome="", past=False)


def goal_news(before: Battle, after: Battle) -> list[Entry]:
    """Each is for the goal's own side and its allies."""
    was = {_as_set(goal): goals.by_fates(before, goal) for goal in before.goals}
    entries = []
    for goal in after.goals:
        now = goals.by_fates(after, goal)
        if now != was.get(_as_set(goal), "open") and not goal.past:
            allies = after.allies(goal.side)
            text = briefing.goal_line(before if now == "void" else after, goal, allies).text
            words = f"{_NEWS[now]} ({after.sides[goal.side].name}): {text}"
            entries.append(Entry(after.round, words, level="line", audience=tuple(sorted(allies))))
    return entries
