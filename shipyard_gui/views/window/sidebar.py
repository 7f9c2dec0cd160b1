"""The library's place beside the tabs: how wide it is, and when it shows."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from ...model import preferences
from ..widgets import column, framed


class Sidebar(QSplitter):
    toggled = Signal(bool)

    def __init__(self, tabs: QWidget) -> None:
        super().__init__()
        self._layout = column()
        self._side = framed(self._layout, "side")
        self._side.setMinimumWidth(170)
        self._wanted = True  # by the current page
        self._asked = False  # for by the user, beside a page that does not want it
        self.addWidget(self._side)
        self.addWidget(tabs)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([preferences.recall("library/width", 224), 1])
        self.splitterMoved.connect(lambda at, _: preferences.remember("library/width", at))
        self._update()

    @property
    def showing(self) -> bool:
        return preferences.recall("library/shown", True) if self._wanted else self._asked

    def hold(self, panel: QWidget) -> None:
        self._layout.addWidget(panel)
        self._side.setFocusProxy(panel)

    def follow(self, wanted: bool) -> None:
        self._wanted, self._asked = wanted, self._asked and not wanted
        self._update()

    def toggle(self) -> None:
        if self._wanted:
            preferences.remember("library/shown", not self.showing)
        else:
            self._asked = not self._asked
        self._update()

    def reveal(self) -> None:
        """Show the library, ready for a new search."""
        if not self.showing:
            self.toggle()
        self._side.setFocus()
        if isinstance(search := self._side.focusWidget(), QLineEdit):
            search.selectAll()

    def _update(self) -> None:
        self._side.setHidden(not self.showing)
        self.toggled.emit(self.showing)
