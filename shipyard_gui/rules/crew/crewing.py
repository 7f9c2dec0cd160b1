"""What a rulebook says of its crew. As it stands, a book has no posts."""

from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from ..battle.state import Ship

CREW = "crew"  # the key of the book's Listing of people. Its rows have a "name"

Job = Literal["", "pilot", "navigator", "gunner", "engineer", "sensors", "captain"]


class Post(Struct, frozen=True):
    key: str
    label: str
    job: Job = ""  # posts of different books match if they have the same job


class Crewing:
    posts: ClassVar[tuple[Post, ...]] = ()
    posts_column: ClassVar[str] = "posts"
    hands: ClassVar[frozenset[str]] = frozenset()  # the names in its default crews

    def best_at(self, ship: "Ship", post: str) -> str:
        """The name of the one who rolls for a post now. With none, it is the first listed."""
        return ""

    def why_unable(self, ship: "Ship", who: str) -> str:
        """Why somebody cannot serve now, in a word or two, or nothing."""
        return ""
