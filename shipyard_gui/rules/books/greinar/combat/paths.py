"""GR-12: where a ship's movement points can take it, and by which way."""

from functools import lru_cache
from itertools import pairwise

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.hexes import DIRECTIONS, FREE, ORIGIN, Hex, on_map, turns

from ..state import Battle

Route = tuple[int, tuple[Hex, ...], int]


@lru_cache(maxsize=65536)
def _route(by: Hex, heading: int) -> Route:
    """The cost, the hexes entered and the last heading of the cheapest way from the origin."""
    line = hexes.line(ORIGIN, by)
    if not line:
        return 0, (), heading
    if heading == FREE:
        return len(line), line, hexes.heading(ORIGIN, by)
    # A straight line mixes at most two directions: all of the nearer first turns least.
    steps = [DIRECTIONS.index(hexes.shifted(b, a, -1)) for a, b in pairwise((ORIGIN, *line))]
    steps.sort(key=lambda step: turns(heading, step))
    path = [ORIGIN]
    for step in steps:
        path.append(hexes.shifted(path[-1], DIRECTIONS[step]))
    cost = len(steps) + turns(heading, steps[0]) + turns(steps[0], steps[-1])
    return cost, tuple(path[1:]), steps[-1]


def route(battle: Battle, start: Hex, end: Hex, points: int, heading: int) -> Route:
    """The points that a move costs, the hexes that it enters, and the heading that it leaves.

    It uses spare points to go round asteroids (GR-70).
    """
    if end != start and not terrain.is_open(battle, start, points):
        path = terrain.moves(battle, start, points, heading)[end]
        steps = [hexes.heading(a, b) for a, b in pairwise((start, *path))]
        turning = 0 if heading == FREE else sum(turns(*two) for two in pairwise((heading, *steps)))
        return len(path) + turning, path, steps[-1]
    return open_route(start, end, heading)


@lru_cache(maxsize=8192)
def open_route(start: Hex, end: Hex, heading: int) -> Route:
    cost, path, last = _route((end[0] - start[0], end[1] - start[1]), heading)
    q, r = start
    return cost, tuple([(q + dq, r + dr) for dq, dr in path]), last


@lru_cache(maxsize=256)
def _offsets(points: int, heading: int) -> tuple[Hex, ...]:
    near = hexes.within(ORIGIN, points)[1:]
    return near if heading == FREE else tuple(by for by in near if _route(by, heading)[0] <= points)


def reachable(battle: Battle, start: Hex, points: int, heading: int) -> list[Hex]:
    """Every other hex within `points`, nearest first."""
    if not terrain.is_open(battle, start, points):
        return list(terrain.moves(battle, start, points, heading))
    q, r = start
    found = [(q + dq, r + dr) for dq, dr in _offsets(points, heading)]
    return found if max(abs(q), abs(r)) + points <= hexes.FARTHEST else list(filter(on_map, found))
