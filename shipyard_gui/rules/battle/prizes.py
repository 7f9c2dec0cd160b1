"""Surrender, and boarding, tractoring and towing a beaten ship.

`common_orders` puts `offers` into the menu of a ship's turn.
"""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import ClassVar

from msgspec.structs import replace

from ..dice.sources import Scribe
from ..hexes import distance
from ..registry import book
from ..values import NOBODY, ShipId
from . import goals, story, terrain, wings
from .menus import Menu, Offer, Order
from .secrets import unseen
from .ship import BEATEN, Ship
from .state import Battle, Decision

SURRENDER, BOARD, TRACTOR, TOW, CAST_OFF = VERBS = (
    "surrender",
    "board prize",
    "tractor prize",
    "tow prize",
    "cast off",
)
ACCEPT, REFUSE = "accept", "refuse"
ALONGSIDE = 1  # hexes
_OUT = attrgetter("out")


def cast_off(battle: Battle, prize: int) -> Battle:
    """With nobody towing it."""
    for tug in battle.ships:
        if tug.tows == prize:
            battle = battle.put(replace(tug, tows=NOBODY))
    return battle


def with_tow(battle: Battle, ship: int, prize: int) -> Battle:
    """A ship tows one prize, and a prize has one tug."""
    battle = cast_off(battle, prize)
    return battle.put(replace(battle.ships[ship], tows=prize))


def _by_wing(battle: Battle, ships: Sequence[Ship]) -> list[Ship]:
    """For the log and prompts: craft that are all of a formation go by their wing's name."""
    among, found = {ship.id for ship in ships}, []
    for first in wings.one_each(battle, ships):
        together = wings.formation(battle, first)
        some = [craft for craft in together if craft.id in among]
        found += [wings.named(battle, first)] if len(some) == len(together) else some
    return found


def take(
    battle: Battle, captor: Ship, prizes: Sequence[Ship], log: Scribe, stormed: bool = False
) -> Battle:
    """With these ships taken by another's side, and the battle ended if that wins it."""
    for prize in _by_wing(battle, prizes):
        log.alert("{} is the prize of {}", prize, captor)
    for prize in prizes:
        battle = battle.put(prize.taken_by(captor.side, stormed))
    return book(battle.book).combat.check_ending(battle, log)


# Surrender


class AnswerSurrender(Decision, frozen=True, tag="answer_surrender"):
    """`ship` speaks for its side. Skipping this leaves the offer unanswered."""

    offered: tuple[ShipId, ...]
    bots_choose: ClassVar[str] = ACCEPT

    def _offering(self, battle: Battle) -> list[Ship]:
        ship, others = battle.ships[self.ship], (battle.ships[each] for each in self.offered)
        return [other for other in others if not other.out and battle.hostile(ship, other)]

    def waits(self, battle: Battle) -> bool:
        return not battle.ships[self.ship].out and bool(self._offering(battle))

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ships = _by_wing(battle, self._offering(battle))
        if len(ships) == 1:
            asks, taken, fights = "offers", "It is taken whole", "It fights on"
        else:
            asks, taken, fights = "offer", "They are taken whole", "They fight on"
        offers = (
            Offer(ACCEPT, "Accept the surrender", taken, aimed=False),
            Offer(REFUSE, "Refuse it", fights, aimed=False),
        )
        return Menu(f"{story.names(ships)} {asks} to surrender", offers)

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        ship = battle.ships[self.ship]
        if order.verb == REFUSE:
            log.say("{} refuses the surrender", ship)
            return battle
        log.say("{} accepts the surrender", ship)
        return take(battle, ship, self._offering(battle), log)


def answerer(battle: Battle, ship: Ship) -> Ship | None:
    """The enemy to which a ship would surrender: the nearest that it can see."""
    if blind := unseen(battle, ship.side):
        return ship.nearest([enemy for enemy in battle.enemies(ship) if enemy.id not in blind])
    return ship.nearest(battle.nearest_enemies(ship, 1))


def offer_surrender(battle: Battle, ships: Sequence[Ship], log: Scribe) -> Battle:
    """With the enemy's answer to come next. The ships are of one side, and come out of hiding."""
    enemy = answerer(battle, ships[0])
    if enemy is None:
        return battle
    for ship in ships:
        battle = book(battle.book).missions.unhidden(battle.revealed(ship.id, log), ship.id)
    for ship in wings.one_each(battle, [battle.ships[each.id] for each in ships]):
        log.say("{} offers to surrender", wings.named(battle, ship))
    return battle.then(AnswerSurrender(enemy.id, tuple([ship.id for ship in ships])))


# A ship's turn


def is_wanted(battle: Battle, side: int, ship: Ship) -> bool:
    """Whether a goal of a side or its allies is to take a ship."""
    allies = battle.allies(side)
    return any(
        goal.kind == "capture"
        and goal.side in allies
        and (not goal.ships or ship.id in goal.ships)
        and goals.by_fates(battle, goal) == "open"
        for goal in battle.goals
    )


