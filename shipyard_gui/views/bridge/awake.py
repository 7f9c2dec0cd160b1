"""Keeps the screen saver off, by each system's own call. All three lapse if the app dies."""

import ctypes
import sys
from collections.abc import Callable

_REASON = "The players' screen is up"

if sys.platform == "win32":
    _CONTINUOUS, _SYSTEM, _DISPLAY = 0x80000000, 1, 2

    def keep_awake() -> Callable[[], object]:
        """Gives the call that lets the screen saver start again."""
        set_state = ctypes.windll.kernel32.SetThreadExecutionState
        set_state(ctypes.c_uint32(_CONTINUOUS | _SYSTEM | _DISPLAY))
        return lambda: set_state(ctypes.c_uint32(_CONTINUOUS))

elif sys.platform == "darwin":

    def keep_awake() -> Callable[[], object]:
        import os

        from PySide6.QtCore import QProcess

        process = QProcess()
        process.start("/usr/bin/caffeinate", ["-d", "-w", str(os.getpid())])

        def let_sleep() -> None:
            process.kill()
            process.waitForFinished()

        return let_sleep

else:
    _SERVICE, _PATH = "org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver"

    def keep_awake() -> Callable[[], object]:
        """The desktop holds off for as long as the connection that asked it is open."""
        from PySide6.QtDBus import QDBusConnection, QDBusMessage

        message = QDBusMessage.createMethodCall(_SERVICE, _PATH, _SERVICE, "Inhibit")
        message.setArguments(["Shipyard", _REASON])
        QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, _REASON).send(message)
        return lambda: QDBusConnection.disconnectFromBus(_REASON)
