"""What an action's success or failure does: always one of the GM's changes."""

from ..battle.changes import Change
from ..battle.changes.effects import AddTilt, AdjustPart, Reveal, parts
from ..battle.ship import Ship
from ..battle.state import Battle
from ..book import Figure
from ..design.fields import Number
from ..dice.tilts import Tilt, tilt_in_words
from ..values import EMPTY
from .actions import Action, Effect


def _share_left(part: Figure) -> float:
    assert isinstance(part.kind, Number)
    return part.default_for(EMPTY) / part.kind.high if part.kind.high else 1


def part_for(battle: Battle, ship: Ship, effect: Effect) -> Figure | None:
    """The part that a repair or damage would change, if there is one that it can."""
    found = [part for part in parts(battle, ship) if effect.part in ("", part.key)]
    if effect.does == "damage":
        return next((part for part in found if part.default), None)
    return min((part for part in found if _share_left(part) < 1), key=_share_left, default=None)


def change_for(
    battle: Battle, ship: Ship, target: Ship | None, effect: Effect, source: str
) -> Change | None:
    """What an effect of this ship's crew comes to now, if anything."""
    subject = target if effect.aimed else ship
    if subject is None or not subject.on_board:
        return None
    if effect.does == "reveal":
        return Reveal(subject.id, ship.side)
    if effect.does == "bonus" and (effect.bonus or effect.dice):
        return AddTilt(Tilt(subject.id, effect.bonus, effect.dice, roll=effect.roll, source=source))
    if effect.does in ("repair", "damage") and (part := part_for(battle, subject, effect)):
        points = effect.points if effect.does == "repair" else -effect.points
        return AdjustPart(subject.id, part.key, points)
    return None


def effect_in_words(effect: Effect, part_names: dict[str, str]) -> str:
    """+2 on the ship's next attack. `part_names` gives the label for each part's key."""
    whose = "the target's" if effect.aimed else "the ship's"
    part = part_names.get(effect.part, "worst damage" if effect.does == "repair" else "hull")
    if len(part_names) == 1:
        [part] = part_names.values()
    match effect.does:
        case "bonus" if effect.bonus or effect.dice:
            tilt = Tilt(bonus=effect.bonus, dice=effect.dice, roll=effect.roll)
            return tilt_in_words(tilt, whose)
        case "repair":
            return f"repairs {effect.points:,} of {whose} {part}"
        case "damage":
            return f"{effect.points:,} damage to {whose} {part}"
        case "reveal":
            return "reveals the target's figures"
    return "nothing"


def outcomes_in_words(battle: Battle, ship: Ship, action: Action) -> str:
    """Success: +2 on the ship's next attack. Failure: 1 damage to the ship's Integrity."""
    names = {part.key: part.label for part in parts(battle, ship)}
    words = f"Success: {effect_in_words(action.success, names)}."
    if action.failure.does == "nothing":
        return words
    return f"{words} Failure: {effect_in_words(action.failure, names)}."
