"""The ships, classes and parts in a folder. A file is read again only when it has changed."""

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ..kinds import format_of
from ..rules.design.ship import FACTION, Design, ship_of
from . import files
from .errors import Fault, cause
from .figures import CONTROL

if TYPE_CHECKING:
    from ..rules.design.parts import Part

_LISTED = ("ship", "class", "part")
# As the app writes them.
_OTHER_KIND = re.compile(rb'format = (1\nrules = |\d+\nkind = "(?!ship"|class"|part"))')


class Listed(Struct, frozen=True):
    """A file: its design, a plain ship of its class, its part or, if it is broken, the reason."""

    path: Path
    design: Design | None
    error: str = ""
    saved: float = 0  # when the file was last written
    kind: str = "ship"
    part: "Part | None" = None


_Known = dict[str, tuple[tuple[int, ...], Listed | None]]  # path -> its stamp, and what it held
_scanned: dict[Path, _Known] = {}


def scan(folder: Path, shelf: str = "ship") -> list[Listed]:
    """The files in a folder that is meant for one kind, and in those inside it.

    An inner folder is the faction of ships that name none. Among ships, a battle is passed over.
    """
    before = _scanned.get(folder, {})
    now: _Known = {}
    for entry, parent in _toml_files(folder):
        try:
            stat, known = entry.stat(), before.get(entry.path)
            stamp = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
            if not known or known[0] != stamp:
                known = stamp, _read(entry, parent, folder, shelf)
        except OSError as error:  # with no stamp, the next scan tries it again
            known = (
                (),
                Listed(
                    parent / entry.name,
                    None,
                    f"Cannot open {entry.name}: {cause(error)}.",
                    kind=shelf,
                ),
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


def _read(entry: os.DirEntry[str], parent: Path, root: Path, shelf: str) -> Listed | None:
    if not entry.is_file():
        return None
    path = parent / entry.name
    try:
        content = files.contents(entry.path)
        if shelf == "ship" and _OTHER_KIND.match(content):
            return None
        kind, data = files.tables(content)
        if kind == "ship" and shelf == "class":
            kind = shelf
        if kind not in _LISTED and shelf == "ship":
            return None
        if kind not in _LISTED:
            raise Fault(f'it reads as a {kind}. If it is a {shelf}, add kind = "{shelf}"')
        shelf, saved = kind, entry.stat().st_mtime
        value = format_of(kind).read(data, "" if "name" in data else files.stem(entry.name))
    except Fault as fault:
        return Listed(path, None, str(files.refusal("open", entry.name, fault)), kind=shelf)
    if kind == "part":
        return Listed(path, None, saved=saved, kind=kind, part=value)
    design = ship_of(value) if kind == "class" else value
    if not design.faction and parent != root:
        folder = CONTROL.sub(" ", parent.relative_to(root).parts[0])
        design = replace(design, faction=folder[: FACTION.longest])
    return Listed(path, design, saved=saved, kind=kind)
