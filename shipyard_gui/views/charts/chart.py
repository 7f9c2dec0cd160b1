"""A chart as data."""

from collections.abc import Callable
from math import floor, log10

from msgspec import Struct


def round_step(span: float, most: int) -> float:
    """The least of 1, 2, 5, 10, 20 and their like that covers `span` in at most `most` steps."""
    unit = 10 ** floor(log10(span / most))
    return next(n * unit for n in (1, 2, 5, 10, 20) if span <= n * unit * most)


class Series(Struct, frozen=True):
    name: str
    values: tuple[float | None, ...]  # one for each x, counting from the chart's `first`
    style: int  # a side's colour and shape, with a dash and a hatching of its own


class Chart(Struct, frozen=True):
    x_title: str
    y_title: str
    series: tuple[Series, ...]
    readout: Callable[[int], list[str]]  # the lines shown for the x under the pointer
    first: int = 0
    bars: tuple[str, ...] = ()  # the name of each x; with none, the series are lines
    steps: bool = False  # a line holds its value across each x
    top: float = 0  # of the y axis; with none, it fits the values

    @property
    def xs(self) -> range:
        return range(self.first, self.first + max(len(series.values) for series in self.series))
