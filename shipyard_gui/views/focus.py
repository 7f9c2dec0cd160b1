"""Tab follows a layout, even where its controls were made later than their neighbours."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def focus_order(layout: QLayout) -> Iterator[QWidget]:
    """The controls in a layout, as they are read."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif inner := widget.layout() if widget else item.layout():
            yield from focus_order(inner)


def order_focus(layout: QLayout) -> None:
    for before, after in pairwise(focus_order(layout)):
        QWidget.setTabOrder(before, after)
