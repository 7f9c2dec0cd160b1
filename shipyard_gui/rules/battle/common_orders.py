"""What a ship may do in its turn under every book: prizes, surrender, launching and landing.

A book passes the offers of a ship's turn through `around`, and the engine carries these out.
"""

from collections.abc import Sequence

from ..dice.sources import Scribe
from ..values import NOBODY
from . import carriers, prizes
from .menus import Offer, Order
from .secrets import view
from .ship import Ship
from .state import Battle, Decision
from .wants import wants

VERBS = (*prizes.VERBS, *carriers.VERBS)


def _deck_verb(battle: Battle, ship: Ship) -> str:
    """A carrier launches whatever can fight, unless it is running. A wing that is done lands."""
    wing, carrier = carriers.worth_launching(battle, ship), carriers.home(battle, ship)
    beside = carrier is not None and not carriers.why_not_land(battle, ship, carrier)
    if not (wing or beside):
        return ""
    wanted = wants(view(battle, frozenset((ship.side,))), ship)
    if beside and wanted.lands:
        return carriers.LAND
    return wing.verb if wing and not (wanted.flee or battle.sides[ship.side].neutral) else ""


def has_deck_work(ship: Ship) -> object:
    return ship.carrier != NOBODY or ship.launched or ship.design.hangars


def around(battle: Battle, ship: Ship, own: Sequence[Offer]) -> tuple[Offer, ...]:
    """A book's own offers, after those that the mission asks for and before the rest."""
    ours = prizes.offers(battle, ship)
    first, last = [o for o in ours if not o.minor], [o for o in ours if o.minor]
    if has_deck_work(ship):
        verb = _deck_verb(battle, ship)
        for offer in carriers.offers(battle, ship):
            (first if offer.verb == verb else last).append(offer)
    return (*first, *own, *last)


def bot_order(battle: Battle, decision: Decision) -> Order | None:
    """What a bot that `has_deck_work` does under any book, before the book's bot is asked."""
    ship = battle.ships[decision.ship]
    if verb := _deck_verb(battle, ship):
        return Order(verb) if decision.menu(battle, Order()).offer(verb) else None
    return None


def carry_out(battle: Battle, decision: Decision, order: Order, log: Scribe) -> Battle:
    part = carriers if order.verb.startswith(carriers.VERBS) else prizes
    return part.carry_out(battle, decision, order, log)
