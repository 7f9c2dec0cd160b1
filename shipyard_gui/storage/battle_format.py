"""Battles as a kind of document, and what each change to one adds to its autosave."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ..play.log import Log
from ..play.state import Play
from ..rules.design.ship import Design
from ..rules.registry import book
from ..rules.values import counted
from . import battle_file, replay_file
from .design_table import DesignTable
from .formats import Format, Tables
from .patches import Patch, row_patches


class _Patcher:
    def __init__(self) -> None:
        self._last: Play | None = None
        self._setting: Tables = {}
        self._history: list[Any] = []
        self._designs = DesignTable()
        self._patches: list[Patch] = []

    def __call__(self, play: Play) -> list[Patch]:
        last = self._last or Play(replace(play.battle, ships=()), Log())
        patches = self._patches = []
        setting = battle_file.write_setting(play.battle)
        patches += [Patch((key,)) for key in self._setting if key not in setting]
        patches += [
            Patch((key,), value)
            for key, value in setting.items()
            if self._setting.get(key) != value
        ]
        patches += row_patches(("ships",), last.battle.ships, play.battle.ships, self._row)
        luck, last_luck = battle_file.saved_luck(play), battle_file.saved_luck(last)
        for key in ("seed", "answers", "tilts", "handed_over", "ahead", "names"):
            if self._last is None or getattr(luck, key) != getattr(last_luck, key):
                patches.append(Patch(("dice", key), getattr(luck, key)))
        patches += row_patches(("dice", "made"), last.luck.made, luck.made, dict)
        patches += row_patches(("history", "health"), last.health, play.health, list)
        kept = play.log.shared_with(last.log)
        patches.append(Patch(("history", "log"), play.log.since(kept), kept))
        history = replay_file.items(play)
        patches += row_patches(("history", "replay"), self._history, history, self._item)
        self._last, self._setting, self._history = play, setting, history
        return patches

    def _key(self, design: Design) -> str:
        known = len(self._designs.rows)
        key = self._designs.key(design)
        if len(self._designs.rows) > known:
            self._patches.append(Patch(("designs", key), self._designs.rows[key]))
        return key

    def _row(self, ship: Any) -> Tables:
        return battle_file.write_ship(ship, self._key(ship.design)) | {"bot": ship.bot}

    def _item(self, item: Any) -> Any:
        return replay_file.write_item(item, self._key)


class _BattleFormat(Format[Play]):
    def write(self, value: Play) -> Tables:
        return battle_file.write(value, DesignTable())

    def read(self, tables: Tables, name: str = "") -> Play:
        return battle_file.read(tables, name)

    def checked(self, value: Play) -> Tables:
        return battle_file.checked(value)

    def is_vast(self, value: Play) -> bool:
        return len(value.log) > battle_file.MOST_PLAIN_ENTRIES

    def stage(self, value: Play) -> str:
        if value.battle.campaign:  # the campaign keeps the encounter
            return ""
        return "played" if value.battle.started else "set-up"

    def stands_alone(self, value: Play) -> bool:
        return value.battle.campaign is None

    def progress(self, value: Play) -> str:
        return f"round {value.battle.round}" if value.battle.round else ""

    def dumps(self, value: Play) -> str:
        return battle_file.dumps(value)

    def recover(self, tables: Tables) -> Play:
        return battle_file.read_untried(tables)

    def patcher(self) -> Callable[[Play], list[Patch]]:
        return _Patcher()

    def summary(self, value: Play) -> str:
        battle = value.battle
        stage = f"round {max(1, battle.round)}" if battle.started else "not yet begun"
        ships = counted(len(battle.listed()), "ship")
        return f"{book(battle.book).title} battle, {ships}, {'over' if battle.result else stage}"


BATTLE = _BattleFormat()
