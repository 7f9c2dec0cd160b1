"""What can go wrong with a file, in words for the user."""

import errno
import os
import sys

from ..rules.values import Refused

Where = tuple[str | int, ...]  # the keys, and places in lists, that lead to a value


class FileError(Refused):
    """A file cannot be read or written. The message names it, and says why."""


class ChangedOnDisk(FileError):
    """Saving would replace something that this document has not seen."""


class Fault(Refused):
    """What is wrong inside a file. `files` adds the file's name."""

    def __init__(self, problem: str, where: Where = ()) -> None:
        super().__init__(f"{key_path(where)} {problem}" if where else problem)


def key_path(where: Where) -> str:
    """ships[2].state. Lists count from 0, as ship ids do."""
    parts = (f"[{key}]" if isinstance(key, int) else f".{clipped(key, 40)}" for key in where)
    return "".join(parts).removeprefix(".")


def clipped(text: str, longest: int = 80) -> str:
    """Text from a file, fit for one line of a message."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:longest])
    return shown + "…" if len(text) > longest else shown


def shown(value: object) -> str:
    """A value as the user would know it from their file."""
    match value:
        case bool():
            return str(value).lower()
        case int() if abs(value) >= 10**20:
            return "a number that long"
        case str():
            return f'"{clipped(value, 40)}"'
        case dict():
            return "a table"
        case list() | tuple():
            return "a list"
    return str(value)


_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EISDIR: "it is a folder",
    errno.EBUSY: "it is open in another program",
}


def cause(error: OSError, writing: bool = False) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such folder" if writing else "there is no such file"
    if sys.platform == "win32" and (words := _windows_cause(error, writing)):
        return words
    if isinstance(error, PermissionError):
        return "the file or its folder is read-only" if writing else "you may not read it"
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def _windows_cause(error: OSError, writing: bool) -> str:
    """Windows gives one error for causes that others tell apart."""
    if error.errno == errno.EINVAL and error.filename:  # its name has a * or a ?, say
        return "Windows does not allow that name" if writing else "there is no such file"
    if isinstance(error, PermissionError) and not writing:
        if error.filename and os.path.isdir(error.filename):  # noqa: PTH112
            return _CAUSES[errno.EISDIR]
        return "it is open in another program, or you may not read it"
    return ""
