"""A battle as the tables of a battle file, and back.

A begun battle and a scenario typed by hand have one form. The second only leaves more out.
"""

from functools import lru_cache
from hashlib import sha256
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ..play.copy_numbers import numbered
from ..play.log import Entry, Log
from ..play.state import Play
from ..pulse import pulse
from ..rules import hexes
from ..rules.battle import scenario
from ..rules.battle.ship import Ship
from ..rules.battle.sides import Side
from ..rules.battle.state import MOST_EVER, MOST_SHIPS, MOST_SIDES, Battle, Marker
from ..rules.design.classes import CLASSES
from ..rules.design.fields import resolve
from ..rules.design.ship import Design, template
from ..rules.dice.luck import Luck
from ..rules.registry import MODULES, book
from ..rules.values import Table
from . import design_table, history_text, replay_file, typed
from .battle_checks import check, playable
from .design_table import DesignTable
from .errors import Fault
from .figures import (
    CONTROL_IN_LINES,
    read_figures,
    read_list,
    write_figures,
)
from .migrations import format1, format1_dice
from .mission_file import read_goals, read_morale, read_order, write_goals, write_order
from .places import read_hex, read_index
from .spelling import folded, keyed, pick
from .syntax import TOO_MANY_SHIPS, unparse
from .terrain_file import check_planets, read_zones, write_zones

_PLAIN = (
    "name",
    "briefing",
    "notes",
    "real_dice",
    "show_figures",
    "no_gm",
    "points_limit",
    "round",
    "phase",
    "order",
    "played_on",
)
_CREWS = ("actions", "tilts")
_TABLES = (
    "result",
    "rulings",
    "sides",
    "goals",
    "ships",
    "zones",
    "markers",
    "designs",
    "shared",
    "agenda",
    *_CREWS,
    "campaign",
)
KEYS = ("rules", *_PLAIN, *_TABLES, "dice", "history", "end")
SHIP_KEYS = tuple(key for key in Ship.__struct_fields__ if key != "masked")
MOST_PLAIN_ENTRIES = 50_000  # a battle with a longer log is packed
_Health = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=8)
def _write_rulings(book_id: str, rulings: Table) -> dict[str, Any]:
    """Autosave asks at every change."""
    return write_figures(book(book_id).combat.rulings, rulings)


def write_setting(battle: Battle) -> dict[str, Any]:
    """All of the battle but its ships."""
    plain = to_builtins(replace(battle, ships=())) | {
        "rulings": _write_rulings(battle.book, battle.rulings),
        "markers": [to_builtins(mark) | {"at": hexes.label(mark.at)} for mark in battle.markers],
        "goals": write_goals(battle),
        "zones": write_zones(battle),
    }
    data = {"rules": battle.book} | {key: plain[key] for key in _PLAIN if key in plain}
    return data | {key: plain[key] for key in _TABLES if plain.get(key)}


def write_ship(ship: Ship, design_key: str) -> dict[str, Any]:
    row = to_builtins(replace(ship, design=design_key))
    if ship.standing_order:
        row["standing_order"] = write_order(ship.standing_order)
    return row | {"at": hexes.label(ship.at), "heading": hexes.HEADINGS[ship.heading]}


def saved_luck(play: Play) -> Luck:
    return play.luck if _has_seed(play.battle) else replace(play.luck, seed=0)


def write(play: Play, designs: DesignTable) -> dict[str, Any]:
    """Everything but the history."""
    battle, combat = play.battle, book(play.battle.book).combat
    names, started = [side.name for side in battle.sides], battle.started
    ships = []
    for ship in battle.ships:
        row = write_ship(ship, designs.key(ship.design))
        row["side"] = names[ship.side] if names.count(names[ship.side]) == 1 else ship.side
        if battle.sides[ship.side].bots:
            row["bot"] = ship.bot
        if not started:
            del row["id"]
            if ship.state == combat.fresh(ship.design):
                del row["state"]
        ships.append(row)
    data = write_setting(battle) | {
        "ships": ships,
        "designs": designs.rows,
        "dice": to_builtins(saved_luck(play)),
    }
    plain = {key: data[key] for key in ("rules", *_PLAIN) if key in data}
    return plain | {key: data[key] for key in (*_TABLES, "dice") if data.get(key)}


