"""The one decision of a ship's turn: its declarations (EX-05)."""

from operator import attrgetter
from typing import ClassVar

from msgspec.structs import replace

from shipyard_gui.rules.battle import common_orders
from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.crew.duties import crew_settings
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY, counted

from ..design.catalogue import TYPES
from ..design.spec import spec_of
from ..state import ESCAPES, Battle, Plan, Ship, all_in_sight, plan_of, spend, with_plan
from .condition import turns_of_fuel, works
from .ecm import subject
from .plans import draft_plan
from .settings import MOVES, Form, as_declared

_ID = attrgetter("id")


def plan_in_words(ship: Ship, plan: Plan) -> str:
    """ECM defence · shields up · ram."""
    control, parts = f"control of {subject(plan.control)}", []
    if modes := [control if mode == "control" else mode for mode in plan.ecm if mode != "off"]:
        parts.append(f"ECM {', '.join(modes)}")
    if works(spec_of(ship.design), ship.state, "shields"):
        parts.append("shields up" if plan.shields else "shields down")
    if plan.move != "hold":
        parts.append(MOVES[plan.move].lower())
    if plan.ramming:
        parts.append("ram")
    if plan.boarding:
        parts.append("board")
    if plan.let_go:
        parts.append("let go")
    return " · ".join(parts)


class Declare(Decision, frozen=True, tag="declare"):
    crew_acts: ClassVar[bool] = True
    whole_wing: ClassVar[bool] = True

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship = battle.ships[self.ship]
        plan = draft_plan(battle, ship, draft)
        if plan.move in ESCAPES:
            label = "Declare an escape"
        elif plan.target == NOBODY:
            label = "Declare, with no enemy in sight"
        else:
            label = f"Declare against {battle.ships[plan.target].name}"
        shielded = plan.shields and works(spec_of(ship.design), ship.state, "shields")
        fuel = f"fuel for {counted(turns_of_fuel(ship.state, shielded), 'turn')}"
        detail = " · ".join(filter(None, (plan_in_words(ship, plan), fuel)))
        offers = (
            Offer(
                "declare",
                label,
                detail[0].upper() + detail[1:],
                rule="EX-05",
                aimed=plan.target != NOBODY,
            ),
        )
        targets = tuple(map(_ID, all_in_sight(battle, ship)))
        settings = Form(battle, ship, plan).settings()
        return Menu(
            "Declare for this turn, in secret",
            common_orders.around(battle, ship, offers),
            settings=(*settings, *crew_settings(battle, ship, draft.picks)),
            targets=targets,
            target=plan.target,
        )

    def foreseen(self, battle: Battle, draft: Order) -> Battle:
        ship = battle.ships[self.ship]
        return as_declared(battle, ship, draft_plan(battle, ship, draft))

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        ship = battle.ships[self.ship]
        plan = draft_plan(battle, ship, order)
        if log.logs:
            log.say("{} declares | {}", ship, plan_in_words(ship, plan), secret=True)
        return with_plan(battle, ship.id, plan)

    def run(self, battle: Battle, dice: Dice) -> Battle:
        """A ship that is skipped keeps its defences, and makes no attack this turn."""
        for attack in (*TYPES, "ramming", "boarding", "control"):
            battle = spend(battle, self.ship, attack)
        plan = replace(plan_of(battle, self.ship), ramming=False, boarding=False)
        return with_plan(battle, self.ship, plan)
