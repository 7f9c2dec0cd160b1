"""Autosave: a folder of journals for each document, so that a change costs only what changed.

A journal's first record holds its format and kind and the tables of the whole document, and each
later one what differs from the one before. A record carries its length and checksum, so one that a
kill cut short is left out. When a journal has doubled, the next generation begins, and the oldest
is dropped.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import MsgspecError, Struct, msgpack

from ..kinds import format_of
from . import typed
from .migrations import FORMAT, upgraded
from .patches import Patch, patched

GENERATIONS = 3
_LEAST_GROWTH = 2**18  # bytes that a journal grows by before it gives way to the next
_HEADER = struct.Struct("<II")


class Origin(Struct, frozen=True):
    """How a document stands to its file."""

    path: bytes = b""
    digest: str = ""  # of the file, as the document last saw it
    unsaved: bool = True


class Saved(Struct, frozen=True):
    value: Any
    origin: Origin
    when: datetime


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._generation = 0
        self._room = 0  # bytes left in this generation
        self._patcher: Callable[[Any], list[Patch]] | None = None

    def record(self, value: Any, origin: Origin) -> None:
        """Raises OSError if it cannot. The next record then begins a generation afresh."""
        room, self._room = self._room, 0
        fresh = room <= 0
        record: dict[str, Any] = {"origin": origin}
        if fresh or self._patcher is None:
            self._patcher = format_of(value.kind).patcher()
            record |= {"format": FORMAT, "kind": value.kind}
        body = msgpack.encode(record | {"patches": self._patcher(value)})
        framed = _HEADER.pack(len(body), crc32(body)) + body
        if fresh:
            self._begin(framed)
        else:
            with self._path(self._generation).open("r+b") as file:
                file.seek(0, 2)
                file.write(framed)
        self._room = max(len(framed), _LEAST_GROWTH) if fresh else room - len(framed)

    def _path(self, generation: int) -> Path:
        return self.folder / f"{generation:08}.journal"

    def _begin(self, framed: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._path(self._generation + 1).write_bytes(framed)
        self._generation += 1
        with suppress(OSError):
            self._path(self._generation - GENERATIONS).unlink()


def latest(folder: Path) -> Saved | None:
    """The newest whole record in a folder, from an older generation if need be."""
    for path in sorted(folder.glob("*.journal"), reverse=True):
        with suppress(OSError, MsgspecError, ValueError, LookupError):
            if records := list(_records(path.read_bytes())):
                origin = typed.convert(records[-1]["origin"], Origin)
                when = datetime.fromtimestamp(path.stat().st_mtime)
                return Saved(_document(records), origin, when)
    return None


def _records(data: bytes) -> Iterator[dict[str, Any]]:
    at = 0
    while at + _HEADER.size < len(data):
        length, checksum = _HEADER.unpack_from(data, at)
        body = data[at + _HEADER.size : (at := at + _HEADER.size + length)]
        if not body or len(body) != length or crc32(body) != checksum:
            return
        yield msgpack.decode(body)


def _document(records: list[dict[str, Any]]) -> Any:
    number = records[0].get("format", 1)
    if number > FORMAT:
        raise ValueError("it was made by a newer Shipyard")
    if number == 1:
        from .migrations import format1_autosave

        kind, tables = format1_autosave.tables(records)
    else:
        kind, tables = records[0]["kind"], {}
        for record in records:
            for where, value, start in record["patches"]:
                tables = patched(tables, Patch(where, value, start))
    return format_of(kind).recover(upgraded(kind, tables, number))
