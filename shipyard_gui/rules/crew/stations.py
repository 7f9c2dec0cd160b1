"""Who is at which posts of a ship now, and whose each offer, setting and roll is.

A station is one person with all their posts. All of this works on the players' copy of a battle.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ..battle.menus import Menu, Offer
from ..battle.ship import Ship
from ..battle.state import Battle
from ..design.fields import Field
from ..design.ship import Design
from ..dice.questions import Roll
from ..registry import book
from .crewing import Post
from .roster import crew_of


class Station(Struct, frozen=True):
    who: str
    posts: tuple[Post, ...]
    named: bool  # one of the ship's own people, and not a hand of the book's default crew
    unable: str = ""  # why they cannot serve now: "absent", "trapped"

    @property
    def title(self) -> str:
        """Pilot, Navigator."""
        return ", ".join(post.label for post in self.posts)


class Share(Struct, frozen=True):
    """The part of a menu that is one station's or, with no station, the whole ship's."""

    station: Station | None
    offers: tuple[Offer, ...]
    settings: tuple[Field, ...]


@lru_cache(maxsize=1024)
def _listed(design: Design, book_id: str) -> tuple[Station, ...]:
    """People come before hands. Rows that share a name share a station."""
    posts, found = book(book_id).crew.posts, {}
    for member in sorted(crew_of(design, book_id), key=lambda member: not member.named):
        held = tuple(post for post in posts if post.key in member.posts)
        if member.name and member.name not in found:
            found[member.name] = Station(member.name, held, member.named)
    return tuple(found.values())


def has_people(battle: Battle, ship: Ship) -> bool:
    """Whether anybody aboard has a name of their own."""
    return any(station.named for station in _listed(ship.design, battle.book))


def stations(battle: Battle, ship: Ship) -> tuple[Station, ...]:
    """Everybody aboard, as listed. A ship whose figures are hidden shows nobody."""
    if ship.masked:
        return ()
    found = []
    for station in _listed(ship.design, battle.book):
        if ship.crew.is_absent(station.who):
            station = replace(station, unable="absent")
        elif why := book(battle.book).crew.why_unable(ship, station.who):
            station = replace(station, unable=why)
        found.append(station)
    return tuple(found)


def station_at(battle: Battle, ship: Ship, post: str, who: str = "") -> Station | None:
    """The station of `who` if they have one, else of whoever leads at the post."""
    if not (post or who):
        return None
    aboard = stations(battle, ship)
    best = book(battle.book).crew.best_at(ship, post) if post else ""
    for name in (who, best):
        for station in aboard:
            if station.who == name:
                return station
    holders = (each for each in aboard if any(held.key == post for held in each.posts))
    return next((station for station in holders if not station.unable), None)


def station_of(battle: Battle, roll: Roll) -> Station | None:
    """Whose roll it is. The shots of a ship's unlisted gunners are its gunner's to roll."""
    if not 0 <= roll.owner < len(battle.ships):
        return None
    return station_at(battle, battle.ships[roll.owner], roll.post, roll.who)


def shares(battle: Battle, ship: Ship, menu: Menu) -> tuple[Share, ...]:
    """A menu split up: first what is the whole ship's, then each station that has any of it."""
    places = {(offer.post, "") for offer in menu.offers}
    places |= {(setting.post, setting.who) for setting in menu.settings}
    owners = {place: station_at(battle, ship, *place) for place in places}
    found = []
    for station in (None, *stations(battle, ship)):
        offers = tuple(offer for offer in menu.offers if owners[offer.post, ""] == station)
        settings = tuple(each for each in menu.settings if owners[each.post, each.who] == station)
        if offers or settings:
            found.append(Share(station, offers, settings))
    return tuple(found)
