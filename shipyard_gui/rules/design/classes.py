"""The five ratings, and the ship classes that give them."""

from collections.abc import Mapping

from ..values import Frozen, clamp
from .fields import Field, Number
from .topics import HULL, PROTECTION, SENSORS, WEAPONS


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


def nearest_ratings(rough: Mapping[str, float]) -> Ratings:
    """Each rounded, and held to its limits."""
    limits = {field.key: field.kind for field in RATING_FIELDS if isinstance(field.kind, Number)}
    return Ratings(**{k: clamp(round(rough[k]), n.low, n.high) for k, n in limits.items()})


class ShipClass(Frozen, frozen=True):
    name: str
    metres: str
    ratings: Ratings
    role: str
    payload: tuple[str, ...] = ()  # the holds or decks that it is built round, which are modules
    fighters: int = 0  # the fast attack craft that it carries


# ZS-45, smallest first. Every book takes its defaults from these ratings.
WARSHIPS = {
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

# Our own.
CARRIER = ShipClass(
    "Carrier",
    "2,000–4,000",
    Ratings(8, 3, 8, 9, 4),
    "A flight deck with engines",
    fighters=12,
)
CIVILIANS = {
    name: ShipClass(name, metres, Ratings(*ratings), role, (hold,) * holds)
    for name, metres, ratings, role, hold, holds in (
        ("Shuttle", "10–30", (2, 6, 1, 1, 0), "Ship to shore, unarmed", "Cabin", 1),
        ("Freighter", "300–800", (2, 3, 2, 6, 1), "Slow, and worth robbing", "Cargo hold", 4),
        ("Liner", "500–1,000", (4, 5, 3, 7, 0), "Fast, full of people", "Passenger deck", 4),
        ("Tanker", "800–2,000", (2, 2, 2, 8, 0), "Fuel for a whole fleet", "Fuel tank", 4),
        ("Station", "2,000–8,000", (6, 0, 6, 10, 2), "A port that stays put", "Habitat", 4),
    )
}
CLASSES = WARSHIPS | {CARRIER.name: CARRIER} | CIVILIANS


def nearest_warship(mass: int) -> str:
    return min(WARSHIPS, key=lambda name: abs(WARSHIPS[name].ratings.mass - mass))
