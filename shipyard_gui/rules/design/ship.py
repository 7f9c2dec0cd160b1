"""A ship's design: five ratings, and whatever the user set under each rulebook."""

from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from ..values import EMPTY, Frozen, Table
from .classes import CLASSES, Ratings, nearest_warship
from .fields import Field, Text, resolve

NAME, NOTES = Text(200), Text(20_000, lines=True)
FACTION = Text(60)


class Design(Frozen, frozen=True):
    kind: ClassVar[str] = "ship"  # of document

    name: str
    ship_class: str  # a key of CLASSES, or nothing
    ratings: Ratings
    notes: str = ""
    sections: Table = EMPTY  # book id -> Table of only what the user set; never an empty one
    picture: bytes = b""  # the GM's own, scaled down, as PNG or JPEG
    own_class: str = ""  # the name of the user's class that it was copied from
    faction: str = ""
    craft: "tuple[Craft, ...] | None" = None  # None for its class's own: ask `hangars`

    @property
    def hangars(self) -> "tuple[Craft, ...]":
        """The small craft that it carries."""
        if self.craft is not None:
            return self.craft
        fighters = CLASSES[self.ship_class].fighters if self.ship_class else 0
        return (Craft(template("Fast attack craft"), fighters),) if fighters else ()

    @property
    def context(self) -> Table:
        """What a book's defaults are worked out from."""
        return Table({**asdict(self.ratings), "class": self.ship_class})

    @property
    def class_name(self) -> str:
        """What its class is called, or nothing."""
        return self.own_class or self.ship_class

    @property
    def outline(self) -> str:
        """The class whose silhouette it wears: its own, else the warship nearest in Mass."""
        return self.ship_class or nearest_warship(self.ratings.mass)

    def section(self, book: str) -> Table:
        return self.sections.get(book, EMPTY)

    def figures(self, book: str, fields: tuple[Field, ...]) -> Table:
        """Every figure of one book, defaults filled in."""
        return resolve(fields, self.section(book), self.context)

    def with_figure(self, book: str, key: str, value: Any) -> "Design":
        return replace(self, sections=self.sections.put(book, self.section(book).put(key, value)))

    def with_default(self, book: str, key: str) -> "Design":
        section = self.section(book).without(key)
        sections = self.sections.put(book, section) if section else self.sections.without(book)
        return replace(self, sections=sections)

    def with_rating(self, key: str, value: int) -> "Design":
        return replace(self, ratings=replace(self.ratings, **{key: value}))


class Craft(Frozen, frozen=True):
    """Some copies of one design, in another's hangars."""

    design: Design
    count: int


class OwnClass(Design, frozen=True):
    """A design kept for other ships to start from. Its name is the class's."""

    kind: ClassVar[str] = "class"


def class_of(design: Design, name: str) -> OwnClass:
    return OwnClass(**asdict(replace(design, name=name, own_class="")))


def ship_of(design: Design) -> Design:
    """A plain ship of one of the user's classes. It is a copy, and never follows the class."""
    return Design(**asdict(replace(design, own_class=design.name)))


def template(ship_class: str) -> Design:
    """A plain ship of one class."""
    return Design(ship_class, ship_class, CLASSES[ship_class].ratings)
