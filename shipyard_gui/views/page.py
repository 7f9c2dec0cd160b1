"""What the main window asks of each tab."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from ..model.document import Document


class Page(QWidget):
    opening = Signal(object)  # a Design or a Play to open in a new tab, as unsaved work
    library_wanted = Signal()  # `wants_library` has changed

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.menus: list[QMenu] = []  # in the menu bar while this is the current tab

    @property
    def wants_library(self) -> bool:
        """Whether the ship library is worth its room beside this page."""
        return True

    def shut(self) -> None:
        """The tab is closing: stop its jobs and close its other windows."""
