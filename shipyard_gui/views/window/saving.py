"""Saving a document: where it goes, and what to ask first."""

import re
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ...controllers.filing import Filing
from ...kinds import format_of
from ...model import places, preferences
from ...model.document import Document, Named
from ...rules.design.ship import Design
from ...storage.errors import ChangedOnDisk, FileError
from ...storage.names import free_path
from .. import questions

SAVE, DISCARD = "Save", "Don’t save"
SAVE_AS, REPLACE = "Save under another name…", "Replace it"
KEEP_BOTH = "Keep both"


def _new_path(document: Document) -> Path:
    return free_path(places.folder_for(document.kind), document.name)


def _path_beside(document: Document, outgrown: Path) -> Path:
    """Ambush (played 2027-03-14).toml, beside Ambush.toml."""
    stem = re.sub(r" \([\w-]+ \d{4}-\d\d-\d\d\)( \(\d+\))?$", "", outgrown.stem)
    stage = format_of(document.kind).stage(document.value)
    return free_path(outgrown.parent, f"{stem} ({stage} {date.today()})")


class Saving(QObject):
    """Each method says whether it is safe to go on."""

    saved = Signal(object)  # the path
    spared = Signal(str)  # a word on the file that was not saved over
    failed = Signal(str, object)  # why, and the document
    not_kept = Signal(str)  # why a class or a part could not be written

    def __init__(self, window: QWidget, filing: Filing) -> None:
        super().__init__(window)
        self._window, self._filing = window, filing

    def save(self, document: Document) -> bool:
        """A new ship goes straight into the library, and a battle never over its scenario."""
        if document.path and self._filing.has_outgrown(document):
            return self._save_beside(document, document.path)
        if document.path:
            return self.write(document, document.path)
        if document.keeper:
            return document.keeper()
        if isinstance(document.value, Design):
            return self.write(document, _new_path(document))
        return self.save_as(document)

    def keep(self, value: Named, namesake: Path | None) -> bool:
        """Write a value that has no tab to the library. `namesake` is a file of the same thing."""
        document = Document(value)
        answer = KEEP_BOTH
        if namesake:
            question = f"You already have a {document.kind} called “{document.name}”."
            detail = "Ships that use it keep their own copy, whichever you choose."
            answer = questions.ask(self._window, question, detail, KEEP_BOTH, REPLACE)
        if not answer:
            return False
        path = namesake if namesake and answer == REPLACE else _new_path(document)
        try:
            self._filing.save(document, path, overwrite=answer == REPLACE)
        except FileError as error:
            self.not_kept.emit(str(error))
            return False
        finally:
            self._filing.release(document)
        self.saved.emit(path)
        return True

    def _save_beside(self, document: Document, outgrown: Path) -> bool:
        path = _path_beside(document, outgrown)
        if not self.write(document, path):
            return False
        self.spared.emit(f"Saved as “{path.name}”, beside “{outgrown.name}”, which is unchanged.")
        return True

    def save_as(self, document: Document, offered: Path | None = None) -> bool:
        if offered is None and document.path and self._filing.has_outgrown(document):
            offered = _path_beside(document, document.path)
        path = questions.file_to_save(self._window, offered or document.path or _new_path(document))
        if path is None:
            return False
        if path.suffix.lower() != ".toml":
            return self.write(document, path.with_name(f"{path.name}.toml"))
        return self.write(document, path, overwrite=path != document.path)

    def may_close(self, document: Document) -> bool:
        if document.modified:
            detail = "It has unsaved changes."
        elif self._filing.has_lost_its_file(document):
            detail = f"Its file, {document.path}, has been deleted, moved or damaged."
        else:
            return True
        question = f"Save “{document.name or 'Unnamed'}” before closing it?"
        answer = questions.ask(self._window, question, detail, SAVE, DISCARD)
        return self.save(document) if answer == SAVE else answer == DISCARD

    def write(self, document: Document, path: Path, overwrite: bool = False) -> bool:
        try:
            self._filing.save(document, path, overwrite)
        except ChangedOnDisk as error:
            detail = "If you replace it, File ▸ Earlier versions keeps what it holds now."
            answer = questions.ask(self._window, str(error), detail, SAVE_AS, REPLACE)
            if answer == SAVE_AS:
                return self.save_as(document, free_path(path.parent, path.stem))
            return answer == REPLACE and self.write(document, path, overwrite=True)
        except FileError as error:
            self.failed.emit(str(error), document)
            return False
        if format_of(document.value.kind).stands_alone(document.value):
            preferences.add_recent(path.absolute())
        self.saved.emit(path)
        return True
