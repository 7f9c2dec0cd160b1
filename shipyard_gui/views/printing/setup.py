"""The choice of paper and margins, which is remembered."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from ...model import preferences
from ...printing.paper import (
    SIZE_NAMES,
    USUAL_MARGIN,
    WIDEST_MARGIN,
    Paper,
    local_size,
    named_paper,
)
from ..boxes import NumberBox
from ..widgets import label

_EDGES = ("Left", "Top", "Right", "Bottom")


def _remembered() -> tuple[str, tuple[int, ...]]:
    size = preferences.recall("printing/paper", local_size(), SIZE_NAMES)
    widths = range(WIDEST_MARGIN + 1)
    margins = (preferences.recall(f"printing/{edge}", USUAL_MARGIN, widths) for edge in _EDGES)
    return size, tuple(margins)


def remembered_paper() -> Paper:
    return named_paper(*_remembered())


def number_box(name: str, low: int, high: int, value: int, suffix: str = "") -> NumberBox:
    """Each change lays the pages out again, so it waits for the whole number."""
    return NumberBox(name, low, high, value, suffix, live=False)


class PaperSetup(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        size, margins = _remembered()
        self.size_box = QComboBox()
        self.size_box.setAccessibleName("Paper size")
        for key, name in SIZE_NAMES.items():
            self.size_box.addItem(name, key)
        self.size_box.setCurrentIndex(self.size_box.findData(size))
        self.size_box.currentIndexChanged.connect(self._remember)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(label("Size", "muted"), 0, 0)
        grid.addWidget(self.size_box, 0, 1, 1, 3)
        self.margins = []
        for edge, margin in zip(_EDGES, margins, strict=True):
            box = number_box(f"{edge} margin", 0, WIDEST_MARGIN, margin, " mm")
            box.valueChanged.connect(self._remember)
            self.margins.append(box)
        for place, index in enumerate((0, 2, 1, 3)):
            line, side = 1 + place // 2, 2 * (place % 2)
            grid.addWidget(label(_EDGES[index], "muted"), line, side)
            grid.addWidget(self.margins[index], line, side + 1)

    @property
    def paper(self) -> Paper:
        return named_paper(self.size_box.currentData(), tuple(b.value() for b in self.margins))

    def _remember(self) -> None:
        preferences.remember("printing/paper", self.size_box.currentData())
        for edge, box in zip(_EDGES, self.margins, strict=True):
            preferences.remember(f"printing/{edge}", box.value())
        self.changed.emit()
