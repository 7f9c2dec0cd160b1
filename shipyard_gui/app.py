"""`shipyard [FILE...]`. Worker processes may import this module, so it imports Qt only in main."""

import os
import sys
from typing import NoReturn

from . import __version__

NO_DISPLAY = (
    "Shipyard needs a display for its window, and cannot reach one.\n"
    "Without one, use shipyard-cli: it shows ships, prints sheets and forecasts battles."
)
_NO_WINDOW = (
    "Shipyard cannot open its window; the cause is above.\n"
    "shipyard-cli needs none: it shows ships, prints sheets and forecasts battles."
)


def _has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def _cannot_start(cause: str) -> NoReturn:
    if sys.platform == "win32":
        text = f"Shipyard cannot start. Installing it again may mend that.\n\n{cause}"
        if sys.stderr is None:  # it was not started from a terminal
            import ctypes

            error_icon = 0x10
            ctypes.windll.user32.MessageBoxW(None, text, "Shipyard cannot start", error_icon)
    else:
        text = f"{cause}\n{_NO_WINDOW}"
    print(text, file=sys.stderr, flush=True)
    os._exit(1)


def _files(arguments: list[str]) -> list[str]:
    if not any(argument.startswith("-") for argument in arguments):
        return arguments  # argparse would take a twentieth of the start-up
    from argparse import ArgumentParser

    parser = ArgumentParser(prog="shipyard", description="Design starships and fight battles.")
    parser.add_argument("files", nargs="*", metavar="FILE", help="a ship or a battle to open")
    parser.add_argument("--version", action="version", version=f"Shipyard {__version__}")
    return parser.parse_args(arguments).files


def main(argv: list[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    files = _files(sys.argv[1:] if argv is None else argv)
    if not _has_display():
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    try:
        from .controllers.inbox import Inbox

        inbox = Inbox()
        if files and inbox.hand_over(files):
            return 0
        from .views.window.application import run
    except ImportError as error:  # one of Qt's libraries, or of the system's that they need
        _cannot_start(str(error))
    return run(files, inbox, _cannot_start)
