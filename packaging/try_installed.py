"""Tries an installed or frozen Shipyard, with no display, from an empty home folder.

python3 packaging/try_installed.py FOLDER_OF_PROGRAMS FOLDER_OF_PACKAGE
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
SECONDS_OPEN = 5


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
    """The app should stay open on a sample battle, with no traceback."""
    with subprocess.Popen([programs / "shipyard", battle], stderr=subprocess.PIPE) as app:
        try:
            said = app.communicate(timeout=SECONDS_OPEN)[1]
            sys.exit(f"shipyard quit with status {app.returncode}:\n{said.decode()}")
        except subprocess.TimeoutExpired:
            app.kill()
            said = app.communicate()[1]
    require(b"Traceback" not in said, said.decode())


def main(programs: Path, package: Path) -> None:
    check_bundled(package)
    battles = sorted((package / "ships" / "battles").glob("*.toml"))
    with TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=home, QT_QPA_PLATFORM="offscreen")
        os.chdir(home)
        try:
            try_commands(programs, battles)
            try_window(programs, battles[0])
        finally:
            os.chdir(ROOT)  # Windows cannot remove the current folder


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
