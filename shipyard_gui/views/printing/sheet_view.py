"""The designer's live sheet."""

from PySide6.QtWidgets import QWidget

from ...printing.sheets import design_pages
from ...rules.design.ship import Design
from .pages import PagesView
from .setup import remembered_paper


class SheetView(PagesView):
    """A design's sheet as it will print, on the paper last chosen."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Ship sheet")

    def show_design(self, design: Design, book_id: str) -> None:
        self.show_pages(design_pages(design, book_id, remembered_paper()))
