"""Long work, done in worker processes so that the window never waits for it."""

import gc
import threading
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from ..analysis.workers import Workers
from ..rules.values import Refused

# Yields its answer as it improves, and None whenever it could be dropped but has nothing new.
Work = Callable[[Workers], Iterator[object]]

_LOOK_MS, _COLLECT_MS = 25, 200


class _Run(threading.Thread):
    """Feeds the workers. It touches nothing of Qt's, so the window may go at any time."""

    def __init__(self, work: Work, workers: Workers, after: "_Run | None") -> None:
        super().__init__(daemon=True)
        self.work, self.workers, self.after = work, workers, after
        self.latest: object = None
        self.failure = ""
        self.wanted = True

    def run(self) -> None:
        if self.after:
            self.after.join()
            self.after = None
        try:
            for answer in self.work(self.workers) if self.wanted else ():
                if not self.wanted:
                    return
                if answer is not None:
                    self.latest = answer
        except Refused as refusal:
            self.failure = str(refusal)
        except Exception as error:
            self.failure = f"Something went wrong: {error!r}"
            raise


class _Crew:
    """The workers and the latest run on them: all that must be put away when the job goes."""

    def __init__(self, count: int | None) -> None:
        self.workers = Workers(count)
        self.run: _Run | None = None

    def start(self, work: Work) -> None:
        if self.run:
            self.run.wanted = False
        if gc.isenabled():
            gc.disable()
            QTimer.singleShot(_COLLECT_MS, _collect_garbage)
        self.run = _Run(work, self.workers, self.run)
        self.run.start()

    def dismiss(self) -> None:
        if self.run:
            self.run.wanted = False
            self.workers.stop()
            self.run.join()
            self.workers.close()
            self.workers, self.run = Workers(self.workers.count), None


def _collect_garbage() -> None:
    """Left to itself the collector runs in any thread, but Qt's objects must end in their own."""
    if any(isinstance(thread, _Run) for thread in threading.enumerate()):
        gc.collect(1)
        QTimer.singleShot(_COLLECT_MS, _collect_garbage)
    else:
        gc.enable()


class Job(QObject):
    """One piece of work at a time. The workers stay for the next, until `cancel`."""

    progressed = Signal(object)  # the answer so far
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject | None = None, workers: int | None = None) -> None:
        super().__init__(parent)
        crew = self._crew = _Crew(workers)
        self._told: object = None
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self.destroyed.connect(lambda: crew.dismiss())

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Work) -> None:
        """Begin `work`. Nothing more is heard of what went before."""
        self._crew.start(work)
        self._told = None
        self._timer.start()

    def cancel(self) -> None:
        """Drop the work and end the workers."""
        self._timer.stop()
        self._crew.dismiss()

    def _look(self) -> None:
        run = self._crew.run
        assert run
        over, latest = not run.is_alive(), run.latest
        if over:
            self._timer.stop()
        if latest is not self._told:
            self._told = latest
            self.progressed.emit(latest)
        if over and run is self._crew.run:
            if run.failure:
                self.failed.emit(run.failure)
            else:
                self.finished.emit()
