"""Work in the window's own thread that is usually instant, but may not be in a vast battle."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import thread_time

from PySide6.QtCore import QCoreApplication, QObject, Signal

from .. import pulse
from ..rules.values import Refused

# In seconds of processor time, so that a busy computer does not make a short wait a long one.
_UNNOTICED, _BETWEEN_LOOKS = 0.06, 0.025


class _Stop(BaseException):
    """Passes every handler for faults between the pulse and `long_work`."""


class _Wait(QObject):
    progressed = Signal(str, float)  # what is being done, and how far it is
    ended = Signal()
    cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


wait = _Wait()


def is_waiting() -> bool:
    """Whether the window is alive only because long work lets it be. Nothing may be changed."""
    return pulse.listener.get() is not None


@contextmanager
def long_work(doing: str, refusal: type[Refused] = Refused) -> Iterator[None]:
    """Keeps the window alive at the work's pulses. Cancel raises `refusal`."""
    if is_waiting():
        yield
        return
    due, shown = thread_time() + _UNNOTICED, False

    def hear(done: float) -> None:
        nonlocal due, shown
        if thread_time() >= due:
            shown = True
            wait.progressed.emit(doing, done)
            token = pulse.listener.set(lambda _: None)  # what the events do is not this work
            QCoreApplication.processEvents()
            pulse.listener.reset(token)
            due = thread_time() + _BETWEEN_LOOKS
            if wait.cancelled:
                raise _Stop

    wait.cancelled, token = False, pulse.listener.set(hear)
    try:
        yield
        if shown:  # drawing the result takes a while too
            due = 0
            hear(1)
    except _Stop:
        raise refusal(f"{doing} was cancelled, and nothing has changed.") from None
    finally:
        pulse.listener.reset(token)
        if shown:
            wait.ended.emit()
