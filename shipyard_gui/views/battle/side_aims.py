"""The part of a side's card that says what it is after: its goals, morale and allies."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ..widgets import STRETCH, column, literal, row, tip
from .goal_list import GoalList
from .mission_menus import MissionMenus, allegiance

_MORALE = "When its bots give a fight up, in play and in forecasts."


class SideAims(QWidget):
    def __init__(self, menus: MissionMenus, side: int) -> None:
        super().__init__()
        self._menus, self._side = menus, side
        self.goals = GoalList()
        self.goals.picked.connect(menus.editor.change)
        self.add = self._button(menus.fill_goals, "With none, it wins by holding the field.")
        self.add.setText("Add a goal")
        self.morale = self._button(menus.fill_morale, _MORALE)
        self.allies = self._button(menus.fill_allegiance, "Whom it fights.")
        buttons = row(self.add, self.morale, self.allies, STRETCH, spacing=4)
        self.setLayout(column(self.goals, buttons, spacing=2))

    def _button(self, fill: Callable[[QMenu, int], None], help_text: str) -> QPushButton:
        widget = QPushButton(autoDefault=False)
        widget.setToolTip(tip(help_text))
        widget.setProperty("role", "quiet")
        menu = QMenu(widget)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(menu, self._side))
        widget.setMenu(menu)
        return widget

    def refresh(self) -> None:
        battle = self._menus.controller.battle
        side = battle.sides[self._side]
        self.goals.show_goals(battle, self._side)
        self.morale.setText(side.morale.capitalize())
        self.morale.setAccessibleName(f"Morale: {side.morale}")
        self.morale.setVisible(side.bots or side.morale != "steady")
        stance = allegiance(battle, self._side)
        self.allies.setText(literal(stance, 16))
        self.allies.setAccessibleName(stance)
        self.allies.setVisible(len(battle.sides) > 2 or not battle.foes(self._side))
