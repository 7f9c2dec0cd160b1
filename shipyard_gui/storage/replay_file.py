"""A battle's recent commands, saved so that undo and corrections outlast a restart.

The saved state is the truth, and this is a convenience. So it is packed small, is never migrated,
and is dropped without a word if it cannot be read.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import MsgspecError, Struct, msgpack
from msgspec.structs import replace

from ..play.history import recent
from ..play.log import Log
from ..play.state import Command, Play, Record, Stretch
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.design.ship import Design
from ..rules.dice.luck import Luck
from ..rules.registry import book
from ..rules.values import Table, frozen, saved_kinds
from . import packing, typed

_DESIGN = "design key"  # the one key of a table that stands for a design in a command


def items(play: Play) -> list[Play | Record]:
    """Each stretch's start, then its records."""
    found: list[Play | Record] = []
    for stretch in recent(play):
        found.append(stretch.start)
        found += stretch.records
    return found


def write_item(item: Play | Record, key_of: Callable[[Design], str]) -> Any:
    """For msgpack. It names designs by key, and a start's log by its length."""
    if isinstance(item, Record):
        return item if item.command.is_move and not item.replaced else _keyed(item, key_of)
    ships: Any = [replace(ship, design=key_of(ship.design)) for ship in item.battle.ships]
    battle = replace(item.battle, ships=ships)
    return {"battle": battle, "dice": item.luck, "health": item.health, "entries": len(item.log)}


def _keyed(value: Any, key_of: Callable[[Design], str]) -> Any:
    """With a key in the place of each design, however deep in a command it is."""
    if isinstance(value, Design):
        return {_DESIGN: key_of(value)}
    if isinstance(value, tuple):
        return tuple([_keyed(item, key_of) for item in value])
    if isinstance(value, Struct):
        fields = {name: getattr(value, name) for name in value.__struct_fields__}
        keyed = {name: _keyed(field, key_of) for name, field in fields.items()}
        return value if keyed == fields else replace(value, **keyed)
    return value


def _unkeyed(value: Any, designs: Mapping[str, Design]) -> Any:
    """Plain data frozen, with its designs put back."""
    if isinstance(value, dict):
        if _DESIGN in value:
            return designs[value[_DESIGN]]
        return Table({key: _unkeyed(item, designs) for key, item in value.items()})
    if isinstance(value, list):
        return tuple([_unkeyed(item, designs) for item in value])
    return value


def pack(play: Play, key_of: Callable[[Design], str]) -> str:
    if written := [write_item(item, key_of) for item in items(play)]:
        return " ".join(packing.pack(msgpack.encode(written)))
    return ""


def read(data: Any, log: Log, designs: Mapping[str, Design]) -> tuple[Stretch, ...]:
    """From what `pack` gave, or the same items as an autosave holds them."""
    try:
        if isinstance(data, str):
            data = msgpack.decode(packing.unpack(data.split()))
        stretches: list[tuple[Play, list[Record]]] = []
        for item in data:
            if "battle" in item:
                stretches.append((_read_start(item, log, designs), []))
            else:
                stretches[-1][1].append(_read_record(item, designs))
    except (MsgspecError, ValueError, LookupError, TypeError, RecursionError):
        return ()
    return tuple(Stretch(start, tuple(records), from_file=True) for start, records in stretches)


@cache
def _commands() -> Any:
    return saved_kinds(Command)


def _read_record(item: dict[str, Any], designs: Mapping[str, Design]) -> Record:
    command = typed.convert(_unkeyed(item["command"], designs), _commands())
    replaced = tuple(_read_record(each, designs) for each in item.get("replaced", ()))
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
