"""Autosave: a folder of journals for each document, so that a change costs only what changed.

A journal's first record holds the whole document, and each later one what differs from the one
before. A record carries its length and checksum, so one that a kill cut short is left out. When a
journal has doubled, the next generation begins, and the oldest is dropped.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import MsgspecError, Struct, msgpack
from msgspec.structs import replace

from ..play.log import Entry, Log
from ..play.state import Play
from ..rules.battle.state import Battle, Ship
from ..rules.design.ship import Design
from ..rules.dice.luck import Luck
from ..rules.registry import book
from . import typed

GENERATIONS = 3
_LEAST_GROWTH = 2**18  # bytes that a journal grows by before it gives way to the next
_HEADER = struct.Struct("<II")


class Origin(Struct, frozen=True):
    """How a document stands to its file."""

    path: bytes = b""
    digest: str = ""  # of the file, as the document last saw it
    unsaved: bool = True


class Saved(Struct, frozen=True):
    value: Design | Play
    origin: Origin
    when: datetime


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._generation = 0
        self._room = 0  # bytes left in this generation
        self._last: Design | Play | None = None
        self._designs: dict[Design, int] = {}

    def record(self, value: Design | Play, origin: Origin) -> None:
        """Raises OSError if it cannot. The next record then begins a generation afresh."""
        room, self._room = self._room, 0
        fresh = room <= 0
        if fresh:
            self._last, self._designs = None, {}
        body = msgpack.encode({"origin": origin} | self._changes(value))
        framed = _HEADER.pack(len(body), crc32(body)) + body
        if fresh:
            self._begin(framed)
        else:
            with self._path(self._generation).open("r+b") as file:
                file.seek(0, 2)
                file.write(framed)
        self._last = value
        self._room = max(len(framed), _LEAST_GROWTH) if fresh else room - len(framed)

    def _path(self, generation: int) -> Path:
        return self.folder / f"{generation:08}.journal"

    def _begin(self, framed: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._path(self._generation + 1).write_bytes(framed)
        self._generation += 1
        with suppress(OSError):
            self._path(self._generation - GENERATIONS).unlink()

    def _changes(self, value: Design | Play) -> dict[str, Any]:
        if isinstance(value, Design):
            return {"design": value}
        last = self._last if isinstance(self._last, Play) else Play(replace(value.battle, ships=()))
        before, designs, ships = last.battle.ships, [], []
        for place, ship in enumerate(value.battle.ships):
            if place >= len(before) or ship is not before[place]:
                if ship.design not in self._designs:
                    self._designs[ship.design] = len(self._designs)
                    designs.append(ship.design)
                ships.append(replace(ship, design=self._designs[ship.design]))
        kept = value.log.shared_with(last.log)
        record = {
            "battle": replace(value.battle, ships=()),
            "count": len(value.battle.ships),
            "designs": designs,
            "ships": ships,
            "luck": value.luck,
            "kept": kept,
            "log": value.log.since(kept),
        }
        return record if value.health is last.health else record | {"health": value.health}


def latest(folder: Path) -> Saved | None:
    """The newest whole record in a folder, from an older generation if need be."""
    for path in sorted(folder.glob("*.journal"), reverse=True):
        with suppress(OSError, MsgspecError, ValueError, LookupError):
            if records := list(_records(path.read_bytes())):
                origin = typed.convert(records[-1]["origin"], Origin)
                when = datetime.fromtimestamp(path.stat().st_mtime)
                return Saved(_replayed(records), origin, when)
    return None


def _records(data: bytes) -> Iterator[dict[str, Any]]:
    at = 0
    while at + _HEADER.size < len(data):
        length, checksum = _HEADER.unpack_from(data, at)
        body = data[at + _HEADER.size : (at := at + _HEADER.size + length)]
        if not body or len(body) != length or crc32(body) != checksum:
            return
        yield msgpack.decode(body)


def _replayed(records: list[dict[str, Any]]) -> Design | Play:
    last = records[-1]
    if "design" in last:
        return typed.convert(last["design"], Design)
    designs, health = [], ()
    rows: dict[int, dict[str, Any]] = {}
    log: list[Any] = []
    for record in records:
        designs += [typed.convert(design, Design) for design in record["designs"]]
        rows |= {row["id"]: row for row in record["ships"]}
        log[record["kept"] :] = record["log"]
        health = record.get("health", health)
    setting = last["battle"]
    saving = book(setting["book"]).saving
    ship_type = Ship[saving.state_type]  # type: ignore[name-defined]
    ships = [rows[i] | {"design": designs[rows[i]["design"]]} for i in range(last["count"])]
    battle = replace(
        typed.convert(setting | {"agenda": ()}, Battle),
        shared=typed.convert(setting["shared"], saving.shared_type),
        ships=tuple(typed.convert(ship, ship_type) for ship in ships),
        agenda=typed.agenda(setting.get("agenda", ()), setting["book"]),
    )
    entries = typed.convert(log, list[Entry])
    return Play(battle, Log(entries), typed.convert(last["luck"], Luck), tuple(map(tuple, health)))
