"""Commands as a shell runs them. Windows leaves the program more to do than others."""

import subprocess
import sys

import pytest

from shipyard_gui.paths import bundled

windows = pytest.mark.skipif(sys.platform != "win32", reason="others' shells see to this")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.delenv("PYTHONUTF8", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(bundled("ships").parent))

    def output(*arguments):
        command = [sys.executable, "-m", "shipyard_gui.cli", *arguments]
        done = subprocess.run(command, capture_output=True, cwd=tmp_path)
        return (done.stdout + done.stderr).decode()

    return output


def write_ship(path, name):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'name = "{name}"\nclass = "Frigate"', "utf-8")


@windows
def test_a_pipe_gets_utf8(cli, tmp_path):
    write_ship(tmp_path / "ship.toml", "Ярослав")
    assert "Ярослав" in cli("show", "ship.toml")
    assert "Cannot open Нет.toml" in cli("show", "Нет.toml")


@windows
def test_a_wildcard_gives_the_files_in_order(cli, tmp_path):
    for name in ("Merlin", "Kestrel"):
        write_ship(tmp_path / "fleet [old]" / f"{name}.toml", name)
    named = cli("odds", "fleet [old]/Kestrel.toml", "fleet [old]/Merlin.toml")
    assert "Kestrel" in named and cli("odds", "fleet [old]/*.toml") == named


def test_a_wildcard_that_matches_nothing_is_no_such_file(cli):
    assert "Cannot open *.toml: there is no such file." in cli("show", "*.toml")


def test_a_folder_is_said_to_be_one(cli, tmp_path):
    (tmp_path / "fleet").mkdir()
    assert "Cannot open fleet: it is a folder." in cli("show", "fleet")
