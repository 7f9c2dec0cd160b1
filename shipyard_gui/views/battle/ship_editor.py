"""The GM's window on one ship: any figure, condition or rating, applied as one undo step."""

from PySide6.QtWidgets import QTabWidget, QWidget

from ...controllers.battle import BattleController
from ...play.ship_forms import changes_in, design_lines, figure_lines, ship_lines
from ...rules.battle.ship import Ship
from ..asking import REASON, Asking
from ..form import Form
from ..widgets import STRETCH, column, framed, scrolling

FIGURES, SHIP, DESIGN = range(3)


class ShipEditor(Asking):
    def __init__(self, parent: QWidget, controller: BattleController, ship: Ship, tab: int) -> None:
        self.controller, self.ship = controller, ship.id
        self._lines = [
            each(controller.battle, ship) for each in (figure_lines, ship_lines, design_lines)
        ]
        self.forms = [Form(tuple(field for field, _ in lines)) for lines in self._lines]
        self.tabs, self.reason = QTabWidget(), Form((REASON,))
        for form, name in zip(self.forms, ("&Figures", "&Ship", "&Design"), strict=True):
            self.tabs.addTab(scrolling(framed(column(form, STRETCH, margin=8))), name)
        self.tabs.setCurrentIndex(tab)
        body, title = column(self.tabs, self.reason), f"Edit {ship.name}"
        super().__init__(parent, title, body, "Apply", self._apply, lines=38, about=(ship, tab))
        self.reason.setVisible(controller.started)
        self.show()
        self.forms[tab].focus_first()

    def _apply(self) -> bool:
        if self.controller.ship(self.ship) is None:
            return True
        changes = [
            change
            for tab in (DESIGN, FIGURES, SHIP)  # a figure's limits may follow from the design
            for change in changes_in(self._lines[tab], self.forms[tab].values)
        ]
        return self.controller.edit(*changes, reason=self.reason.values["reason"])
