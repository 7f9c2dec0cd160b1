"""The one main window: the frame round the open documents, with the ship library at the side."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent

from ...model import preferences
from ..guard import guard
from ..widgets import Island, column, framed, scrolling
from .sidebar import Sidebar
from .welcome import Welcome
from .workspace import Workspace

if TYPE_CHECKING:
    from .menus import Menus

_MENUS = ("&File", "&Edit", "&View", "&Help")
_ROOMY = QSize(1440, 900)


def _local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class MainWindow(Workspace):
    furnished = Signal()  # once, when what waited for the first paint is there

    def __init__(self) -> None:
        super().__init__()
        self.menus: Menus | None = None
        self.welcome = Welcome(self)
        self.tabs.hold_start(self.welcome)
        self.sidebar = Sidebar(self.tabs)
        self._bare_menus = [self.menuBar().addMenu(title) for title in _MENUS]
        self._painted = False
        self.scroller = scrolling(self.sidebar, sideways=True)  # for the smallest screens
        self.setCentralWidget(framed(column(self.notice, self.scroller, spacing=0)))
        self.setWindowTitle("Shipyard")
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.recall("window/geometry", QByteArray())):
            self._fit_screen()
        self.tabs.currentChanged.connect(self._follow)
        self.tabs.retitled.connect(self._retitle)
        self.adding.connect(self.furnish)
        self.library_wanted.connect(self._follow)

    def _fit_screen(self) -> None:
        room = self.screen().availableSize() - QSize(0, 32)  # less the title bar
        self.resize(room.boundedTo(_ROOMY))
        if self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.furnish)

    def furnish(self) -> None:
        """Build all that the first paint did not need."""
        if self.menus:
            return
        from .library_panel import LibraryPanel
        from .menus import Menus
        from .waiting import Waiting

        guard(self)
        self.waiting = Waiting(self)
        self.menus = Menus(self, self.sidebar, self._bare_menus)
        corners = (Qt.Corner.TopLeftCorner, Qt.Corner.TopRightCorner)
        for buttons, corner in zip(self.menus.buttons(), corners, strict=True):
            holder = Island(buttons)  # Undo is renamed at every edit
            self.tabs.setCornerWidget(holder, corner)
            holder.show()
        self.sidebar.hold(LibraryPanel(self))
        self.sidebar.toggled.connect(self.menus.library.setChecked)
        self._follow()
        self.furnished.emit()
        self.library.refresh()
        self.welcome.furnish()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        from ...printing.pictures import is_picture

        paths = _local_files(event.mimeData())
        pictures = [path for path in paths if is_picture(path)]
        self.open_paths(path for path in paths if path not in pictures)
        if pictures and len(pictures) == len(paths):
            self._tell_in_passing("To give a ship a picture, open the ship and drop it there.")

    def closeEvent(self, event: QCloseEvent) -> None:
        pages = self.tabs.pages()
        if not all(map(self._may_close, pages)):
            event.ignore()
            return
        preferences.remember("window/geometry", self.saveGeometry())
        preferences.remember_paths("window/open", filter(None, (p.document.path for p in pages)))
        self.shut()

    def shut(self) -> None:
        """Close every tab without a question."""
        for page in self.tabs.pages():
            self._drop(page)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.menus and self.isActiveWindow():
            self.library.refresh()  # a file that is rewritten in place does not alert its folder
        super().changeEvent(event)

    def _follow(self) -> None:
        page = self.page
        self.undo.setActiveStack(page.document.undo if page else None)  # type: ignore[arg-type]
        self.sidebar.follow(page is None or page.wants_library)
        self._retitle()

    def _retitle(self) -> None:
        if self.menus:
            self.menus.follow()
        document = self.page.document if self.page else None
        name = document and " ".join(document.name.split()).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name or 'Unnamed'}[*] — Shipyard" if document else "[*]Shipyard")
        self.setWindowModified(bool(document and document.modified))
