"""What the app remembers from one start to the next."""

from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

MOST_RECENT = 12
MOST_POINTS = 8000
_SIZES = range(8192)  # every number that is remembered is a width, a margin or a limit in points


def recall(key: str, default: Any, allowed: Container[Any] | None = None) -> Any:
    """What was remembered under `key`, or `default` if that is missing, damaged or not allowed."""
    try:
        value = _as_type(QSettings().value(key), type(default))
    except (RuntimeError, TypeError, ValueError):
        return default
    return value if allowed is None or value in allowed else default


def _as_type(value: Any, kind: type) -> Any:
    """A settings file gives every plain value as text, and a list of one as that one."""
    if kind is bool and value in ("true", "false"):
        return value == "true"
    if kind is int and isinstance(value, str | int) and int(value) in _SIZES:
        return int(value)
    if kind is list and isinstance(value, str | list):
        items = [value] if isinstance(value, str) else value
        return [item for item in items if isinstance(item, str) and item]
    if kind is not int and isinstance(value, kind):
        return value
    raise ValueError


def remember(key: str, value: object) -> None:
    QSettings().setValue(key, value)


def recall_paths(key: str) -> list[Path]:
    return [Path(text) for text in recall(key, [])]


def remember_paths(key: str, paths: Iterable[Path]) -> None:
    remember(key, [str(path) for path in paths])


def recent() -> list[Path]:
    """The files last opened or saved that are still there, newest first."""
    return [path for path in recall_paths("recent") if is_there(path)]


def add_recent(path: Path) -> None:
    others = (other for other in recall_paths("recent") if other != path)
    remember_paths("recent", [path, *others][:MOST_RECENT])


def last_campaign() -> Path | None:
    """The file of the one last opened, if it is still there."""
    path = Path(recall("campaign", ""))
    return path if is_there(path) else None


def is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def group_book() -> str:
    """The id of the rulebook that this group plays."""
    from ..rules import registry

    return recall("book", registry.DEFAULT_BOOK, registry.MODULES)


def points_limit() -> int:
    """The most that this group allows one ship, or 0 for no limit."""
    return recall("points_limit", 0, range(MOST_POINTS + 1))


def scheme() -> str:
    return recall("scheme", "system", ("system", "light", "dark"))
