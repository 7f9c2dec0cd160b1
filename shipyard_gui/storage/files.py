"""The one way in and out for every kind of file."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

from ..kinds import KINDS, format_of
from ..rules.design.ship import NAME
from . import atomic, bulk, packing, ship_file, syntax
from .errors import Fault, FileError, cause, shown
from .figures import CONTROL, whole
from .migrations import FORMAT, upgraded
from .spelling import folded, nearest, pick, taken

_BATTLE_KEYS = frozenset({"rules", "sides", "ships", "designs", "end"})
_CAMPAIGN_KEYS = frozenset({"party", "encounters", "journal"})
_PART_KEYS = frozenset({"fits", "room"})
_SHIP_KEYS = frozenset({"class", "ratings"})


def contents(path: Path | str) -> bytes:
    """A file's bytes. Raises Fault, without reading them, if there are too many."""
    with open(path, "rb") as file:  # noqa: PTH123  # a Path costs the library's scan dearly
        start = file.read(2**14)
        if len(start) < 2**14:
            return start
        most, size = syntax.most_bytes(start), os.fstat(file.fileno()).st_size
        bulk.check_size(size, most)
        return start + file.read(size or most)  # a pipe has no size


def read_bytes(path: Path | str) -> bytes:
    try:
        return contents(path)
    except OSError as error:
        raise FileError(f"Cannot open {path}: {cause(error)}.") from None
    except Fault as fault:
        raise refusal("open", str(path), fault) from None


def load(path: Path | str) -> Any:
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
def loads(text: str | bytes, source: str = "") -> Any:
    """A document of any kind. `source` names the file in errors, and whatever has no name."""
    try:
        kind, data = tables(text)
        return format_of(kind).read(data, stem(source))
    except Fault as fault:
        raise refusal("open", source, fault) from fault.__cause__
    except RecursionError:
        raise refusal("open", source, Fault(bulk.TOO_DEEP)) from None


def refusal(verb: str, source: str, fault: Fault) -> FileError:
    ending = "" if "\n" in str(fault) or str(fault).endswith((".", "?", "…")) else "."
    return FileError(f"Cannot {verb} {source or 'this file'}: {fault}{ending}")


def stem(source: str) -> str:
    return CONTROL.sub(" ", PurePath(source).stem)[: NAME.longest].strip()


def tables(text: str | bytes) -> tuple[str, dict[str, Any]]:
    """A file's kind, and its other contents in today's format."""
    data = syntax.parse(text if isinstance(text, bytes) else text.encode(errors="surrogatepass"))
    if not data:
        raise Fault("it is empty")
    given, kind = taken(data, "format"), taken(data, "kind")
    number = whole(given) or 0
    if number > FORMAT:
        raise Fault("it was made by a newer Shipyard. Update Shipyard to open it")
    if "packed" in data:
        data = packing.tables(data)
    if not _is_ours(data) and not (isinstance(kind, str) and folded(kind) in KINDS):
        raise Fault("it is not a Shipyard ship or battle: it has no class, [ratings] or [[ships]]")
    if given is None:  # typed by hand, unless it holds dice as only 1.0.0 kept them
        number = 1 if kind is None and "dice" in data and _numbered(data["dice"]) else FORMAT
    elif number < 1:
        raise Fault(f"must be from 1 to {FORMAT}, not {shown(given)}", ("format",))
    if kind is None:
        kind = _kind_by_keys(data)
    kind = pick(kind, KINDS, ("kind",))
    if given is None and kind in ("battle", "campaign") and "end" not in map(folded, data):
        data["end"] = {}  # only what Shipyard wrote must show that it is whole
    return kind, upgraded(kind, data, number)


def _numbered(dice: object) -> bool:
    return isinstance(dice, dict) and not {"position", "boons", "rerolled"}.isdisjoint(dice)


def _is_ours(data: dict[str, Any]) -> bool:
    """Whether it has a key that only our files have, or is only a slip away from having one."""
    if not _SHIP_KEYS.isdisjoint(data):
        return True
    keys = set(map(folded, data))
    ours = {*ship_file.keys(), *_BATTLE_KEYS, *_PART_KEYS, "defenses", "engines"} - {
        "name",
        "notes",
    }
    return keys <= {"name", "notes"} or any(nearest(key, ours, 0.8) for key in list(keys)[:50])


def _kind_by_keys(data: dict[str, Any]) -> str:
    keys = set(map(folded, data))
    if "ships" in keys:
        return "battle"
    if not _CAMPAIGN_KEYS.isdisjoint(keys):
        return "campaign"
    if not _SHIP_KEYS.isdisjoint(keys):
        return "ship"
    if not _PART_KEYS.isdisjoint(keys):
        return "part"
    return "ship" if _BATTLE_KEYS.isdisjoint(keys) else "battle"


def dumps(value: Any, target: str = "") -> str:
    """A file's text. What would not open again is refused, by the checks that opening makes."""
    kind, head = format_of(value.kind), f'format = {FORMAT}\nkind = "{value.kind}"\n'
    try:
        if not kind.is_vast(value):
            text = head + kind.dumps(value)
            if bulk.is_light(text.encode()):
                return text
        text = head + packing.dumps(kind.checked(value))
        bulk.check_size(len(text), packing.MOST_BYTES)
    except Fault as fault:
        raise refusal("save", target, fault) from fault.__cause__
    return text


def save(path: Path | str, value: Any) -> None:
    atomic.write(path, dumps(value, str(path)).encode())
