"""What the main window asks of each tab."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from ..model.document import Document

if TYPE_CHECKING:
    from ..controllers.filing import Filing


class Host(Protocol):
    """What a tab that works with others may ask of the main window."""

    @property
    def filing(self) -> "Filing": ...
    def pages(self) -> list["Page"]: ...
    def show_page(self, page: "Page") -> None: ...
    def open_value(self, value: Any, unsaved: bool = False) -> "Page": ...
    def open_path(self, path: Path) -> "Page | None": ...
    def resume(self, path: Path) -> "Page | None": ...
    def save_to(self, document: Document, path: Path) -> bool: ...
    def close_page(self, page: "Page | None" = None) -> bool: ...
    def carry_back(self, page: "Page") -> None: ...


class Page(QWidget):
    host: Host
    opening = Signal(object)  # a document's value to open in a new tab, as unsaved work
    keeping = Signal(object)  # a class or a part, to save in the library
    save_wanted = Signal()
    encounter_wanted = Signal()  # for its ship
    library_wanted = Signal()  # `wants_library` has changed
    print_text = "&Print…"

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.menus: list[QMenu] = []  # in the menu bar while this is the current tab

    def join(self, host: Host) -> None:
        """It is about to be one of the window's tabs."""
        self.host = host

    @property
    def wants_library(self) -> bool:
        """Whether the ship library is worth its room beside this page."""
        return True

    def print_out(self) -> None:
        """File ▸ Print."""

    def shut(self) -> None:
        """The tab is closing: stop its jobs and close its other windows."""
