"""Roll a ship: each throw beside the sheet that it gives."""

from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ...rules.design.fields import Field, Number
from ...rules.design.rolled import MOST_SEED, new_seed
from ...rules.design.ship import Design
from ...rules.registry import rolling_books
from ..dialog import Dialog
from ..editors import NumberEditor
from ..printing.sheet_view import SheetView
from ..theme import colours
from ..widgets import STRETCH, button, column, label, letters, row

_SEED = Field("seed", "Seed", Number(0, MOST_SEED), 0, help="One seed always gives one ship.")


class RollShip(Dialog):
    def __init__(self, parent: QWidget, take: Callable[[Design], object]) -> None:
        super().__init__(parent, "Roll a ship")
        self._book, self._take = rolling_books()[0], take
        self.title, self.sheet = label("", "title"), SheetView()
        self.throws = QTreeWidget()
        self.throws.setAccessibleName("The throws")
        self.throws.setHeaderLabels(["For", "Thrown", "Gives"])
        self.throws.setRootIsDecorated(False)
        self.throws.setFixedWidth(letters(self, 54))
        self.throws.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.seed = NumberEditor(_SEED)
        self.seed.edited.connect(self._roll)
        self.again = button("&Roll again", self.roll_again)
        self.keep = button("Keep this ship", self._keep, primary=True)
        self.keep.setDefault(True)
        advice = f"Rolled on {self._book.title}’s tables. Keep it, and you can change all of it."
        heading = column(self.title, label(advice, "muted", wrap=True), spacing=0)
        cancel = button("Cancel", self.reject)
        buttons = row(self.again, label(_SEED.label), self.seed.box, STRETCH, cancel, self.keep)
        self.lay_out(column(heading, row(self.throws, self.sheet, spacing=10)), buttons, 150, 36)
        self.roll_again()
        self.again.setFocus()

    def roll_again(self) -> None:
        self.seed.set_value(seed := new_seed())
        self._roll(seed)

    def _roll(self, seed: int) -> None:
        rolled = self._book.design.roll_ship(seed)
        self.design = rolled.design
        self.title.setText(f"{self.design.name}, {self.design.class_name.lower()}")
        self.throws.clear()
        for throw in rolled.throws:
            cells = [throw.what, f"{throw.value:,} on {throw.dice}", throw.result]
            line = QTreeWidgetItem(self.throws, cells)
            for place in range(len(cells) if throw.missed else 0):
                line.setForeground(place, QColor(colours().muted))
        self.sheet.show_design(self.design, self._book.id)

    def _keep(self) -> None:
        self.accept()
        self._take(self.design)
