"""What a book says of room: how much a hull has, and what each of its parts takes."""

from collections.abc import Callable

from msgspec import Struct

from ..values import Table
from .fields import Figures
from .ship import Design


class Gear(Struct, frozen=True):
    """A switch or a number that takes room. Its key is a field's, or else a rating's."""

    key: str
    room: Callable[[int, Figures], float]  # at that value; a switch is 0 or 1
    words: str  # what it does, in a few
    step: int = 1  # what one click adds; below 0 where lower is better
    best: int | None = None  # where the catalogue stops, if that is short of the field's limit


class Rack(Struct, frozen=True):
    """A listing whose rows take room, such as weapons. Its presets are the catalogue's.

    A row can be kept as a part by itself, so its defaults follow from its own columns alone.
    """

    key: str
    room: Callable[[Table, Figures], float]  # of one row, with its defaults filled in
    words: Callable[[Table], str]  # that row's figures
    personal: tuple[str, ...] = ()  # columns that belong to one ship, and are left out of a part


Fitting = Gear | Rack


def whole_number(amount: float) -> str:
    return f"{round(amount):,}"


class Cost(Struct, frozen=True):
    """One way of counting what a design costs. Each is a column of the fitting view."""

    label: str
    of: Callable[[Design], float]
    words: Callable[[float], str] = whole_number
    limit: Callable[[Design], float] | None = None  # with one, it is drawn as a bar too
    unit: str = ""
    help: str = ""
    rule: str = ""


class Hull(Struct, frozen=True):
    """Its functions are given a `Fit`'s figures, in which the crew's are not."""

    room: Callable[[Figures], float] = lambda figures: 10 * figures["mass"]
    fittings: tuple[Fitting, ...] = ()  # modules need no entry
    unit: str = ""
    words: Callable[[float], str] = whole_number
    help: str = "The hull's room follows from its Mass."
    rule: str = ""
    whose: str = "Limits on room are Shipyard’s own."
    module_room: Callable[[int, Figures], float] = lambda room, figures: room
    # Of the hangar for one craft, given that craft's figures.
    hangar_room: Callable[[Figures], float] = lambda craft: 3 * craft["mass"] ** 2


def each(room: float, above: int = 0) -> Callable[[int, Figures], float]:
    """For gear that takes the same room at every point `above` some value."""
    return lambda value, figures: room * max(0, value - above)


def by_size(table: tuple[int, ...], size: float) -> int:
    """From a table by Mass, from 1. A size between two rows, or past the last, is in proportion."""
    place = min(max(0, int(size) - 1), len(table) - 2)
    low, high = table[place], table[place + 1]
    return round(low + (high - low) * max(0, size - 1 - place))
