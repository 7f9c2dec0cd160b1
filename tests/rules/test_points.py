"""What holds of points whatever the fit. tests/analysis/test_points_fit.py holds the fit itself."""

from itertools import pairwise
from math import isfinite
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from shipyard_gui.analysis import trials
from shipyard_gui.rules.design import hangars
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.points import Blend, Curve, Fit, fleet_points, limit_fault, points
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Table
from tests.playing import random_design
from tests.upgrades import upgrades

FRIGATE = template("Frigate")


def lowered(design, better, book_id):
    before, after = (book(book_id).design.traits(each) for each in (design, better))
    assert list(before) == list(after)
    return {key for key in before if after[key] < before[key] - 1e-9}


def test_a_plain_frigate_is_100_whatever_it_is_called(book_id):
    assert points(FRIGATE, book_id) == 100
    assert points(replace(FRIGATE, name="Kestrel", notes="Old", faction="Us"), book_id) == 100
    assert fleet_points([FRIGATE] * 3, book_id) == 300


@given(
    st.lists(st.integers(-50, 50).map(lambda n: n / 10), min_size=2, max_size=5, unique=True).map(
        sorted
    ),
    st.lists(st.floats(0, 3), min_size=4, max_size=4),
    st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=9).map(sorted),
)
def test_no_curve_or_blend_falls(edges, slopes, levels):
    curve = Curve(tuple(edges), tuple(slopes[: len(edges) - 1]))
    blends = [Blend(kind, slopes[0], -edges[0], (slopes[1],)) for kind in ("bonus", "weakness")]
    for each in ((), *zip(blends)):
        strengths = [Fit({"fire": curve}, each).strength({"fire": level}) for level in levels]
        assert all(low <= high + 1e-9 for low, high in pairwise(strengths))


def test_a_weakness_makes_each_of_its_traits_count_most_while_the_other_is_low():
    flat = Curve((-9.0, 9.0), (0.0,))
    fit = Fit({"fire": flat, "reach": flat}, (Blend("weakness", 1, -18, (1, 1)),))

    def gain(reach):
        less, more = (fit.strength({"fire": fire, "reach": reach}) for fire in (0, 1))
        return more - less

    assert gain(reach=-5) > 0.95 and 0 < gain(reach=5) < 0.05


@pytest.mark.parametrize("seed", range(3))
def test_no_upgrade_lowers_a_trait_or_the_points(book_id, seed):
    random = Random(seed)
    designs = [trials.random_design(book_id, random) for _ in range(4)]
    designs += [random_design(book_id, random) for _ in range(3)]
    for design in (*designs, *map(template, list(CLASSES)[seed::3])):
        for name, better in upgrades(design, book_id):
            if name != "Mass rating +1":  # which has a test of its own
                assert not lowered(design, better, book_id), (name, design)
                assert points(better, book_id) >= points(design, book_id), (name, design)


@pytest.mark.parametrize("engines", [3, 8, 10, 20])
def test_mass_never_lowers_them_though_it_may_cost_agility(book_id, engines):
    hull = FRIGATE.with_rating("engines", engines)
    ladder = [points(hull.with_rating("mass", mass), book_id) for mass in range(1, 21)]
    assert ladder == sorted(ladder) and ladder[0] < ladder[-1]


def test_each_of_the_books_load_outs_is_worth_no_less_than_the_one_before(book_id):
    ladder = [FRIGATE.with_rating("weapons", rating) for rating in range(21)]
    assert not any(lowered(*step, book_id) for step in pairwise(ladder))


def test_weapons_modules_and_crew_all_count(book_id):
    cruiser = template("Heavy cruiser")
    array = Table(name="Array", attack=300 if book_id == "exatmo" else 2)
    better = [
        cruiser.with_figure(book_id, "modules", (array,)),
        book(book_id).design.with_crew(cruiser, 2),
        *([cruiser.with_rating("weapons", 20)] if book_id != "darts" else []),
    ]
    assert all(lowered(design, cruiser, book_id) for design in better)


def test_a_craft_counts_as_it_would_by_itself(book_id):
    gnat = template("Fast attack craft")
    tender = hangars.with_craft(FRIGATE, [Craft(gnat, 3)])
    assert points(tender, book_id) == 100 + 3 * points(gnat, book_id)


def test_the_most_and_the_least_that_a_design_can_be_have_points(book_id):
    fields = book(book_id).design.fields
    for end in ("low", "high"):
        design = FRIGATE
        for field in fields:
            if hasattr(field.kind, end):
                design = design.with_figure(book_id, field.key, getattr(field.kind, end))
        columns = next(field for field in fields if field.key == "modules").kind.columns
        module = Table({each.key: getattr(each.kind, end) for each in columns[2:]})
        for each in (design, design.with_figure(book_id, "modules", (module,) * 60)):
            for crewed in (each, each.with_figure(book_id, "crew", ())):
                assert all(map(isfinite, book(book_id).design.traits(crewed).values()))
                assert 1 <= points(crewed, book_id) < 10**12


def test_a_limit_flags_only_what_is_over_it(book_id):
    assert limit_fault(FRIGATE, book_id, 90) == "It is 10 points over your limit of 90."
    assert limit_fault(FRIGATE, book_id, 100) == limit_fault(FRIGATE, book_id, 0) == ""
