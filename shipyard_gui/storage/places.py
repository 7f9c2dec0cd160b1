"""Hexes, and choices from a list, as a battle file gives them."""

from ..rules import hexes
from ..rules.design.fields import Number
from .bounds import FARTHEST
from .errors import Fault, Where, shown
from .figures import read_number, whole
from .spelling import pick


def read_hex(value: object, where: Where) -> hexes.Hex:
    """Column and row as the board shows them: "14,15" or [14, 15]."""
    parts = value.split(",") if isinstance(value, str) else value
    numbers = [whole(part) for part in parts] if isinstance(parts, list) else []
    match numbers:
        case [int(column), int(row)]:
            at = hexes.from_grid(column, row)
            if max(map(abs, at)) > FARTHEST:
                raise Fault(f"is off the board, which ends {hexes.FARTHEST:,} from 0,0", where)
            return at
    raise Fault(f'must be a column and a row, like "14,15", not {shown(value)}', where)


def read_index(value: object, names: list[str] | tuple[str, ...], where: Where) -> int:
    """A place in `names`, given by name or by number."""
    if isinstance(value, str):
        return names.index(pick(value, names, where))
    return read_number(Number(0, len(names) - 1), value, where)
