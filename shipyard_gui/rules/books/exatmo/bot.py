"""The bot."""

from ...battle import Decision
from ...menus import Order
from .boarding import Inside
from .declare import Declare
from .ecm import Defend
from .state import Fight


def bot(battle: Fight, decision: Decision) -> Order:
    if isinstance(decision, Declare):
        return Order("declare")
    if isinstance(decision, Inside):
        return Order("roll")
    if isinstance(decision, Defend):
        return Order("guard")
    return Order(decision.menu(battle, Order()).offers[0].verb)
