"""Reads and writes any table that Fields describe: ratings, a book's section, rulings."""

import re
from collections.abc import Mapping
from typing import Any

from ..rules.design.fields import (
    Choice,
    Choices,
    DiceText,
    Field,
    Kind,
    Listing,
    Number,
    Switch,
    Text,
)
from ..rules.dice.pools import parse_pool
from ..rules.values import Refused, Table
from .errors import Fault, Where, shown
from .spelling import Hint, folded, keyed, nearest_field, not_one_of

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
CONTROL_IN_LINES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WHOLE = re.compile(r"\s*[+-]?[0-9]{1,18}\s*")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def has_control(lines: str) -> bool:
    return not lines.isprintable() and bool(CONTROL_IN_LINES.search(lines))


def whole(value: object) -> int | None:
    """4, 4.0 and "4" are all 4."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and _WHOLE.fullmatch(digits := value.replace("−", "-")):
        return int(digits.strip())
    return None


def read_number(kind: Number, value: object, where: Where) -> int:
    number = whole(value)
    if number is None or not kind.low <= number <= kind.high:
        allowed = f"a whole number from {kind.low} to {kind.high}"
        raise Fault(f"must be {allowed}, not {shown(value)}", where)
    return number


def read_switch(_: Switch, value: object, where: Where) -> bool:
    truth = _TRUTHS.get(value.strip().lower()) if isinstance(value, str) else value
    if not isinstance(truth, bool):
        raise Fault(f"must be true or false, not {shown(value)}", where)
    return truth


def read_text(kind: Text, value: object, where: Where) -> str:
    if not isinstance(value, str):
        raise Fault(f"must be text in quotes, not {shown(value)}", where)
    if len(value) > kind.longest:
        raise Fault(f"may be at most {kind.longest:,} characters long, not {len(value):,}", where)
    if not value.isprintable() and (
        found := (CONTROL_IN_LINES if kind.lines else CONTROL).search(value)
    ):
        what = {"\n": "a line break", "\t": "a tab"}.get(found[0], "a control character")
        raise Fault(f"may not hold {what} (U+{ord(found[0]):04X})", where)
    return value


def _read_dice(_: DiceText, value: object, where: Where) -> str:
    try:
        parse_pool(read_text(Text(), value, where))
    except Refused as error:
        raise Fault(f"cannot be {shown(value)}. It {error}", where) from None
    return str(value)


def _read_choice(kind: Choice | Choices, value: object, where: Where) -> Any:
    for option in kind.options:
        if option.value == value and type(option.value) is type(value):
            return option.value
    number = whole(value)
    spelt = folded(value[:300]) if isinstance(value, str) else None
    for option in kind.options:
        if folded(str(option.value)) == spelt or (number is not None and option.value == number):
            return option.value
    for option in kind.options:
        if folded(option.label) == spelt:
            return option.value
    raise Fault(not_one_of(value, [option.value for option in kind.options]), where)


def _read_choices(kind: Choices, value: object, where: Where) -> tuple[Any, ...]:
    items = value if isinstance(value, list | tuple) else [value]
    picked = {_read_choice(kind, item, where) for item in items}
    return tuple(option.value for option in kind.options if option.value in picked)


def read_list(value: object, where: Where, most: int | None = None) -> list[Any]:
    if not isinstance(value, list | tuple):
        header = ".".join(key for key in where if isinstance(key, str))
        advice = f": head each row [[{header}]]" if isinstance(value, dict) else ""
        raise Fault(f"must be a list, not {shown(value)}{advice}", where)
    if most is not None and len(value) > most:
        raise Fault(f"may have at most {most:,} rows, not {len(value):,}", where)
    return list(value)


def _read_rows(kind: Listing, value: object, where: Where) -> tuple[Table, ...]:
    rows = enumerate(read_list(value, where, kind.most))
    return tuple([read_figures(kind.columns, row, (*where, place)) for place, row in rows])


_READERS: dict[type[Kind], Any] = {
    Number: read_number,
    Switch: read_switch,
    Text: read_text,
    DiceText: _read_dice,
    Choice: _read_choice,
    Choices: _read_choices,
    Listing: _read_rows,
}


def read_figures(
    fields: tuple[Field, ...], table: object, where: Where, elsewhere: Hint | None = None
) -> Table:
    """What a table sets, checked. `elsewhere` may know where a stray key belongs."""

    def hint(key: str) -> str:
        home, close = elsewhere(key) if elsewhere else "", nearest_field(key, fields)
        if home and close:
            return f"{home}. Or did you mean {close}?"
        return f"Did you mean {close}?" if close else home

    kinds = {field.key: field.kind for field in fields}
    given = keyed(table, kinds, where, hint)
    for key, value in given.items():
        kind = kinds[key]
        given[key] = _READERS[type(kind)](kind, value, (*where, key))
    return Table(given)


def write_figures(fields: tuple[Field, ...], figures: Mapping[str, Any]) -> dict[str, Any]:
    """The same figures in the fields' order, so that a file reads like the form."""
    written = {}
    for field in fields:
        if field.key in figures:
            value = figures[field.key]
            if isinstance(field.kind, Listing):
                value = [write_figures(field.kind.columns, row) for row in value]
            written[field.key] = value
    return written | {key: value for key, value in figures.items() if key not in written}
