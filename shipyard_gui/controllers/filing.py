"""Opens and saves documents, autosaves them, and offers back what a crash left behind."""

import os
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from shutil import copytree, ignore_patterns, rmtree

from msgspec import Struct
from PySide6.QtCore import QLockFile, QObject, Signal

from ..kinds import format_of
from ..model import places
from ..model.document import Document, Named
from ..paths import bundled
from ..storage import atomic, files, recovery, versions
from ..storage.errors import ChangedOnDisk, FileError, cause
from ..storage.journal import Journal, Origin
from ..storage.versions import Version
from .long_work import long_work


class Recovery(Struct, frozen=True):
    """Unsaved work whose app is no longer running."""

    name: str
    when: datetime  # of its last change, in local time
    summary: str  # nothing, if none of it can be read
    folder: Path = Path()
    missing: str = ""  # what damage to its autosave has cost, as a sentence
    file: bytes = b""  # the path that it was opened from, if any


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _stage(value: Named) -> str:
    return format_of(value.kind).stage(value)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _lock(folder: Path) -> QLockFile | None:
    """The lock on an autosave's folder, unless it has gone or a running app holds it.

    Any age counts as stale, because Qt never breaks a lock that the system says is still held,
    and a process id alone could be mistaken. A full disk cannot be locked, but can be read.
    """
    if not folder.is_dir():  # another window has recovered or discarded it
        return None
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(1)
    taken = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if taken else lock


def _drop(folder: Path, lock: QLockFile) -> None:
    for path in sorted(folder.glob("*.journal")):  # oldest first, so a kill leaves no stale work
        with suppress(OSError):
            path.unlink()
    lock.unlock()
    rmtree(folder, ignore_errors=True)


class _Autosave(QObject):
    """One document's journal, and what it last saw of its file."""

    failed = Signal(str)

    def __init__(self, document: Document, store: Path, digest: str) -> None:
        super().__init__()
        self.document, self.digest = document, digest
        self.stages: dict[str, str] = {}  # what a file with each digest was found to hold
        self._journal = Journal(store / os.urandom(8).hex())
        self._lock: QLockFile | None = None
        self._recorded: tuple[object, Origin] | None = None
        self.failing = False
        document.changed.connect(self.record)
        document.filed.connect(self.record)

    def record(self) -> None:
        document = self.document
        origin = Origin(os.fsencode(document.path or ""), self.digest, document.modified)
        if self._recorded is None:
            if not origin.unsaved:
                return
        elif self._recorded[0] is document.value and self._recorded[1] == origin:
            return
        try:
            self._hold()
            self._journal.record(document.value, origin)
        except (OSError, UnicodeError) as error:
            self._fail(error)
        else:
            self._recorded, self.failing = (document.value, origin), False

    def sync(self) -> None:
        try:
            self._journal.sync()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError | UnicodeError) -> None:
        why = cause(error, writing=True) if isinstance(error, OSError) else "it has broken text"
        was_failing, self.failing = self.failing, True
        if not was_failing:
            self.failed.emit(
                f"Cannot autosave {self.document.name} in {self._journal.folder.parent}: {why}. "
                "Save your work yourself."
            )

    def _hold(self) -> None:
        folder = self._journal.folder
        if self._lock and self.failing and not folder.exists():
            self._lock.unlock()
        if not (self._lock and self._lock.isLocked()):
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = _lock(folder)

    def drop(self) -> None:
        self.document.changed.disconnect(self.record)
        self.document.filed.disconnect(self.record)
        self._journal.close()
        if self._lock:
            _drop(self._journal.folder, self._lock)


