"""A list of ships to choose from, which reads the library only when it is used."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem

from ...rules.design.classes import CLASSES
from ...rules.design.points import points
from ...rules.design.ship import Design, template
from ..theme import colours
from ..widgets import letters

_POINTS_ROOM = 10  # letters


class _WithPoints(QStyledItemDelegate):
    """A line of the open list: the name, and its points at the right."""

    def __init__(self, picker: "DesignPicker") -> None:
        super().__init__(picker)
        self._picker = picker

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        room = self._picker.view().viewport().width() - letters(self._picker, _POINTS_ROOM)
        option.text = option.fontMetrics.elidedText(option.text, Qt.TextElideMode.ElideRight, room)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        painter.save()
        painter.setPen(QColor(colours().muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(option.rect.adjusted(0, 0, -6, 0), right, self._picker.worth(index.row()))
        painter.restore()


class DesignPicker(QComboBox):
    """Offers `nothing`, then the designs, then a plain ship of each class."""

    picked = Signal()

    def __init__(
        self,
        name: str,
        nothing: str,
        designs: Callable[[], list[Design]],
        book_id: Callable[[], str],
    ) -> None:
        super().__init__()
        self._source, self._book_id = designs, book_id
        self.setItemDelegate(_WithPoints(self))
        self._designs: list[Design | None] = [None]
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItem(nothing)
        self.currentIndexChanged.connect(lambda: self.picked.emit())

    @property
    def design(self) -> Design | None:
        return self._designs[self.currentIndex()]

    def worth(self, line: int) -> str:
        """The points of a line's design, under the book now in use."""
        design, book_id = self._designs[line], self._book_id()
        return f"{points(design, book_id):,} pt" if design and book_id else ""

    def show_design(self, design: Design) -> None:
        """Pick one, whether or not it is in the library."""
        self._designs.append(design)
        self.addItem(design.name or design.outline)
        self.setCurrentIndex(self.count() - 1)

    def _fill(self) -> None:
        design, nothing = self.design, self.itemText(0)
        designs = [None, *self._source(), *map(template, CLASSES)]
        if design not in designs:
            designs.insert(1, design)
        if designs != self._designs:
            self._designs = designs
            with QSignalBlocker(self):
                self.clear()
                self.addItems([(d.name or d.outline) if d else nothing for d in designs])
                self.setCurrentIndex(designs.index(design))
            self.view().setMinimumWidth(letters(self, 30 + _POINTS_ROOM))

    def showPopup(self) -> None:
        self._fill()
        super().showPopup()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._fill()
        super().focusInEvent(event)
