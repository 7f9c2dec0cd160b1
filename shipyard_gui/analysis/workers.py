"""Worker processes, which import no Qt and never outlive the process that started them."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from time import process_time
from types import ModuleType
from typing import Any, Self, TypeVar

from ..rules import registry
from ..rules.values import Refused

T = TypeVar("T")

MOST_WORKERS = 60  # Windows cannot wait on many more pipes at once
_STARTING = Lock()


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Workers:
    """Up to `count` processes, started when first needed. Use them from one thread at a time."""

    def __init__(self, count: int | None = None) -> None:
        self.count = min(count or cores(), MOST_WORKERS)
        self.processes: list[BaseProcess] = []
        self.seconds = 0.0  # of processor time, in all the calls that have been answered
        self._idle: list[Any] = []  # our ends of their pipes
        self._busy: list[Any] = []
        self._stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def results(self, calls: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Make each call in a worker, taking it only when one is free. Results come as they end."""
        calls, unwanted = iter(calls), set(self._busy)
        try:
            self._start()
            while True:
                while self._idle and (call := next(calls, None)):
                    self._busy.append(self._idle.pop())
                    self._busy[-1].send(call)
                if self._idle and unwanted.issuperset(self._busy):
                    return
                pipe = self._next_to_answer(self._busy)
                failure, result, seconds = pipe.recv()
                self.seconds += seconds
                self._busy.remove(pipe)
                self._idle.append(pipe)
                if pipe in unwanted:
                    unwanted.remove(pipe)
                elif failure:
                    raise Refused(f"The rules could not be worked through: {failure}")
                else:
                    yield result
        except (EOFError, OSError):
            self.close()
            raise Refused("A worker process was stopped before it had finished.") from None

    def stop(self) -> None:
        """End the workers at once and for good. Any thread may call this."""
        self._stopped = True
        for process in self.processes:
            process.kill()

    def close(self) -> None:
        processes, self.processes = self.processes, []
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in (*self._idle, *self._busy):
            pipe.close()
        self._idle, self._busy = [], []

    def _next_to_answer(self, pipes: list[Any]) -> Any:
        """On Windows, the pipe of a worker that is killed as it starts is never closed."""
        ready = wait([*pipes, *(process.sentinel for process in self.processes)])
        for pipe in pipes:
            if pipe in ready:
                return pipe
        raise EOFError

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        starting = []
        while len(self.processes) < self.count and not self._stopped:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, registry.MODULES), daemon=True)
            # A spawned process first imports its parent's main module, and with it Qt.
            with _STARTING, theirs:
                main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
                try:
                    process.start()
                except OSError as error:
                    raise Refused(f"A worker process could not be started: {error}") from None
                finally:
                    sys.modules["__main__"] = main
            self.processes.append(process)
            self._idle.append(ours)
            starting.append(ours)
        if self._stopped:
            raise Refused("The work was cancelled.")
        for pipe in starting:  # or a long call could wait for ever for a worker to take it
            self._next_to_answer([pipe]).recv()


def _serve(pipe: Any, books: dict[str, str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    registry.MODULES.update(books)
    Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(1_000_000)  # states hold no cycles, so looking for them is time lost
    try:
        pipe.send("ready")
        while True:
            call, began = pipe.recv(), process_time()
            pipe.send((*_made(call), process_time() - began))
    except (EOFError, OSError):
        return


def _made(call: Callable[[], T]) -> tuple[str, T | None]:
    try:
        return "", call()
    except Exception as error:
        return repr(error), None


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
