"""What the main window asks of each tab."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from ..model.document import Document


class Page(QWidget):
    opening = Signal(object)  # a document's value to open in a new tab, as unsaved work
    keeping = Signal(object)  # a class or a part, to save in the library
    save_wanted = Signal()
    library_wanted = Signal()  # `wants_library` has changed
    print_text = "&Print…"

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.menus: list[QMenu] = []  # in the menu bar while this is the current tab

    @property
    def wants_library(self) -> bool:
        """Whether the ship library is worth its room beside this page."""
        return True

    def print_out(self) -> None:
        """File ▸ Print."""

    def shut(self) -> None:
        """The tab is closing: stop its jobs and close its other windows."""
