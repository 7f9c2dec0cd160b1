"""The hex map: flat-topped hexes in axial coordinates (q, r), with no edge."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

Hex = tuple[int, int]

ORIGIN: Hex = (0, 0)
FARTHEST = 9999  # no coordinate may lie farther than this from the origin
_MANY = 32  # hexes
_KEPT = 8  # of a crowd's nearest

# Headings 0 to 5, clockwise from straight up.
DIRECTIONS: tuple[Hex, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
FREE = -1  # in place of a heading, when turning costs nothing
HEADINGS = ("north", "north-east", "south-east", "south", "south-west", "north-west")


def distance(a: Hex, b: Hex) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    if q < 0:
        q, r = -q, -r
    return q + r if r >= 0 else q if q > -r else -r


def distances(start: Hex, others: Iterable[Hex]) -> list[int]:
    """The `distance` to each. One choice in a fleet asks for the same ones many times."""
    places = tuple(others)
    return _distances(start, places) if len(places) < _MANY else [*_remembered(start, places)]


def _distances(start: Hex, others: tuple[Hex, ...]) -> list[int]:
    q, r = start
    s = q + r
    return [(abs(a - q) + abs(b - r) + abs(a + b - s)) >> 1 for a, b in others]


_remembered = lru_cache(maxsize=16)(_distances)


@lru_cache(maxsize=16)
def nearest_places(start: Hex, others: tuple[Hex, ...], most: int) -> tuple[int, ...]:
    """Where the `most` nearest stand in `others`, in order. Of equals, the first."""
    apart = distances(start, others)
    found: list[int] = []
    for hexes in sorted(set(apart)):  # a fleet is at few distances, so this is quicker than a sort
        place = -1
        for _ in range(min(apart.count(hexes), most - len(found))):
            place = apart.index(hexes, place + 1)
            found.append(place)
        if len(found) == most:
            break
    return tuple(sorted(found))


class Crowd:
    """Many things at their hexes. It remembers the nearest to each hex that it is asked of."""

    def __init__(self, things: list[tuple[int, Hex]]) -> None:
        self._ids = [each for each, _ in things]
        self._hexes = tuple([at for _, at in things])
        self._nearest: dict[Hex, list[int]] = {}

    def nearest(self, start: Hex, most: int) -> list[int]:
        """The nearest first. Of equals, the first."""
        found = self._nearest.get(start, [])
        if len(found) < min(most, len(self._ids)):
            places = sorted(range(len(self._ids)), key=_distances(start, self._hexes).__getitem__)
            found = self._nearest[start] = [self._ids[i] for i in places[: max(most, _KEPT)]]
        return found[:most]


def on_map(at: Hex) -> bool:
    return abs(at[0]) <= FARTHEST and abs(at[1]) <= FARTHEST


def turns(heading: int, to: int) -> int:
    """How many turns of 60° lie between two headings."""
    return min((to - heading) % 6, (heading - to) % 6)


def shifted(at: Hex, by: Hex, times: int = 1) -> Hex:
    return at[0] + by[0] * times, at[1] + by[1] * times


def nearest(q: float, r: float) -> Hex:
    """The hex that holds a fractional position."""
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    if off_r > off_s:
        return whole_q, -whole_q - whole_s
    return whole_q, whole_r


@cache
def _line(q: int, r: int) -> tuple[Hex, ...]:
    steps = distance((q, r), ORIGIN)
    # The nudge settles which way a line goes when it runs exactly along an edge.
    return tuple(nearest(q * i / steps + 1e-6, r * i / steps + 2e-6) for i in range(1, steps + 1))


@lru_cache(maxsize=4096)
def line(start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The hexes entered on the straight way from `start` to `end`."""
    q, r = start
    return tuple([(q + dq, r + dr) for dq, dr in _line(end[0] - q, end[1] - r)])


@lru_cache(maxsize=4096)
def heading(start: Hex, end: Hex) -> int:
    """The direction of the last step from `start` to a different hex."""
    path = (start, *line(start, end))
    return DIRECTIONS.index(shifted(path[-1], path[-2], -1))


def ring(centre: Hex, radius: int) -> Iterator[Hex]:
    """The hexes exactly `radius` away, clockwise from the top."""
    if radius == 0:
        yield centre
    at = shifted(centre, DIRECTIONS[0], radius)
    for side in range(6):
        for _ in range(radius):
            yield at
            at = shifted(at, DIRECTIONS[(side + 2) % 6])


def within(centre: Hex, radius: int) -> tuple[Hex, ...]:
    """Every hex up to `radius` away, nearest first."""
    return tuple(at for step in range(radius + 1) for at in ring(centre, step))


def from_grid(column: int, row: int) -> Hex:
    return column, row - (column >> 1)


def to_grid(at: Hex) -> tuple[int, int]:
    """Column and row, as the board and the mat number them. Odd columns sit half a hex lower."""
    return at[0], at[1] + (at[0] >> 1)


def label(at: Hex) -> str:
    column, row = to_grid(at)
    return f"{column},{row}"
