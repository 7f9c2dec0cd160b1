"""The ships to choose from: the user's folder, which it follows, and our samples."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from threading import Thread

from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ..paths import bundled
from ..rules.design.ship import Design
from ..search import natural, plain
from ..storage.library import Listed, scan
from . import places

_SETTLE_MS = 150  # copying a folder of ships is one change, not hundreds
_LOOK_MS = 15


def _in_order(entries: list[Listed]) -> list[Listed]:
    """By name. Broken files come first, where they will be noticed."""

    def place(entry: Listed) -> tuple[object, ...]:
        if entry.design is None:
            return False, natural(entry.path.name)
        return True, natural(entry.design.name), len(entry.path.name)

    return sorted(entries, key=place)


def _clashes(entries: list[Listed], folder: Path) -> dict[Path, str]:
    """The file's name, from the top of the library, for each ship whose name another has too."""
    names = [(entry.path, plain(entry.design.name).strip()) for entry in entries if entry.design]
    counts = Counter(name for _, name in names)
    return {path: str(path.relative_to(folder)) for path, name in names if counts[name] > 1}


class _Scan(Thread):
    """Reads the folders while the window stays alive. It touches nothing of Qt's."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.folder = places.ships_folder()
        self.own: list[Listed] = []
        self.samples: list[Listed] = []
        self.clashes: dict[Path, str] = {}
        self.start()

    def run(self) -> None:
        self.own, self.samples = _in_order(scan(self.folder)), _in_order(scan(bundled("ships")))
        self.clashes = _clashes(self.own, self.folder)


class Library(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.own: list[Listed] = []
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
        """The same for one list, each with a title that no other has."""
        names = {design.name for design in self.own_designs()}
        titles = []
        for entry in self.own:
            if design := entry.design:
                file = self.clashes.get(entry.path)
                name = design.name or design.outline
                titles.append((f"{name} ({file})" if file else name, design))
        for entry in self.samples:
            if design := entry.design:
                mark = " (sample)" if design.name in names else ""
                titles.append((design.name + mark, design))
        return titles

    def to_compare(self) -> list[Design]:
        """The same, named by those titles, for charts and forecasts."""
        return [replace(design, name=title) for title, design in self.titled()]

    def own_designs(self) -> list[Design]:
        if not self.loaded:
            if self._scan is None:
                self.refresh()
            self.wait()
        return [entry.design for entry in self.own if entry.design]

    def changed_designs(self, designs: Iterable[Design]) -> dict[Design, Design]:
        """For each that differs from the user's ship of its name, that ship as it is now.

        Of several with one name, it is the one that was saved last.
        """
        self.refresh()
        self.wait()
        oldest_first = sorted(self.own, key=lambda entry: entry.saved)
        named = {entry.design.name: entry.design for entry in oldest_first if entry.design}
        return {old: named[old.name] for old in designs if named.get(old.name, old) != old}

    def refresh(self) -> None:
        """Start looking at the folders again. `changed` follows if they differ."""
        self._stale = self._scan is not None
        if self._scan is None:
            self._scan = _Scan()
            self._watcher.addPath(str(self._scan.folder))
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
        if not self.loaded or (done.own, done.samples) != (self.own, self.samples):
            self.own, self.samples, self.loaded = done.own, done.samples, True
            self.clashes = done.clashes
            if inner := {entry.path.parent for entry in self.own} - {done.folder}:
                self._watcher.addPaths([str(folder) for folder in inner])
            self.changed.emit()
