"""Checks any frozen state by its annotations: ship ids, the size of numbers, and text."""

from functools import cache
from math import isfinite
from typing import Any

from msgspec import Struct, inspect

from ..rules import hexes
from ..rules.design.fields import Text
from ..rules.design.ship import NOTES, Design
from . import typed
from .errors import Fault, Where, shown
from .figures import read_text

LARGEST = 10**9  # of a number whose type sets no limit
FARTHEST = 2 * hexes.FARTHEST  # a ship put at the edge may fly on
_LINE = Text(NOTES.longest)
_PROSE = ("notes", "briefing", "note")


class _Bounds(Struct, frozen=True):
    ship: bool = False
    most: int = LARGEST
    items: tuple["_Bounds", ...] = ()  # of each place in a tuple, or one for all


_USUAL = _Bounds()
_HEX = _Bounds(items=(_Bounds(most=FARTHEST),))


def _bounds(kind: inspect.Type) -> _Bounds:
    match kind:
        case inspect.Metadata():
            names_ship = (kind.extra_json_schema or {}).get("title") == "ship"
            return _Bounds(ship=True) if names_ship else _bounds(kind.type)
        case inspect.UnionType():
            return next((each for each in map(_bounds, kind.types) if each != _USUAL), _USUAL)
        case inspect.IntType():
            return _Bounds(most=max(LARGEST, kind.le or 0))
        case inspect.CollectionType():
            return _Bounds(items=(_bounds(kind.item_type),))
        case inspect.TupleType():
            is_hex = kind == typed.info(hexes.Hex)
            return _HEX if is_hex else _Bounds(items=tuple(map(_bounds, kind.item_types)))
    return _USUAL


@cache
def _fields(struct: type) -> tuple[tuple[str, Any, _Bounds], ...]:
    fields = typed.info(struct).fields  # type: ignore[attr-defined]
    return tuple((field.name, field.default, _bounds(field.type)) for field in fields)


def _is_plainly_good(value: Any, ships: int) -> bool:
    """Wherever it stands. Most values are, and this spares them the full check."""
    if type(value) is int:
        return -FARTHEST <= value < ships
    return type(value) is str and len(value) <= _LINE.longest and value.isprintable()


def check_values(value: Any, where: Where, ships: int, bounds: _Bounds = _USUAL) -> None:
    """Designs are passed over, since their own reader has checked them."""
    if isinstance(value, int):
        if bounds.ship and value >= ships:
            raise Fault(f"names ship {shown(value)}, which is not in this battle", where)
        if abs(value) > bounds.most:
            raise Fault(f"must be within {bounds.most:,} of 0, not {shown(value)}", where)
    elif isinstance(value, str):
        read_text(NOTES if where[-1] in _PROSE else _LINE, value, where)
    elif isinstance(value, tuple | frozenset):
        items = bounds.items or (_USUAL,)
        for place, item in enumerate(value):
            if not _is_plainly_good(item, ships):
                check_values(item, (*where, place), ships, items[place % len(items)])
    elif isinstance(value, Struct):
        if not isinstance(value, Design):
            for name, default, field in _fields(type(value)):
                item = getattr(value, name)
                if item != default and not _is_plainly_good(item, ships):
                    check_values(item, (*where, name), ships, field)
    elif isinstance(value, dict):
        for key, item in value.items():
            check_values(item, (*where, key), ships)
    elif not (isinstance(value, float) and isfinite(value)):
        raise Fault(f"cannot be {shown(value)}", where)
