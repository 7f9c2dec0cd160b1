"""A ship that was rolled on a book's tables, with the throws that made it."""

from random import randrange

from msgspec import Struct

from .ship import Design

MOST_SEED = 999_999_999


class Throw(Struct, frozen=True):
    what: str
    dice: str
    value: int
    result: str
    missed: bool = False  # it was for a chance of something, which the ship did not get


class Rolled(Struct, frozen=True):
    design: Design
    throws: tuple[Throw, ...]


def new_seed() -> int:
    """Short enough to tell a friend."""
    return randrange(1, 1_000_000)
