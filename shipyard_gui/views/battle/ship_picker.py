"""Choosing ships to add to a battle, before it begins or as reinforcements."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QListView, QWidget

from ...art.ships import ship_icon
from ...art.sides import side_colour
from ...controllers.battle import BattleController
from ...model.library import by_faction
from ...play.ship_forms import side_field
from ...rules.battle.changes.ships import AddShips
from ...rules.battle.state import MOST_SHIPS
from ...rules.design.classes import CLASSES
from ...rules.design.fields import Field, Number, Switch
from ...rules.design.points import points
from ...rules.design.ship import Design, template
from ...rules.hexes import Hex
from ...search import Index
from ..asking import REASON, Asking
from ..form import Form
from ..theme import colours
from ..widgets import column, letters, row

COPIES = Field("copies", "Copies", Number(1, MOST_SHIPS), 1, help="Copies are numbered.")
EVERY_FACTION = ""


def _line(title: str, design: Design, is_plain: bool) -> str:
    if is_plain:
        return f"{title} (plain class)"
    kind = design.sort if design.own_class in ("", design.name) else design.own_class
    return f"{title} — {kind} · {design.faction}" if design.faction else f"{title} — {kind}"


class _Ships(QStringListModel):
    """Those that the search has found."""

    def __init__(self, ships: list[tuple[str, Design]], book_id: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._book_id = book_id
        plain = set(map(template, CLASSES))
        lines = [(_line(title, design, design in plain), design) for title, design in ships]
        groups = {EVERY_FACTION: lines} | by_faction(lines, lambda line: line[1])
        self.indexes = {
            faction: Index(members, lambda line: (line[0], line[1].notes))
            for faction, members in groups.items()
        }
        self.designs: list[Design] = []

    def search(self, wanted: str, faction: str) -> None:
        found = self.indexes[faction].matching(wanted)
        self.designs = [design for _, design in found]
        self.setStringList([line for line, _ in found])

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.DecorationRole:
            return ship_icon(self.designs[index.row()], side_colour(0, colours().dark))
        if role == Qt.ItemDataRole.DisplayRole:
            value = points(self.designs[index.row()], self._book_id)
            return f"{super().data(index, role)} · {value:,} pt"
        return super().data(index, role)


class DesignChooser(Asking):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        book_id: str,
        ships: list[tuple[str, Design]],
        add: Callable[[Design], bool],
        only: bool = False,
        below: Sequence[QWidget] = (),
    ) -> None:
        """It lists `ships` by their titles, then unless `only` those the plain classes."""
        self._take = add
        if not only:
            ships = [*ships, *((name, template(name)) for name in CLASSES)]
        self.search = QLineEdit(
            placeholderText="Search by name, class or notes", clearButtonEnabled=True
        )
        self.search.setAccessibleName("Search ships")
        self.list = QListView(uniformItemSizes=True)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setIconSize(QSize(28, 28))
        self.list.setAccessibleName("Ships")
        self.found = _Ships(ships, book_id, self.list)
        self.list.setModel(self.found)
        self.faction = QComboBox()
        self.faction.setAccessibleName("Faction")
        self.faction.setMaximumWidth(letters(parent, 22))
        for faction in self.found.indexes:
            self.faction.addItem(faction or "Every faction", faction)
        self.faction.currentIndexChanged.connect(self._filter)
        if self.faction.count() == 1:
            self.faction.hide()
        body = column(row(self.search, self.faction), self.list, *below)
        super().__init__(parent, title, body, "Add", self._add, width=56, lines=21 if only else 35)
        self.search.textChanged.connect(self._filter)
        self.list.doubleClicked.connect(self.confirm.click)
        self._filter()
        self.show()
        self.search.setFocus()

    def _filter(self) -> None:
        self.found.search(self.search.text(), self.faction.currentData())
        self.list.setCurrentIndex(self.found.index(0, 0))
        self.confirm.setEnabled(self.found.rowCount() > 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _add(self) -> bool:
        return self._take(self.found.designs[self.list.currentIndex().row()])


class ShipPicker(DesignChooser):
    def __init__(
        self,
        parent: QWidget,
        controller: BattleController,
        ships: list[tuple[str, Design]],
        side: int,
        near: Hex | None = None,
        only: bool = False,
    ) -> None:
        self.controller, self.near = controller, near
        now = controller.battle.round
        when = "Arrives in round" if now else "Arrives in round (0: at the start)"
        fields = (
            COPIES,
            side_field(controller.battle, side),
            Field("arrives", when, Number(now, now + 999), now),
            Field("hidden", "Hidden until it attacks", Switch(), False),
        )
        self.form = Form((*fields, REASON) if controller.started else fields)
        title = "Bring in reinforcements" if controller.started else "Add ships"
        book_id = controller.battle.book
        super().__init__(parent, title, book_id, ships, self._add_ships, only, [self.form])

    def _add_ships(self, design: Design) -> bool:
        picks = self.form.values
        more = AddShips(
            design, picks["side"], picks["copies"], self.near, picks["arrives"], picks["hidden"]
        )
        return self.controller.edit(more, reason=picks.get("reason", ""))
