"""Earlier versions of the files that were saved over, kept byte for byte."""

import os
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from . import atomic
from .errors import FileError, cause
from .names import safe_name

MOST_VERSIONS = 30


class Version(Struct, frozen=True):
    path: Path
    when: datetime  # it was first saved, in local time


def _shelf(store: Path, path: Path) -> Path:
    return store / sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:16]


def _kept(store: Path, path: Path) -> list[Path]:
    """Oldest first."""
    return sorted(_shelf(store, path).glob("[0-9]" * 6 + " *.toml"))


def versions(store: Path, path: Path) -> list[Version]:
    """Newest first."""
    kept = reversed(_kept(store, path))
    return [Version(copy, datetime.fromtimestamp(copy.stat().st_mtime)) for copy in kept]


def keep(store: Path, path: Path, content: bytes) -> None:
    """Keep what `path` holds now. The oldest version, often typed by hand, is never dropped."""
    shelf, kept = _shelf(store, path), _kept(store, path)
    number = int(kept[-1].name[:6]) + 1 if kept else 1
    copy = shelf / f"{number:06} {safe_name(path.stem)}.toml"
    try:
        if kept and kept[-1].read_bytes() == content:
            return
        shelf.mkdir(parents=True, exist_ok=True)
        atomic.replace(copy, content)
    except OSError as error:
        raise FileError(
            f"Cannot save over {path}, because its earlier version cannot be kept in {store}: "
            f"{cause(error, writing=True)}. Save it under another name."
        ) from None
    with suppress(OSError):
        os.utime(copy, (path.stat().st_mtime,) * 2)
        for old in [*kept, copy][1 : 1 - MOST_VERSIONS]:
            old.unlink()
