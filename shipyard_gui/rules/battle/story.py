"""What happened in a battle, in a sentence. Everybody reads it, so it names no hidden ship."""

from collections.abc import Iterable, Sequence

from .. import hexes
from ..areas import Area
from ..values import counted
from ..words import joined
from . import goals
from .ship import LEFT, Ship
from .sides import Goal
from .state import Battle

_MOST_NAMED = 3
# Each fate's verb for one ship and for several, in the order in which they are told.
_FATES = {
    "destroyed": ("is destroyed", "are destroyed"),
    "disabled": ("is disabled", "are disabled"),
    "defeated": ("is defeated", "are defeated"),
    "surrendered": ("surrenders", "surrender"),
    "captured": ("is taken", "are taken"),
    "got through": ("gets through", "get through"),
    "escaped": ("escapes", "escape"),
}


def place_name(battle: Battle, area: Area) -> str:
    """What a label, scenery or terrain in the area is called, or else the hex at its centre."""
    named = [(mark.at, mark.text) for mark in battle.markers if not mark.hidden]
    named += [(zone.at, zone.name) for zone in battle.zones]
    inside = [(hexes.distance(at, area.at), name) for at, name in named if name and at in area]
    return min(inside, key=lambda each: each[0])[1] if inside else hexes.label(area.at)


def names(ships: Sequence[Ship]) -> str:
    """Kestrel and Magpie; or, if they are many or any is a secret, how many."""
    if len(ships) > _MOST_NAMED or any(ship.hidden or ship.out == "waiting" for ship in ships):
        return "a ship" if len(ships) == 1 else counted(len(ships), "ship")
    return joined([ship.name for ship in ships])


def _do(ships: Sequence[Ship], one: str, several: str) -> str:
    return f"{names(ships)} {one if len(ships) == 1 else several}"


def fate_of(ship: Ship) -> str:
    """As its `out`, but a prize has either surrendered or been captured."""
    if ship.taken:
        by_force = ship.prize and (ship.prize.was or ship.prize.stormed)
        return "captured" if by_force else "surrendered"
    return ship.out


def _fates(ships: Iterable[Ship]) -> list[str]:
    groups: dict[str, list[Ship]] = {}
    for ship in ships:
        groups.setdefault(fate_of(ship), []).append(ship)
    return [_do(groups[fate], *verbs) for fate, verbs in _FATES.items() if fate in groups]


def _enemies(battle: Battle, side: int) -> list[Ship]:
    return [ship for ship in battle.ships if ship.side in battle.foes(side)]


def _success(battle: Battle, goal: Goal) -> list[str]:
    ships = goals.subjects(battle, goal)
    done = [ship for ship in ships if goals.is_done(battle, goal, ship)]
    if goal.kind in goals.AGAINST_ENEMIES:
        if behind := [ship for ship in done if goals.is_left_behind(battle, ship)]:
            kept = _fates(ship for ship in done if ship not in behind)
            return [*kept, _do(behind, "is taken", "are taken") + ", but left behind"]
        return _fates(done)
    early = goals.by_fates(battle, goal) == "open"
    # An enemy that has won as well has its own part of the sentence.
    losers = {foe for foe in battle.foes(goal.side) if goals.standing(battle, foe) != "met"}
    gone = [ship for ship in battle.ships if ship.side in losers]
    cleared = _fates(gone) if early and not battle.contested else []
    if goal.kind == "protect":
        return [*cleared, _do(ships, "is safe", "are safe")]
    if goal.kind == "hold":
        return [*cleared, f"{place_name(battle, goal.area)} is held"]
    if len(done) < len(ships):
        return [*cleared, f"the way is clear for {names([s for s in ships if s not in done])}"]
    if goal.kind == "escape":
        return _fates(done)
    return [f"{_do(done, 'reaches', 'reach')} {place_name(battle, goal.area)}"]


def _surrenders(battle: Battle, met: Sequence[Goal]) -> list[str]:
    """Of the enemies that these goals do not tell of, if that is what ended the fight."""
    if battle.contested or not all(goal.kind in goals.AGAINST_ENEMIES for goal in met):
        return []
    told = {s.id for g in met for s in goals.subjects(battle, g) if goals.is_done(battle, g, s)}
    others = [ship for ship in _enemies(battle, met[0].side) if ship.id not in told]
    return _fates(ship for ship in others if fate_of(ship) == "surrendered")


def _failure(battle: Battle, goal: Goal) -> list[str]:
    ships = goals.subjects(battle, goal)
    spoilt = [ship for ship in ships if goals.is_spoilt(battle, goal, ship)]
    late = [ship for ship in ships if not goals.is_done(battle, goal, ship)]
    if goal.kind == "hold" and len(spoilt) < len(ships):
        return [f"{place_name(battle, goal.area)} is not held in round {goal.round}"]
    if spoilt and not (goal.kind == "capture" and not goal.ships and len(spoilt) < len(ships)):
        trapped = [ship for ship in spoilt if ship.in_play]
        return [_do(trapped, "cannot get away", "cannot get away")] if trapped else _fates(spoilt)
    if battle.sides_left().isdisjoint(battle.allies(goal.side)):
        return _fates(ship for ship in battle.ships if ship.side == goal.side)
    when = f" by round {goal.round}" if goal.round else ""
    if goal.kind == "reach":
        return [f"{names(late)} cannot reach {place_name(battle, goal.area)}{when}"]
    if goal.kind == "escape":
        return [_do(late, "does not escape", "do not escape") + when]
    if not goal.ships:
        return [f"the enemy holds out{when.replace(' by ', ' through ')}"]
    verb = "taken" if goal.kind == "capture" else "beaten"
    return [_do(late, f"is not {verb}", f"are not {verb}") + when]


def of_goals(battle: Battle, sides: Iterable[int]) -> str:
    """How each of these sides met its goals, or what it failed in."""
    parts: list[str] = []
    for side in sides:
        told = goals.standing(battle, side, over=True)
        alike = [
            g for g in goals.of_side(battle, side) if goals.state(battle, g, over=True) == told
        ]
        if told == "met":
            parts += [part for goal in alike for part in _success(battle, goal)]
            parts += _surrenders(battle, alike)
        elif alike:  # the others may have failed only because the first ended the battle
            parts += _failure(battle, min(alike, key=lambda g: goals.state(battle, g) != "failed"))
    return "; ".join(dict.fromkeys(parts))


def of_field(battle: Battle, winners: Sequence[int]) -> tuple[str, bool]:
    """What became of the winners' enemies, and whether the winners only hold the field."""
    enemies = _enemies(battle, winners[0])
    if not any(ship.out in LEFT for ship in enemies):
        plain = not any(ship.taken for ship in enemies)  # "Victory" says it all
        return "" if plain else "; ".join(_fates(enemies)), False
    sides = [battle.sides[side].name for side in winners]
    several = len(sides) > 1 or _is_plural(sides[0])
    holders = joined([f"the {name}" if _takes_the(name) else name for name in sides])
    holding = f"{holders} {'hold' if several else 'holds'} the field"
    return "; ".join([*_fates(enemies), holding]), True


def of_empty_field(battle: Battle) -> str:
    return "; ".join(_fates(battle.ships)) or "no ship is left"


def _is_plural(name: str) -> bool:
    return name.endswith("s") and not name.lower().endswith(("ss", "us", "is", "'s", "’s"))


def _takes_the(name: str) -> bool:
    """The Pirates, but Blue, and Vane's Raiders."""
    return _is_plural(name) and name.isalpha()
