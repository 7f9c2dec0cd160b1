"""`shipyard-cli`. A command's module is imported only when it runs, so that each starts quickly."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..rules.values import Refused
from .arguments import PROGRAM, parse

_MODULES = {
    "show": "show",
    "odds": "odds",
    "points": "points",
    "sheet": "printing",
    "pack": "printing",
    "forecast": "forecast",
    "tune": "tuning",
    "encounter": "tuning",
    "generate": "generate",
}
_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):  # the only case in which it does anything
        import multiprocessing

        multiprocessing.freeze_support()
    _prepare_output()
    if argv is None and sys.platform == "win32":
        argv = _expand_wildcards(sys.argv[1:])
    try:
        status = _run(argv)
        if sys.stdout:
            sys.stdout.flush()
        return status
    except Refused as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("interrupted.", _INTERRUPTED)
    except OSError as error:
        _drop_output()
        if _is_closed_pipe(error):  # the reader, such as `head`, has all that it wants
            return _PIPE_CLOSED
        return _fail(f"{error.filename or 'Cannot finish'}: {error.strerror or error}.")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _fail(f"this is a fault in Shipyard ({type(error).__name__}: {error}).")


def _prepare_output() -> None:
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    if sys.platform == "win32":  # a pipe or a file would get the code page, which lacks most names
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(encoding="utf-8", errors=stream.errors)


def _expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Windows leaves * and ? to the program. A pattern that matches nothing stays as it is."""
    from glob import glob

    from ..search import natural

    expanded = []
    for argument in arguments:
        matches = []
        if "*" in argument or "?" in argument:
            matches = sorted(glob(argument.replace("[", "[[]")), key=natural)  # noqa: PTH207
        expanded += matches or [argument]
    return expanded


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _run(argv: Sequence[str] | None) -> int:
    try:
        args = parse(argv)
    except SystemExit as stop:  # --help, --version, or arguments that make no sense
        return int(stop.code or 0)
    module = import_module(f".{_MODULES[args.command]}", __name__)
    getattr(module, args.command)(args)
    return 0


def _fail(message: str, status: int = _FAILED) -> int:
    print(f"{PROGRAM}: {message}", file=sys.stderr)
    return status


def _drop_output() -> None:
    """If what is buffered cannot be written, Python must not try again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
