"""The licence of each library that comes with Shipyard."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from ...paths import bundled
from ..dialog import Dialog
from ..widgets import STRETCH, button, letters, row

_FIRST = "Qt and PySide6"


class Licences(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Licences")
        self._files = {path.stem: path for path in bundled("resources").glob("licences/*.txt")}
        self.names = QListWidget()
        self.names.setAccessibleName("Libraries")
        self.names.setProperty("role", "contents")
        self.names.setFixedWidth(letters(self, 24))
        self.names.addItems(sorted(self._files, key=lambda name: (name != _FIRST, name.lower())))
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Licence")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.names.currentTextChanged.connect(self._show)
        self.names.setCurrentRow(0)
        close = button("Close", self.accept, primary=True)
        self.lay_out(row(self.names, self.text), row(STRETCH, close), width=135, lines=36)

    def _show(self, name: str) -> None:
        self.text.setPlainText(self._files[name].read_text(encoding="utf-8"))
