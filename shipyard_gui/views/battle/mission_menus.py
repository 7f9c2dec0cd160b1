"""The menus that give sides and ships their aims: goals, allies, morale and standing orders."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMenu

from ...controllers.battle import BattleController
from ...play import goal_forms
from ...rules.areas import Area
from ...rules.battle.changes import Change, missions
from ...rules.battle.changes.setting import SetSide
from ...rules.battle.ship import Ship, StandingOrder
from ...rules.battle.sides import Morale
from ...rules.battle.state import Battle
from ...rules.values import NOBODY
from ...rules.words import joined
from ..board.picking import Picking
from ..widgets import add_action, literal, tip
from .goal_editor import GoalEditor
from .picker import BoardPicker

_MORALE = {
    "cautious": "Cautious: runs from bad odds",
    "steady": "Steady: runs from a hopeless fight",
    "fanatical": "Fanatical: never gives up",
}


def allegiance(battle: Battle, side: int) -> str:
    if battle.sides[side].neutral:
        return "Neutral"
    allies = [battle.sides[ally].name for ally in sorted(battle.allies(side) - {side})]
    return f"Allied with {joined(allies)}" if allies else "On its own"


class MissionMenus:
    def __init__(
        self, controller: BattleController, picker: BoardPicker, editor: GoalEditor
    ) -> None:
        self.controller, self._picker, self.editor = controller, picker, editor

    def _change(self, menu: QMenu, text: str, change: Change, checked: bool | None = None) -> None:
        add_action(menu, text, partial(self.controller.edit, change), checked=checked)

    # Sides

    def fill_goals(self, menu: QMenu, side: int) -> None:
        menu.setToolTipsVisible(True)
        for kind in goal_forms.kinds(self.controller.battle):
            text = f"{kind.label}: {literal(kind.refusal)}" if kind.refusal else kind.label
            action = add_action(menu, text, partial(self.editor.add, side, kind.value))
            action.setEnabled(not kind.refusal)
            action.setToolTip(tip(kind.refusal or kind.help))

    def fill_morale(self, menu: QMenu, side: int) -> None:
        now = self.controller.battle.sides[side].morale
        for each in get_args(Morale):
            self._change(menu, _MORALE[each], SetSide(side, "morale", each), each == now)

    def fill_allegiance(self, menu: QMenu, side: int) -> None:
        battle = self.controller.battle
        allies, neutral = battle.allies(side), battle.sides[side].neutral
        alone = len(allies) == 1 and not neutral
        self._change(menu, "On its own", missions.SetAllegiance(side), alone)
        for other, each in enumerate(battle.sides):
            if other != side:
                text, change = (
                    f"Allied with {literal(each.name)}",
                    missions.SetAllegiance(side, other),
                )
                self._change(menu, text, change, other in allies)
        self._change(menu, "Neutral", missions.SetAllegiance(side, neutral=True), neutral)

    def fill_for_side(self, menu: QMenu, side: int) -> None:
        battle = self.controller.battle
        name = literal(battle.sides[side].name, 30)
        self.fill_morale(menu.addMenu(f"{name}: its bots' morale"), side)
        self.fill_allegiance(menu.addMenu(f"{name}: allies"), side)
        if battle.started and battle.result is None:
            self._change(menu, f"{name}: offer to surrender", missions.OfferSurrender(side))

    def fill_for_battle(self, menu: QMenu) -> None:
        for side, each in enumerate(self.controller.battle.sides):
            self.fill_goals(menu.addMenu(f"For {literal(each.name, 30)}"), side)

    # Ships

    def fill_for_ship(self, menu: QMenu, ship: Ship) -> None:
        battle = self.controller.battle
        if ship.in_play:
            self._fill_orders(menu.addMenu("Standing order for its bo&t"), ship)
            own = menu.addMenu("Its bot's &morale")
            usual = f"As its side: {battle.sides[ship.side].morale}"
            self._change(own, usual, missions.SetMorale(ship.id), not ship.morale)
            for each in get_args(Morale):
                self._change(
                    own, _MORALE[each], missions.SetMorale(ship.id, each), each == ship.morale
                )
        if ship.taken and ship.on_board:
            self._change(menu, "&Give it back to its crew", missions.SetCaptor(ship.id, NOBODY))
        elif battle.started and ship.on_board and ship.out != "destroyed":
            captors = menu.addMenu("Make it a pri&ze of")
            captors.setEnabled(bool(battle.foes(ship.side)))
            for side in sorted(battle.foes(ship.side)):
                name = literal(battle.sides[side].name)
                self._change(captors, name, missions.SetCaptor(ship.id, side))

    def _fill_orders(self, menu: QMenu, ship: Ship) -> None:
        now = ship.standing_order.kind if ship.standing_order else ""
        self._change(menu, "None: it plays the mission", missions.SetOrder(ship.id), not now)
        go = add_action(menu, "Go to a place", partial(self._pick_place, ship), checked=now == "go")
        go.setVisible(self.controller.book.has_map)
        for kind, text in (("guard", "Guard a friend"), ("hunt", "Hunt an enemy")):
            pick = partial(self._pick_ship, ship, kind)
            add_action(menu, text, pick, checked=now == kind)
        self._change(menu, "Flee", missions.SetOrder(ship.id, StandingOrder("flee")), now == "flee")

    def _pick_place(self, ship: Ship) -> None:
        def order(area: Area) -> None:
            self._order(ship, StandingOrder("go", at=area.at, radius=area.radius))

        picking = Picking(on_escape=self._picker.finish, on_area=order, radius=0)
        self._picker.ask(picking, f"Click where {ship.name} is to go, or drag for an area.")

    def _pick_ship(self, ship: Ship, kind: str) -> None:
        battle, hunts = self.controller.battle, kind == "hunt"

        def order(other: int) -> None:
            self._order(ship, StandingOrder("hunt" if hunts else "guard", other))

        others = [
            s for s in battle.active() if s.id != ship.id and battle.hostile(ship, s) == hunts
        ]
        if not others:
            self.controller.refused.emit(f"There is no ship for {ship.name} to {kind}.")
            return
        ships = frozenset(other.id for other in others)
        picking = Picking(on_escape=self._picker.finish, on_ship=order, ships=ships)
        self._picker.ask(picking, f"Click the ship that {ship.name} is to {kind}.")

    def _order(self, ship: Ship, order: StandingOrder) -> None:
        self.controller.edit(missions.SetOrder(ship.id, order))
        self._picker.finish()
