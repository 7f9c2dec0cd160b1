"""How much longer a long run will take."""

from collections.abc import Callable
from time import monotonic

from ..rules.values import counted

_SETTLING, _WORTH_TELLING = 1.0, 3.0  # seconds


class TimeLeft:
    """Judged from the first progress on, so that starting the workers does not count."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._first: tuple[float, float] | None = None

    def words(self, share_done: float) -> str:
        """About 20 seconds left, or nothing if it is too soon to tell or nearly over."""
        now = self._clock()
        if self._first is None and share_done:
            self._first = now, share_done
        then, done_then = self._first or (now, share_done)
        if now - then < _SETTLING or share_done <= done_then:
            return ""
        left = (1 - share_done) * (now - then) / (share_done - done_then)
        if left < _WORTH_TELLING:
            return ""
        if left < 90:
            return f"about {max(5, 5 * round(left / 5))} seconds left"
        if left < 90 * 60:
            return f"about {round(left / 60)} minutes left"
        return f"about {counted(round(left / 3600), 'hour')} left"
