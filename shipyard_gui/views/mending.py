"""The GM's word on one ship's damage and stores between battles, system by system."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ..rules.battle import mending
from ..rules.battle.state import Battle
from ..rules.design.fields import shown_values
from ..rules.registry import book
from ..rules.values import Table
from .asking import Asking
from .form import Form
from .widgets import STRETCH, button, column, row


class MendingDialog(Asking):
    def __init__(
        self, parent: QWidget, battle: Battle, ship: int, accept: Callable[[Table], object]
    ) -> None:
        """`accept` is given only the figures that were changed."""
        self._battle, self._ship = battle, ship
        fields = mending.figures(battle, battle.ships[ship])
        self.form, self._was = Form(fields), shown_values(fields)
        mend = button("Mend everything", lambda: self._show(mending.mended))
        resupply = button("Rearm and refuel", lambda: self._show(mending.resupplied))
        body = column(row(mend, resupply, STRETCH), self.form, STRETCH, spacing=10)
        title = f"Repair {battle.ships[ship].name}"
        super().__init__(parent, title, body, "Apply", lambda: accept(self._changed()), width=54)
        resupply.setVisible(bool(book(battle.book).repairs.stores(fields)))
        self.show()
        self.form.focus_first()

    def _changed(self) -> Table:
        return Table({k: v for k, v in self.form.values.items() if v != self._was.get(k)})

    def _show(self, restored: Callable[[Battle, int], Battle]) -> None:
        battle = mending.with_figures(self._battle, self._ship, self._changed())
        battle = restored(battle, self._ship)
        self.form.set_fields(mending.figures(battle, battle.ships[self._ship]))
