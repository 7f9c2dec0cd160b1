"""Runs a long job a few milliseconds at a time, with a bar and a Cancel button."""

from collections.abc import Generator
from time import monotonic

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from ...rules.values import Refused
from ..widgets import button, label, row

# A job says what it is doing, how many steps it has done, and of how many.
Job = Generator[tuple[str, int, int], None, None]
_SLICE = 0.025  # seconds


class Progress(QWidget):
    """Hidden unless a job outlasts its first slice."""

    advanced = Signal()
    cancelled = Signal()
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._job: Job | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)
        self.doing, self.bar = label(role="muted"), QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self.cancel)
        self.setLayout(row(self.doing, self.bar, self.cancel_button))
        self.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Job) -> None:
        """In place of any job that is running."""
        self.stop()
        self._job = job
        self._timer.start()
        self._work()

    def finish(self) -> None:
        """Do the rest of the job now."""
        while self.busy:
            self._work()

    def stop(self) -> None:
        job, self._job = self._job, None
        self._timer.stop()
        self.hide()
        if job:
            job.close()

    def cancel(self) -> None:
        self.stop()
        self.cancelled.emit()
        self.advanced.emit()

    def _work(self) -> None:
        until = monotonic() + _SLICE
        try:
            for doing, done, steps in self._job or ():
                if monotonic() >= until:
                    self.doing.setText(doing)
                    self.bar.setRange(0, steps)
                    self.bar.setValue(done)
                    self.show()
                    break
            else:
                self.stop()
        except Refused as refusal:
            self.stop()
            self.failed.emit(str(refusal))
        self.advanced.emit()
