"""Zones of terrain: which hexes they fill, what lies between two hexes, and the ways through.

Nothing here knows a rulebook. `battle/terrain.py` says what a zone does to a ship.
"""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import Literal

from . import hexes
from .areas import Area, Radius
from .hexes import DIRECTIONS, FREE, Hex, distance, turns
from .values import Frozen

ZoneKind = Literal["asteroids", "nebula", "planet"]
NOUNS: dict[ZoneKind, str] = {"asteroids": "asteroid field", "nebula": "nebula", "planet": "planet"}
MOST_ZONES = 64
_MOST_SEARCHED = 3000  # hexes, in looking for a way

Path = tuple[Hex, ...]  # the hexes that a move enters


class Zone(Frozen, frozen=True):
    kind: ZoneKind
    at: Hex
    radius: Radius = 0
    name: str = ""

    @property
    def area(self) -> Area:
        return Area(self.at, self.radius)

    @property
    def caption(self) -> str:
        """Tarn (planet), or Planet."""
        noun = NOUNS[self.kind]
        return f"{self.name} ({noun})" if self.name else noun.capitalize()

    @property
    def subject(self) -> str:
        """To begin a sentence: Tarn, or The planet."""
        return self.name or f"The {NOUNS[self.kind]}"

    @property
    def words(self) -> str:
        """Within a sentence: the planet Tarn, or the planet at 22,15."""
        return f"the {NOUNS[self.kind]} {self.name or f'at {hexes.label(self.at)}'}"


class Ground:
    """A battle's zones, worked out once. Where they overlap, each acts."""

    def __init__(self, zones: tuple[Zone, ...]) -> None:
        self.zones = zones
        self.rocks = frozenset(self._filled("asteroids"))
        self.some_rock = min(self.rocks, default=hexes.ORIGIN)
        self.planets = self._filled("planet")
        self._kinds = {zone.kind for zone in zones}
        self._obstacles = [zone for zone in zones if zone.kind != "nebula"]

    def _filled(self, kind: ZoneKind) -> dict[Hex, Zone]:
        zones = [zone for zone in self.zones if zone.kind == kind]
        return {at: zone for zone in zones for at in hexes.within(zone.at, zone.radius)}

    def between(self, kind: ZoneKind, start: Hex, end: Hex) -> Zone | None:
        """One that the straight line starts in, ends in or crosses. It is the same both ways."""
        return _crossed(self, kind, start, end) if kind in self._kinds else None

    def rocks_on(self, path: Iterable[Hex]) -> int:
        return sum([at in self.rocks for at in path])

    def is_open(self, start: Hex, steps: int) -> bool:
        """Whether no move of this many hexes can meet a planet or an asteroid."""
        return all(distance(start, zone.at) > steps + zone.radius for zone in self._obstacles)

    def clear_of_planets(self, near: Hex) -> Hex:
        """The nearest hex in which a ship can be."""
        rings = (at for radius in count() for at in hexes.ring(near, radius))
        return next(at for at in rings if at not in self.planets)


ground_of = lru_cache(maxsize=16)(Ground)


@lru_cache(maxsize=65536)
def _crossed(ground: Ground, kind: ZoneKind, start: Hex, end: Hex) -> Zone | None:
    apart = distance(start, end)
    for zone in ground.zones:
        round_it = distance(start, zone.at) + distance(zone.at, end) - 2 * zone.radius
        if zone.kind == kind and round_it <= apart:
            line = (start, *hexes.line(start, end))
            if zone.area.entry(line) is not None:
                return zone
    return None


@lru_cache(maxsize=2048)
def moves(ground: Ground, start: Hex, points: int, heading: int = FREE) -> dict[Hex, Path]:
    """The path to each other hex that `points` reach: round planets, through the fewest asteroids.

    A hex costs a point and, given a heading, so does each turn. The answer is shared: only read it.
    """
    fewest = {(start, heading): 0}  # asteroids on the way to each hex and heading
    by_cost: list[list[tuple[int, Hex, int, Path]]] = [[] for _ in range(points + 1)]
    by_cost[0].append((0, start, heading, ()))
    best: dict[Hex, tuple[int, Path]] = {}
    for cost, reached in enumerate(by_cost):
        for rocks, at, facing, path in sorted(reached):
            if path:
                if fewest.get((at, facing), rocks + 1) <= rocks:
                    continue
                fewest[at, facing] = rocks
                if at != start and (at not in best or rocks < best[at][0]):
                    best[at] = rocks, path
            for way, (q, r) in enumerate(DIRECTIONS):
                to, turned = (at[0] + q, at[1] + r), FREE if facing == FREE else way
                spent = cost + 1 + (0 if facing == FREE else turns(facing, way))
                if spent <= points and to not in ground.planets and hexes.on_map(to):
                    more = rocks + (to in ground.rocks)
                    if more < fewest.get((to, turned), more + 1):
                        by_cost[spent].append((more, to, turned, (*path, to)))
    found = {to: path for to, (_, path) in best.items()}
    if heading == FREE:
        for to, (rocks, _) in best.items():
            line = hexes.line(start, to)
            if ground.rocks_on(line) == rocks and ground.planets.keys().isdisjoint(line):
                found[to] = line
    return found


@lru_cache(maxsize=8192)
def way(ground: Ground, start: Hex, goal: Area, toll: float, sighted: bool = False) -> Path:
    """The shortest path into an area, if a hex of asteroids counts as `toll` hexes more.

    If `sighted`, it ends in a hex from which no planet hides the area's centre. With no such path,
    or none soon found, it ends as near as it can.
    """

    def straightness(at: Hex) -> int:
        q, r = at[0] - goal.at[0], at[1] - goal.at[1]
        return q * q + q * r + r * r

    came_from: dict[Hex, Hex] = {}
    costs, end = {start: 0.0}, start
    heap = [(float(goal.distance(start)), straightness(start), 0.0, start)]
    for _ in range(_MOST_SEARCHED):
        if not heap:
            break
        *_, cost, at = heappop(heap)
        if cost > costs[at]:
            continue
        if at in goal and not (sighted and ground.between("planet", at, goal.at)):
            end = at
            break
        if goal.distance(at) < goal.distance(end):
            end = at
        for q, r in DIRECTIONS:
            to = at[0] + q, at[1] + r
            spent = cost + 1 + (toll if to in ground.rocks else 0)
            if to not in ground.planets and spent < costs.get(to, spent + 1):
                costs[to], came_from[to] = spent, at
                heappush(heap, (spent + goal.distance(to), straightness(to), spent, to))
    path = []
    while end != start:
        path.append(end)
        end = came_from[end]
    return tuple(reversed(path))
