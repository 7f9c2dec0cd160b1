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


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The usable controls in a widget just now, through splitters and scroll areas too."""
    if not widget.isVisible() or not widget.isEnabled():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
        return
    children = [c for c in widget.children() if isinstance(c, QWidget) and not c.isWindow()]
    lines: list[list[QWidget]] = []
    for child in sorted(filter(QWidget.isVisible, children), key=QWidget.y):
        if lines and child.y() < lines[-1][0].geometry().center().y():
            lines[-1].append(child)
        else:
            lines.append([child])
    for line in lines:
        for child in sorted(line, key=QWidget.x):
            yield from tab_stops(child)
