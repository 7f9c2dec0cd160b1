import subprocess
import sys
from functools import partial
from random import randint
from time import perf_counter

import pytest

from shipyard_gui.analysis.forecast import RUNS, forecast
from shipyard_gui.analysis.workers import Workers, cores
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.views.charts.design_charts import DesignCharts
from shipyard_gui.views.forecast.dialog import open_forecast

FRIGATE = template("Frigate")
each_book = pytest.mark.parametrize("rules", MODULES)

# A new process for each, so that neither has worked anything out before. Imports are not timed.
COLD = """
from time import perf_counter
from icepool import d
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.battle.scenario import skirmish
battle = skirmish({rules!r}, [[template("Frigate")]] * 2, 3)
start = perf_counter()
chance = {answer}
print(perf_counter() - start, chance)
"""
OURS = "book(battle.book).combat.attacks(battle, *battle.ships)[0].question.chance"


def mirror(rules, apart=12):
    return skirmish(rules, [[FRIGATE], [FRIGATE]], apart)


def in_icepool(question):
    first, *other = (f"{roll.thrown.count} @ d({roll.thrown.sides})" for roll in question.rolls)
    return (
        f"({' - '.join((first, *other))} >= {question.cuts[question.good - 1]}).probability(True)"
    )


def from_cold(rules, answer):
    command = [sys.executable, "-c", COLD.format(rules=rules, answer=answer)]
    tries = [subprocess.check_output(command, text=True).split() for _ in range(5)]
    return min(float(seconds) for seconds, _ in tries), tries[0][1]


def duels(rules, runs, count):
    """A whole forecast, the starting of its workers included."""
    with Workers(count) as workers:
        *_, tally = forecast(workers, mirror(rules), runs)
    assert tally.runs == runs


def bare_rolls(count):
    for _ in range(count):
        randint(1, 6) + randint(1, 6)


def seconds_until(qtbot, start, done):
    while not done():
        qtbot.wait(1)
    return perf_counter() - start


@each_book
def test_an_exact_attack_chance(record, rules):
    battle = mirror(rules, 3)
    question = book(rules).combat.attacks(battle, *battle.ships)[0].question
    (ours, chance), (theirs, same) = from_cold(rules, OURS), from_cold(rules, in_icepool(question))
    assert chance == same
    detail = f"{ours * 1000:.2f} ms against icepool's {theirs * 1000:.2f} ms"
    record(f"exact attack chance from cold, {rules}", ours / theirs, 0.5, detail)


@each_book
def test_mirror_duels_on_one_core(compare, rules):
    millions = {"zerospace": 1, "greinar": 5, "exatmo": 8}[rules]
    compare(
        f"{RUNS:,} frigate duels against {millions} million bare 2d6, {rules}",
        lambda: duels(rules, RUNS, 1),
        lambda: bare_rolls(millions * 10**6),
        at_most=1,
        rounds=2,
    )


@pytest.mark.skipif(cores() < 2, reason="needs two cores")
def test_two_cores_against_one(compare):
    long_run = partial(duels, "greinar", 2 * RUNS)
    compare("a long forecast, 2 cores to 1", lambda: long_run(2), lambda: long_run(1), 1 / 1.7, 2)


@each_book
def test_the_first_figure_of_a_forecast(qtbot, record, rules):
    times = []
    for _ in range(3):
        start, window = perf_counter(), open_forecast(None, mirror(rules))
        times.append(seconds_until(qtbot, start, lambda shown=window.outlook: shown.tally))
        window.close()
    record(f"first figure to 250 ms, {rules}", min(times) / 0.25, 1, f"{min(times) * 1000:.0f} ms")


@each_book
def test_the_charts_after_an_edit(qtbot, record, rules):
    charts, times = DesignCharts(list), []
    qtbot.addWidget(charts)
    charts.show()
    for weapons in range(5, 11):
        start = perf_counter()
        charts.show_design(FRIGATE.with_rating("weapons", weapons), rules)
        times.append(seconds_until(qtbot, start, lambda: not charts.plot.stale))
    slowest = max(times[1:])  # the first is not an edit, and starts the workers
    record(f"charts after an edit to 300 ms, {rules}", slowest / 0.3, 1, f"{slowest * 1000:.0f} ms")
