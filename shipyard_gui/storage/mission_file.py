"""Goals, morale and standing orders in a battle file. Sides and ships go by their names."""

from typing import Any, get_args

from msgspec import to_builtins

from ..rules import hexes
from ..rules.battle import goals
from ..rules.battle.ship import StandingOrder
from ..rules.battle.sides import LAST_DEADLINE, MOST_GOALS, Goal, GoalKind, Morale
from ..rules.battle.state import Battle
from ..rules.design.fields import Number
from ..rules.registry import book
from . import typed
from .errors import Fault, Where, shown
from .figures import read_list, read_number
from .places import read_hex, read_index
from .spelling import keyed, pick

# The keys of each standing order. The first must be given.
_ORDER_KEYS = {"go": ("at", "radius"), "guard": ("ship",), "hunt": ("ship",), "flee": ()}


def write_goals(battle: Battle) -> list[dict[str, Any]]:
    """A name that would not say which is meant gives way to a number."""
    sides, rows = [side.name for side in battle.sides], []
    names = [ship.name for ship in battle.listed()] if battle.goals else []
    for goal in battle.goals:
        row = to_builtins(goal)
        if sides.count(sides[goal.side]) == 1:
            row["side"] = sides[goal.side]
        if goal.ships:
            row["ships"] = [
                ship.name if ship.out != "removed" and names.count(ship.name) == 1 else ship.id
                for ship in (battle.ships[each] for each in goal.ships)
            ]
        if goal.at is not None:
            row["at"] = hexes.label(goal.at)
        rows.append(row)
    return rows


def read_ship(value: object, battle: Battle, where: Where) -> int:
    """A ship's id, given by name or by number."""
    if not isinstance(value, str):
        return read_number(Number(0, len(battle.ships) - 1), value, where)
    ships = battle.listed()
    name = pick(value, dict.fromkeys(ship.name for ship in ships), where)
    found = [ship.id for ship in ships if ship.name == name]
    if len(found) > 1:
        raise Fault(f"could be any of {len(found)} ships called {shown(name)}: rename them", where)
    return found[0]


def read_goals(data: object, battle: Battle) -> tuple[Goal, ...]:
    rows = enumerate(read_list(data, ("goals",), MOST_GOALS))
    return tuple(_read_goal(row, battle, ("goals", place)) for place, row in rows)


def _read_goal(table: object, battle: Battle, where: Where) -> Goal:
    row = keyed(table, Goal.__struct_fields__, where)
    for key in ("side", "kind"):
        if key not in row:
            raise Fault("is missing", (*where, key))
    row["side"] = read_index(row["side"], [side.name for side in battle.sides], (*where, "side"))
    kind = row["kind"] = pick(row["kind"], get_args(GoalKind), (*where, "kind"))
    if why := goals.why_not_in_book(battle.book, kind):
        raise Fault(f"cannot be {shown(kind)}: {why}", (*where, "kind"))
    ships = row.get("ships", [])
    ships = read_list([ships] if isinstance(ships, str) else ships, (*where, "ships"))
    ids = [read_ship(ship, battle, (*where, "ships", place)) for place, ship in enumerate(ships)]
    row["ships"] = list(dict.fromkeys(ids))
    _read_area(row, kind, where)
    _read_deadline(row, kind, battle, (*where, "round"))
    return typed.convert(row, Goal, where)


def _read_area(row: dict[str, Any], kind: str, where: Where) -> None:
    if kind not in goals.WITH_AREA:
        for key in ("at", "radius"):
            if key in row:
                raise Fault(f"has no use here: a goal to {kind} has no area", (*where, key))
    elif "at" not in row:
        raise Fault(f'is missing: the centre of the area to {kind}, like "14,15"', (*where, "at"))
    else:
        row["at"] = read_hex(row["at"], (*where, "at"))


def _read_deadline(row: dict[str, Any], kind: str, battle: Battle, where: Where) -> None:
    if "round" not in row:
        if kind == "hold":
            raise Fault("is missing: the round at whose end the area must be held", where)
        return
    last = row["round"] = read_number(Number(1, LAST_DEADLINE), row["round"], where)
    if last < battle.round and not row.get("outcome"):
        raise Fault(f"has passed: it is {last}, and the battle is in round {battle.round}", where)


def read_morale(row: dict[str, Any], where: Where) -> dict[str, Any]:
    """A side's or a ship's keys, with its morale as we spell it."""
    if not row.get("morale"):
        return row
    return row | {"morale": pick(row["morale"], get_args(Morale), (*where, "morale"))}


def write_order(order: StandingOrder) -> dict[str, Any]:
    return to_builtins(order) | ({"at": hexes.label(order.at)} if order.kind == "go" else {})


def read_order(table: object, battle: Battle, where: Where) -> StandingOrder:
    row = keyed(table, StandingOrder.__struct_fields__, where)
    kind = row["kind"] = pick(row.get("kind", ""), _ORDER_KEYS, (*where, "kind"))
    if kind == "go" and not book(battle.book).has_map:
        raise Fault(f'cannot be "go": {book(battle.book).title} has no map', (*where, "kind"))
    for key in row.keys() - {"kind", *_ORDER_KEYS[kind]}:
        raise Fault(f"has no use in an order to {kind}", (*where, key))
    for key in _ORDER_KEYS[kind][:1]:
        if key not in row:
            raise Fault("is missing", (*where, key))
    if "at" in row:
        row["at"] = read_hex(row["at"], (*where, "at"))
    if "ship" in row:
        row["ship"] = read_ship(row["ship"], battle, (*where, "ship"))
    return typed.convert(row, StandingOrder, where)
