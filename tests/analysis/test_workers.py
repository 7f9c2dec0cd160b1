import operator
import os
import subprocess
import sys
import time
from functools import partial
from threading import Timer

import pytest

from shipyard_gui.analysis.workers import Workers
from shipyard_gui.rules.values import Refused

APP = """
import sys, time
from functools import partial
import PySide6.QtCore
from shipyard_gui.analysis.workers import Workers

workers = Workers(2)
has_qt = partial(eval, "'PySide6' in __import__('sys').modules")
for answer in workers.results([partial(time.sleep, 600), has_qt]):
    print(answer, flush=True)
"""


def test_workers_import_no_qt_and_end_when_the_app_is_killed(tmp_path):
    script = tmp_path / "app.py"
    script.write_text(APP)
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as app:
        answer = app.stdout.readline()
        app.kill()
        # The workers share its output, which closes only when the last of them has gone.
        assert (answer, app.communicate(timeout=30)[0]) == ("False\n", "")


def test_calls_are_made_in_other_processes_which_closing_ends():
    with Workers(2) as workers:
        ids, processes = set(workers.results([os.getpid] * 2)), workers.processes
        assert ids == {process.pid for process in processes}
    assert not any(process.is_alive() for process in processes)


def test_results_that_were_abandoned_do_not_reach_the_next_caller():
    with Workers(2) as workers:
        next(workers.results(partial(abs, -n) for n in range(100)))
        assert sorted(workers.results(partial(abs, -n) for n in (200, 300))) == [200, 300]


def test_a_call_that_fails_is_reported_and_the_worker_goes_on():
    with Workers(1) as workers:
        with pytest.raises(Refused, match="ZeroDivisionError"):
            list(workers.results([partial(operator.truediv, 1, 0)]))
        assert list(workers.results([partial(abs, -1)])) == [1]


def test_a_worker_that_dies_is_reported_and_replaced():
    with Workers(1) as workers:
        with pytest.raises(Refused, match="stopped"):
            list(workers.results([partial(os._exit, 1)]))
        assert list(workers.results([partial(abs, -1)])) == [1]


def test_another_thread_can_stop_a_long_call():
    with Workers(1) as workers, pytest.raises(Refused):
        Timer(0.05, workers.stop).start()
        list(workers.results([partial(time.sleep, 600)]))


def test_a_worker_that_is_stopped_as_it_starts_does_not_hold_up_a_large_call():
    with Workers(1) as workers, pytest.raises(Refused):
        Timer(0.01, workers.stop).start()
        list(workers.results([partial(len, bytes(2**22)), partial(time.sleep, 600)]))
