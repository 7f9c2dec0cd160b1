"""A design's people: one list, by name, for all the books.

Each book keeps its own row for a person, with their posts and skills there. A row that bears a
name from the book's default crew, such as "Pilot", is a hand: it is that book's alone.
"""

from functools import lru_cache

from msgspec import Struct

from ..design.fields import Field, Listing
from ..design.ship import Design
from ..registry import book
from .crewing import CREW


class Member(Struct, frozen=True):
    """One row of a book's crew."""

    name: str
    posts: tuple[str, ...]
    named: bool  # a person, and not a hand


def crew_field(book_id: str) -> Field | None:
    rules = book(book_id)
    if not rules.crew.posts:
        return None
    return next(field for field in rules.design.fields if field.key == CREW)


def is_hand(book_id: str, name: str) -> bool:
    field = crew_field(book_id)
    assert field and isinstance(field.kind, Listing)
    return name in book(book_id).crew.hands or name in ("", field.kind.columns[0].default)


@lru_cache(maxsize=1024)
def crew_of(design: Design, book_id: str) -> tuple[Member, ...]:
    """A book's rows, in order. Of rows that share a name, the first is that person's."""
    rules = book(book_id)
    if not rules.crew.posts:
        return ()
    members, seen = [], set()
    for row in design.figures(book_id, rules.design.fields)[CREW]:
        name = row["name"]
        named = name not in seen and not is_hand(book_id, name)
        members.append(Member(name, row[rules.crew.posts_column], named))
        seen.add(name)
    return tuple(members)
