import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.views.gm import NONE, Gm, scenario

SPOT = QPointF(200, 150)
MOVING, NO_PHASE = Qt.ScrollPhase.ScrollUpdate, Qt.ScrollPhase.NoScrollPhase


@pytest.fixture
def board(window, darts):
    return Gm.starting(window, scenario(darts, ["Frigate"], ["Frigate"])).board


def scroll(board, pixels, angle, phase, keys=NONE):
    turn = (QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, keys, phase, False)
    QApplication.sendEvent(board, QWheelEvent(SPOT, SPOT, *turn))


def test_a_two_finger_swipe_pans(board):
    size, origin = board.camera.size, QPointF(board.camera.origin)
    scroll(board, (0, -30), (0, -60), MOVING)
    scroll(board, (12, 0), (24, 0), MOVING)
    assert (board.camera.size, board.camera.origin) == (size, origin + QPointF(12, -30))


def test_on_windows_fine_steps_pan_and_ctrl_zooms(board, monkeypatch):
    monkeypatch.setattr("shipyard_gui.views.board.gestures._UNNAMED", True)
    size, origin = board.camera.size, QPointF(board.camera.origin)
    for step in (-14, -120):
        scroll(board, (0, 0), (0, step), NO_PHASE)
    assert (board.camera.size, board.camera.origin) == (size, origin + QPointF(0, -67))
    scroll(board, (0, 0), (0, -100), NO_PHASE, Qt.KeyboardModifier.ControlModifier)
    assert board.camera.size < size


def test_a_pinch_zooms_about_the_fingers(board):
    size, under = board.camera.size, board.camera.hex_at(SPOT)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, SPOT, SPOT, SPOT, -0.2, QPointF())
    QApplication.sendEvent(board, pinch)
    assert board.camera.size < size and board.camera.hex_at(SPOT) == under
