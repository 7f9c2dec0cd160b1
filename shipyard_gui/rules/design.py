"""A ship's design: five ratings, and whatever the user set under each rulebook."""

from typing import Any

from msgspec.structs import asdict, replace

from .fields import Field, Number, Text, resolve
from .values import EMPTY, Frozen, Table

HULL, PROTECTION, SENSORS, WEAPONS, MODULES, CREW = TOPICS = (
    "Hull and drives",
    "Armour and shields",
    "Computer, ECM and sensors",
    "Weapons",
    "Modules",
    "Crew",
)

NAME, NOTES = Text(200), Text(20_000, lines=True)


class Ratings(Frozen, frozen=True):
    computer: int
    engines: int
    defenses: int
    mass: int
    weapons: int


def _rating(key: str, low: int, topic: str, text: str) -> Field:
    return Field(key, key.capitalize(), Number(low, 20), low, topic, text, "ZS-05")


RATING_FIELDS = (
    _rating("computer", 0, SENSORS, "Sensors, navigation and fire control."),
    _rating("engines", 0, HULL, "Speed and agility."),
    _rating("defenses", 0, PROTECTION, "Armour and shields."),
    _rating("mass", 1, HULL, "Size, and how much damage the ship can take."),
    _rating("weapons", 0, WEAPONS, "How much it fires, and how far."),
)


class ShipClass(Frozen, frozen=True):
    name: str
    metres: str
    ratings: Ratings
    role: str


# ZS-45, smallest first. Every book takes its defaults from these ratings.
CLASSES = {
    name: ShipClass(name, metres, Ratings(*ratings), role)
    for name, metres, ratings, role in (
        ("Fast attack craft", "15–50", (2, 10, 2, 1, 2), "One seat, all engine"),
        ("Patrol ship", "50–150", (2, 6, 2, 2, 2), "Keeps the peace in quiet lanes"),
        ("Corvette", "100–200", (2, 8, 4, 3, 4), "Quick courier with teeth"),
        ("Frigate", "200–400", (4, 6, 6, 4, 6), "Scout for dangerous space"),
        ("Destroyer", "300–600", (4, 6, 6, 5, 6), "Escort that hunts small craft"),
        ("Light cruiser", "400–700", (6, 4, 6, 6, 8), "The largest that can land"),
        ("Heavy cruiser", "600–1,000", (6, 4, 8, 7, 8), "Fights alone or in the line"),
        ("Battlecruiser", "1,000–2,000", (6, 4, 8, 8, 10), "Big guns on a cruiser's hull"),
        ("Battleship", "2,000–5,000", (6, 3, 10, 9, 10), "Backbone of a fleet"),
        ("Dreadnought", "5,000–10,000", (8, 2, 12, 10, 12), "Flagship and carrier"),
        ("Star fortress", "10,000+", (10, 1, 14, 11, 14), "A station that moves"),
    )
}


class Design(Frozen, frozen=True):
    name: str
    ship_class: str  # a key of CLASSES, or nothing
    ratings: Ratings
    notes: str = ""
    sections: Table = EMPTY  # book id -> Table of only what the user set; never an empty one
    picture: bytes = b""  # the GM's own, scaled down, as PNG or JPEG

    @property
    def context(self) -> Table:
        """What a book's defaults are worked out from."""
        return Table({**asdict(self.ratings), "class": self.ship_class})

    @property
    def outline(self) -> str:
        """The class whose silhouette it wears: its own, else the nearest in Mass."""
        mass = self.ratings.mass
        return self.ship_class or min(CLASSES, key=lambda c: abs(CLASSES[c].ratings.mass - mass))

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


def template(ship_class: str) -> Design:
    """A plain ship of one class."""
    return Design(ship_class, ship_class, CLASSES[ship_class].ratings)
