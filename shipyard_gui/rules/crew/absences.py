"""People who are away. Meanwhile they hold no post, and the book's rule for an empty one holds."""

from msgspec.structs import replace

from ..battle.ship import Ship
from .actions import Absence
from .roster import Roster


def with_absent(ship: Ship, book_id: str, who: str) -> Ship:
    roster = Roster(ship.design, book_id)
    place = roster.place_of(who)
    if place is None or ship.crew.is_absent(who):
        return ship
    absent = (*ship.crew.absent, Absence(who, roster.members[place].posts))
    design = roster.with_posts(place, ()).design
    return replace(ship, design=design, crew=replace(ship.crew, absent=absent))


def with_back(ship: Ship, book_id: str, who: str) -> Ship:
    """They hold the posts that they left, beside anybody who has stood in."""
    roster, absent = Roster(ship.design, book_id), ship.crew.absent
    place = roster.place_of(who)
    for absence in absent:
        if absence.who == who and place is not None:
            roster = roster.with_posts(place, absence.posts)
    others = tuple(absence for absence in absent if absence.who != who)
    return replace(ship, design=roster.design, crew=replace(ship.crew, absent=others))


def with_everybody_back(ship: Ship, book_id: str) -> Ship:
    for absence in ship.crew.absent:
        ship = with_back(ship, book_id, absence.who)
    return ship
