"""The tuner and the encounters, in processor seconds on two workers, their start included."""

import os
from time import process_time

import pytest

from shipyard_gui.analysis.encounters import Request, encounters, muster
from shipyard_gui.analysis.forecast import forecast
from shipyard_gui.analysis.search import Wanted
from shipyard_gui.analysis.tuner import tune
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.paths import bundled
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES
from shipyard_gui.storage import files

each_book = pytest.mark.parametrize("rules", MODULES)
CHANCE, CHECKED_RUNS = 0.7, 400


def ended_children():
    times = os.times()
    return times.children_user + times.children_system


def timed(search, has_answer):
    """The last answer, the processor seconds to the first and in all, and of those the parent's."""
    began, children, first = process_time(), ended_children(), None
    with Workers(2) as workers:
        for answer in search(workers):
            if first is None and has_answer(answer):
                first = process_time() - began + workers.seconds
    own = process_time() - began
    whole = own + max(workers.seconds, ended_children() - children)  # Windows counts no children
    return answer, first + whole - own - workers.seconds, whole, own


def check(record, name, battle):
    with Workers() as workers:
        *_, fresh = forecast(workers, battle, CHECKED_RUNS, seed=99)
    off = abs(fresh.chance(0) - CHANCE)
    record(f"{name}, points from 70% to 10", max(off, 0.001) / 0.1, 1, fresh.chance_text(0))


@each_book
@pytest.mark.parametrize("ship_class", ["Frigate", "Dreadnought"])
def test_tuning_three_against_three(record, rules, ship_class):
    battle, name = skirmish(rules, [[template(ship_class)] * 3] * 2), f"six {ship_class}s, {rules}"
    tuning, first, whole, _ = timed(
        lambda workers: tune(workers, battle, 0, Wanted(CHANCE)),
        lambda tuning: tuning.proposals or tuning.as_it_is,
    )
    record(f"first proposal to 2 s, {name}", first / 2, 1, f"{first:.1f} s")
    record(f"whole tuning to 10 s, {name}", whole / 10, 1, f"{whole:.1f} s")
    if ship_class == "Frigate":
        check(record, f"tuned {name}", tuning.proposals[0].battle if tuning.proposals else battle)


@each_book
@pytest.mark.parametrize("mission", ["fight", "escort"])
def test_three_encounters(record, rules, mission):
    request = Request(muster(rules, [files.load(bundled("ships") / "kestrel.toml")]), mission)
    found, _, whole, own = timed(lambda workers: encounters(workers, request), bool)
    assert len(found) == 3
    seconds = own + (whole - own) / 2
    detail = f"{seconds:.1f} s; {', '.join(each.tally.chance_text(0) for each in found)}"
    record(f"three encounters on two cores to 10 s, {mission}, {rules}", seconds / 10, 1, detail)
