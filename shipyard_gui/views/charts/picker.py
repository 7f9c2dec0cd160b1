"""A list of ships to choose from, which reads the library only when it is used."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox

from ...rules.design.classes import CLASSES
from ...rules.design.ship import Design, template


class DesignPicker(QComboBox):
    """Offers `nothing`, then the designs, then a plain ship of each class."""

    picked = Signal()

    def __init__(self, name: str, nothing: str, designs: Callable[[], list[Design]]) -> None:
        super().__init__()
        self._source = designs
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
            self.view().setMinimumWidth(220)

    def showPopup(self) -> None:
        self._fill()
        super().showPopup()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._fill()
        super().focusInEvent(event)
