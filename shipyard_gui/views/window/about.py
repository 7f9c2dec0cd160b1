"""The version, and credit for the rulebooks and the libraries."""

import PySide6
from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QLabel, QLayout, QMessageBox, QWidget

from ... import __version__
from ...art.icons import app_icon
from ...rules.registry import books
from ..dialog import Dialog
from ..widgets import STRETCH, button, column, label, row
from .licences import Licences


def _credit(title: str, text: str) -> QLayout:
    words = label(text, "muted", wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return column(label(title, "strong"), words, spacing=2)


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Shipyard")
        badge = QLabel()
        badge.setPixmap(app_icon().pixmap(64, 64))
        purpose = label("Design starships, print their sheets and fight their battles.", "muted")
        name = column(STRETCH, label(f"Shipyard {__version__}", "title"), purpose, STRETCH)
        libraries = (
            f"Qt {qVersion()} and PySide6 {PySide6.__version__}, by The Qt Company and others, "
            "under the GNU LGPL version 3. Also Python, msgspec, pyqtgraph, NumPy, Tomli and "
            "Tomli-W, each under its own licence."
        )
        close = button("Close", self.accept, primary=True)
        close.setDefault(True)
        layout = column(
            row(badge, name, STRETCH, spacing=14),
            label("Rulebooks", "heading"),
            *(_credit(book.title, book.credit) for book in books()),
            label("Built with", "heading"),
            _credit("Qt", libraries),
            spacing=12,
        )
        about_qt = button("About Qt", lambda: QMessageBox.aboutQt(self))
        licences = button("Licences…", lambda: Licences(self).open())
        self.lay_out(layout, row(licences, about_qt, STRETCH, close), width=70, margin=22)
        close.setFocus()
