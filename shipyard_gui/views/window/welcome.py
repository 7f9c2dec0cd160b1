"""The start page. Only its banner is there for the first paint."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ..focus import order_focus
from ..tiles import Art, paint_space
from ..widgets import STRETCH, button, column, framed, label, row
from .workspace import Workspace

if TYPE_CHECKING:
    from .start_lists import StartLists


class _Banner(QWidget):
    def __init__(self, window: Workspace) -> None:
        super().__init__()
        self.art: Art | None = None
        self.first = button("New ship", window.new_ship, primary=True)
        buttons = (
            self.first,
            button("New encounter", window.new_encounter, primary=True),
            button("New battle", window.new_battle, primary=True),
            button("New campaign", window.new_campaign),
            button("Open…", window.browse),
        )
        self._last = buttons[-1]
        for widget in buttons:
            widget.setAutoDefault(True)  # so that Enter presses it
            widget.setMinimumSize(112, 34)
        words = column(
            label("Shipyard", "banner"),
            label("Design starships, print their sheets and fight their battles.", "motto"),
            spacing=0,
        )
        layout = column(words, row(*buttons, STRETCH, spacing=8), spacing=14)
        layout.setContentsMargins(28, 16, 28, 22)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = QPainterPath()
        edge.addRoundedRect(QRectF(self.rect()), 10, 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(edge)
            paint_space(painter, self.rect())
            if self.art:
                left = self._last.geometry().right()
                self.art(painter, QRect(left, 0, self.width() - left, self.height()))


class Welcome(QScrollArea):
    def __init__(self, window: Workspace) -> None:
        super().__init__()
        self._window = window
        self.lists: StartLists | None = None
        self._banner = _Banner(window)
        self._column = column(self._banner, STRETCH, margin=18, spacing=14)
        content = framed(self._column)
        content.setMaximumWidth(1400)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setFocusProxy(self._banner.first)
        self.setFocus()

    def furnish(self) -> None:
        from .start_lists import StartLists, paint_fleet

        self.lists = StartLists(self._window)
        self._column.insertWidget(1, self.lists)
        self._banner.art = paint_fleet
        self._banner.update()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_focus(self._column)
        return super().focusNextPrevChild(forwards)
