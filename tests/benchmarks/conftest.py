"""Each benchmark is a ratio to a baseline timed in the same run. A miss is reported, not failed."""

from time import perf_counter

import pytest

_ROWS = []


def _seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


@pytest.fixture
def record():
    def add(name, ratio, at_most, detail=""):
        assert ratio > 0, "the benchmark measured nothing"
        _ROWS.append((name, ratio, at_most, detail))

    return add


@pytest.fixture
def compare(record):
    def best_of(name, ours, baseline, at_most, rounds=5):
        times = [(_seconds(ours), _seconds(baseline)) for _ in range(rounds)]
        mine, theirs = map(min, zip(*times, strict=True))
        record(name, mine / theirs, at_most, f"{mine * 1000:.3g} ms against {theirs * 1000:.3g} ms")

    return best_of


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios to the baseline")
    for name, ratio, at_most, detail in _ROWS:
        verdict = "met" if ratio <= at_most else "MISSED"
        terminalreporter.write_line(f"{verdict:6} {ratio:7.2f} of {at_most:<5.3g} {name}: {detail}")
