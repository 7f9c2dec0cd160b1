"""The start script's decisions, with the programs that it would run written down instead."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="acts the part of Debian")
SCRIPT = Path(__file__).parents[2] / "packaging" / "start.py"


class Machine:
    """A Debian desktop with a checkout, on which everything succeeds unless told to fail."""

    def __init__(self, root, monkeypatch):
        (root / "packaging").mkdir()
        (root / "packaging" / "start.py").write_bytes(SCRIPT.read_bytes())
        (root / "pyproject.toml").write_text("one")
        (root / "packaging" / "pins.txt").write_text("one")
        self.root, self.script = root, runpy.run_path(str(root / "packaging" / "start.py"))
        wanted = {name for _, packages, _ in self.script["JOBS"].values() for name in packages}
        self.packages = {name: f"installed {name} " for name in wanted}
        self.failing, self.ran = None, []
        self.add_programs(root / "system", "apt-get", "sudo")
        monkeypatch.setenv("PATH", str(root / "system"))
        monkeypatch.setenv("DISPLAY", ":0")
        monkeypatch.setattr("os.geteuid", lambda: 1000)
        monkeypatch.setattr(subprocess, "call", self.call)
        monkeypatch.setattr(subprocess, "check_output", self.query)

    def add_programs(self, folder, *names):
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            (folder / name).touch(mode=0o755)

    def query(self, command, text):
        return "\n".join(self.packages.values())

    def call(self, command, cwd=None):
        words = [Path(command[0]).name, *map(str, command[1:])]
        self.ran.append(" ".join(words))
        if "venv" in words:
            self.add_programs(self.root / ".venv" / "bin", "python", "pip")
        return 3 if self.failing in words else 0

    def start(self, *arguments):
        self.ran.clear()
        return self.script["main"](list(arguments))


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def test_the_first_run_installs_and_the_second_only_opens_the_app(machine):
    assert machine.start() == 0
    made, installed, opened = machine.ran
    assert "-m venv" in made
    assert installed.endswith("install --editable .")
    assert opened == "python -m shipyard_gui"
    machine.start("kestrel.toml")
    assert machine.ran == ["python -m shipyard_gui kestrel.toml"]


def test_a_changed_pyproject_is_installed_again(machine):
    machine.start()
    (machine.root / "pyproject.toml").write_text("two")
    machine.start()
    assert machine.ran[0].endswith("install --editable .")


def test_a_build_is_made_from_the_pinned_versions(machine):
    machine.start("build")
    (machine.root / "packaging" / "pins.txt").write_text("two")
    machine.start("build")
    assert "--constraint packaging/pins.txt" in machine.ran[0]


def test_a_failed_install_is_tried_again(machine):
    machine.failing = "pip"
    with pytest.raises(SystemExit, match="Could not install"):
        machine.start()
    machine.failing = None
    machine.start()
    assert machine.ran[0].endswith("install --editable .")


@pytest.mark.parametrize(
    ("job", "extra", "command"),
    [
        ("test", ".[test]", "python -m pytest -n auto -x"),
        ("bench", ".[test]", "python -m pytest tests/benchmarks -x"),
        ("build", ".[build]", "python packaging/build.py -x"),
    ],
)
def test_a_job_gets_its_tools_and_arguments_and_gives_its_status(machine, job, extra, command):
    machine.start()
    machine.failing = "-x"
    assert machine.start(job, "-x") == 3
    assert machine.ran[0].endswith(extra)
    assert machine.ran[1:] == [command]


def test_only_the_missing_packages_are_named_and_installed(machine, capsys):
    del machine.packages["libxcb-cursor0"]
    machine.packages["libegl1"] = "config-files libegl1 "
    machine.packages["libglib2.0-0"] = "installed libglib2.0-0t64 other, libglib2.0-0 (= 2.80)"
    machine.start()
    assert "system packages: libegl1 libxcb-cursor0\n" in capsys.readouterr().out
    assert machine.ran[1].startswith("sudo apt-get install")
    assert machine.ran[1].endswith("recommends libegl1 libxcb-cursor0")


def test_without_sudo_it_gives_the_command_for_root(machine):
    del machine.packages["libgl1"]
    (machine.root / "system" / "sudo").unlink()
    with pytest.raises(SystemExit, match=r"As root, run:\n  apt-get install .* libgl1$"):
        machine.start()
    assert machine.ran == []


def test_other_systems_are_left_to_look_after_their_own_packages(machine):
    machine.packages.clear()
    (machine.root / "system" / "apt-get").unlink()
    assert machine.start() == 0
    assert not any("apt-get" in line for line in machine.ran)


def test_with_no_display_it_points_to_the_command_line(machine, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SystemExit, match=r"(?s)no display.*\.venv/bin/shipyard-cli"):
        machine.start()
    assert machine.ran[-1].endswith("install --editable .")
    assert machine.start("test") == 0
