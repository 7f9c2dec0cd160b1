"""Whole commands, from the start of the process to its end."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from shipyard_gui.paths import bundled

SHIP = bundled("ships") / "kestrel.toml"
BATTLE = bundled("ships") / "battles" / "greinar-three-claims.toml"
CLI = Path(sys.executable).with_name("shipyard-cli")
BARE_WINDOW = [sys.executable, Path(__file__).with_name("launching.py"), "bare"]


@pytest.mark.skipif(sys.platform != "linux", reason="the bare window reads /proc")
@pytest.mark.parametrize(
    ("arguments", "at_most"),
    [
        (["show", SHIP], 2),
        (["odds", SHIP, "corvette", "--rules", "exatmo"], 2),
        (["sheet", SHIP, "--rules", "greinar", "-o", "out.pdf"], 4),
        (["pack", BATTLE, "-o", "out.pdf"], 8),
        (["forecast", "--side", "frigate", "--side", "frigate"], 4),
    ],
)
def test_a_command(compare, tmp_path, arguments, at_most):
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(tmp_path), "PYTHONDONTWRITEBYTECODE": ""}

    def running(*command):
        return lambda: subprocess.check_output(command, cwd=tmp_path, env=environment)

    name = f"shipyard-cli {arguments[0]}, against launching a bare window"
    compare(name, running(CLI, *arguments), running(*BARE_WINDOW), at_most, rounds=6)
