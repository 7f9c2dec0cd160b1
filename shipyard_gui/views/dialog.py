"""Every window but the main one and the players': it fits the screen, and opens only once."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ..bidi import isolated
from .guard import guard
from .widgets import column, letters, scrolling

_FRAME = QSize(16, 48)  # kept free for the window's edges and title bar
_SCROLL_BAR = 12


def screen_room(widget: QWidget) -> QRect:
    return widget.screen().availableGeometry()


class _Body(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The least that will do, so that its lists shrink before the whole of it scrolls."""
        layout = self.layout()
        assert layout
        return layout.totalMinimumHeightForWidth(width)


class Dialog(QDialog):
    """A subclass calls `lay_out`, and never sets its own size.

    It takes the place of an open one of its class with the same parent and title. But if that is
    `about` an equal thing, that one comes to the front instead, with whatever was typed into it.
    """

    def __init__(self, parent: QWidget | None, title: str, about: object = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title := isolated(title))
        self._about = about
        self._kept: Dialog | None = None
        for other in parent.children() if parent else ():
            alike = isinstance(other, type(self)) and other.windowTitle() == title
            if alike and isinstance(other, Dialog) and other.isVisible():
                if about is not None and other._about == about:
                    self._kept = other
                else:
                    other.reject()

    def lay_out(
        self,
        body: QWidget | QLayout,
        buttons: QLayout | None = None,
        width: int = 0,
        lines: int = 0,
        margin: int = 14,
    ) -> None:
        """`body` scrolls if the screen is too small for it, and `buttons` stay in view.

        It is at least `width` letters wide, and as high as it needs or as `lines` of text.
        """
        self._body, self._wanted = _Body(), (width, lines)
        self._body.setLayout(column(body, margin=margin))
        self.scroller = scrolling(self._body, sideways=True)
        layout = column(self.scroller, spacing=0)
        self._buttons = buttons
        if buttons:
            self._body.layout().setContentsMargins(margin, margin, margin, 0)  # type: ignore[union-attr]
            buttons.setContentsMargins(margin, 12, margin, margin)
            layout.addLayout(buttons)
        self.setLayout(layout)

    def setVisible(self, visible: bool) -> None:
        if visible and self._kept:
            self._kept.raise_()
            self._kept.activateWindow()
            self.deleteLater()
            return
        if visible and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.fit()
        super().setVisible(visible)
        if visible:
            guard(self)

    def fit(self) -> None:
        """Take the size that it wants, or as much of that as the screen has."""
        self.ensurePolished()
        layout, (letters_wide, lines) = self._body.layout(), self._wanted
        assert layout
        layout.invalidate()
        room = screen_room(self).size() - _FRAME
        buttons = self._buttons.sizeHint() if self._buttons else QSize(0, 0)
        least = layout.totalMinimumSize().width() + _SCROLL_BAR
        width = min(room.width(), max(letters(self, letters_wide), least, buttons.width()))
        if lines:
            height = self.fontMetrics().lineSpacing() * lines
        elif layout.hasHeightForWidth():
            height = layout.totalHeightForWidth(width - _SCROLL_BAR) + buttons.height()
        else:
            height = layout.totalSizeHint().height() + buttons.height()
        self.resize(width, min(room.height(), height))
