"""Saving a battle's report, or a picture of its board."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtWidgets import QFileDialog, QWidget

from ...model import places
from ...model.document import Document
from ...storage import atomic, report
from ...storage.names import safe_name


def _save(
    parent: QWidget, document: Document, kind: str, suffix: str, data: Callable[[], bytes]
) -> Path | None:
    folder = document.path.parent if document.path else places.battles_folder()
    suggested = str(folder / f"{safe_name(document.name)}{suffix}")
    chosen, _ = QFileDialog.getSaveFileName(
        parent, f"Save the {kind}", suggested, f"{kind.capitalize()} (*{suffix})"
    )
    if not chosen:
        return None
    atomic.write(Path(chosen), data())
    return Path(chosen)


def save_report(parent: QWidget, document: Document) -> Path | None:
    return _save(
        parent, document, "battle report", ".md", lambda: report.markdown(document.value).encode()
    )


def save_picture(board: QWidget, document: Document) -> Path | None:
    def png() -> bytes:
        buffer = QBuffer()
        board.grab().save(buffer, "PNG")
        return bytes(buffer.data().data())

    return _save(board, document, "board picture", ".png", png)
