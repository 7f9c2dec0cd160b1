"""Whose turn it is. A wing takes one between its craft."""

from collections.abc import Iterable
from itertools import filterfalse

from msgspec.structs import replace

from ..dice.sources import Dice
from ..values import ShipId
from . import wings
from .engine import behind, run_on
from .ship import Ship
from .state import Battle, Step
from .wing_turns import decider, led


def _still_to_go(order: tuple[int, ...], done: tuple[int, ...]) -> Iterable[int]:
    if order[: len(done)] == done:  # as it is unless the order has changed
        return order[len(done) :]
    return filterfalse(set(done).__contains__, order)


class Turns(Step, frozen=True):
    """Gives each ship its turn, following `Battle.order` even if that changes meanwhile."""

    done: tuple[ShipId, ...] = ()

    def turn(self, battle: Battle, ship: Ship) -> tuple[Step, ...]:
        """The steps of one ship's turn. None passes over it."""
        raise NotImplementedError

    def run(self, battle: Battle, dice: Dice) -> Battle:
        done, order, agenda = self.done, battle.order, battle.agenda
        for place in _still_to_go(order, done) if done else order:
            ship = battle.ships[place]
            if ship.wing and not ship.out:
                return replace(self, done=done)._for_wing(battle, ship)
            done += (place,)
            if steps := self.turn(battle, ship):
                if not dice.runs_on:
                    return battle.then(*steps, replace(self, done=done))
                battle = run_on(battle, steps, dice)
                if battle.agenda is not agenda or battle.result or battle.order is not order:
                    return behind(battle, agenda, (replace(self, done=done),))
        return battle

    def _for_wing(self, battle: Battle, ship: Ship) -> Battle:
        """Each craft has whatever comes before its decision, and after it."""
        closed = wings.closed_up(battle, only=ship)
        if closed is not battle:
            return closed.then(self)
        formation = wings.formation(battle, ship)
        craft = [each for each in formation if each.id not in self.done]
        spent = formation[0].id in self.done  # the GM has formed it since its leader's turn began
        before, decisions, after = list[Step](), list[Step](), list[Step]()
        for each in craft:
            steps = self.turn(battle, each)
            own = (i for i, step in enumerate(steps) if decider(step) == each.id)
            place = next(own, len(steps))
            if not (spent and place < len(steps)):
                before += steps[:place]
                decisions += steps[place : place + 1]
            after += steps[place + 1 :]
        rest = replace(self, done=(*self.done, *[each.id for each in craft]))
        return battle.then(*led(battle, (*before, *decisions, *after)), rest)
