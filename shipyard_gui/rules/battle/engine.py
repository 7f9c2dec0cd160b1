"""Runs the agenda. These functions keep no log, so they serve odds and forecasts as well."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import cast

from msgspec.structs import replace

from ..crew.duties import crew_turn
from ..design.fields import refusal
from ..dice.sources import Dice, Scribe, branches
from ..dice.tilting import Tilting
from ..registry import book
from ..values import NOBODY, Refused
from . import common_orders, ending, goals, wing_turns, wings
from .menus import MOVE, Order
from .secrets import is_bare, view
from .state import ROUND_CAP, Battle, Decision, Step
from .wing_turns import Lead

STALEMATE = f"no result after {ROUND_CAP} rounds"


def begun(battle: Battle) -> Battle:
    """A scenario with its opening steps on the agenda."""
    if len(battle.sides_left()) < 2:
        raise Refused("A battle needs ships on at least two sides.")
    if not battle.contested:
        raise Refused("A battle needs two sides that are enemies: these are allied or neutral.")
    goals.check(battle)
    order = tuple(ship.id for ship in battle.ships if ship.on_board)
    battle = replace(battle, order=order, result=None)
    return replace(battle, agenda=book(battle.book).combat.opening(battle))


def decision(battle: Battle) -> Decision | None:
    """The choice that the battle is waiting for, if it is."""
    if battle.agenda and battle.result is None:
        step = battle.agenda[0]
        if isinstance(step, Decision) and step.waits(battle):
            return step
    return None


runs = Battle.runs


def step(battle: Battle, dice: Dice) -> Battle:
    """Run the next step."""
    agenda = battle.agenda
    if not battle.tilts:
        return agenda[0].run(replace(battle, agenda=agenda[1:]), dice)
    tilting = Tilting(dice, battle.tilts)
    after = agenda[0].run(replace(battle, agenda=agenda[1:]), cast(Dice, tilting))
    return replace(after, tilts=tilting.less_spent(after.tilts))


def skip(battle: Battle, dice: Dice) -> Battle:
    """The waiting ship does nothing, and nor does the rest of its wing."""
    waiting = battle.agenda[0]
    assert isinstance(waiting, Decision)
    mates = wings.mates(battle, battle.ships[waiting.ship]) if waiting.whole_wing else []
    battle = step(battle, dice)
    for mate in mates:
        battle = step(battle.then(replace(waiting, ship=mate.id)), dice)
    return battle


def step_outcomes(battle: Battle) -> Iterator[tuple[Battle, Fraction]]:
    """Every way in which the next step can go, with its chance."""
    return branches(lambda dice: step(battle, dice))


def checked(battle: Battle, order: Order) -> Order:
    """The order made whole, if the menu allows it."""
    waiting = decision(battle)
    if waiting is None:
        raise Refused("No ship is waiting for an order.")
    menu = waiting.menu(battle, order)
    offer = menu.offer(order.verb)
    if offer is None:
        raise Refused("It cannot move now." if order.verb == MOVE else "That cannot be done now.")
    if offer.refusal:
        raise Refused(offer.refusal)
    if order.target not in (NOBODY, menu.target):
        raise Refused("That ship cannot be the target.")
    for setting in menu.settings:
        if setting.key in order.picks and (why := refusal(setting.kind, order.picks[setting.key])):
            raise Refused(f"{setting.label}: {why}")
    return menu.order(order.verb, order.to)


def obey(battle: Battle, order: Order, log: Scribe) -> Battle:
    """Take an order that the waiting decision allows. The crew's own actions come before it."""
    waiting = battle.agenda[0]
    assert isinstance(waiting, Decision)
    return _obey(replace(battle, agenda=battle.agenda[1:]), waiting, order, log)


def carry_out(battle: Battle, order: Order, log: Scribe) -> Battle:
    """The order alone."""
    waiting = battle.agenda[0]
    assert isinstance(waiting, Decision)
    return _obey(replace(battle, agenda=battle.agenda[1:]), waiting, order, log, crew=False)


def _obey(
    battle: Battle, waiting: Decision, order: Order, log: Scribe, crew: bool = True
) -> Battle:
    """The decision is already off the agenda."""
    ship = battle.ships[waiting.ship]
    if crew and waiting.crew_acts:
        battle, tries = crew_turn(battle, ship, order.picks)
        if tries and ship.bot:  # choosing again is quicker than checking
            return battle.then(*tries, waiting)
        if tries:
            return battle.then(*tries, CarryOut(order), waiting)
    if order.verb.startswith(common_orders.VERBS):
        return common_orders.carry_out(battle, waiting, order, log)
    if ship.wing and waiting.whole_wing:
        return wing_turns.carry_out(battle, waiting, order, log)
    return waiting.apply(battle, order, log)


