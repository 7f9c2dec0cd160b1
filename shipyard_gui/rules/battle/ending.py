"""When a battle is over, and who has won. Every book's `check_ending` comes here."""

from msgspec.structs import replace

from ..values import NOBODY
from . import goals, story
from .goals import State
from .ship import BEATEN
from .sides import Goal, Result
from .state import Battle


def end_if_won(battle: Battle, deadlock: str = "") -> Battle:
    """The battle, ended if it is decided. `deadlock` is a book's reason why nobody can fight."""
    fighting = not deadlock and battle.contested
    if fighting and battle.played_on:
        battle = replace(battle, played_on=False)
    if (fighting and not battle.goals) or not _is_over(battle, fighting):
        return battle
    battle = _with_wrecks_taken(battle)
    return replace(battle, result=_result(battle, deadlock))


def deadlocked(battle: Battle, reason: str) -> Battle:
    """Ended because nothing more can happen, whatever goals are still open."""
    return replace(battle, result=_result(battle, reason))


def called_off(battle: Battle, reason: str) -> Battle:
    """Ended with no decision. Only a side that was protecting something can have won by that."""
    result = _result(battle, reason)
    if result.winner == NOBODY:
        result = replace(result, reason=reason)
    return replace(battle, result=replace(result, called=True))


def played_on(battle: Battle) -> Battle:
    """Going on after an ending. What brought that ending about does not bring another."""
    if battle.result is None or battle.result.called:
        return replace(battle, result=None)
    decided = {side for side, each in _standings(battle).items() if each in ("met", "failed")}

    def filed(goal: Goal) -> Goal:
        outcome = goals.state(battle, goal, over=True)
        if goal.side not in decided or outcome == "open":
            return goal
        return replace(goal, outcome=outcome, past=True)

    return replace(battle, result=None, played_on=True, goals=tuple(map(filed, battle.goals)))


def _standings(battle: Battle, over: bool = False) -> dict[int, State]:
    """Of the sides that take part in the fight."""
    sides = sorted({ship.side for ship in battle.listed()})
    return {
        side: goals.standing(battle, side, over) if battle.goals else "void"
        for side in sides
        if not battle.sides[side].neutral
    }


def _is_over(battle: Battle, fighting: bool) -> bool:
    if not (battle.goals or fighting or battle.played_on):
        return True
    standings, left = _standings(battle), battle.sides_left()
    news = {standings.get(goal.side) for goal in battle.goals if not goal.past}
    if "met" in news or not left:
        return True
    if "failed" in news:
        hopeful = [s for s, each in standings.items() if each == "open" or _is_in(s, each, left)]
        if not hopeful or _outlasters(battle, standings):
            return True
    if fighting or battle.played_on:
        return False
    # Nobody can fight. Only a race against a deadline, or to a way out, is still worth playing.
    return not any(
        standings.get(goal.side) == "open"
        and (battle.contested or goal.side in left)
        and goal.kind not in goals.AGAINST_ENEMIES
        and not goal.lasting
        and goals.state(battle, goal) == "open"
        for goal in battle.goals
    )


def _is_in(side: int, standing: State, left: set[int]) -> bool:
    """Whether a side with no goals still has a ship."""
    return standing == "void" and side in left


def _outlasters(battle: Battle, standings: dict[int, State]) -> list[int]:
    """The sides with no goals that hold the field, or whose every enemy has lost."""
    left, found = battle.sides_left(), []
    for side, standing in standings.items():
        if standing != "void":
            continue
        foes = [foe for foe in battle.foes(side) if foe in standings]
        unbeaten = [foe for foe in foes if standings[foe] != "failed"]
        if left.isdisjoint(battle.allies(side)):
            wins = bool(foes) and not unbeaten
        else:
            racing = battle.contested and any(standings[foe] == "open" for foe in unbeaten)
            wins = left.isdisjoint(unbeaten) and not racing
        if wins:
            found.append(side)
    return found


def _with_wrecks_taken(battle: Battle) -> Battle:
    """A side that holds the field takes the wrecks that it came for."""
    for goal in battle.goals:
        if goal.kind != "capture" or goals.by_fates(battle, goal) != "open":
            continue
        if goals.state(battle, goal) == "met":
            wrecks = [ship for ship in goals.subjects(battle, goal) if ship.out in BEATEN]
            for wreck in wrecks if goal.ships else wrecks[:1]:
                battle = battle.put(wreck.taken_by(goal.side))
    return battle


def _result(battle: Battle, deadlock: str) -> Result:
    standings = _standings(battle, over=True)
    met = [side for side, each in standings.items() if each == "met"]
    failed = [side for side, each in standings.items() if each == "failed"]
    neutrals = [
        side
        for side, each in enumerate(battle.sides)
        if each.neutral and goals.standing(battle, side, over=True) == "met"
    ]
    if met:
        helpers = [
            side
            for side, each in standings.items()
            if each == "void" and battle.foes(side).isdisjoint(met)
        ]
        first, *others = *met, *helpers, *neutrals
        return Result(first, story.of_goals(battle, met), also=tuple(others))
    # A goal that fails only because the battle is cut short gives the enemy nothing.
    winners = _outlasters(battle, _standings(battle) if battle.goals else standings)
    if not winners:
        reason = story.of_goals(battle, failed) if failed and not deadlock else deadlock
        return Result(NOBODY, reason or story.of_empty_field(battle), also=tuple(neutrals))
    first, *others = *winners, *neutrals
    if beaten := [side for side in failed if side in battle.foes(first)]:
        return Result(first, story.of_goals(battle, beaten), also=tuple(others))
    reason, by_default = story.of_field(battle, winners)
    return Result(first, reason, also=tuple(others), by_default=by_default)
