"""What a rulebook says of its crew. As it stands, a book has no posts."""

from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from ..design.fields import Number, Option
from ..values import EMPTY, Table

if TYPE_CHECKING:
    from ..battle.ship import Ship
    from ..battle.state import Battle
    from ..book import Figure
    from ..design.ship import Design
    from ..dice.questions import Question
    from .actions import Action

CREW = "crew"  # the key of the book's Listing of people. Its rows have a "name"

Job = Literal["", "pilot", "navigator", "gunner", "engineer", "sensors", "captain"]


class Post(Struct, frozen=True):
    key: str
    label: str
    job: Job = ""  # posts of different books match if they have the same job
    grade: Table = EMPTY  # the columns that make somebody good at it, and what a grade adds to each
    skill: str = ""  # the one of `Crewing.skills` that its holder is likeliest to try


class Crewing:
    posts: ClassVar[tuple[Post, ...]] = ()  # in the order of their column's options
    posts_column: ClassVar[str] = "posts"
    hands: ClassVar[frozenset[str]] = frozenset()  # the names in its default crews
    party: ClassVar[tuple[tuple[str, ...], ...]] = ()  # of a pilot, gunner, engineer and captain
    skills: ClassVar[tuple[Option, ...]] = ()  # with none, nobody can try anything
    difficulties: ClassVar[tuple[Option, ...]] = ()  # whole numbers, the easiest first

    def renamed(self, design: "Design", old: str, new: str) -> "Design":
        """With a name changed wherever else the book's figures give it. No `new`: they left."""
        return design

    def best_at(self, ship: "Ship", post: str) -> str:
        """The name of the one who rolls for a post now. With none, it is the first listed."""
        return ""

    def why_unable(self, ship: "Ship", who: str) -> str:
        """Why somebody cannot serve now, in a word or two, or nothing."""
        return ""

    def check(
        self, battle: "Battle", ship: "Ship", who: str, skill: str, difficulty: int
    ) -> "Question":
        """The book's own roll for somebody aboard, whichever posts they hold."""
        raise NotImplementedError

    def actions(
        self, battle: "Battle", ship: "Ship", target: "Ship | None"
    ) -> "tuple[Action, ...]":
        """What the book offers at a party's stations: a scan, and any house rule that is on."""
        return ()

    def parts(self, figures: "tuple[Figure, ...]") -> "tuple[Figure, ...]":
        """Those of the GM's figures that an action may repair or damage. More of each is better."""
        return tuple(figure for figure in figures if isinstance(figure.kind, Number))[:1]