def _has_seed(battle: Battle) -> bool:
    return battle.started or bool(battle.agenda)


def checked(play: Play) -> dict[str, Any]:
    """All of the file's tables, if they would open. The last shows that it is not cut short.

    A fault in a rulebook must not cost the evening. So a battle that would fail its trial is
    saved with a seal, and opens untried for as long as nobody edits it.
    """
    designs, entries = DesignTable(), list(play.log)
    data = write(play, designs)
    history: dict[str, Any] = {"health": play.health, "log": entries}
    try:
        again = read_untried(data | {"history": history})
    except Fault:  # perhaps only for the log's text
        history["log"] = list(map(_cleaned, entries))
        again = read_untried(data | {"history": history})
    end = {}
    try:
        playable(again)
    except Fault:
        end = {"seal": _seal(again)}
    if replay := replay_file.pack(play, designs.key):
        history["replay"] = replay
        data["designs"] = designs.rows  # with those that only the history has
    return data | {"history": history, "end": end}


def dumps(play: Play) -> str:
    data = checked(play)
    history, end = data.pop("history"), data.pop("end")
    pulse()
    middle = history_text.dumps(**history) if any(history.values()) else ""
    pulse()
    return f"{unparse(data)}{middle}\n{unparse({'end': end})}"


def _seal(play: Play) -> str:
    return sha256(unparse(write(play, DesignTable())).encode()).hexdigest()[:16]


def _cleaned(entry: Entry) -> Entry:
    """The past cannot be edited, so a stray control character there must not stop a save."""
    words, working = (CONTROL_IN_LINES.sub(" ", part) for part in (entry.text, entry.working))
    return replace(entry, text=words, working=working)


def read(table: dict[str, Any], name: str = "") -> Play:
    """The battle in a file's tables, checked. `name` serves if it gives none."""
    _check_crowd(table.get("ships", []))
    data = keyed(table, KEYS, ())
    if "end" not in data:
        raise Fault("it is cut short: a battle file that gives its format must close with [end]")
    end = keyed(data["end"], ("seal",), ("end",))
    play = read_untried(data, name)
    return play if end and end["seal"] in (_seal(play), format1.SEALED) else playable(play)


def _check_crowd(ships: object) -> None:
    rows = read_list(ships, ("ships",))
    removed = sum(isinstance(row, dict) and row.get("out") == "removed" for row in rows)
    if len(rows) > MOST_EVER or len(rows) - removed > MOST_SHIPS:
        raise Fault(TOO_MANY_SHIPS)


def read_untried(
    data: dict[str, Any], name: str = "", designs: dict[str, Design] | None = None
) -> Play:
    """Checked against the format, but not yet against its rules. `designs` replace its own."""
    if "rules" not in data:
        raise Fault(f"is missing. It names the rulebook: {', '.join(MODULES)}", ("rules",))
    pulse()
    setting, designs = _read_setting(data, name), designs or read_designs(data)
    battle = _read_missions(data, _read_ships(data, setting, designs))
    dice, in_turn = format1_dice.split(data.get("dice", {}))
    luck = typed.convert(dice, Luck, ("dice",))
    if luck.seed and not _has_seed(battle):
        raise Fault("cannot be set: a scenario has no seed until it starts", ("dice", "seed"))
    history = keyed(data.get("history", {}), ("health", "log", "replay"), ("history",))
    log = Log(typed.convert(history.get("log", ()), list[Entry], ("history", "log")))
    health = typed.convert(history.get("health", ()), _Health, ("history", "health"))
    play = Play(
        battle, log, luck, health, replay_file.read(history.get("replay", ()), log, designs)
    )
    check(play)
    if in_turn:
        play = format1_dice.named(play, in_turn)
        check(play)
    return play


def _rows(data: dict[str, Any], key: str, keys: tuple[str, ...], most: int | None = None) -> Any:
    rows = enumerate(read_list(data.get(key, []), (key,), most))
    return [(keyed(row, keys, (key, place)), (key, place)) for place, row in rows]


