"""The one way in and out for ship and battle files."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from ..rules.design.ship import NAME, Design
from . import atomic, ship_file, syntax
from .errors import Fault, FileError, cause, shown
from .figures import CONTROL, whole
from .spelling import folded, nearest

if TYPE_CHECKING:  # battles are imported when wanted, to keep start-up quick
    from ..play.state import Play

FORMAT = 1
_BATTLE_KEYS = frozenset({"rules", "sides", "ships", "designs", "end"})
_SHIP_KEYS = frozenset({"class", "ratings"})


def contents(path: Path | str) -> bytes:
    """A file's bytes or, if there are too many, enough of them to show it."""
    with open(path, "rb") as file:  # noqa: PTH123  # a Path costs the library's scan dearly
        start = file.read(2**14)
        return start + file.read(syntax.MOST_BYTES) if len(start) == 2**14 else start


def read_bytes(path: Path | str) -> bytes:
    try:
        return contents(path)
    except OSError as error:
        raise FileError(f"Cannot open {path}: {cause(error)}.") from None


def load(path: Path | str) -> "Design | Play":
    return loads(read_bytes(path), str(path))


@contextmanager
def _uncollected() -> Iterator[None]:
    """A long log is many new objects and no cycles. Hunting for some took a sixth of the time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_uncollected()
def loads(text: str | bytes, source: str = "") -> "Design | Play":
    """A ship or a battle. `source` names the file in errors, and whatever has no name."""
    try:
        data = tables(text)
        if not is_battle(data):
            return ship_file.read(data, stem(source))
        from . import battle_file

        return battle_file.read(data, stem(source))
    except Fault as fault:
        raise refusal("open", source, fault) from fault.__cause__
    except RecursionError:
        raise refusal("open", source, Fault(syntax.TOO_DEEP)) from None


def refusal(verb: str, source: str, fault: Fault) -> FileError:
    ending = "" if "\n" in str(fault) or str(fault).endswith((".", "?", "…")) else "."
    return FileError(f"Cannot {verb} {source or 'this file'}: {fault}{ending}")


def stem(source: str) -> str:
    return CONTROL.sub(" ", PurePath(source).stem)[: NAME.longest].strip()


def tables(text: str | bytes) -> dict[str, Any]:
    """The contents of a file in our format, less the `format` key."""
    data = syntax.parse(syntax.decode(text) if isinstance(text, bytes) else text.lstrip("\ufeff"))
    if not data:
        raise Fault("it is empty")
    spellings = [key for key in data if folded(key) == "format"]
    formats = [data.pop(key) for key in spellings]
    if any((whole(number) or 0) > FORMAT for number in formats):
        raise Fault("it was made by a newer Shipyard. Update Shipyard to open it")
    if not _is_ours(data):
        raise Fault("it is not a Shipyard ship or battle: it has no class, [ratings] or [[ships]]")
    if len(formats) > 1:
        raise Fault(f"is given twice, as {' and '.join(map(shown, spellings))}", ("format",))
    if formats and whole(formats[0]) != FORMAT:
        raise Fault(f"must be {FORMAT}, not {shown(formats[0])}", ("format",))
    return data


def _is_ours(data: dict[str, Any]) -> bool:
    """Whether it has a key that only our files have, or is only a slip away from having one."""
    if not _SHIP_KEYS.isdisjoint(data):
        return True
    keys = set(map(folded, data))
    ours = {*ship_file.keys(), *_BATTLE_KEYS, "defenses", "engines"} - {"name", "notes"}
    return keys <= {"name", "notes"} or any(nearest(key, ours, 0.8) for key in list(keys)[:50])


def is_battle(data: dict[str, Any]) -> bool:
    keys = set(map(folded, data))
    return "ships" in keys or (_SHIP_KEYS.isdisjoint(keys) and not _BATTLE_KEYS.isdisjoint(keys))


def dumps(value: "Design | Play", target: str = "") -> str:
    """A file's text. What would not open again is refused, by the checks that opening makes."""
    try:
        if isinstance(value, Design):
            text = ship_file.dumps(value)
        else:
            from . import battle_file

            text = battle_file.dumps(value)
        text = f"format = {FORMAT}\n{text}"
        syntax.check_size(len(text.encode()))
        syntax.check_crowd(text)
    except Fault as fault:
        raise refusal("save", target, fault) from fault.__cause__
    return text


def save(path: Path | str, value: "Design | Play") -> None:
    atomic.write(path, dumps(value, str(path)).encode())
