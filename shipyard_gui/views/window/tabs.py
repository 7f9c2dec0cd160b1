"""The tabs: the start page, which stays, then one for each open document."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTabBar, QTabWidget, QWidget

from ...art.icons import icon
from ..typed import drop_typing
from ..widgets import literal, tip, tool

if TYPE_CHECKING:
    from ..page import Page

UNDO_KEYS = ("Ctrl+Z",)
REDO_KEYS = ("Ctrl+Shift+Z", "Ctrl+Y")


class _Bar(QTabBar):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton:
            self.tabCloseRequested.emit(self.tabAt(event.position().toPoint()))
        super().mouseReleaseEvent(event)


class _UndoGoesUp(QObject):
    """A text field would keep Undo and Redo for itself. In a page they are the document's."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            travels = QKeySequence(event.keyCombination()).toString() in UNDO_KEYS + REDO_KEYS
            if travels and isinstance(watched, QWidget):
                drop_typing(watched)
            return travels
        return False


class Tabs(QTabWidget):
    closing = Signal(object)  # the page that the user asks to close
    closed = Signal()
    retitled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.start: QWidget
        self.setTabBar(_Bar())
        self.tabBar().setAccessibleName("Open ships and battles")
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Ctrl+Tab moves between them
        self.tabBar().setDrawBase(False)
        self.setMovable(True)
        self.setUsesScrollButtons(True)
        self.tabCloseRequested.connect(self._close_at)
        self.currentChanged.connect(self._size_by_current)
        self._undo_goes_up = _UndoGoesUp(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focused)

    def hold_start(self, start: QWidget) -> None:
        self.start = start
        self.addTab(start, "Start")

    @property
    def page(self) -> "Page | None":
        return self._page_at(self.currentIndex())

    def pages(self) -> list["Page"]:
        return [page for index in range(self.count()) if (page := self._page_at(index))]

    def add(self, page: "Page", picture: str) -> None:
        index = self.addTab(page, icon(picture), "")
        close = tool(icon("close"), "Close", lambda: self.closing.emit(page))
        close.setIconSize(QSize(11, 11))
        close.setFixedSize(20, 20)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        page.document.changed.connect(self._retitle)
        page.document.filed.connect(self._retitle)
        self.setCurrentIndex(index)
        self._retitle()

    def tabRemoved(self, index: int) -> None:
        self.closed.emit()

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def _page_at(self, index: int) -> "Page | None":
        widget = self.widget(index)
        return None if widget is self.start else widget  # type: ignore[return-value]

    def _size_by_current(self) -> None:
        """A tab that is out of sight must not make the window scroll."""
        for page in self.pages():
            shown = page is self.currentWidget()
            policy = QSizePolicy.Policy.Preferred if shown else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)

    def _close_at(self, index: int) -> None:
        if page := self._page_at(index):
            self.closing.emit(page)

    def _retitle(self) -> None:
        for page in self.pages():
            document, index = page.document, self.indexOf(page)
            text = literal(document.name or "Unnamed", 28) + (" •" if document.modified else "")
            where = tip(document.name, str(document.path or "Not saved yet"))
            if (text, where) != (self.tabText(index), self.tabToolTip(index)):
                self.setTabText(index, text)
                self.setTabToolTip(index, where)
                self.retitled.emit()

    def _focused(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and self.isAncestorOf(new):
            new.installEventFilter(self._undo_goes_up)
