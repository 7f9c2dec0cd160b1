"""Lets long work say how far it has come, to whoever on its thread is waiting for it."""

from collections.abc import Callable
from contextvars import ContextVar

# It may raise, to stop the work. So only work that has changed nothing yet gives a pulse.
listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def pulse(done: float = 0) -> None:
    """`done` runs from 0 to 1, and is 0 when the work cannot tell."""
    if hear := listener.get():
        hear(done)
