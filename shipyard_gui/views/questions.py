"""The few questions that must be answered before going on."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

_FILES = "Ships and battles (*.toml *.TOML);;All files (*)"
_Role = QMessageBox.ButtonRole


def ask(parent: QWidget, question: str, detail: str, safe: str, drastic: str) -> str:
    """The answer: `safe`, which Enter gives, or `drastic`, or nothing for Cancel."""
    box = QMessageBox(parent)
    box.setWindowTitle("Shipyard")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    answers = {
        box.addButton(safe, _Role.AcceptRole): safe,
        box.addButton(drastic, _Role.DestructiveRole): drastic,
    }
    box.setEscapeButton(box.addButton("Cancel", _Role.RejectRole))
    first = next(iter(answers))
    first.setProperty("role", "primary")
    first.style().polish(first)
    box.setDefaultButton(first)
    box.exec()
    box.deleteLater()
    return next((text for widget, text in answers.items() if widget is box.clickedButton()), "")


def files_to_open(parent: QWidget, folder: Path) -> list[Path]:
    return [*map(Path, QFileDialog.getOpenFileNames(parent, "Open", str(folder), _FILES)[0])]


def file_to_save(parent: QWidget, offered: Path) -> Path | None:
    """The dialog itself asks before it gives a file that is already there."""
    name = QFileDialog.getSaveFileName(parent, "Save as", str(offered), _FILES)[0]
    return Path(name) if name else None
