import gc
import time
from functools import partial

import pytest
import shiboken6

from shipyard_gui.controllers.jobs import Job
from shipyard_gui.rules.values import Refused


@pytest.fixture
def job(qtbot):
    job = Job(workers=1)
    yield job
    if shiboken6.isValid(job):
        job.cancel()


def counting(workers, numbers=range(3)):
    return workers.results(partial(abs, n) for n in numbers)


def test_the_last_answer_comes_before_the_end(qtbot, job):
    heard = []
    job.progressed.connect(heard.append)
    with qtbot.waitSignal(job.finished):
        job.start(counting)
    assert heard[-1] == 2 and not job.running


def test_nothing_is_heard_of_work_that_newer_work_replaced(qtbot, job):
    heard = []
    job.progressed.connect(heard.append)
    job.start(partial(counting, numbers=range(10, 10**9)))
    qtbot.waitUntil(lambda: bool(heard))
    heard.clear()
    with qtbot.waitSignal(job.finished):
        job.start(counting)
    assert max(heard) == 2


def test_garbage_is_never_collected_in_the_job_s_thread(qtbot, job):
    with qtbot.waitSignal(job.progressed) as told:
        job.start(lambda workers: iter([gc.isenabled()]))
    assert told.args == [False]
    qtbot.waitUntil(gc.isenabled)


def test_a_refusal_is_passed_on(qtbot, job):
    def refusing(workers):
        raise Refused("No.")

    with qtbot.waitSignal(job.failed) as failed:
        job.start(refusing)
    assert failed.args == ["No."]


@pytest.mark.parametrize("end", [Job.cancel, shiboken6.delete])
def test_cancelling_or_deleting_a_job_ends_a_worker_in_mid_call(qtbot, job, end):
    used = []

    def sleeping(workers):
        used.append(workers)
        return workers.results([partial(time.sleep, 600)])

    job.start(sleeping)
    qtbot.waitUntil(lambda: bool(used and used[0].processes))
    (process,) = used[0].processes
    end(job)
    qtbot.waitUntil(lambda: process.exitcode is not None)
