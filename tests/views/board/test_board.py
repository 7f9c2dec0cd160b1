import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from shipyard_gui.art import geometry
from shipyard_gui.rules import hexes
from shipyard_gui.views.board.camera import Camera
from tests.views.gm import NONE, Gm, scenario

places = st.tuples(st.integers(-5000, 5000), st.integers(-5000, 5000))


@pytest.mark.parametrize("radius", [0, 1, 2, 5, 14])
def test_a_band_follows_hex_edges_and_holds_exactly_the_hexes_in_range(radius):
    edge = geometry.boundary(radius, 1)
    for at in hexes.within(hexes.ORIGIN, radius + 1):
        inside = hexes.distance(at, hexes.ORIGIN) <= radius
        for corner in geometry.CORNERS:
            point = geometry.centre(at, 1) + QPointF(*corner) * 0.95 + QPointF(0, 0.01)
            assert edge.containsPoint(point, Qt.FillRule.OddEvenFill) == inside


@given(places, st.floats(3, 110), st.sampled_from([1, 1.25, 2]))
def test_the_hex_under_a_point_is_the_one_drawn_there(at, size, ratio):
    camera = Camera()
    camera.ratio, camera.origin = ratio, QPointF(40.3, -7.7)
    camera.set_size(size)
    assert camera.hex_at(camera.point(at)) == at


def test_the_wheel_zooms_about_the_pointer_a_drag_pans_and_f_fits(window, darts):
    gm = Gm(window, window.open_value(scenario(darts, ["Frigate"], ["Frigate"], apart=40)))
    board, spot = gm.board, QPointF(gm.spot("Frigate 1"))
    size, none = board.camera.size, Qt.MouseButton.NoButton
    turn = (QPoint(), QPoint(0, 600), none, NONE, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(board, QWheelEvent(spot, spot, *turn))
    assert board.camera.size > 2 * size and not board.sees_all()
    assert (gm.spot("Frigate 1") - spot.toPoint()).manhattanLength() <= 3
    empty, origin = hexes.shifted(gm.ship("Frigate 1").at, (0, 3)), board.camera.origin.y()
    gm.drag(empty, hexes.shifted(empty, (0, 2)))
    assert board.camera.origin.y() == pytest.approx(origin + 2 * board.camera.row, abs=1)
    gm.key(Qt.Key.Key_F)
    assert board.sees_all()
