"""Frozen values to plain tables and back through msgspec, with its errors put into our words."""

import re
from functools import cache
from typing import Any, Union

import msgspec
from msgspec import inspect

from ..rules.battle.state import Step
from ..rules.registry import book
from ..rules.values import Table, frozen
from .errors import Fault, Where, shown
from .spelling import not_one_of, unknown_key

_COMPLAINT = re.compile(r"(.*?)(?: - at `(?:key` in `)?\$([^`]*)`)?", re.DOTALL)
_STRIDE = re.compile(r"\.(\w+)|\[(\d+)\]")
_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "text in quotes",
    "array": "a list",
    "object": "a table of keys",
}


@cache
def agenda_type(book_id: str) -> Any:
    return tuple[Union[book(book_id).saving.all_steps], ...]  # type: ignore[misc]  # noqa: UP007


@cache
def info(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def _table(kind: type, value: Any) -> Any:
    if kind is not Table or not isinstance(value, dict):
        raise TypeError("Expected `object`")
    return frozen(value)


def convert(data: Any, kind: Any, where: Where = ()) -> Any:
    """`data` as a value of type `kind`. Parts of it that are already Structs are kept."""
    try:
        return msgspec.convert(data, kind, strict=False, dec_hook=_table)
    except msgspec.ValidationError as error:
        raise _explained(str(error), data, info(kind), where) from None


def _members(kind: inspect.Type | None) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for each in kind.types for member in _members(each)]
    return [kind] if kind else []


def _struct(kind: inspect.Type | None, data: Any) -> inspect.StructType | None:
    """The Struct that `data` is meant to be."""
    for member in _members(kind):
        if isinstance(member, inspect.StructType) and (
            not member.tag_field or data.get(member.tag_field) == member.tag
        ):
            return member
    return None


def _part(kind: inspect.Type | None, place: int) -> inspect.Type | None:
    """The type of item number `place` of a collection."""
    for member in _members(kind):
        if isinstance(member, inspect.CollectionType):
            return member.item_type
        if isinstance(member, inspect.TupleType):
            return member.item_types[place]
    return None


def _explained(message: str, data: Any, kind: inspect.Type | None, where: Where) -> Fault:
    complaint, path = _COMPLAINT.fullmatch(message).groups()  # type: ignore[union-attr]
    for key, place in _STRIDE.findall(path or ""):
        if place:
            data, kind, where = data[int(place)], _part(kind, int(place)), (*where, int(place))
            continue
        if not isinstance(data, dict) or key not in data:
            break
        struct, where = _struct(kind, data), (*where, key)
        if struct is None:
            tags = [member.tag for member in _members(kind) if hasattr(member, "tag")]
            return Fault(not_one_of(data[key], tags), where)
        data, kind = data[key], next((f.type for f in struct.fields if f.encode_name == key), None)
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
        struct = _struct(kind, data)
        return unknown_key(
            found[1], [f.encode_name for f in struct.fields] if struct else [], where
        )
    if found := re.fullmatch(r"Object missing required field `(.*)`", complaint):
        return Fault("is missing", (*where, found[1]))
    members = _members(kind)
    if len(members) == 1 and isinstance(members[0], inspect.LiteralType):
        return Fault(not_one_of(data, members[0].values), where)
    if found := re.match(r"Expected `(\w+)[^`]*`([^,]*)", complaint):
        limit = found[2].replace(">=", "of at least").replace("<=", "of at most")
        return Fault(f"must be {_WORDS.get(found[1], found[1])}{limit}, not {shown(data)}", where)
    return Fault(f"cannot be {shown(data)}", where)


def agenda(data: Any, book_id: str) -> tuple[Step, ...]:
    return convert(data, agenda_type(book_id), ("agenda",))
