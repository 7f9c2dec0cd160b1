"""The part of a ship's menu that forms wings, and reaches the craft within one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ...controllers.battle import BattleController
from ...rules.battle import wings
from ...rules.battle.changes import Change
from ...rules.battle.changes.ships import RemoveShip
from ...rules.battle.changes.wings import FormWing, LeaveWing, NameWing, could_join
from ...rules.battle.ship import Ship
from ...rules.design.fields import Field
from ...rules.design.hangars import WING_SIZE
from ...rules.design.ship import NAME
from ...rules.hexes import distance
from ...rules.values import Table
from ..asking import FormDialog
from ..widgets import add_action, literal

_MOST_LISTED = 24


class WingMenus:
    def __init__(
        self, page: QWidget, controller: BattleController, for_ship: Callable[[QMenu, Ship], None]
    ) -> None:
        self.page, self.controller, self._for_ship = page, controller, for_ship

    def _change(self, menu: QMenu, text: str, *changes: Change) -> None:
        add_action(menu, text, partial(self.controller.edit, *changes))

    def fill(self, menu: QMenu, ship: Ship) -> None:
        """Nothing, for a ship that is in no wing and has no sister to form one with."""
        others = could_join(self.controller.battle, ship)
        others.sort(key=lambda other: distance(ship.at, other.at))
        if ship.wing:
            self._fill_wing(menu.addMenu(f"Its &wing: {literal(ship.wing, 30)}"), ship, others)
        elif others:
            self._fill_forming(menu.addMenu("Form a &wing"), ship, others)

    def _fill_forming(self, menu: QMenu, ship: Ship, others: list[Ship]) -> None:
        battle = self.controller.battle
        loose = [other.id for other in others if not other.wing]
        if len(loose) > 1:
            self._change(
                menu, f"With &all {len(loose)} others like it", FormWing((ship.id, *loose))
            )
        if len(loose) >= WING_SIZE:
            nearest = loose[: WING_SIZE - 1]
            self._change(menu, f"With the &nearest {len(nearest)}", FormWing((ship.id, *nearest)))
        menu.addSeparator()
        for other in wings.one_each(battle, others)[:_MOST_LISTED]:
            if other.wing:
                self._change(menu, f"Join {literal(other.wing)}", FormWing((other.id, ship.id)))
            else:
                self._change(menu, f"With {literal(other.name)}", FormWing((ship.id, other.id)))

    def _fill_wing(self, menu: QMenu, ship: Ship, others: list[Ship]) -> None:
        battle = self.controller.battle
        craft = wings.craft_of(battle, ship)
        for each in craft:
            own = menu.addMenu(literal(each.name) + (f" ({each.out})" if each.out else ""))
            own.aboutToShow.connect(partial(self._fill_craft, own, each))
        menu.addSeparator()
        if others:
            joining = menu.addMenu("&Add to it")
            for other in wings.one_each(battle, others)[:_MOST_LISTED]:
                ids = [each.id for each in wings.formation(battle, other)]
                self._change(
                    joining, literal(wings.title(battle, other)), FormWing((ship.id, *ids))
                )
        add_action(menu, "Re&name it…", partial(self._rename, ship))
        self._change(menu, "&Break it up", NameWing(ship.id))
        gone = [RemoveShip(each.id) for each in reversed(craft)]
        self._change(menu, "&Remove it all from the battle", *gone)

    def _fill_craft(self, menu: QMenu, craft: Ship) -> None:
        if menu.isEmpty():
            add_action(menu, "Se&lect it", partial(self.controller.select, craft.id))
            self._change(menu, "Take it out of the &wing", LeaveWing(craft.id))
            menu.addSeparator()
            self._for_ship(menu, craft)

    def _rename(self, ship: Ship) -> None:
        def accept(values: Table) -> None:
            if name := values["name"].strip():
                self.controller.edit(NameWing(ship.id, name))

        name = Field("name", "Name", NAME, ship.wing)
        FormDialog(self.page, "Rename the wing", (name,), "Rename", accept)
