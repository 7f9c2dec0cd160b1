"""A ship's design: five ratings, and whatever the user set under each rulebook."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import asdict, replace

from ..values import EMPTY, Frozen, Table
from .classes import CLASSES, Ratings, nearest_ratings, nearest_warship
from .fields import Field, Text, resolve

if TYPE_CHECKING:
    from ..book import Designing

NAME, NOTES = Text(200), Text(20_000, lines=True)
FACTION = Text(60)
UNRATED = "unrated"  # in the context of the one book that a ship with no ratings is made for
_BARE = Ratings(computer=1, engines=1, defenses=0, mass=1, weapons=0)


def _designing(book_id: str) -> "Designing":
    from ..registry import book  # a book is described in terms of this module

    return book(book_id).design


class Design(Frozen, frozen=True, dict=True):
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
    made_for: str = ""  # a book whose figures stand alone: its ratings then follow from those

    @cached_property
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

    def context_for(self, book: str) -> Table:
        """The book that a ship is made for starts it from a bare hull of its size."""
        if book != self.made_for:
            return self.context
        return Table({**asdict(_BARE), "mass": self.ratings.mass, "class": "", UNRATED: True})

    @property
    def class_name(self) -> str:
        """What its class is called, or nothing."""
        if self.made_for and not self.own_class:
            return _designing(self.made_for).kind_of_ship(self)
        return self.own_class or self.ship_class

    @property
    def outline(self) -> str:
        """The class whose silhouette it wears: its own, else the warship nearest in Mass."""
        return self.ship_class or nearest_warship(self.ratings.mass)

    @property
    def sort(self) -> str:
        """What it is, in a word or two: its outline, unless its own book has a name for it."""
        return (self.made_for and self.class_name) or self.outline

    def section(self, book: str) -> Table:
        return self.sections.get(book, EMPTY)

    def figures(self, book: str, fields: tuple[Field, ...]) -> Table:
        """Every figure of one book, defaults filled in."""
        return resolve(fields, self.section(book), self.context_for(book))

    def with_figure(self, book: str, key: str, value: Any) -> "Design":
        return self._with_sections(self.sections.put(book, self.section(book).put(key, value)))

    def with_default(self, book: str, key: str) -> "Design":
        section = self.section(book).without(key)
        sections = self.sections.put(book, section) if section else self.sections.without(book)
        return self._with_sections(sections)

    def _with_sections(self, sections: Table) -> "Design":
        design = replace(self, sections=sections)
        return design.made_for_alone(self.made_for) if self.made_for else design

    def made_for_alone(self, book: str) -> "Design":
        """With no class, and the ratings that other books and its token take from that book's."""
        rules, design = _designing(book), replace(self, ship_class="", ratings=_BARE, made_for=book)
        for _ in range(2):  # its size first, since other figures' defaults may follow that
            ratings = nearest_ratings(rules.ratings_for(design.figures(book, rules.fields)))
            design = replace(design, ratings=ratings)
        return design

    def under(self, book: str) -> "Design":
        """As that book's sheet shows it: with its ratings, unless it is made for that book."""
        return self if book == self.made_for else self.rated()

    def rated(self, ship_class: str = "") -> "Design":
        """A ship made for one book, with its own or a class's ratings and the same figures."""
        if not (book := self.made_for):
            return self
        design, fields = replace(self, made_for=""), _designing(book).fields
        if ship_class:
            design = replace(design, ship_class=ship_class, ratings=CLASSES[ship_class].ratings)
        figures = self.figures(book, fields)
        for field in fields:
            if design.figures(book, fields)[field.key] != figures[field.key]:
                known = {**figures, **self.context_for(book)}
                value = self.section(book).get(field.key, field.default_for(known))
                design = design.with_figure(book, field.key, value)
        return design

    def with_rating(self, key: str, value: int) -> "Design":
        return replace(self.rated(), ratings=replace(self.ratings, **{key: value}))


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


def unrated(name: str, book: str, figures: Table = EMPTY) -> Design:
    """A ship that is entered in one book's figures, and needs no ratings."""
    sections = Table({book: figures}) if figures else EMPTY
    return Design(name, "", _BARE, sections=sections).made_for_alone(book)


def book_for(designs: Iterable[Design], usual: str) -> str:
    """The book that they are all made for, else the usual one."""
    books = {design.made_for for design in designs}
    return (books.pop() if len(books) == 1 else "") or usual


def template(ship_class: str) -> Design:
    """A plain ship of one class."""
    return Design(ship_class, ship_class, CLASSES[ship_class].ratings)
