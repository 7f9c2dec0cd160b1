"""A wing takes one turn: a craft decides, and the others do as it does."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..dice.sources import Dice, Scribe
from ..registry import book
from ..values import NOBODY, ShipId
from . import wings
from .menus import Order
from .ship import Ship
from .state import Battle, Decision, Step


def decider(step: Step) -> int:
    """Whose it is, if it is a decision that a wing makes as one."""
    return step.ship if isinstance(step, Decision) and step.whole_wing else NOBODY


def led(battle: Battle, steps: Iterable[Step]) -> tuple[Step, ...]:
    """These steps, with one decision of a kind for each wing in place of one for each craft."""
    kept: list[Step] = []
    met: set[tuple[type, int]] = set()
    for step in steps:
        if isinstance(step, Decision) and step.whole_wing and battle.ships[step.ship].wing:
            kind = type(step), wings.leader(battle, battle.ships[step.ship]).id
            if kind not in met:
                met.add(kind)
                kept += Lead(), step
        elif not isinstance(step, Lead):
            kept.append(step)
    return tuple(kept)


def _next_decision(battle: Battle) -> tuple[Decision | None, Battle]:
    """The decision at the head of the agenda, if there is one, and the battle without it."""
    head = battle.agenda[0] if battle.agenda else None
    if isinstance(head, Decision):
        return head, replace(battle, agenda=battle.agenda[1:])
    return None, battle


class Lead(Step, frozen=True, tag="lead"):
    """Hands the decision that comes next to the fittest craft of its wing that has a choice."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        decision, rest = _next_decision(battle)
        if decision is None:
            return battle
        craft = wings.formation(battle, replace(battle.ships[decision.ship], out=""))
        craft.sort(key=book(battle.book).missions.handicap)
        theirs = [replace(decision, ship=each.id) for each in craft]
        first = next((each for each in theirs if each.waits(battle)), None)
        return rest.then(first) if first else rest.then(*theirs)


class _WingScribe(Scribe):
    """Tells of the craft that decides as of its whole wing."""

    def __init__(self, log: Scribe, wing: Ship) -> None:
        self.log, self.wing, self.logs = log, wing, log.logs

    def _renamed(self, values: tuple[object, ...]) -> list[object]:
        return [self.wing if isinstance(v, Ship) and v.id == self.wing.id else v for v in values]

    def say(self, template: str, *values: object, secret: bool = False) -> None:
        self.log.say(template, *self._renamed(values), secret=secret)

    def note(self, template: str, *values: object, secret: bool = False) -> None:
        self.log.note(template, *self._renamed(values), secret=secret)

    def alert(self, template: str, *values: object, secret: bool = False) -> None:
        self.log.alert(template, *self._renamed(values), secret=secret)


class _MateScribe(Scribe):
    """What another craft does is a detail of its wing's line."""

    def __init__(self, log: Scribe) -> None:
        self.log, self.logs = log, log.logs

    def say(self, template: str, *values: object, secret: bool = False) -> None:
        self.log.note(template, *values, secret=secret)

    note = say

    def alert(self, template: str, *values: object, secret: bool = False) -> None:
        self.log.alert(template, *values, secret=secret)


def _queued(before: Battle, after: Battle) -> tuple[list[Step], list[Step]]:
    """What an order has put on the agenda: the steps that carry it out, and further decisions."""
    steps = after.agenda[: len(after.agenda) - len(before.agenda)]
    decisions = [step for step in steps if decider(step) != NOBODY]
    return [step for step in steps if decider(step) == NOBODY], decisions


def carry_out(battle: Battle, decision: Decision, order: Order, log: Scribe) -> Battle:
    """An order for a wing. The decision is already off the agenda."""
    ship = battle.ships[decision.ship]
    menu = decision.menu(battle, order)
    order, offer = menu.order(order.verb, order.to), menu.offer(order.verb)  # a bot's is not whole
    after = decision.apply(battle, order, _WingScribe(log, wings.named(battle, ship)))
    steps, decisions = _queued(battle, after)
    if offer and not offer.aimed:
        order = replace(order, target=NOBODY)
    for mate in wings.mates(battle, ship):
        steps += Follow(ship.id, order), replace(decision, ship=mate.id)
    return replace(after, agenda=(*steps, *led(after, decisions), *battle.agenda))


class Follow(Step, frozen=True, tag="follow"):
    """Answers the decision that comes next as `leader` has, as far as that craft is able.

    If the order's target is out of the fight by now, its menu's likeliest takes its place.
    """

    leader: ShipId
    order: Order

    def run(self, battle: Battle, dice: Dice) -> Battle:
        decision, battle = _next_decision(battle)
        if decision is None or battle.ships[decision.ship].out:
            return battle
        after = decision.follow(battle, self.order, battle.ships[self.leader], _MateScribe(dice))
        return replace(after, agenda=(*_queued(battle, after)[0], *battle.agenda))
