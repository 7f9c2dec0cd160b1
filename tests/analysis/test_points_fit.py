"""Whether the fitted points still match the rules and bots. No other test rests on the fit.

A change that only deals the dice differently fails one of these about once in a thousand times.
"""

from importlib import import_module
from itertools import islice
from math import exp
from pathlib import Path
from random import Random

import pytest
import tomli

from shipyard_gui.analysis.trials import (
    endings,
    from_brief,
    is_fair,
    matches,
    random_design,
    score,
    trials,
)
from shipyard_gui.rules.design.points import YARDSTICK, fitted, fleet_points, points
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES, book

HERE = Path(__file__).parent
RUNS = 24
MOST_SURPRISE = 31  # chi-squared, for ten matches
real_books = pytest.mark.parametrize("book_id", MODULES)


def refit(book_id):
    command = f"python3 packaging/start.py points {book_id}"
    return f"Points no longer match the rules and bots. Fit them again with: {command}"


def probes(book_id):
    found = tomli.loads((HERE / "points" / f"{book_id}.toml").read_text(encoding="utf-8"))["probes"]
    return [([tuple(map(from_brief, fleet)) for fleet in each["fleets"]], each) for each in found]


@real_books
def test_the_fit_is_of_the_traits_that_the_book_has_now(book_id):
    assert set(fitted(book_id).curves) == set(book(book_id).design.traits(YARDSTICK)), refit(
        book_id
    )
    for match, _ in probes(book_id):
        low, high = sorted(fleet_points(fleet, book_id) for fleet in match)
        assert high <= 1.15 * low, refit(book_id)


@real_books
def test_matches_that_were_even_in_points_go_as_they_did_when_it_was_fitted(book_id):
    random, surprise = Random(1), 0
    for match, then in probes(book_id):
        won = sum(map(score, islice(endings(book_id, match, random), RUNS)))
        both = (won + then["won"] + 0.5) / (RUNS + then["runs"] + 1)
        variance = both * (1 - both) * (1 / RUNS + 1 / then["runs"])
        surprise += (won / RUNS - then["won"] / then["runs"]) ** 2 / variance
    assert surprise < MOST_SURPRISE, refit(book_id)


@real_books
def test_of_any_two_fleets_one_with_twice_the_points_mostly_wins(book_id):
    random = Random(2)
    designs = [random_design(book_id, random) for _ in range(60)]
    pairs = (
        sorted(match, key=lambda fleet: -fleet_points(fleet, book_id))
        for match in matches(designs, lambda design: points(design, book_id), 1.3, random)
    )
    uneven = (m for m in pairs if fleet_points(m[0], book_id) > 1.8 * fleet_points(m[1], book_id))
    won = sum(score(next(endings(book_id, match, random))) for match in islice(uneven, 50))
    assert won >= 36, refit(book_id)


def test_the_script_fits_the_fourth_rulebook(darts, monkeypatch):
    monkeypatch.syspath_prepend(HERE.parents[1] / "packaging")
    fit = import_module("points_regression").Regression(darts, trials(darts, 200, "fit")).fit()
    small, large = (
        fit.strength(book(darts).design.traits(template(name)))
        for name in ("Corvette", "Battleship")
    )
    # Three times the hull is worth about the square root of three.
    assert 1.3 < exp(large - small) < 2.6


def test_a_mirror_match_is_fair_and_a_lopsided_one_is_not(darts):
    frigate = template("Frigate")
    assert is_fair(darts, ((frigate,), (frigate,)), Random(1))
    assert not is_fair(darts, ((frigate,), (frigate,) * 3), Random(1))
    assert not is_fair(darts, ((frigate,) * 3, (frigate,)), Random(1))
