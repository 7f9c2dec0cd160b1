"""How a second Shipyard hands its files to the window that is already open.

The first holds a lock on a folder and watches it. Another leaves a note there, which names the
files. Whoever deletes the note opens them, so they open once, even if the first has hung.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from ..model import places

PATIENCE = 10.0  # seconds: the other may itself be starting, on a slow disk


def _screen() -> str:
    """A window on another display is of no use to whoever opened the file."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return f"{crc32(ascii([os.environ.get(name) for name in names]).encode()):08x}"


def _take(note: Path) -> list[Path]:
    """The files that it names, or none if it has been taken."""
    try:
        names = note.read_bytes().split(b"\0")
        note.unlink()
    except OSError:
        return []
    return [Path(os.fsdecode(name)) for name in names]


class Inbox(QObject):
    arrived = Signal(object)  # a list of paths

    def __init__(self) -> None:
        super().__init__()
        self._folder = places.data_folder() / "inbox" / _screen()
        self._lock = QLockFile(str(self._folder / "lock"))
        self._lock.setStaleLockTime(1)  # Qt never breaks a lock that a running program holds
        self._watcher: QFileSystemWatcher | None = None

    def hand_over(self, files: list[str]) -> bool:
        """Whether a running Shipyard took them. If not, they are ours to open."""
        if not self._is_anothers():
            return False
        if sys.platform == "win32":  # only the program that the user just started may allow this
            import ctypes

            any_process = -1
            ctypes.windll.user32.AllowSetForegroundWindow(any_process)
        draft = self._folder / os.urandom(8).hex()
        try:
            draft.write_bytes(b"\0".join(os.fsencode(Path(name).absolute()) for name in files))
            note = draft.rename(draft.with_suffix(".note"))
        except OSError:
            return False
        deadline = time.monotonic() + PATIENCE
        while note.exists() and time.monotonic() < deadline and self._is_anothers():
            time.sleep(0.01)
        return not _take(note)

    def listen(self) -> None:
        """Receive files from now on, unless another window does."""
        if self._watcher is None and not self._is_anothers() and self._lock.isLocked():
            self._watcher = QFileSystemWatcher([str(self._folder)], self)
            self._watcher.directoryChanged.connect(self._collect)
            self._collect()

    def _is_anothers(self) -> bool:
        """If it is nobody's, it becomes ours."""
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        if self._lock.isLocked() or self._lock.tryLock(0):
            return False
        return self._lock.error() == QLockFile.LockError.LockFailedError

    def _collect(self) -> None:
        for note in self._folder.glob("*.note"):
            if paths := _take(note):
                self.arrived.emit(paths)
