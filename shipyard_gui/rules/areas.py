"""Areas of the board: a hex, and all within some distance of it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from . import hexes
from .hexes import Hex
from .values import Frozen

WIDEST = 20
Radius = Annotated[int, Meta(ge=0, le=WIDEST)]


class Area(Frozen, frozen=True):
    at: Hex
    radius: Radius = 0

    def __contains__(self, place: Hex) -> bool:
        return hexes.distance(self.at, place) <= self.radius

    def distance(self, place: Hex) -> int:
        """The hexes from a place to the nearest of the area's: 0 inside it."""
        return max(0, hexes.distance(self.at, place) - self.radius)

    def entry(self, path: Iterable[Hex]) -> Hex | None:
        """The first hex of a path that lies in the area."""
        return next((place for place in path if place in self), None)

    @property
    def corners(self) -> list[Hex]:
        return [hexes.shifted(self.at, way, self.radius) for way in hexes.DIRECTIONS]