def tractor_reach(battle: Battle, ship: Ship, other: Ship) -> int:
    """The most hexes at which its beam can take another ship in tow: −1 with none, or no line."""
    if terrain.planet_between(battle, ship.at, other.at):
        return -1
    return book(battle.book).missions.tractor_reach(ship)


def _taking(battle: Battle, ship: Ship, wreck: Ship) -> list[Offer]:
    rules, apart = book(battle.book), distance(ship.at, wreck.at)
    minor, missions = not is_wanted(battle, ship.side, wreck), rules.missions
    offers = []
    offer = partial(Offer, rule=missions.rule, minor=minor, aimed=False, names_ship=True)
    if apart <= tractor_reach(battle, ship, wreck):
        label, detail = f"Tractor and take {wreck.name}", "It is towed from now on"
        verb = f"{TRACTOR} {wreck.id}"
        offers.append(offer(verb, label, detail))
    if apart <= ALONGSIDE:
        label, verb = f"Board and take {wreck.name}", f"{BOARD} {wreck.id}"
        detail = "It is beaten, so this needs no roll"
        offers.append(offer(verb, label, detail))
    return offers


def _can_tow(battle: Battle, ship: Ship, prize: Ship) -> bool:
    rules = book(battle.book)
    reach = max(ALONGSIDE, tractor_reach(battle, ship, prize))
    near = not rules.has_map or distance(ship.at, prize.at) <= reach
    return near and prize.captor in battle.allies(ship.side)


def _must_carry_off(battle: Battle, ship: Ship, prize: Ship) -> bool:
    """Whether it was taken for a goal, has no tug, and this ship is to leave the battle."""
    ours = goals.of_side(battle, ship.side)
    return (
        any(goal.kind == "capture" and goals.is_about(battle, goal, prize) for goal in ours)
        and any(goal.kind in goals.LEAVING and goals.is_about(battle, goal, ship) for goal in ours)
        and not any(battle.in_tow(tug) is prize for tug in battle.active())
    )


def offers(battle: Battle, ship: Ship) -> list[Offer]:
    """What any ship may do in its turn. All are minor but those that a goal asks for."""
    found, towed = [], battle.in_tow(ship)
    rules, fallen = book(battle.book), battle.where(_OUT)
    farthest = max(ALONGSIDE, rules.missions.tractor_reach(ship)) if fallen else 0
    for other, apart in zip(fallen, ship.distances(fallen), strict=True):
        if other.out in BEATEN:
            near = rules.has_map and apart <= farthest
            if near and battle.hostile(ship, other) and not other.hidden:
                found += _taking(battle, ship, other)
        elif other.out == "captured" and other is not towed and _can_tow(battle, ship, other):
            label, detail = f"Take {other.name} in tow", "It goes wherever this ship goes"
            minor = bool(towed) or not _must_carry_off(battle, ship, other)
            verb = f"{TOW} {other.id}"
            found.append(Offer(verb, label, detail, minor=minor, aimed=False, names_ship=True))
    if towed:
        found.append(Offer(CAST_OFF, f"Cast off {towed.name}", minor=True, aimed=False))
    if enemy := answerer(battle, ship):
        detail = f"{enemy.name} may accept, and take this ship"
        found.append(Offer(SURRENDER, "Offer to surrender", detail, minor=True, aimed=False))
    return found


def bot_order(battle: Battle, ship: Ship, prize: int) -> Order | None:
    """The order that takes a wreck, if it is near enough."""
    ways = _taking(battle, ship, battle.ships[prize]) if prize != NOBODY else []
    return Order(ways[0].verb) if ways else None


def carry_out(battle: Battle, decision: Decision, order: Order, log: Scribe) -> Battle:
    """Taking a ship uses up the decision. After anything else it comes round again."""
    ship = battle.ships[decision.ship]
    if order.verb == SURRENDER:
        return offer_surrender(battle.then(decision), wings.formation(battle, ship), log)
    if order.verb == CAST_OFF:
        log.say("{} casts off {}", ship, battle.ships[ship.tows])
        return battle.put(replace(ship, tows=NOBODY)).then(decision)
    verb, _, number = order.verb.rpartition(" ")
    prize = battle.ships[int(number)]
    battle = book(battle.book).missions.unhidden(battle.revealed(ship.id, log), ship.id)
    if verb == TOW:
        log.say("{} takes {} in tow", ship, prize)
        return with_tow(battle, ship.id, prize.id).then(decision)
    if verb == TRACTOR:
        log.say("{} takes {} in tow with its tractor beam", ship, prize)
        return take(with_tow(battle, ship.id, prize.id), ship, [prize], log)
    log.say("{} docks with {} and boards it", ship, prize)
    return take(battle, ship, [prize], log)
