"""Tells a trackpad's two-finger swipe, which pans, from a mouse's wheel, which zooms."""

import sys

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

_NOTCH = 120
_SWIPE_MS = 300  # the longest pause within one swipe
# Windows calls a trackpad a mouse, and its pinch Ctrl with the wheel. Only its steps tell.
_UNNAMED = sys.platform == "win32"


class Swipes:
    def __init__(self) -> None:
        self._until = 0

    def pan(self, event: QWheelEvent) -> QPointF | None:
        """How far this moves the board, or None if it is to zoom."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        turn = event.angleDelta()
        if _UNNAMED and turn.y() % _NOTCH:
            self._until = event.timestamp() + _SWIPE_MS
        swiped = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
            or turn.x() != 0
            or event.timestamp() < self._until
        )
        if not swiped:
            return None
        return QPointF(turn) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
