"""What is odd about a design, in words, under its sheet."""

from PySide6.QtWidgets import QFrame

from ...model import preferences
from ...rules.book import Book
from ...rules.design.points import limit_fault
from ...rules.design.ship import Design
from ...rules.design.summary import all_faults
from ...rules.values import counted
from ..widgets import STRETCH, column, framed, label, scrolling, tip

_MOST_LINES = 5  # then it scrolls


class Faults(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.faults: list[str] = []
        self._count, self._words = label(role="strong"), label(wrap=True)
        self._area = scrolling(framed(column(self._words, STRETCH, spacing=0)))
        self.setProperty("role", "faults")
        self.setAccessibleName("Faults")
        self.setLayout(column(self._count, self._area, margin=8, spacing=2))
        self.hide()

    def show_faults(self, design: Design, books: tuple[Book, ...], room_shown: str = "") -> None:
        """`room_shown` is the book whose bars of room and points are already in view."""
        limit = preferences.points_limit()
        faults = [
            f"{book.title}: {fault}" if len(books) > 1 else fault
            for book in books
            for fault in (
                book.design.faults(design)
                if book.id == room_shown
                else (limit_fault(design, book.id, limit), *all_faults(design, book.id))
            )
            if fault
        ]
        if faults != self.faults:
            self.faults = faults
            self._count.setText(f"{counted(len(faults), 'fault')}. It still saves and fights.")
            self._words.setText("\n".join(f"• {fault}" for fault in faults))
            self._words.setToolTip(tip(*faults[:12]))
            self.setAccessibleDescription(" ".join(faults))
            self.setVisible(bool(faults))
            line = self.fontMetrics().lineSpacing()
            needed = self._words.heightForWidth(max(300, self.width() - 30))
            self._area.setFixedHeight(min(needed, line * _MOST_LINES) + 2)
