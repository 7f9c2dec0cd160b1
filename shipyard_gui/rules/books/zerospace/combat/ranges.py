"""Range bands and reach (ZS-21, ZS-46)."""

from functools import lru_cache

from shipyard_gui.rules.hexes import Hex, distance
from shipyard_gui.rules.values import Table

CLOSE, SHORT, MEDIUM, LONG, REMOTE, OUT_OF_CONTACT = range(6)
NO_REACH = -1
BAND_NAMES = ("close", "short", "medium", "long", "remote", "out of contact")
BAND_WIDTH = 3  # in hexes, and in points of rating
_KILOMETRES = {SHORT: 10, MEDIUM: 50, LONG: 500}


@lru_cache(maxsize=4096)
def band(a: Hex, b: Hex) -> int:
    apart = distance(a, b) // BAND_WIDTH
    return apart if apart < OUT_OF_CONTACT else OUT_OF_CONTACT


@lru_cache
def reach(rating: int) -> int:
    """The farthest band that a weapon of this rating reaches."""
    return min(rating // BAND_WIDTH, REMOTE) if rating else NO_REACH


def span(index: int) -> tuple[int, int]:
    """The nearest and farthest hexes of a band."""
    return index * BAND_WIDTH, (index + 1) * BAND_WIDTH - 1


def band_label(index: int, rulings: Table) -> str:
    """Short (10 km)."""
    name = BAND_NAMES[index].capitalize()
    if index not in _KILOMETRES:
        return name
    return f"{name} ({_KILOMETRES[index] * (1000 if rulings['thousandfold_ranges'] else 1):,} km)"


def range_words(index: int) -> str:
    """At short range."""
    return BAND_NAMES[index] if index == OUT_OF_CONTACT else f"at {BAND_NAMES[index]} range"


def reach_words(index: int) -> str:
    """Short, 5 hexes."""
    return "none" if index == NO_REACH else f"{BAND_NAMES[index]}, {span(index)[1]} hexes"
