"""Autosave: a folder of journals for each document, so that a change costs only what changed.

A journal's first record holds the tables of the whole document, and each later one what differs
from the one before. A record carries its length and checksum. The next generation begins with
each round or when a journal has doubled, and the oldest is dropped. `recovery` reads them back.
"""

import errno
import os
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from time import time
from typing import Any
from zlib import crc32

from msgspec import Struct, msgpack

from ..kinds import format_of
from . import atomic
from .migrations import FORMAT
from .patches import Patch

GENERATIONS = 3
HEADER = struct.Struct("<II")  # a record's length and checksum
SYNC_SECONDS = 0.5
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
_LEAST_GROWTH = 2**18  # bytes that a journal grows by before it gives way to the next
_MOST_EACH_ROUND = 2**21  # bytes: a larger document is not written whole for every round


class Origin(Struct, frozen=True):
    """How a document stands to its file."""

    path: bytes = b""
    digest: str = ""  # of the file, as the document last saw it
    unsaved: bool = True


class Journal:
    """A record is with the system at once, and another thread soon has it put on the disk."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._generation = 0
        self._file = folder  # this generation's
        self._room = 0  # bytes left in it
        self._first_size, self._progress = 0, ""  # of its first record
        self._patcher: Callable[[Any], list[Patch]] | None = None
        self._timer: Timer | None = None
        self._syncing = Lock()
        self._synced = 0  # the generation that was last put on the disk
        self._failure: OSError | None = None  # in doing that

    def record(self, value: Any, origin: Origin) -> None:
        """Raises OSError if it cannot. The next record then begins a generation afresh."""
        room, self._room = self._room, 0
        failure, self._failure = self._failure, None
        kind = format_of(value.kind)
        progress = kind.progress(value)
        new_round = progress != self._progress and self._first_size <= _MOST_EACH_ROUND
        fresh = room <= 0 or new_round or failure is not None
        if fresh or self._patcher is None:
            self._patcher = kind.patcher()
        body = msgpack.encode(
            {
                "origin": origin,  # first, where `recovery` looks for a record
                "format": FORMAT,
                "kind": value.kind,
                "name": value.name,
                "progress": progress,
                "when": time(),
                "patches": self._patcher(value),
            }
        )
        framed = HEADER.pack(len(body), crc32(body)) + body
        if fresh:
            self._begin(framed)
            self._first_size, self._progress = len(framed), progress
        else:
            self._append(framed)
        self._room = max(len(framed), _LEAST_GROWTH) if fresh else room - len(framed)
        self._sync_soon()
        if failure:
            raise failure

    def _path(self, generation: int) -> Path:
        return self.folder / f"{generation:08}.journal"

    def _append(self, framed: bytes) -> None:
        """Opened each time, so that a folder which has been deleted is noticed."""
        handle = os.open(self._file, _APPEND)
        try:
            if os.write(handle, framed) < len(framed):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        finally:
            os.close(handle)

    def _begin(self, framed: bytes) -> None:
        """The very first record is written twice, so that there is always an older generation."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for _ in range(1 if self._generation else 2):
            path = self._path(self._generation + 1)
            path.write_bytes(framed)
            self._file = path
            self._generation += 1

    def _sync_soon(self) -> None:
        if self._timer is None:
            timer = self._timer = Timer(SYNC_SECONDS, self._sync_unattended)
            timer.daemon = True
            timer.start()

    def _sync_unattended(self) -> None:
        self._timer = None  # first, so that whatever is recorded from now on has a timer of its own
        try:
            self.sync()
        except OSError as error:
            self._failure = error

    def sync(self) -> None:
        """Put all that is recorded on the disk. Only then may older generations go."""
        with self._syncing:
            newest, synced = self._generation, self._synced
            oldest = max(1, newest - GENERATIONS + 1)
            for generation in reversed(range(max(oldest, synced), newest + 1)):
                with suppress(FileNotFoundError), self._path(generation).open("r+b") as file:
                    os.fsync(file.fileno())
            if newest == synced:
                return
            atomic.sync_folder(self.folder)
            if not synced:
                atomic.sync_folder(self.folder.parent)
            self._synced = newest
            for generation in range(max(1, synced - GENERATIONS + 1), oldest):
                with suppress(OSError):
                    self._path(generation).unlink()

    def close(self) -> None:
        """Leave its files alone from now on."""
        if timer := self._timer:
            timer.cancel()
        with self._syncing:
            self._generation = self._synced = 0
