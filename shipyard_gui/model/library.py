"""The ships to choose from: the user's folders, which it follows, and our samples."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ..paths import bundled
from ..rules.design.ship import Design, OwnClass
from ..search import natural, plain
from ..storage.library import Listed, scan
from . import places

if TYPE_CHECKING:
    from ..rules.design.parts import Part

T = TypeVar("T")
_SETTLE_MS = 150  # copying a folder of ships is one change, not hundreds
_LOOK_MS = 15


def _in_order(entries: list[Listed]) -> list[Listed]:
    """By name. Broken files come first, where they will be noticed."""

    def place(entry: Listed) -> tuple[object, ...]:
        value = entry.design or entry.part
        if value is None:
            return False, natural(entry.path.name)
        return True, natural(value.name), len(entry.path.name)

    return sorted(entries, key=place)


def _clashes(entries: list[Listed], folders: Iterable[Path]) -> dict[Path, str]:
    """The file's name, from the top of the library, for each ship whose name another has too."""
    names = [(entry.path, plain(entry.design.name).strip()) for entry in entries if entry.design]
    counts = Counter(name for _, name in names)
    return {
        path: str(path.relative_to(folder))
        for path, name in names
        for folder in folders
        if counts[name] > 1 and path.is_relative_to(folder)
    }


def _identity(value: "Design | Part") -> tuple[str, ...]:
    name = plain(value.name).strip()
    return (name,) if isinstance(value, Design) else (name, value.book, value.fits)


def by_faction(things: Iterable[T], design_of: Callable[[T], Design | None]) -> dict[str, list[T]]:
    """Those that have one, in order of faction, each spelt as most of its ships spell it."""
    spellings: dict[str, Counter[str]] = {}
    groups: dict[str, list[T]] = {}
    for thing in things:
        design = design_of(thing)
        if design and (faction := design.faction.strip()):
            spellings.setdefault(plain(faction), Counter())[faction] += 1
            groups.setdefault(plain(faction), []).append(thing)
    titled = {spellings[key].most_common(1)[0][0]: members for key, members in groups.items()}
    return {title: titled[title] for title in sorted(titled, key=natural)}


class _Scan(Thread):
    """Reads the folders while the window stays alive. It touches nothing of Qt's."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.folders = {
            "ship": places.ships_folder(),
            "class": places.folder_for("class"),
            "part": places.folder_for("part"),
        }
        self.found: dict[str, list[Listed]] = {kind: [] for kind in self.folders}
        self.samples: list[Listed] = []
        self.clashes: dict[Path, str] = {}
        self.start()

    def run(self) -> None:
        entries = [entry for kind, folder in self.folders.items() for entry in scan(folder, kind)]
        for entry in _in_order(entries):
            self.found[entry.kind].append(entry)
        self.samples = _in_order(scan(bundled("ships")))
        for kind in ("ship", "class"):
            self.clashes |= _clashes(self.found[kind], self.folders.values())


class Library(QObject):
    changed = Signal()
    book_changed = Signal()  # the group's, and so every ship's points

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.own: list[Listed] = []
        self.classes: list[Listed] = []
        self.parts: list[Listed] = []
        self.samples: list[Listed] = []
        self.clashes: dict[Path, str] = {}  # file names, to tell ships of one name apart
        self.loaded = False
        self._scan: _Scan | None = None
        self._stale = False  # the folder changed during the scan
        self._looking = QTimer(self, interval=_LOOK_MS)
        self._looking.timeout.connect(self._look)
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self.refresh)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._settle)

    def designs(self) -> list[Design]:
        """The user's, then ours."""
        return self.own_designs() + [entry.design for entry in self.samples if entry.design]

    def titled(self) -> list[tuple[str, Design]]:
        """The same for one list, with the user's classes, each with a title that no other has."""
        names = {design.name for design in self.own_designs()}
        titles = []
        for entry in self.own:
            if design := entry.design:
                file = self.clashes.get(entry.path)
                name = design.name or design.outline
                titles.append((f"{name} ({file})" if file else name, design))
        for entry in self.classes:
            if design := entry.design:
                titles.append(
                    (f"{design.name} ({self.clashes.get(entry.path, 'your class')})", design)
                )
        for entry in self.samples:
            if design := entry.design:
                mark = " (sample)" if design.name in names else ""
                titles.append((design.name + mark, design))
        return titles

    def to_compare(self) -> list[Design]:
        """The same, named by those titles, for charts and forecasts."""
        return [replace(design, name=title) for title, design in self.titled()]

    def own_designs(self) -> list[Design]:
        self._load()
        return [entry.design for entry in self.own if entry.design]

    def own_classes(self) -> list[Design]:
        """A plain ship of each."""
        self._load()
        return [entry.design for entry in self.classes if entry.design]

    def read_so_far(self) -> list[Design]:
        """The user's ships and classes, and the samples. It never waits."""
        return [entry.design for entry in (*self.own, *self.classes, *self.samples) if entry.design]

    def own_parts(self) -> list["Part"]:
        """Those read so far: it never waits."""
        return [entry.part for entry in self.parts if entry.part]

    def file_of(self, value: "OwnClass | Part") -> Path | None:
        """Where the class of its name is kept, or the part of its name, book and list."""
        self.refresh()
        self.wait()
        for entry in self.classes if isinstance(value, Design) else self.parts:
            kept = entry.design or entry.part
            if kept and _identity(kept) == _identity(value):
                return entry.path
        return None

    def _load(self) -> None:
        if not self.loaded:
            if self._scan is None:
                self.refresh()
            self.wait()

    def changed_designs(self, designs: Iterable[Design]) -> dict[Design, Design]:
        """For each that differs from the user's ship of its name, that ship as it is now.

        Of several with one name, it is the one that was saved last. A faction is no difference.
        """
        self.refresh()
        self.wait()
        oldest_first = sorted(self.own, key=lambda entry: entry.saved)
        named = {entry.design.name: entry.design for entry in oldest_first if entry.design}
        return {
            old: named[old.name]
            for old in designs
            if replace(named.get(old.name, old), faction=old.faction) != old
        }

    def refresh(self) -> None:
        """Start looking at the folders again. `changed` follows if they differ."""
        self._stale = self._scan is not None
        if self._scan is None:
            self._scan = _Scan()
            self._watcher.addPaths([str(folder) for folder in self._scan.folders.values()])
            self._looking.start()

    def wait(self) -> None:
        """Finish any scan that is under way."""
        while self._scan:
            self._scan.join()
            self._look()

    def _settle(self) -> None:
        self._settling.start()

    def _look(self) -> None:
        done = self._scan
        if done is None or done.is_alive():
            return
        self._scan = None
        self._looking.stop()
        if self._stale:
            self.refresh()
        found = (*done.found.values(), done.samples)
        if not self.loaded or found != (self.own, self.classes, self.parts, self.samples):
            self.own, self.classes, self.parts, self.samples = found
            self.clashes, self.loaded = done.clashes, True
            used = {entry.path.parent for entry in (*self.own, *self.classes, *self.parts)}
            if inner := used - set(done.folders.values()):
                self._watcher.addPaths([str(folder) for folder in inner])
            self.changed.emit()
