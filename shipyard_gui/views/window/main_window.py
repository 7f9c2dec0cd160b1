"""The one main window: documents in tabs, with the ship library at the side."""

from collections.abc import Iterable
from functools import cached_property
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent, QUndoGroup
from PySide6.QtWidgets import QMainWindow

from ...model import places, preferences
from ..widgets import Island, Notice, column, framed
from .sidebar import Sidebar
from .tabs import Tabs
from .welcome import Welcome

if TYPE_CHECKING:
    from ...controllers.filing import Filing, Recovery
    from ...model.document import Document
    from ...model.library import Library
    from ...play.state import Play
    from ...rules.design.ship import Design
    from ..page import Page
    from .menus import Menus
    from .saving import Saving

_MENUS = ("&File", "&Edit", "&View", "&Help")
_ROOMY = QSize(1440, 900)
_MOST_ERRORS = 4  # shown at once, when many files are opened together


def _local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class MainWindow(QMainWindow):
    furnished = Signal()  # once, when what waited for the first paint is there

    def __init__(self) -> None:
        super().__init__()
        self.menus: Menus | None = None
        self.undo = QUndoGroup(self)
        self.notice = Notice()
        self.welcome = Welcome(self)
        self.tabs = Tabs(self.welcome)
        self.sidebar = Sidebar(self.tabs)
        self._copies: dict[str, Page] = {}  # by the sample or earlier version that each began as
        self._bare_menus = [self.menuBar().addMenu(title) for title in _MENUS]
        self._painted = False
        self._passing = ""  # a notice that goes at the next opening or saving
        self.setCentralWidget(framed(column(self.notice, self.sidebar, spacing=0)))
        self.sidebar.setSizePolicy(self.tabs.sizePolicy())
        self.setWindowTitle("Shipyard")
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.recall("window/geometry", QByteArray())):
            self._fit_screen()
        self.tabs.currentChanged.connect(self._follow)
        self.tabs.retitled.connect(self._retitle)
        self.tabs.closing.connect(self.close_page)

    def _fit_screen(self) -> None:
        room = self.screen().availableSize() - QSize(0, 32)  # less the title bar
        self.resize(room.boundedTo(_ROOMY))
        if self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def page(self) -> "Page | None":
        """The current tab, unless it is the start page."""
        return self.tabs.page

    @property
    def on_battle(self) -> bool:
        return self.page is not None and hasattr(self.page.document.value, "battle")

    @cached_property
    def library(self) -> "Library":
        from ...model.library import Library

        return Library(self)

    @cached_property
    def filing(self) -> "Filing":
        from ...controllers.filing import Filing

        filing = Filing(self)
        filing.failed.connect(self._warn)
        return filing

    @cached_property
    def saving(self) -> "Saving":
        from .saving import Saving

        saving = Saving(self, self.filing)
        saving.saved.connect(self._saved)
        saving.failed.connect(self._not_saved)
        return saving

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

        self.menus = Menus(self, self._bare_menus)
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

    # Opening

    def new_ship(self) -> None:
        from ...controllers.design import new_design
        from ..designer.gallery import Gallery

        Gallery(self, "New ship", lambda name: self.open_value(new_design(name))).open()

    def new_battle(self) -> "Page":
        from ...play.state import Play
        from ...rules.battle.scenario import new_battle

        return self.open_value(Play(new_battle(preferences.group_book())))

    def browse(self) -> None:
        from .questions import files_to_open

        recent = preferences.recent()
        folder = recent[0].parent if recent else places.ships_folder().parent
        self.open_paths(files_to_open(self, folder))

    def open_value(self, value: "Design | Play", unsaved: bool = False) -> "Page":
        """Open it in a new tab. Unless `unsaved`, it closes without a question until changed."""
        from ...model.document import Document

        document = Document(value)  # type: ignore[type-var]
        if unsaved:
            document.mark_unsaved()
        self.filing.track(document)
        return self._add(document)

    def open_path(self, path: Path) -> "Page | None":
        """The file's tab, or nothing if it cannot be opened: then the window says why."""
        return next(iter(self.open_paths([path])), None)

    def open_paths(self, paths: Iterable[Path]) -> list["Page"]:
        from ...storage.errors import FileError

        self._clear_passing()
        pages, errors = [], []
        for path in paths:
            try:
                pages.append(self._open(Path(path)))
            except FileError as error:
                errors.append(str(error))
        if len(errors) > _MOST_ERRORS + 1:
            errors[_MOST_ERRORS:] = [f"{len(errors) - _MOST_ERRORS} more files cannot be opened."]
        if errors:
            self._warn("\n".join(errors))
            self._passing = self.notice.message.text()
        return pages

    def recover(self, recovery: "Recovery") -> None:
        from ...storage.errors import FileError

        try:
            self._add(self.filing.recover(recovery))
        except FileError as error:
            self._warn(str(error))

    def _open(self, path: Path) -> "Page":
        real = realpath(path)
        for page in self.tabs.pages():
            document = page.document
            if document.path and realpath(document.path) == real:
                self.tabs.setCurrentWidget(page)
                self._check_file(page, path)
                return page
            if self._copies.get(real) is page and not (document.path or document.modified):
                self.tabs.setCurrentWidget(page)
                return page
        page = self._add(self.filing.open(path))
        if page.document.path:
            preferences.add_recent(page.document.path)
        else:
            self._copies[real] = page
        return page

    def _check_file(self, page: "Page", path: Path) -> None:
        from ...storage.files import load

        if not page.document.modified and load(path) != page.document.value:
            self.notice.tell(
                f"{path} was changed by another program or window.",
                ("Reload it", lambda: self.close_page(page) and self.open_path(path)),
            )

    def _add(self, document: "Document") -> "Page":
        self.furnish()
        try:
            page, picture = self._page_for(document)
        except Exception:
            if not document.modified:  # else its autosave may be the only copy
                self.filing.release(document)
            raise
        document.setParent(page)
        page.opening.connect(self._open_unsaved)
        page.library_wanted.connect(self._follow)
        self.undo.addStack(document.undo)
        self.tabs.add(page, picture)
        page.setFocus()
        return page

    def _page_for(self, document: "Document") -> tuple["Page", str]:
        if hasattr(document.value, "battle"):
            from ..battle.page import BattlePage

            return BattlePage(document, self.library), "new-battle"
        from ..designer.page import DesignerPage

        page = DesignerPage(document, self.library)
        page.save_wanted.connect(self.save)
        page.print_wanted.connect(self.print_page)
        return page, "new-ship"

    def _open_unsaved(self, value: "Design | Play") -> None:
        self.open_value(value, unsaved=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.open_paths(_local_files(event.mimeData()))

    # Saving, printing and closing

    def save(self) -> bool:
        return self.page is not None and self.saving.save(self.page.document)

    def save_as(self) -> bool:
        return self.page is not None and self.saving.save_as(self.page.document)

    def _saved(self) -> None:
        self._clear_passing()
        self.library.refresh()

    def _not_saved(self, why: str, document: "Document") -> None:
        def elsewhere() -> None:
            if any(page.document is document for page in self.tabs.pages()):
                self.saving.save_as(document)

        self.notice.tell(why, ("Save somewhere else…", elsewhere), warning=True)
        self._passing = why

    def print_page(self) -> None:
        from ..printing.dialogs import print_pack, print_sheets

        if self.page and self.on_battle:
            print_pack(self, self.page.document.value)
        elif self.page:
            print_sheets(self, [self.page.document.value], preferences.group_book())

    def close_page(self, page: "Page | None" = None) -> bool:
        """Close a tab, by default the current one, unless the user thinks better of it."""
        page = page or self.page
        if page not in self.tabs.pages() or page is None or not self._may_close(page):
            return False
        self._drop(page)
        return True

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
        self.welcome.stop()
        for page in self.tabs.pages():
            self._drop(page)

    def _may_close(self, page: "Page") -> bool:
        if page.document.modified:
            self.tabs.setCurrentWidget(page)
        return self.saving.may_close(page.document)

    def _drop(self, page: "Page") -> None:
        page.shut()
        self.filing.release(page.document)
        self.undo.removeStack(page.document.undo)
        self.tabs.removeTab(self.tabs.indexOf(page))
        self._copies = {source: copy for source, copy in self._copies.items() if copy is not page}
        page.deleteLater()

    # The frame round the page

    def show_start(self) -> None:
        self.tabs.setCurrentWidget(self.welcome)

    def toggle_library(self) -> None:
        self.sidebar.toggle()

    def find_ship(self) -> None:
        self.sidebar.reveal()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.menus and self.isActiveWindow():
            self.library.refresh()  # a file that is rewritten in place does not alert its folder
        super().changeEvent(event)

    def _warn(self, text: str) -> None:
        self.notice.tell(text, warning=True)

    def _clear_passing(self) -> None:
        if self.notice.message.text() == self._passing:
            self.notice.hide()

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
