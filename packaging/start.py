"""Sets up a checkout, then opens Shipyard or does the job that is named.

python3 packaging/start.py [FILE...]       open the app
python3 packaging/start.py test [ARG...]   run the tests; the arguments go to pytest
python3 packaging/start.py bench [ARG...]  run the benchmarks
python3 packaging/start.py build           build the installers in dist/
python3 packaging/start.py points BOOK     fit a rulebook's points to bot play again
"""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PINS = "packaging/pins.txt"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

# Debian's names for what Qt needs. The .deb depends on the same two lists.
HEADLESS = [
    "fontconfig",
    "fonts-dejavu-core",
    "fonts-noto-core",
    "libcups2",
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libgl1",
    "libglib2.0-0",
    "libxkbcommon0",
]
DESKTOP = [
    "libwayland-client0",
    "libwayland-cursor0",
    "libwayland-egl1",
    "libx11-xcb1",
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-keysyms1",
    "libxcb-randr0",
    "libxcb-shape0",
    "libxcb-sync1",
    "libxcb-xfixes0",
    "libxkbcommon-x11-0",
]
TESTING = ["fonts-noto-cjk", "fonts-noto-color-emoji"]

# job -> (pyproject's extra, system packages, Python's arguments)
JOBS = {
    "app": ("", HEADLESS + DESKTOP, ["-m", "shipyard_gui"]),
    "test": ("test", HEADLESS + TESTING, ["-m", "pytest", "-n", "auto"]),
    "bench": ("test", HEADLESS, ["-m", "pytest", "tests/benchmarks"]),
    "build": ("build", [*HEADLESS, *DESKTOP, "binutils"], ["packaging/build.py"]),
    "points": ("test", [], ["packaging/fit_points.py"]),
}


def missing_packages(wanted: list[str]) -> list[str]:
    """Those that Debian or Ubuntu lacks, under their own name or one that provides it."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return []
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    rows = map(str.split, subprocess.check_output(query, text=True).replace(",", " ").splitlines())
    present = {name for status, *names in rows if status == "installed" for name in names}
    return [name for name in wanted if name not in present]


def install_packages(names: list[str]) -> None:
    print("Shipyard needs these system packages:", *names, flush=True)
    sudo = ["sudo"] if os.geteuid() else []
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *names]
    if not sudo or shutil.which("sudo"):
        subprocess.call([*sudo, "apt-get", "update"])  # one stale source need not stop us
        if subprocess.call([*sudo, *install]) == 0:
            return
    sys.exit(f"Could not install them. As root, run:\n  {shlex.join(install)}")


def make_environment(extra: str) -> None:
    """Installs into .venv, unless that was done for this folder and this pyproject.toml."""
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    pins = []
    if extra == "build":
        pins = ["--constraint", PINS]
        wanted += (ROOT / PINS).read_bytes()
    python = shutil.which("python", path=PROGRAMS)
    if python and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing Shipyard's libraries in {VENV}. This is needed only once.", flush=True)
    if not python or not shutil.which("pip", path=PROGRAMS):
        subprocess.check_call([sys.executable, "-m", "venv", "--clear", VENV])
    project = f".[{extra}]" if extra else "."
    pip = [PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check"]
    subprocess.check_call([*pip, "install", *pins, "--editable", project], cwd=ROOT)
    stamp.write_bytes(wanted)


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Shipyard needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    job, *rest = arguments if arguments and arguments[0] in JOBS else ["app", *arguments]
    extra, packages, command = JOBS[job]
    if not find_spec("ensurepip"):  # Debian leaves it out of its own Python
        packages = [*packages, f"python3.{sys.version_info.minor}-venv"]
    if missing := missing_packages(packages):
        install_packages(missing)
    try:
        make_environment(extra)
    except subprocess.CalledProcessError:
        sys.exit(
            "Could not install Shipyard's libraries; the cause is above. Run this again to retry."
        )
    if job == "app" and not has_display():
        sys.exit(
            "There is no display, so Shipyard cannot open its window.\n"
            f"The command line needs none: {shlex.quote(str(PROGRAMS / 'shipyard-cli'))} --help"
        )
    folder = None if job == "app" else ROOT  # the app's files are named from where the user is
    return subprocess.call([PROGRAMS / "python", *command, *rest], cwd=folder)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
