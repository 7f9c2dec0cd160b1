"""`shipyard [FILE...]`. Worker processes may import this module, so it imports Qt only in main."""

import os
import sys

from . import __version__

NO_DISPLAY = (
    "Shipyard needs a display for its window, and cannot reach one.\n"
    "Without one, use shipyard-cli: it shows ships, prints sheets and forecasts battles."
)


def _has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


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
    from .views.window.application import run

    return run(files, NO_DISPLAY)
