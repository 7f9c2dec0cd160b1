"""The sides of a battle: who is with whom, what each must do, and who has won."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from ..areas import Area, Radius
from ..hexes import Hex
from ..values import NOBODY, Frozen, ShipId

MOST_GOALS, LAST_DEADLINE = 64, 999

SideId = Annotated[int, Meta(ge=0)]
Morale = Literal["cautious", "steady", "fanatical"]
GoalKind = Literal["defeat", "capture", "escape", "reach", "protect", "hold"]


class Side(Frozen, frozen=True):
    name: str
    players: bool = False
    bots: bool = False  # ships that join it are run by bots
    team: str = ""  # sides that give the same one are allies
    neutral: bool = False  # nobody's enemy, and nobody's ally
    morale: Morale = "steady"  # of its bots


@lru_cache(maxsize=64)
def allies_among(sides: tuple[Side, ...]) -> tuple[frozenset[int], ...]:
    teams = [
        side.team if side.team and not side.neutral else place for place, side in enumerate(sides)
    ]
    return tuple(
        frozenset(place for place, other in enumerate(teams) if other == team) for team in teams
    )


@lru_cache(maxsize=64)
def foes_among(sides: tuple[Side, ...]) -> tuple[frozenset[int], ...]:
    fighting = frozenset(place for place, side in enumerate(sides) if not side.neutral)
    return tuple(
        frozenset() if side.neutral else fighting - allies
        for side, allies in zip(sides, allies_among(sides), strict=True)
    )


class Goal(Frozen, frozen=True):
    """One thing that a side must do to win. `goals.py` says what each kind means."""

    side: SideId
    kind: GoalKind
    ships: tuple[ShipId, ...] = ()
    at: Hex | None = None
    radius: Radius = 0
    round: Annotated[int, Meta(ge=0, le=LAST_DEADLINE)] = 0  # by the end of this one; 0 for any
    outcome: Literal["", "met", "failed", "void"] = ""  # once nothing can change it
    past: bool = False  # it ended the battle, and the GM played on

    @property
    def area(self) -> Area:
        assert self.at is not None
        return Area(self.at, self.radius)

    @property
    def lasting(self) -> bool:
        """Whether only the battle's end can meet it."""
        return self.kind == "protect" and not self.round


class Result(Frozen, frozen=True):
    winner: Annotated[int, Meta(ge=NOBODY)]  # a side, or NOBODY for a draw
    reason: str = ""
    called: bool = False  # by the GM or as a stalemate, so no edit of a figure reopens it
    also: tuple[SideId, ...] = ()  # allies, and other sides that have met their goals
    by_default: bool = False  # the winner only holds a field that enemies have left

    @property
    def winners(self) -> tuple[int, ...]:
        return self.also if self.winner == NOBODY else (self.winner, *self.also)
