"""How many throws of some dice come to each sum. A list of ways starts at the least sum."""

from itertools import accumulate
from math import comb


def with_die(ways: list[int], sides: int, step: int = 1) -> list[int]:
    """The ways once one more die is added, whose faces are `step` apart."""
    longer = ways + [0] * ((sides - 1) * step)
    for start in range(step):
        running = [0] * sides + list(accumulate(longer[start::step]))
        longer[start::step] = [
            high - low for low, high in zip(running, running[sides:], strict=False)
        ]
    return longer


def added(ways: list[int], others: list[int], step: int = 1) -> list[int]:
    """The ways of two handfuls together. The sums of the second are `step` apart."""
    both = [0] * (len(ways) + (len(others) - 1) * step)
    for place, other in enumerate(others):
        for at, way in enumerate(ways, place * step):
            both[at] += way * other
    return both


def highest(count: int, sides: int, kept: int) -> list[int]:
    """Of the `kept` highest dice. Each throw is counted under the lowest face that it keeps."""
    ways = [0] * (kept * (sides - 1) + 1)
    for face in range(1, sides + 1):
        over = [1]  # the ways of the dice that show more than that face
        for above in range(kept if face < sides else 1):
            rest = count - above
            others = sum(
                comb(rest, equal) * (face - 1) ** (rest - equal)
                for equal in range(kept - above, rest + 1)
            )
            weight = comb(count, above) * others
            for at, way in enumerate(over, kept * (face - 1) + above):
                ways[at] += way * weight
            over = with_die(over, max(1, sides - face))
    return ways
