"""A better or worse crew, under a book whose people fall back on the ship's own figures."""

from collections.abc import Mapping

from ..design.fields import Number
from ..design.ship import Design
from ..values import Table, clamp
from .crewing import CREW

# For each figure or column that a grade changes: what one grade adds, and its limits.
Steps = Mapping[str, tuple[int, Number]]


def regraded(
    design: Design, book_id: str, figures: Mapping[str, int], steps: Steps, grades: int
) -> Design:
    """With these figures changed, and each such column that the user has set for somebody."""

    def graded(key: str, value: int) -> int:
        step, limits = steps[key]
        return clamp(value + step * grades, limits.low, limits.high)

    for key, value in figures.items():
        design = design.with_figure(book_id, key, graded(key, value))
    if CREW not in design.section(book_id):
        return design
    rows = tuple(
        Table({key: graded(key, value) if key in steps else value for key, value in row.items()})
        for row in design.section(book_id)[CREW]
    )
    return design.with_figure(book_id, CREW, rows)
