"""What a design is worth in a fight, a plain frigate being 100. Points are our own measure.

A book lists a design's traits, and no upgrade lowers one. Each trait has a curve, and some go into
blends. These add up to the logarithm of the points, and none of them ever falls. So no upgrade
lowers the points, whatever the fit. `packaging/fit_points.py` fits them to bot play.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import exp, hypot, log1p
from operator import mul
from pathlib import Path
from typing import Annotated, Literal

import tomli
from msgspec import Meta, Struct, convert

from shipyard_gui.paths import bundled

from ..registry import book
from .hulls import Cost
from .ship import Design, template

YARDSTICK, ITS_POINTS = template("Frigate"), 100
# Two ships have twice the fire and twice the endurance of one, and are worth twice as much.
USUAL_SLOPE = 0.5
HELP = "Its worth in a fight between bots, a plain frigate being 100. Points are Shipyard’s own."

Traits = Mapping[str, float]
Rise = Annotated[float, Meta(ge=0)]


class Curve(Struct, frozen=True):
    """A slope between each two edges. Past the first and last edge it flattens out."""

    edges: tuple[float, ...]
    slopes: tuple[Rise, ...]


def spans(edges: tuple[float, ...], level: float) -> list[float]:
    """How far a level goes along each stretch of a curve."""
    found = [
        0.0 if level <= low else (level if level < high else high) - low
        for low, high in pairwise(edges)
    ]
    fade = (edges[-1] - edges[0]) / 4
    if level < edges[0]:
        found[0] -= fade * log1p((edges[0] - level) / fade)
    elif level > edges[-1]:
        found[-1] += fade * log1p((level - edges[-1]) / fade)
    return found


class Blend(Struct, frozen=True):
    """Traits that count together, such as guns and the reach to use them.

    Their weighted sum is a `bonus` that grows above nought, or a `weakness` that costs below it.
    """

    kind: Literal["bonus", "weakness"]
    height: Rise
    offset: float
    weights: tuple[Rise, ...]  # in the order of the curves

    def at(self, levels: list[float]) -> float:
        total = self.offset + sum(map(mul, self.weights, levels))
        bend = hypot(total, 1)
        return self.height * (total + bend if self.kind == "bonus" else total - bend) / 2


class Fit(Struct, frozen=True):
    curves: dict[str, Curve] = {}  # by trait
    blends: tuple[Blend, ...] = ()

    def strength(self, traits: Traits) -> float:
        """The logarithm of a ship's worth. A trait with no curve counts as its book guessed."""
        found = USUAL_SLOPE * sum([traits[key] for key in traits if key not in self.curves])
        levels = []
        for key, curve in self.curves.items():
            along = spans(curve.edges, traits.get(key, curve.edges[0]))
            found += sum(map(mul, curve.slopes, along))
            levels.append(sum(along))
        return found + sum([blend.at(levels) for blend in self.blends])


def fit_file(book_id: str) -> Path:
    return bundled("resources") / "points" / f"{book_id}.toml"


@cache
def fitted(book_id: str) -> Fit:
    """That of a book which was never fitted is empty."""
    path = fit_file(book_id)
    return convert(tomli.loads(path.read_text(encoding="utf-8")), Fit) if path.exists() else Fit()


@lru_cache(maxsize=4096)
def _strength(design: Design, book_id: str) -> float:
    designing = book(book_id).design
    every = (designing.traits(design), *designing.lesser_traits(design))
    return max(map(fitted(book_id).strength, every))


def hull_points(design: Design, book_id: str) -> int:
    """Without the craft that it carries."""
    ratio = exp(_strength(design, book_id) - _strength(YARDSTICK, book_id))
    return max(1, round(ITS_POINTS * ratio))


def points(design: Design, book_id: str) -> int:
    """Each craft that it carries counts as it would by itself."""
    carried = sum(each.count * hull_points(each.design, book_id) for each in design.hangars)
    return hull_points(design, book_id) + carried


def fleet_points(designs: Iterable[Design], book_id: str) -> int:
    return sum(points(design, book_id) for design in designs)


def in_words(amount: int) -> str:
    return f"{amount:,} point{'' if amount == 1 else 's'}"


def points_cost(book_id: str, limit: int = 0) -> Cost:
    """A limit of 0 is none."""
    return Cost(
        "Points",
        of=lambda design: points(design, book_id),
        limit=(lambda design: limit) if limit else None,
        help=HELP,
    )


def limit_fault(design: Design, book_id: str, limit: int) -> str:
    over = points(design, book_id) - limit
    return f"It is {in_words(over)} over your limit of {limit:,}." if limit and over > 0 else ""
