"""Small changes to plain tables, so that an autosave costs only what changed."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import Struct

from .errors import Where


class Patch(Struct, frozen=True, array_like=True):
    """Puts `value` at `where`, or with None deletes it. With `start`, it is a list's new end."""

    where: Where
    value: Any = None
    start: int | None = None


def patched(tables: dict[str, Any], patch: Patch) -> dict[str, Any]:
    """Changes `tables` in place, unless the patch replaces them whole."""
    if not patch.where:
        return patch.value
    holder: Any = tables
    *path, key = patch.where
    for part in path:
        holder = holder.setdefault(part, {})
    if patch.start is not None:
        holder.setdefault(key, [])[patch.start :] = patch.value
    elif patch.value is None:
        holder.pop(key, None)
    else:
        holder[key] = patch.value
    return tables


def row_patches(
    where: Where, old: Sequence[Any], new: Sequence[Any], write: Callable[[Any], Any]
) -> list[Patch]:
    """For a list of frozen values, most of which are the very ones that were there."""
    if old is new:
        return []
    changed = compress(count(), map(is_not, old, new))
    patches = [Patch((*where, place), write(new[place])) for place in changed]
    if len(old) != len(new):
        start = min(len(old), len(new))
        patches.append(Patch(where, [write(row) for row in new[start:]], start))
    return patches