def _read_setting(data: dict[str, Any], name: str) -> Battle:
    """All of the battle but its ships."""
    blank = scenario.new_battle(pick(data["rules"], MODULES, ("rules",)), name or "Unnamed battle")
    combat = book(blank.book).combat
    rulings = read_figures(combat.rulings, data.get("rulings", {}), ("rulings",))
    sides = [
        read_morale(row, where)
        for row, where in _rows(data, "sides", Side.__struct_fields__, MOST_SIDES)
    ]
    markers = [
        row | ({"at": read_hex(row["at"], (*where, "at"))} if "at" in row else {})
        for row, where in _rows(data, "markers", Marker.__struct_fields__)
    ]
    setting = {key: data[key] for key in (*_PLAIN, "result", *_CREWS, "campaign") if key in data}
    setting |= {"book": blank.book, "rulings": {}, "shared": None, "markers": markers}
    setting |= {"sides": sides if "sides" in data else blank.sides}
    return replace(
        typed.convert({"name": blank.name} | setting, Battle),
        rulings=resolve(combat.rulings, rulings),
        zones=read_zones(data.get("zones", []), blank.book),
        shared=typed.convert(
            data.get("shared", {}), book(blank.book).saving.shared_type, ("shared",)
        ),
        agenda=typed.agenda(data.get("agenda", ()), blank.book),
    )


def read_designs(data: dict[str, Any]) -> dict[str, Design]:
    designs = design_table.read(data.get("designs", {}))
    taken = set(map(folded, designs))
    return {name: template(name) for name in CLASSES if folded(name) not in taken} | designs


def _read_ships(data: dict[str, Any], battle: Battle, designs: dict[str, Design]) -> Battle:
    combat = book(battle.book).combat
    sides = [side.name for side in battle.sides]
    if len(sides) < 2:
        raise Fault("must list at least two sides", ("sides",))
    ships: list[Ship] = []
    unnamed = False
    _check_crowd(data.get("ships", []))
    for row, where in _rows(data, "ships", SHIP_KEYS):
        for key in ("design", "side"):
            if key not in row:
                raise Fault("is missing", (*where, key))
        design = row["design"] = designs[pick(row["design"], designs, (*where, "design"))]
        side = row["side"] = read_index(row["side"], sides, (*where, "side"))
        row = read_morale(row, where) | {"standing_order": None}  # it may name a later ship
        if "at" in row:
            row["at"] = read_hex(row["at"], (*where, "at"))
        if "heading" in row:
            row["heading"] = read_index(row["heading"], hexes.HEADINGS, (*where, "heading"))
        if "state" in row:
            row["state"] = typed.convert(
                row["state"], book(battle.book).saving.state_type, (*where, "state")
            )
        else:
            row["state"] = combat.fresh(design)
        if row.get("wing") and (first := _first_of_wing(ships, row["wing"], side)):
            row = {"at": first.at, "heading": first.heading} | row
        if row.get("out") == "removed":
            row = {"name": design.name} | row
        elif not {"name", "at", "heading"} <= row.keys():
            so_far = replace(battle, ships=tuple(ships))
            unseen = row.get("hidden") is True or row.get("out") == "waiting"
            usual = scenario.with_ships(so_far, design, side, 1, row.get("at"), unseen).ships[-1]
            unnamed = unnamed or "name" not in row
            row = {"name": usual.name, "at": usual.at, "heading": usual.heading} | row
        ship = typed.convert({"id": len(ships), "bot": battle.sides[side].bots} | row, Ship, where)
        if ship.id != len(ships):
            raise Fault(f"must be {len(ships)}: ships are numbered in order", (*where, "id"))
        ships.append(ship)
    battle = replace(battle, ships=tuple(ships))
    return numbered(battle) if unnamed else battle


def _first_of_wing(ships: list[Ship], wing: object, side: int) -> Ship | None:
    return next((ship for ship in ships if ship.wing == wing and ship.side == side), None)


def _read_missions(data: dict[str, Any], battle: Battle) -> Battle:
    """With all that names ships, now that they are there."""
    for ship, (row, where) in zip(battle.ships, _rows(data, "ships", SHIP_KEYS), strict=True):
        if "standing_order" in row:
            order = read_order(row["standing_order"], battle, (*where, "standing_order"))
            battle = battle.put(replace(ship, standing_order=order))
    battle = replace(battle, goals=read_goals(data.get("goals", []), battle))
    if battle.zones and not battle.started:
        check_planets(battle)
    return battle
