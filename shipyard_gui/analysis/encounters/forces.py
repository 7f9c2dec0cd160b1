"""A first guess at the enemy, which forecasts then put right."""

from collections.abc import Sequence

from ...rules.design.points import points
from ...rules.design.ship import Design

_LEADER = 1.6  # times the points of each of its escorts


def force(hulls: Sequence[Design], book_id: str, total: float, count: int) -> list[Design]:
    """At most `count` ships that are together worth about `total` points, the best first."""

    def nearest(wanted: float) -> Design:
        return min(hulls, key=lambda hull: abs(points(hull, book_id) - wanted))

    least = min(points(hull, book_id) for hull in hulls)
    while count > 1 and least * count > total:
        count -= 1
    each = total / (count - 1 + _LEADER)
    return [nearest(each * _LEADER), *[nearest(each)] * (count - 1)]
