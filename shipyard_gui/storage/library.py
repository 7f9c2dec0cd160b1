"""The ships in a folder. A file is read again only when it has changed."""

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ..rules.design.ship import Design
from . import files, ship_file
from .errors import Fault, cause

_NO_SHIP = re.compile(rb'format = \d+\n(rules = |kind = "(?!ship"))')  # as the app writes them


class Listed(Struct, frozen=True):
    """A ship file: its design or, if it is broken, the reason."""

    path: Path
    design: Design | None
    error: str = ""
    saved: float = 0  # when the file was last written


_Known = dict[str, tuple[tuple[int, ...], Listed | None]]  # path -> its stamp, and what it held
_scanned: dict[Path, _Known] = {}


def scan(folder: Path) -> list[Listed]:
    """Every ship file in a folder and those inside it. Other kinds are passed over."""
    before = _scanned.get(folder, {})
    now: _Known = {}
    for entry, parent in _toml_files(folder):
        try:
            stat, known = entry.stat(), before.get(entry.path)
            stamp = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
            if not known or known[0] != stamp:
                known = stamp, _read(entry, parent)
        except OSError as error:  # with no stamp, the next scan tries it again
            known = (
                (),
                Listed(parent / entry.name, None, f"Cannot open {entry.name}: {cause(error)}."),
            )
        now[entry.path] = known
    _scanned[folder] = now
    return [listed for _, listed in now.values() if listed]


def _toml_files(root: Path) -> Iterator[tuple[os.DirEntry[str], Path]]:
    """With any link that leads nowhere. A linked folder is followed once, and after the others."""
    home = Path(os.path.realpath(root))
    seen = {str(folder) for folder in home.parents}  # or a link upwards would list the whole disk
    folders, links = deque([root]), deque[Path]()
    while folders or links:
        folder = (folders or links).popleft()
        real = os.path.realpath(folder)
        if real in seen:
            continue
        seen.add(real)
        for entry in _entries(folder):
            is_link = entry.is_symlink()
            if is_link and not os.path.exists(entry.path):  # noqa: PTH110
                yield entry, folder
            elif entry.is_dir():
                (links if is_link else folders).append(folder / entry.name)
            elif entry.name.lower().endswith(".toml"):
                yield entry, folder


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as found:
            shown = [entry for entry in found if not entry.name.startswith(".")]
    except OSError:
        return []
    return sorted(shown, key=lambda entry: entry.name.casefold())


def _read(entry: os.DirEntry[str], parent: Path) -> Listed | None:
    if not entry.is_file():
        return None
    path = parent / entry.name
    try:
        content = files.contents(entry.path)
        if _NO_SHIP.match(content):
            return None
        kind, data = files.tables(content)
        if kind != "ship":
            return None
        design = ship_file.read(data, "" if "name" in data else files.stem(entry.name))
        return Listed(path, design, saved=entry.stat().st_mtime)
    except Fault as fault:
        return Listed(path, None, str(files.refusal("open", entry.name, fault)))
