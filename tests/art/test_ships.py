from itertools import combinations

import pypdf
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter

from shipyard_gui.art.scenery import COLOURS, draw_scenery
from shipyard_gui.art.ships import draw_ship, ship_icon
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template

pytestmark = pytest.mark.usefixtures("qapp")
BLUE, RED = QColor("#56b4e9"), QColor("#ff2010")
FRIGATE = template("Frigate")


def canvas(size, ratio=1):
    image = QImage(size * ratio, size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def drawn(design, size=24, colour=BLUE, ratio=1, **how):
    image = canvas(size, ratio)
    with QPainter(image) as painter:
        draw_ship(painter, design, QRectF(0, 0, size, size), colour, **how)
    return image


def covered(image):
    side = range(image.width())
    return {(x, y) for x in side for y in side if image.pixelColor(x, y).alpha() > 127}


def overlap(one, other):
    return len(one & other) / len(one | other)


def png(width, height):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(RED)
    image.save(buffer, "PNG")
    return bytes(buffer.data())


def test_every_class_has_its_own_shape_at_token_size():
    shapes = {name: covered(drawn(template(name))) for name in CLASSES}
    assert all(len(shape) > 70 for shape in shapes.values())
    for one, other in combinations(shapes, 2):
        assert overlap(shapes[one], shapes[other]) < 0.75, (one, other)


@pytest.mark.parametrize("size", [24, 100])
def test_a_silhouette_wears_its_sides_colour(size):
    for colour, reddest in ((RED, True), (BLUE, False)):
        image = drawn(FRIGATE, size, colour)
        pixels = [image.pixelColor(*at) for at in covered(image)]
        assert (sum(p.red() - p.blue() for p in pixels) > 0) == reddest


def test_a_heading_of_90_turns_the_nose_to_the_right():
    upright = covered(drawn(FRIGATE, 40))
    turned = covered(drawn(FRIGATE, 40, heading_degrees=90))
    assert overlap({(39 - y, x) for x, y in upright}, turned) > 0.95


def test_at_200_percent_it_is_drawn_with_every_pixel():
    doubled = drawn(FRIGATE, 100, ratio=2)
    doubled.setDevicePixelRatio(1)
    assert doubled == drawn(FRIGATE, 200)


def test_line_art_stays_vector_in_a_pdf(tmp_path):
    writer = QPdfWriter(str(tmp_path / "art.pdf"))
    with QPainter(writer) as painter:
        for name in CLASSES:
            draw_ship(painter, template(name), QRectF(0, 0, 2000, 2000), BLUE, ink=True)
        for kind in COLOURS:
            draw_scenery(painter, kind, QRectF(0, 0, 2000, 2000), ink=True)
    (page,) = pypdf.PdfReader(tmp_path / "art.pdf").pages
    assert not page.images
    assert len(page.get_contents().get_data()) > 10_000


def test_a_picture_replaces_the_silhouette_and_keeps_its_shape():
    image = drawn(replace(FRIGATE, picture=png(200, 100)))
    assert covered(image) == {(x, y) for x in range(24) for y in range(6, 18)}
    assert image.pixelColor(12, 12) == RED


@pytest.mark.qt_log_ignore("libpng", extend=True)
@pytest.mark.parametrize("kind", ["rubbish", "cut short", "huge"])
def test_a_damaged_picture_falls_back_to_the_silhouette(kind):
    picture = {"rubbish": b"not a picture", "cut short": png(64, 64)[:70], "huge": png(9000, 2)}
    assert drawn(replace(FRIGATE, picture=picture[kind])) == drawn(FRIGATE)


def test_a_ships_icon_is_its_silhouette():
    assert covered(ship_icon(FRIGATE, BLUE).pixmap(24, 24).toImage()) == covered(drawn(FRIGATE))


@pytest.mark.parametrize("kind", COLOURS)
def test_scenery_is_drawn_inside_its_rectangle(kind):
    image = canvas(60)
    with QPainter(image) as painter:
        draw_scenery(painter, kind, QRectF(10, 10, 40, 40))
    shape = covered(image)
    assert len(shape) > 250
    assert all(10 <= x < 50 and 10 <= y < 50 for x, y in shape)