class CarryOut(Step, frozen=True, tag="carry_out"):
    """An order for the decision that comes next. If it can no longer be done, that asks again."""

    order: Order

    def run(self, battle: Battle, dice: Dice) -> Battle:
        try:
            order = checked(battle, self.order)
        except Refused:
            return battle
        return carry_out(battle, order, dice)


def bot_order(battle: Battle, waiting: Decision) -> Order:
    """What a bot would do, knowing only what its side knows."""
    ship, rules = battle.ships[waiting.ship], book(battle.book)
    if common_orders.has_deck_work(ship) and (order := common_orders.bot_order(battle, waiting)):
        return order
    if waiting.bots_choose:
        return Order(waiting.bots_choose)
    if rules.secrets.all_in_sight and is_bare(battle):
        return rules.bot(battle, waiting)
    return rules.bot(view(battle, frozenset((ship.side,))), waiting)


def round_cap(battle: Battle) -> int:
    """The last round that bots fight among themselves. No deadline lies beyond it."""
    return max(ROUND_CAP, goals.last_deadline(battle))


def last_round(battle: Battle) -> int:
    """The round after which bots that take over from here call it a draw."""
    cap = round_cap(battle)
    return battle.round + ROUND_CAP if battle.round > cap else cap


def stalemate(battle: Battle, reason: str = STALEMATE) -> Battle:
    return ending.called_off(battle, reason)


def bot_step(battle: Battle, dice: Dice, last: int) -> Battle:
    """Run the next step, with a bot to make any choice. It is a draw once round `last` is over."""
    if battle.round > last:
        return stalemate(replace(battle, round=last))
    agenda = battle.agenda
    head = agenda[0]
    if head.waits(battle):
        assert isinstance(head, Decision)
        return _obey(replace(battle, agenda=agenda[1:]), head, bot_order(battle, head), dice)
    if battle.tilts:
        return step(battle, dice)
    return head.run(replace(battle, agenda=agenda[1:]), dice)


def run_on(battle: Battle, steps: tuple[Step, ...], dice: Dice) -> Battle:
    """With `steps` to come next. If nobody could stop between them, they are run off the agenda.

    That lasts until one of them queues more. None of them may begin a round.
    """
    if not dice.runs_on:
        return battle.then(*steps)
    agenda = battle.agenda
    for done, each in enumerate(steps):
        if battle.agenda is not agenda or battle.result or battle.tilts or type(each) is Lead:
            return behind(battle, agenda, steps[done:])
        if each.waits(battle):
            assert isinstance(each, Decision)
            battle = _obey(battle, each, bot_order(battle, each), dice)
        else:
            battle = each.run(battle, dice)
    return battle


def behind(battle: Battle, agenda: tuple[Step, ...], steps: tuple[Step, ...]) -> Battle:
    """With `steps` to come after whatever has been queued since the agenda was `agenda`."""
    queued = battle.agenda[: len(battle.agenda) - len(agenda)]
    return replace(battle, agenda=queued + steps + agenda)


def play_out(battle: Battle, dice: Dice, last: int = 0) -> Battle:
    """Let bots fight a battle that has begun until it ends, or the agenda is done."""
    last = last or last_round(battle)
    while battle.result is None and battle.agenda:
        battle = bot_step(battle, dice, last)
    return battle


def play_side_by_side(fights: Iterable[tuple[Battle, Dice]], last: int) -> Iterator[Battle]:
    """As `play_out` for each battle under way, with dice of its own. The ends come in any order.

    All that are at one kind of step take it together, while the processor has that code at hand.
    """
    waiting: dict[type[Step], list[tuple[Battle, Dice]]] = defaultdict(list)
    for battle, dice in fights:
        waiting[type(battle.agenda[0])].append((battle, dice))
    while waiting:
        most = max(waiting.values(), key=len)
        del waiting[type(most[0][0].agenda[0])]
        for battle, dice in most:
            after = bot_step(battle, dice, last)
            if after.result is None and after.agenda:
                waiting[type(after.agenda[0])].append((after, dice))
            else:
                yield after
