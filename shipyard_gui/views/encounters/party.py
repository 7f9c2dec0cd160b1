"""The party for which an encounter is made."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from ...analysis.encounters import muster
from ...art.icons import icon
from ...model import preferences
from ...rules.battle.state import Battle
from ...rules.design.ship import Design
from ...rules.registry import book, books
from ...rules.words import joined
from ..charts.picker import DesignPicker
from ..widgets import Line, label, row, tool

MOST_PICKED = 4


class PartyRow(QWidget):
    """Designs to pick, with a rulebook; or, given a scenario, its ships as they are."""

    changed = Signal()

    def __init__(
        self, party: Battle | Sequence[Design], designs: Callable[[], list[Design]]
    ) -> None:
        super().__init__()
        self._given = party if isinstance(party, Battle) else None
        if isinstance(party, Battle):
            names = joined([ship.name for ship in party.ships if ship.in_play])
            self.setLayout(row(Line(f"{names}, under {book(party.book).title}")))
            return
        self.book = QComboBox()
        self.pickers = [
            DesignPicker(f"The party's ship {place + 1}", "No ship", designs, self.book.currentData)
            for place in range(MOST_PICKED)
        ]
        self.more = tool(icon("add"), "Another ship for the party", self._add)
        self.book.setAccessibleName("Rulebook")
        for each in books():
            self.book.addItem(each.title, each.id)
        self.book.setCurrentIndex(self.book.findData(preferences.group_book()))
        self.book.currentIndexChanged.connect(self._choose_book)
        layout = row(*self.pickers, self.more, None, label("Rulebook", "muted"), self.book)
        self.setLayout(layout)
        for place, picker in enumerate(self.pickers):
            picker.picked.connect(self.changed)
            picker.setVisible(place < max(1, len(party)))
            layout.setStretch(place, 1)
            with QSignalBlocker(picker):
                for design in party[place : place + 1]:
                    picker.show_design(design)

    @property
    def party(self) -> Battle:
        if self._given:
            return self._given
        designs = [picker.design for picker in self.pickers if picker.design]
        return muster(self.book.currentData(), designs)

    def _add(self) -> None:
        picker, *others = (picker for picker in self.pickers if picker.isHidden())
        picker.show()
        picker.setFocus()
        self.more.setVisible(bool(others))

    def _choose_book(self) -> None:
        preferences.remember("book", self.book.currentData())
        self.changed.emit()
