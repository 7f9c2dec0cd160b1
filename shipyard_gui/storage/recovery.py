"""Reads an autosave back: the latest good state, and what any damage has cost."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import Struct, msgpack

from ..kinds import format_of
from ..rules.values import counted
from . import typed
from .journal import HEADER, Origin
from .migrations import FORMAT, format1_autosave, upgraded
from .patches import Patch, patched

Record = dict[str, Any]
_FIRST_KEY = msgpack.encode("origin")  # in every record of every format, after one byte


class Saved(Struct, frozen=True):
    value: Any  # None if nothing can be read
    name: str
    origin: Origin
    when: datetime  # in local time
    missing: str = ""  # what damage has cost, as a sentence


def latest(folder: Path) -> Saved | None:
    """From an older generation if need be. A newer Shipyard's is left alone."""
    paths = sorted(folder.glob("*.journal"), reverse=True)
    lost: list[Record | None] = []  # all that is later than the state in hand, oldest first
    newest = _written(paths[0] if paths else folder)
    for path in paths:
        records = _records(path)
        if any(record and record.get("format", 1) > FORMAT for record in records):
            return None
        first, end = _last_good_run(records)
        run = [record for record in records[first:end] if record]
        with suppress(Exception):  # whatever is wrong with it, an older one may be good
            return _saved(_document(run), run[-1], _written(path), records[end:] + lost)
        lost = records + lost
    if not paths:
        return None
    last = next((record for record in reversed(lost) if record), {})
    origin = _origin_of_last(lost) or Origin()
    return Saved(None, _described(last).get("name", ""), origin, newest, "None of it can be read.")


def _written(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.stat().st_mtime)
    except OSError:
        return datetime.now()


def _records(path: Path) -> list[Record | None]:
    """Each stretch that cannot be read, and an empty file, is a None."""
    try:
        data = path.read_bytes()
    except OSError:
        return [None]
    records: list[Record | None] = []
    at = 0
    while 0 <= at < len(data):
        body = _body(data, at)
        if body:
            records.append(msgpack.decode(body))
            at += HEADER.size + len(body)
        else:
            if not records or records[-1]:
                records.append(None)
            before_key = HEADER.size + 1
            at = data.find(_FIRST_KEY, at + before_key + 1) - before_key
    return records or [None]


def _body(data: bytes, at: int) -> memoryview | None:
    """Of the record that starts there, if it is whole."""
    start = at + HEADER.size
    if start > len(data):
        return None
    length, checksum = HEADER.unpack_from(data, at)
    body = memoryview(data)[start : start + length]
    return body if len(body) == length and crc32(body) == checksum else None


def _last_good_run(records: list[Record | None]) -> tuple[int, int]:
    """From the last record that holds a whole document, up to any damage."""
    wholes = (place for place, record in enumerate(records) if record and _is_whole(record))
    first = max(wholes, default=0)
    after = records[first:]
    return first, first + (after.index(None) if None in after else len(after))


def _is_whole(record: Record) -> bool:
    """A ship's records all are."""
    if "format" not in record:
        return "design" in record
    return any(not where for where, _, _ in record["patches"])


def _document(records: list[Record]) -> Any:
    number = records[0].get("format", 1)
    if number == 1:
        kind, tables = format1_autosave.tables(records)
    else:
        kind, tables = records[0]["kind"], {}
        for record in records:
            for where, value, start in record["patches"]:
                tables = patched(tables, Patch(where, value, start))
    return format_of(kind).recover(upgraded(kind, tables, number))


def _described(record: Record) -> Record:
    return record if "format" in record else format1_autosave.described(record)


def _origin_of_last(lost: list[Record | None]) -> Origin | None:
    """The very last record, if it is whole, still says whether the work had been saved."""
    return typed.convert(lost[-1]["origin"], Origin) if lost and lost[-1] else None


def _saved(value: Any, record: Record, written: datetime, lost: list[Record | None]) -> Saved:
    origin = typed.convert(record["origin"], Origin)
    when = datetime.fromtimestamp(record["when"]) if "when" in record else written
    if not lost:
        return Saved(value, value.name, origin, when)
    last = _origin_of_last(lost)
    # The file may be newer than this state. The older digest makes saving over it ask first.
    origin = Origin(origin.path, origin.digest, unsaved=last is None or last.unsaved)
    return Saved(value, value.name, origin, when, _missing(lost))


def _missing(lost: list[Record | None]) -> str:
    known = [record for record in lost if record]
    if not known:
        return "At least one later change cannot be read."
    progress = _described(known[-1]).get("progress")
    reach = f", up to {progress}," if progress else ""
    words = f"At least {counted(len(lost), 'later change')}{reach} cannot be read."
    origins = [typed.convert(record["origin"], Origin) for record in known]
    if files := [origin.path for origin in origins if origin.path and not origin.unsaved]:
        words += f" Some were saved in “{Path(os.fsdecode(files[-1])).name}”."
    return words
