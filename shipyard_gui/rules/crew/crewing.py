"""What a rulebook says of its crew. As it stands, a book has no posts."""

from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from ..values import EMPTY, Table

if TYPE_CHECKING:
    from ..battle.state import Ship
    from ..design.ship import Design

CREW = "crew"  # the key of the book's Listing of people. Its rows have a "name"

Job = Literal["", "pilot", "navigator", "gunner", "engineer", "sensors", "captain"]


class Post(Struct, frozen=True):
    key: str
    label: str
    job: Job = ""  # posts of different books match if they have the same job
    grade: Table = EMPTY  # the columns that make somebody good at it, and what a grade adds to each


class Crewing:
    posts: ClassVar[tuple[Post, ...]] = ()  # in the order of their column's options
    posts_column: ClassVar[str] = "posts"
    hands: ClassVar[frozenset[str]] = frozenset()  # the names in its default crews
    party: ClassVar[tuple[tuple[str, ...], ...]] = ()  # of a pilot, gunner, engineer and captain

    def renamed(self, design: "Design", old: str, new: str) -> "Design":
        """With a name changed wherever else the book's figures give it. No `new`: they left."""
        return design

    def best_at(self, ship: "Ship", post: str) -> str:
        """The name of the one who rolls for a post now. With none, it is the first listed."""
        return ""

    def why_unable(self, ship: "Ship", who: str) -> str:
        """Why somebody cannot serve now, in a word or two, or nothing."""
        return ""
