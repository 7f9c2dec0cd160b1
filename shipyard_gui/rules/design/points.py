"""What a design is worth in a fight, a plain frigate being 100. Points are our own measure.

A book lists a design's traits, and no upgrade lowers one. Each trait has a curve that never falls,
and the curves add up to the logarithm of the points. So no upgrade lowers those, whatever the fit.
`packaging/fit_points.py` fits the curves to bot play.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import exp, log1p
from pathlib import Path
from typing import Annotated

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


class Curve(Struct, frozen=True):
    """A slope between each two edges. Past the first and last edge it flattens out."""

    edges: tuple[float, ...]
    slopes: tuple[Annotated[float, Meta(ge=0)], ...]

    def at(self, level: float) -> float:
        steps = zip(self.slopes, spans(self.edges, level), strict=True)
        return sum([slope * span for slope, span in steps])


def spans(edges: tuple[float, ...], level: float) -> list[float]:
    """How far a level goes along each stretch of a curve."""
    found = [min(max(level, low), high) - low for low, high in pairwise(edges)]
    found[0] -= log1p(max(0, edges[0] - level))
    found[-1] += log1p(max(0, level - edges[-1]))
    return found


def fit_file(book_id: str) -> Path:
    return bundled("resources") / "points" / f"{book_id}.toml"


@cache
def curves(book_id: str) -> dict[str, Curve]:
    """By trait. A book that was never fitted has none."""
    path = fit_file(book_id)
    tables = tomli.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return convert(tables, dict[str, Curve])


def strength(traits: Traits, fit: Mapping[str, Curve]) -> float:
    """The logarithm of a ship's worth. A trait with no curve counts as its book guessed."""
    return sum(
        [fit[key].at(level) if key in fit else USUAL_SLOPE * level for key, level in traits.items()]
    )


@lru_cache(maxsize=4096)
def _strength(design: Design, book_id: str) -> float:
    designing, fit = book(book_id).design, curves(book_id)
    every = (designing.traits(design), *designing.lesser_traits(design))
    return max(strength(traits, fit) for traits in every)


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
