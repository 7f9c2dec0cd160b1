"""Writing a file so that it is always either the old one or the new one, whole."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from .errors import FileError, cause

_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)  # seconds, between tries at a file in use


def write(path: Path | str, data: bytes) -> None:
    """Replace or create a file. A link is followed, and the file keeps its permissions."""
    try:
        replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise FileError(f"Cannot save {path}: {cause(error, writing=True)}.") from None


def _mode(path: Path) -> int | None:
    """The permissions of a file that may be replaced, or None if there is no file yet."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else 0, "it is not an ordinary file")
    if not os.access(path, os.W_OK):
        raise PermissionError
    return stat.S_IMODE(mode)


def replace(path: Path, data: bytes) -> None:
    """As `write`, for a path that is no link, and raising OSError."""
    mode = _mode(path)
    draft = path.with_name(f".shipyard-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick has no permissions to keep
                    draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _move(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Put the names in a folder on the disk. Windows and some network disks have no way to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _move(draft: Path, path: Path) -> None:
    """Windows will not move a file that is open, and virus scanners open every new one briefly."""
    if sys.platform != "win32":
        draft.replace(path)
        return
    for pause in _PAUSES:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
