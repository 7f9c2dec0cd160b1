"""Adding ships to a battle, from the library, a drop or the picker."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ...controllers.battle import BattleController
from ...model.library import Library
from ...rules.battle import scenario
from ...rules.battle.changes.ships import AddShips
from ...rules.design.ship import Design
from ...rules.hexes import Hex
from .setup_panel import SetupPanel
from .ship_picker import ShipPicker


class Adding:
    def __init__(
        self, page: QWidget, controller: BattleController, library: Library, setup: SetupPanel
    ) -> None:
        self._page, self._controller, self._library, self._setup = page, controller, library, setup

    def side_near(self, at: Hex) -> int:
        return scenario.nearest_side(self._controller.battle, at)

    def pick(self, side: int | None = None, near: Hex | None = None) -> None:
        """With no side, for the one that is highlighted."""
        side = self._setup.side if side is None else side
        picker = ShipPicker(self._page, self._controller, self._library.titled(), side, near)
        picker.accepted.connect(lambda: self._setup.highlight(picker.form.values["side"]))

    def add(self, designs: Sequence[Design], side: int, near: Hex | None = None) -> None:
        if not designs:
            return
        if self._controller.started:
            ships = [(design.name, design) for design in designs]
            ShipPicker(self._page, self._controller, ships, side, near, only=True)
            return
        copies = self._setup.copies.values["copies"]
        self._controller.edit(*(AddShips(design, side, copies, near) for design in designs))
        self._setup.highlight(side)
        self._page.setFocus()
