"""A player for any book, which tries its choices and has bots play each out.

It plays out the true battle, secrets and all, so it is a little stronger than a person could be.
"""

from math import ceil, log2
from random import Random

from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import MOVE
from shipyard_gui.rules.design.fields import Choice, Choices, Number, Switch
from shipyard_gui.rules.dice.sources import Scribe

ROLLOUTS = 270  # for each choice that it makes
MOST_CHOICES, MOVES = 30, 4


def _other_values(field):
    kind, now = field.kind, field.default
    if isinstance(kind, Switch):
        return [not now]
    if isinstance(kind, Number):
        return sorted({kind.low, (kind.low + kind.high) // 2, kind.high} - {now})
    if not isinstance(kind, Choice | Choices):
        return []
    values = [option.value for option in kind.options if not option.refusal]
    if isinstance(kind, Choice):
        return [value for value in values if value != now]
    return [tuple(v for v in values if (v in now) != (v == flipped)) for flipped in values]


def _near_the_bots(turn):
    """The bot's order with one thing changed: its verb, target, hex, or a setting."""
    usual = turn.allowed(turn.bot) or turn.bot
    menu = turn.menu(usual)
    for offer in menu.offers:
        if not offer.minor and offer.verb != usual.verb:
            yield replace(usual, verb=offer.verb, to=None)
    for target in menu.targets:
        yield replace(usual, target=target)
    for to in turn.random.sample(sorted(menu.reach), min(MOVES, len(menu.reach))):
        yield replace(usual, verb=MOVE, to=to)
    for field in menu.settings:
        for value in _other_values(field):
            yield replace(usual, picks=usual.picks.put(field.key, value))


def choices(turn, tactics=()):
    """Legal orders that lead to different battles: the bot's, the tactics', then some others."""
    found = {engine.obey(turn.whole, turn.bot, Scribe()): turn.bot}
    others = list(_near_the_bots(turn))
    turn.random.shuffle(others)
    scripted = [turn.first_allowed(tactic(turn) or ()) for tactic in tactics]
    for order in filter(None, map(turn.allowed, scripted + others)):
        found.setdefault(engine.obey(turn.whole, order, Scribe()), order)
        if len(found) == MOST_CHOICES:
            break
    return found


def _worth(end, side):
    winners = end.result.winners if end.result else ()
    return float(side in winners) if winners else 0.5


def look_ahead(rollouts=ROLLOUTS, tactics=()):
    """A tactic. Its choices meet the same dice, and the worse half drop out after each heat.

    The bot's own choice stays in to the end, and wins a tie.
    """

    def tactic(turn):
        found = choices(turn, tactics)
        orders, side = list(found.values()), turn.ship.side
        fights = [after if after.result or not after.agenda else Fights(after) for after in found]
        running, totals = list(range(len(orders))), [0.0] * len(orders)
        heats = ceil(log2(len(orders)))
        for heat in range(heats):
            for _ in range(max(1, rollouts // heats // len(running))):
                seed = turn.random.getrandbits(32)
                for index in running:
                    end = fights[index]
                    if isinstance(end, Fights):
                        end = end.fight(Random(seed).random)
                    totals[index] += _worth(end, side)
            rivals = sorted(running[1:], key=lambda index: -totals[index])
            running = [0, *rivals[: max(1, len(orders) >> heat + 1)]]
        yield orders[max(running, key=totals.__getitem__)]

    return tactic
