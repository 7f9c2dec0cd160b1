"""Changes to what the sides are after: goals, alliances, standing orders and prizes."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from ...dice.sources import Scribe
from ...values import NOBODY, Refused, swap
from .. import briefing, goals, prizes
from ..ship import StandingOrder
from ..sides import MOST_GOALS, Goal, Morale
from ..state import Battle
from .base import Change, ShipChange


def _place(battle: Battle, place: int) -> int:
    if place >= len(battle.goals):
        raise Refused("That goal is no longer in the battle.")
    return place


class PutGoal(Change, frozen=True, tag="put_goal"):
    """Adds a goal, or replaces the one at a place in `Battle.goals`."""

    goal: Goal
    place: int | None = None

    def describe(self, battle: Battle) -> str:
        self._check_ships(battle)
        side = battle.sides[self.goal.side].name
        return f"sets a goal for {side}: {briefing.describe(battle, self.goal)}"

    def _check_ships(self, battle: Battle) -> None:
        for ship in self.goal.ships:
            if ship >= len(battle.ships) or battle.ships[ship].out == "removed":
                raise Refused("One of its ships is no longer in the battle.")

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        self._check_ships(battle)
        if self.place is not None:
            after = swap(battle.goals, _place(battle, self.place), self.goal)
        elif len(battle.goals) < MOST_GOALS:
            after = (*battle.goals, self.goal)
        else:
            raise Refused(f"A battle has at most {MOST_GOALS} goals.")
        battle = replace(battle, goals=after)
        if why := goals.fault(battle, self.goal):
            raise Refused(f"{why}.")
        return battle


class RemoveGoal(Change, frozen=True, tag="remove_goal"):
    place: int

    def describe(self, battle: Battle) -> str:
        goal = battle.goals[_place(battle, self.place)]
        return f"drops a goal of {battle.sides[goal.side].name}: {briefing.describe(battle, goal)}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        place = _place(battle, self.place)
        return replace(battle, goals=battle.goals[:place] + battle.goals[place + 1 :])


class SetAllegiance(Change, frozen=True, tag="set_allegiance"):
    """A side joins another and its allies, turns neutral, or stands alone."""

    side: int
    ally: int = NOBODY
    neutral: bool = False

    def describe(self, battle: Battle) -> str:
        name = battle.sides[self.side].name
        if self.ally != NOBODY:
            return f"allies {name} with {battle.sides[self.ally].name}"
        return f"makes {name} neutral" if self.neutral else f"has {name} fight on its own"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        sides, team = battle.sides, ""
        if self.ally != NOBODY:
            free = (letter for letter in "ABCDEFGHI" if all(letter != s.team for s in sides))
            team = sides[self.ally].team or next(free)
            sides = swap(sides, self.ally, replace(sides[self.ally], team=team, neutral=False))
        side = replace(sides[self.side], team=team, neutral=self.neutral)
        return replace(battle, sides=swap(sides, self.side, side))


class SetMorale(ShipChange, frozen=True, tag="set_morale"):
    whole_wing: ClassVar[bool] = True
    morale: Literal["", Morale] = ""  # nothing, for its side's

    def describe(self, battle: Battle) -> str:
        return f"makes {self.subject(battle).name} {self.morale or 'as brave as its side'}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return battle.put(replace(self.subject(battle), morale=self.morale, nerve=""))


class SetOrder(ShipChange, frozen=True, tag="set_order"):
    whole_wing: ClassVar[bool] = True
    order: StandingOrder | None = None

    def describe(self, battle: Battle) -> str:
        name = self.subject(battle).name
        if self.order is None:
            return f"takes back the standing order of {name}"
        if self.order.ship >= len(battle.ships):
            raise Refused("That ship is no longer in the battle.")
        return f"orders {name} to {briefing.order_in_words(battle, self.order)}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return battle.put(replace(self.subject(battle), standing_order=self.order, nerve=""))


class OfferSurrender(Change, frozen=True, tag="offer_surrender"):
    """A whole side offers. The enemy answers now, or once the roll in hand is made."""

    side: int

    def describe(self, battle: Battle) -> str:
        return f"has {battle.sides[self.side].name} offer to surrender"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ships = [ship for ship in battle.active() if ship.side == self.side]
        if not (battle.started and ships and prizes.answerer(battle, ships[0])):
            raise Refused("It takes a ship in the fight, and an enemy in sight to surrender to.")
        under_way = battle.agenda[:1] if battle.runs() else ()
        later = replace(battle, agenda=battle.agenda[len(under_way) :])
        return prizes.offer_surrender(later, ships, log).then(*under_way)


class SetCaptor(ShipChange, frozen=True, tag="set_captor"):
    """Makes a ship a side's prize or, with NOBODY, gives it back as it was."""

    side: int

    def describe(self, battle: Battle) -> str:
        name = self.subject(battle).name
        if self.side == NOBODY:
            return f"gives {name} back to its crew"
        return f"has {name} taken by {battle.sides[self.side].name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ship = self.subject(battle).given_back()
        if self.side == NOBODY:
            return battle.put(ship)
        if not ship.on_board or ship.out == "destroyed":
            raise Refused(f"{ship.name} is not there to be taken.")
        return battle.put(ship.taken_by(self.side))
