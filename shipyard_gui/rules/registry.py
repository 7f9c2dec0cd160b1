"""The rulebooks that Shipyard plays. Each is imported when it is first wanted."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .book import Book

# id -> the module whose BOOK it is. The first is the default.
MODULES = {
    "zerospace": "shipyard_gui.rules.books.zerospace",
    "greinar": "shipyard_gui.rules.books.greinar",
    "exatmo": "shipyard_gui.rules.books.exatmo",
}
# Here, so that the start page can name a book without loading it.
TITLES = {"zerospace": "ZeroSpace", "greinar": "Greinar", "exatmo": "Exatmo"}
DEFAULT_BOOK = next(iter(MODULES))


@cache
def book(book_id: str) -> "Book":
    return import_module(MODULES[book_id]).BOOK


def books() -> tuple["Book", ...]:
    return tuple(map(book, MODULES))


def rolling_books() -> "list[Book]":
    """Those with tables to roll a ship on."""
    return [each for each in books() if each.design.has_tables]
