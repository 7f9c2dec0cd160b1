"""A battle's recent commands, saved so that undo and corrections outlast a restart.

The saved state is the truth, and this is a convenience. So it is packed small, is never migrated,
and is dropped without a word if it cannot be read.
"""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import MsgspecError, msgpack
from msgspec.structs import replace

from ..play.history import recent
from ..play.log import Log
from ..play.state import Command, Play, Record, Stretch
from ..rules.battle.state import Battle, Ship
from ..rules.design.ship import Design
from ..rules.dice.luck import Luck
from ..rules.registry import book
from ..rules.values import frozen, saved_kinds
from . import typed

_MOST_BYTES = 64 * 2**20


def items(play: Play) -> list[Play | Record]:
    """Each stretch's start, then its records."""
    found: list[Play | Record] = []
    for stretch in recent(play):
        found.append(stretch.start)
        found += stretch.records
    return found


def write_item(item: Play | Record, key_of: Callable[[Design], str]) -> Any:
    """For msgpack. A start names its designs by key, and its log by length."""
    if isinstance(item, Record):
        return item
    ships: Any = [replace(ship, design=key_of(ship.design)) for ship in item.battle.ships]
    battle = replace(item.battle, ships=ships)
    return {"battle": battle, "dice": item.luck, "health": item.health, "entries": len(item.log)}


def pack(play: Play, key_of: Callable[[Design], str]) -> str:
    if written := [write_item(item, key_of) for item in items(play)]:
        return b2a_base64(zlib.compress(msgpack.encode(written), 1), newline=False).decode()
    return ""


def read(data: Any, log: Log, designs: Mapping[str, Design]) -> tuple[Stretch, ...]:
    """From what `pack` gave, or the same items as an autosave holds them."""
    try:
        if isinstance(data, str):
            data = msgpack.decode(zlib.decompressobj().decompress(a2b_base64(data), _MOST_BYTES))
        stretches: list[tuple[Play, list[Record]]] = []
        for item in data:
            if "battle" in item:
                stretches.append((_read_start(item, log, designs), []))
            else:
                stretches[-1][1].append(_read_record(item))
    except (MsgspecError, zlib.error, ValueError, LookupError, TypeError, RecursionError):
        return ()
    return tuple(Stretch(start, tuple(records), from_file=True) for start, records in stretches)


@cache
def _commands() -> Any:
    return saved_kinds(Command)


def _read_record(item: dict[str, Any]) -> Record:
    command = typed.convert(frozen(item["command"]), _commands())
    replaced = tuple(map(_read_record, item.get("replaced", ())))
    record = typed.convert(item | {"command": Command(), "replaced": ()}, Record)
    return replace(record, command=command, replaced=replaced)


def _read_start(item: dict[str, Any], log: Log, designs: Mapping[str, Design]) -> Play:
    setting = item["battle"]
    saving = book(setting["book"]).saving
    ships = [row | {"design": designs[row["design"]]} for row in setting["ships"]]
    battle = replace(
        typed.convert(setting | {"agenda": (), "ships": ()}, Battle),
        shared=typed.convert(setting["shared"], saving.shared_type),
        ships=typed.convert(ships, tuple[Ship[saving.state_type], ...]),  # type: ignore[name-defined]
        agenda=typed.agenda(setting.get("agenda", ()), setting["book"]),
    )
    luck = typed.convert(item["dice"], Luck)
    return Play(battle, log.first(item["entries"]), luck, frozen(item["health"]))
