"""One ship in a battle: where it is, whose it is, and what has become of it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from ..areas import Area, Radius
from ..crew.actions import AS_LISTED, Crew
from ..design.ship import Design
from ..hexes import ORIGIN, Hex, distances, nearest_places
from ..values import NOBODY, Frozen, MaybeShip, ShipId
from .sides import Morale, SideId

S = TypeVar("S")  # what a book keeps for each ship

# Why a ship is out of the fight.
Out = Literal[
    "",
    "disabled",
    "defeated",
    "destroyed",
    "captured",
    "towed away",
    "escaped",
    "got through",
    "removed",
    "waiting",
    "aboard",
]
BEATEN = frozenset({"disabled", "defeated"})  # whole, and there for the taking
TAKEN = frozenset({"captured", "towed away"})
LOST = BEATEN | TAKEN | {"destroyed"}
LEFT = frozenset({"escaped", "got through"})  # by its book's rule, or by reaching a goal's area
OFF_BOARD = LEFT | {"towed away", "removed", "waiting", "aboard"}

_AT = attrgetter("at")


class StandingOrder(Frozen, frozen=True):
    """What the GM has told a ship's bot to do, ahead of its side's goals and its morale."""

    kind: Literal["go", "guard", "hunt", "flee"]
    ship: MaybeShip = NOBODY  # to guard or hunt
    at: Hex = ORIGIN  # to go to
    radius: Radius = 0

    @property
    def area(self) -> Area:
        return Area(self.at, self.radius)


class Prize(Frozen, frozen=True):
    """Who has taken a ship. It stays on its own side, which has lost it."""

    side: SideId
    was: Literal["", "disabled", "defeated"] = ""  # before that; nothing if it could still fight
    stormed: bool = False  # by boarders


class Ship(Frozen, Generic[S], frozen=True):
    """One ship in a battle. Its id is its place in `Battle.ships`, and never changes."""

    id: ShipId
    name: str
    side: Annotated[int, Meta(ge=0)]
    design: Design
    state: S
    at: Hex = ORIGIN
    heading: Annotated[int, Meta(ge=0, le=5)] = 0
    out: Out = ""
    hidden: bool = False  # by the GM: other sides cannot see it or aim at it until it attacks
    arrives: int = 0  # the round in which a waiting ship comes in
    bot: bool = False
    rolls: tuple[str, ...] | None = None  # the kinds of roll that people make; None: as its side
    note: str = ""  # the GM's own
    masked: bool = False  # only in the players' copy: its figures are not the real ones
    morale: Literal["", Morale] = ""  # its bot's own, or nothing for its side's
    nerve: Literal["", "broken", "offered"] = ""  # its bot is running, or has offered to surrender
    standing_order: StandingOrder | None = None
    prize: Prize | None = None
    tows: MaybeShip = NOBODY  # ask `Battle.in_tow`, which knows whether the line still holds
    crew: Crew = AS_LISTED
    scanned_by: tuple[SideId, ...] = ()  # these sides know its figures
    party: str = ""  # its name in the campaign's party, if it is one of those ships
    wing: str = ""  # it flies with the others of its side that give this name: see `wings.py`
    carrier: MaybeShip = NOBODY  # that launched it
    launched: tuple[Annotated[int, Meta(ge=0)], ...] = ()  # which of its design's wings have flown
    last_launch: int = 0  # the round

    @property
    def on_board(self) -> bool:
        return self.out not in OFF_BOARD

    @property
    def in_play(self) -> bool:
        """In the fight, or still to come."""
        return not self.out or self.out == "waiting"

    @property
    def taken(self) -> bool:
        return self.out in TAKEN

    @property
    def captor(self) -> int:
        """The side that has taken it, or NOBODY."""
        return self.prize.side if self.prize and self.taken else NOBODY

    def with_fate(self, out: Out) -> "Ship[S]":
        """As its damage leaves it. One that has left stays away, and a prize stays taken."""
        if not self.on_board:
            return self
        if self.taken and self.prize and out != "destroyed":
            was: Any = out
            return replace(self, prize=replace(self.prize, was=was))
        return replace(self, out=out, prize=None)

    def taken_by(self, side: int, stormed: bool = False) -> "Ship[S]":
        was: Any = self.out
        return replace(
            self,
            out="captured",
            prize=Prize(side, was, stormed),
            hidden=False,
            tows=NOBODY,
            nerve="",
        )

    def given_back(self) -> "Ship[S]":
        """As it was before it was taken, if it was."""
        return replace(self, out=self.prize.was, prize=None) if self.prize and self.taken else self

    def known_to(self, side: int) -> "Ship[S]":
        return replace(self, scanned_by=tuple(sorted({*self.scanned_by, side})))

    def altered(self, **changes: Any) -> "Ship[S]":
        """With some fields of its state set."""
        state: Any = self.state
        return replace(self, state=replace(state, **changes))

    def nearest(self, others: Sequence["Ship[S]"]) -> "Ship[S] | None":
        """The first, among equals."""
        if len(others) < 2:
            return others[0] if others else None
        apart = self.distances(others)
        return others[apart.index(min(apart))]

    def distances(self, others: Sequence["Ship[S]"]) -> list[int]:
        """In hexes, to each."""
        return distances(self.at, map(_AT, others))

    def nearest_few(self, others: Sequence["Ship[S]"], most: int) -> list["Ship[S]"]:
        """In the order given, so that a bot need not weigh a whole fleet."""
        if len(others) <= most:
            return list(others)
        return [others[i] for i in nearest_places(self.at, tuple(map(_AT, others)), most)]
