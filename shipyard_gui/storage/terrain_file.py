"""The `[[zones]]` of a battle file."""

from typing import Any, get_args

from msgspec import to_builtins

from ..rules import hexes
from ..rules.areas import WIDEST
from ..rules.battle import goals, terrain
from ..rules.battle.state import Battle
from ..rules.design.fields import Number
from ..rules.zones import MOST_ZONES, NOUNS, Zone, ZoneKind
from . import typed
from .errors import Fault, Where
from .figures import read_list, read_number
from .places import read_hex
from .spelling import folded, keyed, pick

_AS_ON_SCREEN = {folded(noun): kind for kind, noun in NOUNS.items()}


def write_zones(battle: Battle) -> list[dict[str, Any]]:
    return [to_builtins(zone) | {"at": hexes.label(zone.at)} for zone in battle.zones]


def read_zones(data: object, book_id: str) -> tuple[Zone, ...]:
    rows = read_list(data, ("zones",), MOST_ZONES)
    if rows and (why := terrain.why_none(book_id)):
        raise Fault(f"cannot be used: {why}. For scenery, use [[markers]]", ("zones",))
    return tuple(_read_zone(row, ("zones", place)) for place, row in enumerate(rows))


def _read_zone(table: object, where: Where) -> Zone:
    row = keyed(table, Zone.__struct_fields__, where)
    for key in ("kind", "at"):
        if key not in row:
            raise Fault("is missing", (*where, key))
    kind = _AS_ON_SCREEN.get(folded(str(row["kind"])), row["kind"])
    row["kind"] = pick(kind, get_args(ZoneKind), (*where, "kind"))
    row["at"] = read_hex(row["at"], (*where, "at"))
    row["radius"] = read_number(Number(0, WIDEST), row.get("radius", 0), (*where, "radius"))
    return typed.convert(row, Zone, where)


def check_planets(battle: Battle) -> None:
    """In a scenario, no ship starts or arrives inside one, and none covers a goal's area."""
    for ship in battle.ships:
        if (ship.on_board or ship.in_play) and (planet := terrain.planet_at(battle, ship.at)):
            edge = hexes.label(battle.clear_of_planets(ship.at))
            problem = f"puts {ship.name} inside {planet.words}. The nearest free hex is {edge}"
            raise Fault(problem, ("ships", ship.id, "at"))
    for place, goal in enumerate(battle.goals):
        if planet := goals.buried_in(battle, goal):
            problem = f"is inside {planet.words}, which no ship can enter. Move or widen the area"
            raise Fault(problem, ("goals", place, "at"))
