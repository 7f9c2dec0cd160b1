"""What the app remembers from one start to the next."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

MOST_RECENT = 12


def recall(key: str, default: Any) -> Any:
    """What was remembered under `key`, of the same type as `default`."""
    return QSettings().value(key, default, type(default))


def remember(key: str, value: object) -> None:
    QSettings().setValue(key, value)


def recall_paths(key: str) -> list[Path]:
    return [Path(text) for text in recall(key, []) if isinstance(text, str) and text]


def remember_paths(key: str, paths: Iterable[Path]) -> None:
    remember(key, [str(path) for path in paths])


def recent() -> list[Path]:
    """The files last opened or saved that are still there, newest first."""
    return [path for path in recall_paths("recent") if is_there(path)]


def add_recent(path: Path) -> None:
    others = (other for other in recall_paths("recent") if other != path)
    remember_paths("recent", [path, *others][:MOST_RECENT])


def is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def group_book() -> str:
    """The id of the rulebook that this group plays."""
    from ..rules import registry

    book_id = recall("book", "")
    return book_id if book_id in registry.MODULES else registry.DEFAULT_BOOK