class Filing(QObject):
    failed = Signal(str)  # autosaving has stopped working; said once, until it works again

    def __init__(self, parent: QObject | None = None, folder: Path | None = None) -> None:
        super().__init__(parent)
        folder = folder or places.data_folder()
        self._autosaves, self._versions = folder / "autosave", folder / "versions"
        self.damaged = folder / "damaged"  # autosaves, which are never deleted
        self._tracked: dict[Document, _Autosave] = {}

    def open(self, path: Path) -> Document:
        """A tracked document. A sample or an earlier version opens as a copy, with no path."""
        content = files.read_bytes(path)
        with long_work("Opening", FileError):
            value = files.loads(content, str(path))
        copy = any(_real(path).is_relative_to(_real(f)) for f in (bundled("ships"), self._versions))
        document = Document(value, None if copy else Path(path).absolute())
        digest = _digest(content)
        self._track(document, digest)
        self._tracked[document].stages[digest] = _stage(value)
        return document

    def track(self, document: Document) -> None:
        """Autosave every change from now on."""
        if document not in self._tracked:
            digest = ""
            if document.path:
                with suppress(FileError):
                    digest = _digest(files.read_bytes(document.path))
            self._track(document, digest)

    def _track(self, document: Document, digest: str) -> None:
        autosave = self._tracked[document] = _Autosave(document, self._autosaves, digest)
        autosave.failed.connect(self.failed)
        autosave.record()

    def release(self, document: Document) -> None:
        """It was closed on purpose: drop its autosave."""
        if autosave := self._tracked.pop(document, None):
            autosave.drop()

    def save(self, document: Document, path: Path, overwrite: bool = False) -> None:
        """Without `overwrite`, only what this document last read or wrote may be replaced."""
        self.track(document)
        autosave, path = self._tracked[document], Path(path).absolute()
        with long_work("Saving", FileError):
            content = files.dumps(document.value, str(path)).encode()
        if os.path.isfile(path) and (old := files.read_bytes(path)) != content:  # noqa: PTH113
            own = document.path is not None and _real(document.path) == _real(path)
            if not overwrite and not own:
                raise ChangedOnDisk(f"{path} already exists.")
            if not overwrite and _digest(old) != autosave.digest:
                raise ChangedOnDisk(f"{path} was changed by another program or window.")
            if not overwrite and self.has_outgrown(document):
                raise ChangedOnDisk(f"{path} holds it at another stage, which would be lost.")
            versions.keep(self._versions, path, old)
        atomic.write(path, content)
        autosave.digest = _digest(content)
        autosave.stages = {autosave.digest: _stage(document.value)}
        document.mark_saved(path)

    def catch_up(self, document: Document) -> None:
        """Take what another program or window has saved, unless there is unsaved work."""
        autosave, path = self._tracked.get(document), document.path
        if autosave is None or path is None or document.modified or not os.path.isfile(path):  # noqa: PTH113
            return
        content = files.read_bytes(path)
        if _digest(content) != autosave.digest:
            value = files.loads(content, str(path))
            if value.kind != document.kind:
                raise FileError(f"{path} is now a {value.kind}, not a {document.kind}.")
            autosave.digest = _digest(content)
            document.reload(value)

    def has_outgrown(self, document: Document) -> bool:
        """Whether its file holds another stage of it, as a scenario's does once play has begun.

        The file itself is asked, so this holds after any undo, recovery or edit elsewhere.
        """
        stage = _stage(document.value)
        if document.path is None or not stage:
            return False
        return self._stage_on_disk(document, document.path) not in (None, stage)

    def has_lost_its_file(self, document: Document) -> bool:
        """Whether that is gone, or no longer opens."""
        return document.path is not None and self._stage_on_disk(document, document.path) is None

    def _stage_on_disk(self, document: Document, path: Path) -> str | None:
        self.track(document)
        stages = self._tracked[document].stages
        try:
            content = files.read_bytes(path)
            digest = _digest(content)
            if digest not in stages:
                stages[digest] = _stage(files.loads(content))
        except FileError:
            return None
        return stages[digest]

    def versions(self, path: Path) -> list[Version]:
        """What the file held before each save, newest first."""
        return versions.versions(self._versions, path)

    def recoverable(self) -> list[Recovery]:
        """Newest first. Autosaves that hold nothing unsaved are cleared away."""
        found = []
        for folder in {path.parent for path in self._autosaves.glob("*/*.journal")}:
            if lock := _lock(folder):
                saved = recovery.latest(folder)
                if saved and saved.origin.unsaved:
                    value = saved.value
                    summary = "" if value is None else format_of(value.kind).summary(value)
                    missing, file = saved.missing, saved.origin.path
                    found.append(Recovery(saved.name, saved.when, summary, folder, missing, file))
                elif saved:
                    self._retire(folder, lock, is_damaged=bool(saved.missing))
                lock.unlock()
        return sorted(found, key=lambda work: work.when, reverse=True)

    def recover(self, work: Recovery) -> Document:
        """The work as a tracked, unsaved document that still knows its file."""
        lock = _lock(work.folder)
        saved = recovery.latest(work.folder) if lock else None
        if lock is None or saved is None or saved.value is None:
            raise FileError(f"{work.name} was already recovered or discarded.")
        path = Path(os.fsdecode(saved.origin.path)) if saved.origin.path else None
        document = Document(saved.value, path)
        document.mark_unsaved()
        self._track(document, saved.origin.digest)
        autosave = self._tracked[document]
        autosave.sync()
        if not autosave.failing:  # else the old autosave is the only copy
            self._retire(work.folder, lock, is_damaged=bool(saved.missing))
        return document

    def discard(self, work: Recovery) -> None:
        if lock := _lock(work.folder):
            self._retire(work.folder, lock, is_damaged=bool(work.missing))

    def _retire(self, folder: Path, lock: QLockFile, is_damaged: bool) -> None:
        """A damaged autosave is put aside or, if it cannot be, left where it is."""
        with suppress(OSError):
            if is_damaged:
                kept = self.damaged / folder.name
                copytree(folder, kept, ignore=ignore_patterns("lock"), dirs_exist_ok=True)
            _drop(folder, lock)
