"""Keys and names as people type them: in any capitals, with dashes or spaces, or slightly wrong."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from ..rules.design.fields import Field
from .errors import Fault, Where, clipped, shown

Hint = Callable[[str], str]


@lru_cache(maxsize=1024)
def folded(word: str) -> str:
    """Point-Defense and point defense are both point_defense, as are full-width letters."""
    return "_".join(normalize("NFKC", word).casefold().replace("-", " ").split())


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for the import

    spellings = {folded(name): name for name in known}
    found = get_close_matches(folded(word[:80]), spellings, 1, cutoff)
    return spellings[found[0]] if found else None


def nearest_field(word: str, fields: tuple[Field, ...]) -> str | None:
    """The key that is spelt like `word`, else the first that is described with such a word."""
    keys = [field.key for field in fields]
    if alike := nearest(word, keys, 0.75):
        return alike
    for description in ("label", "topic", "help"):
        meanings: dict[str, str] = {}
        for field in fields:
            for part in re.findall(r"\w{4,}", getattr(field, description).casefold()):
                meanings.setdefault(part, field.key)
        if meant := nearest(word, meanings, 0.8):
            return meanings[meant]
    return nearest(word, keys)


def listed(names: Iterable[object]) -> str:
    words = [clipped(str(name), 40) for name in names]
    return ", ".join(words[:30]) + (", …" if len(words) > 30 else "")


def not_one_of(value: object, known: Collection[Any]) -> str:
    """Why `value` will not do, with the nearest that would."""
    if not known:
        return f"cannot be {shown(value)}: there is nothing to choose from"
    close = isinstance(value, str) and nearest(value, map(str, known))
    guess = f'Did you mean "{clipped(close)}"? ' if close else ""
    return f"cannot be {shown(value)}. {guess}The choices are: {listed(known)}"


def pick(value: object, known: Collection[str], where: Where) -> str:
    """The one of `known` that `value` spells."""
    if isinstance(value, str):
        if value in known:
            return value
        matches = [name for name in known if folded(name) == folded(value[:300])]
        if len(matches) == 1:
            return matches[0]
    raise Fault(not_one_of(value, known), where)


def unknown_key(key: str, known: Collection[str], where: Where, hint: Hint | None = None) -> Fault:
    advice = hint(key) if hint else ""
    if not advice and (close := nearest(key, known)):
        advice = f"Did you mean {close}?"
    advice = advice or (f"The keys here are: {listed(known)}" if known else "None belongs here")
    return Fault(f"is not a key that Shipyard knows. {advice}", (*where, key))


def keyed(
    table: object, known: Collection[str], where: Where, hint: Hint | None = None
) -> dict[str, Any]:
    """A copy of a table, its keys spelt as in `known`. Any other key is a fault."""
    if not isinstance(table, dict):
        raise Fault(f"must be a table of keys, not {shown(table)}", where)
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed if typed in known else folded(typed)
        if key not in known:
            raise unknown_key(typed, known, where, hint)
        if key in found:
            first = next(other for other in table if folded(other) == key)
            raise Fault(f"is given twice, as {shown(first)} and {shown(typed)}", (*where, key))
        found[key] = value
    return found


def taken(data: dict[str, Any], key: str) -> Any:
    """Take a key out of a table, however it is spelt. None if it is not there."""
    spellings = [typed for typed in data if folded(typed) == key]
    if len(spellings) > 1:
        raise Fault(f"is given twice, as {' and '.join(map(shown, spellings))}", (key,))
    return data.pop(spellings[0]) if spellings else None
