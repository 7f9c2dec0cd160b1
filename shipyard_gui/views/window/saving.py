"""Saving a document: where it goes, and what to ask first."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ...controllers.filing import Filing
from ...model import places, preferences
from ...model.document import Document
from ...rules.design.ship import Design
from ...storage.errors import ChangedOnDisk, FileError
from ...storage.names import free_path
from . import questions

SAVE, DISCARD = "Save", "Don’t save"
SAVE_AS, REPLACE = "Save under another name…", "Replace it"


def _new_path(document: Document) -> Path:
    return free_path(places.folder_for(document.kind), document.name)


class Saving(QObject):
    """Each method says whether it is safe to go on."""

    saved = Signal(object)  # the path
    failed = Signal(str, object)  # why, and the document

    def __init__(self, window: QWidget, filing: Filing) -> None:
        super().__init__(window)
        self._window, self._filing = window, filing

    def save(self, document: Document) -> bool:
        """A new ship goes straight into the library."""
        if document.path:
            return self._write(document, document.path)
        if isinstance(document.value, Design):
            return self._write(document, _new_path(document))
        return self.save_as(document)

    def save_as(self, document: Document, offered: Path | None = None) -> bool:
        path = questions.file_to_save(self._window, offered or document.path or _new_path(document))
        if path is None:
            return False
        if path.suffix.lower() != ".toml":
            return self._write(document, path.with_name(f"{path.name}.toml"))
        return self._write(document, path, overwrite=path != document.path)

    def may_close(self, document: Document) -> bool:
        if not document.modified:
            return True
        question = f"Save “{document.name or 'Unnamed'}” before closing it?"
        answer = questions.ask(self._window, question, "It has unsaved changes.", SAVE, DISCARD)
        return self.save(document) if answer == SAVE else answer == DISCARD

    def _write(self, document: Document, path: Path, overwrite: bool = False) -> bool:
        try:
            self._filing.save(document, path, overwrite)
        except ChangedOnDisk as error:
            detail = "If you replace it, File ▸ Earlier versions keeps what it holds now."
            answer = questions.ask(self._window, str(error), detail, SAVE_AS, REPLACE)
            if answer == SAVE_AS:
                return self.save_as(document, free_path(path.parent, path.stem))
            return answer == REPLACE and self._write(document, path, overwrite=True)
        except FileError as error:
            self.failed.emit(str(error), document)
            return False
        preferences.add_recent(path.absolute())
        self.saved.emit(path)
        return True
