"""Tries an installed or frozen Shipyard: its files, its commands and its window.

python3 packaging/try_installed.py [--offscreen] FOLDER_OF_PROGRAMS FOLDER_OF_PACKAGE

The window opens on the real display, unless --offscreen says otherwise. Close Shipyard first.
On Linux it runs in an empty home folder; Windows and macOS give it the user's own.
"""

import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
SECONDS_TO_OPEN, SECONDS_OPEN = 30, 3


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(fault)


def check_bundled(package: Path) -> None:
    for folder in ("docs", "resources", "ships"):
        for file in (ROOT / folder).rglob("*.*"):
            name = file.relative_to(ROOT)
            require((package / name).is_file(), f"{name} is missing from {package}")


def try_commands(programs: Path, battles: list[Path]) -> None:
    def cli(*arguments: str | Path) -> bytes:
        return subprocess.check_output([programs / "shipyard-cli", *arguments], timeout=300)

    require(json.loads(cli("show", "Frigate", "--json"))["class"] == "Frigate", "show is wrong")
    cli("sheet", "Frigate", "-o", "sheet.pdf")
    require(Path("sheet.pdf").read_bytes().startswith(b"%PDF"), "sheet wrote no PDF")
    for battle in battles:
        forecast = json.loads(cli("forecast", battle, "--runs", "4", "--workers", "2", "--json"))
        require(sum(forecast["wins"]) + forecast["draws"] == 4, f"no forecast of {battle.name}")


def try_window(programs: Path, battle: Path) -> None:
    """Of two Shipyards, one hands its file to the other and ends.

    A file is taken only by a window that has been painted, so that proves that there is one.
    """
    command = [programs / "shipyard", battle]
    apps = [subprocess.Popen(command, stderr=subprocess.PIPE) for _ in range(2)]
    deadline = time.monotonic() + SECONDS_TO_OPEN
    while all(app.poll() is None for app in apps) and time.monotonic() < deadline:
        time.sleep(0.1)
    time.sleep(SECONDS_OPEN)
    statuses = [app.poll() for app in apps]
    for app in apps:
        app.kill()
    said = b"".join(app.communicate()[1] for app in apps).decode(errors="replace")
    require(set(statuses) == {0, None}, f"No window opened. Statuses: {statuses}\n{said}")
    require("Traceback" not in said, said)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--offscreen", action="store_true")
    parser.add_argument("programs", type=Path)
    parser.add_argument("package", type=Path)
    args = parser.parse_args()
    programs, package = args.programs.resolve(), args.package.resolve()
    check_bundled(package)
    battles = sorted((package / "ships" / "battles").glob("*.toml"))
    with TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith(("XDG_", "QT_"))]:
            del os.environ[name]
        os.environ["HOME"] = home
        if args.offscreen:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.chdir(home)
        try:
            try_window(programs, battles[0])
            try_commands(programs, battles)
        finally:
            os.chdir(ROOT)  # Windows cannot remove the current folder


if __name__ == "__main__":
    main()
