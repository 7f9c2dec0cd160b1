"""When there can be no window, the user learns why."""

import os
import subprocess
import sys

import pytest

NO_QT = "import sys; sys.modules['PySide6.QtWidgets'] = None; "
START = "from shipyard_gui.app import main; main([])"


no_message_box = pytest.mark.skipif(sys.platform == "win32", reason="prove-windows.sh clicks it")


@pytest.mark.parametrize(
    ("script", "platform", "cause"),
    [
        pytest.param(START, "missing", 'plugin "missing"', marks=no_message_box),
        (NO_QT + START, "offscreen", "PySide6.QtWidgets"),
    ],
)
def test_the_cause_is_given_with_no_traceback(tmp_path, script, platform, cause):
    settings = os.environ | {"QT_QPA_PLATFORM": platform, "XDG_DATA_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=settings, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1 and "Shipyard cannot" in done.stderr
    assert cause in done.stderr and "Traceback" not in done.stderr
