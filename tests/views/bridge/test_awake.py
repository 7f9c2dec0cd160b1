"""The call to the desktop, made on a bus of the test's own."""

import os
import shutil
import subprocess
import sys

import pytest

CONFIG = """<busconfig><listen>unix:path={folder}/bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""
DESKTOP_AND_APP = """
from PySide6.QtCore import ClassInfo, QCoreApplication, QObject, QTimer, Slot
from PySide6.QtDBus import QDBusConnection
from shipyard_gui.views.bridge.awake import keep_awake

NAME = "org.freedesktop.ScreenSaver"
app, bus = QCoreApplication([]), QDBusConnection.sessionBus()

@ClassInfo({"D-Bus Interface": NAME})
class Saver(QObject):
    @Slot(str, str, result=int)
    def Inhibit(self, who, why):
        print(who, "asks")
        QTimer.singleShot(0, let_sleep)
        return 1

def gone(name, old, new):
    if not new:
        print("and lets go")
        app.quit()

saver = Saver()
bus.registerObject("/org/freedesktop/ScreenSaver", saver, bus.RegisterOption.ExportAllSlots)
bus.registerService(NAME)
bus.interface().serviceOwnerChanged.connect(gone)
let_sleep = keep_awake()
QTimer.singleShot(10_000, app.quit)
app.exec()
"""


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("dbus-daemon"), reason="no D-Bus")
def test_a_linux_desktop_is_asked_to_hold_off_until_the_screen_is_taken_down(tmp_path):
    (tmp_path / "bus.conf").write_text(CONFIG.format(folder=tmp_path))
    command = ["dbus-daemon", f"--config-file={tmp_path}/bus.conf", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bus:
        try:
            settings = os.environ | {"DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip()}
            run = [sys.executable, "-c", DESKTOP_AND_APP]
            done = subprocess.run(run, env=settings, capture_output=True, text=True, timeout=60)
        finally:
            bus.terminate()
    assert done.stdout.splitlines() == ["Shipyard asks", "and lets go"], done.stderr
