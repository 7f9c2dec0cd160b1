"""Anyone may try anything: one person's check, by the book's own mechanic, and what it does."""

from typing import ClassVar

from msgspec.structs import replace

from ..battle import terrain
from ..battle.ship import Ship
from ..battle.state import Battle, Step
from ..dice.questions import CREW, Question
from ..dice.sources import Dice
from ..registry import book
from ..values import NOBODY, MaybeShip, ShipId
from .actions import Action
from .effects import change_for
from .stations import station_at


def why_cannot_try(battle: Battle, ship: Ship, who: str) -> str:
    if not ship.on_board:
        return f"{ship.name} is not on the board."
    station = station_at(battle, ship, "", who)
    if station is None:
        return f"{who} is not aboard {ship.name}."
    return f"{who} is {station.unable}." if station.unable else ""


def check_for(
    battle: Battle, ship: Ship, who: str, action: Action, target: Ship | None = None
) -> Question:
    """The roll of somebody who is aboard."""
    rules = book(battle.book)
    question = rules.crew.check(battle, ship, who, action.skill, action.difficulty)
    if action.skill == rules.terrain.sensor_skill:
        question = terrain.sensing(battle, ship, target if action.aimed else None, question)
    return replace(question, roll=replace(question.roll, label=action.name, kind=CREW, who=who))


class Try(Step, frozen=True, tag="crew_action"):
    anytime: ClassVar[bool] = True
    ship: ShipId
    who: str
    action: Action
    target: MaybeShip = NOBODY

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, action = battle.ships[self.ship], self.action
        if why_cannot_try(battle, ship, self.who):
            return battle
        target = None if self.target == NOBODY else battle.ships[self.target]
        dice.say("{}: {} tries “{}”", ship, self.who, action.name)
        passed = dice.check(check_for(battle, ship, self.who, action, target))
        effect = action.success if passed else action.failure
        change = change_for(battle, ship, target, effect, source=action.name)
        if change is None:
            dice.alert("{}: {} {}", ship, self.who, "succeeds" if passed else "fails")
            return battle
        battle = change.apply(battle, dice)
        if effect.does == "damage" and battle.round and battle.result is None:
            return book(battle.book).combat.check_ending(battle, dice)
        return battle
