"""The bridge as a window of its own, for a TV or projector."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QScreen

from .awake import keep_awake
from .bridge import Bridge


class PlayersScreen(Bridge):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Shipyard: players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._home: QScreen | None = None
        self._let_sleep: Callable[[], object] | None = None
        QGuiApplication.instance().screenRemoved.connect(self._screen_removed)  # type: ignore[union-attr]

    def put_up(self, gm_screen: QScreen) -> None:
        """Full screen on another display if there is one, and otherwise as a window."""
        self._let_sleep = self._let_sleep or keep_awake()
        self._home = next((s for s in QGuiApplication.screens() if s is not gm_screen), None)
        if self._home:
            self.setScreen(self._home)
            self.setGeometry(self._home.geometry())
            self.showFullScreen()
        else:
            self.setWindowTitle("Shipyard: players' screen (F11 fills the display)")
            self._size_for(gm_screen)
            self.show()

    def _size_for(self, screen: QScreen) -> None:
        room = screen.availableGeometry()
        width = round(min(room.width(), room.height() * 16 / 9) * 0.8)
        self.resize(width, width * 9 // 16)
        self.move(room.center() - self.rect().center())

    def _screen_removed(self, screen: QScreen) -> None:
        if self.isVisible() and screen in (self._home, self.screen()):
            self._home = None
            self.showNormal()
            self._size_for(QGuiApplication.primaryScreen())

    def _flip_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaving = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaving or event.key() == Qt.Key.Key_F11:
            self._flip_full_screen()
        elif event.key() == Qt.Key.Key_F5:
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._flip_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._let_sleep:
            self._let_sleep()
        self._let_sleep = None
        self.closed.emit()
