import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPalette

from shipyard_gui.art.icons import app_icon, icon
from shipyard_gui.paths import bundled

pytestmark = pytest.mark.usefixtures("qapp")


def centre(pixmap):
    return pixmap.toImage().pixelColor(pixmap.rect().center())


def test_every_icon_draws_something_of_its_own():
    names = [file.stem for file in (bundled("resources") / "icons").glob("*.svg")]
    images = [icon(name).pixmap(24, 24).toImage() for name in names]
    drawn = {bytes(image.constBits()) for image in images}
    assert len(drawn) == len(names) > 0
    assert all(map(any, drawn))


def test_an_icon_follows_a_change_of_theme(qapp):
    add, before = icon("add"), qapp.palette()
    try:
        for colour in (QColor("#101010"), QColor("#f0e0d0")):
            palette = QPalette(before)
            palette.setColor(QPalette.ColorRole.WindowText, colour)
            qapp.setPalette(palette)
            assert centre(add.pixmap(48, 48)) == colour
    finally:
        qapp.setPalette(before)


def test_a_disabled_icon_is_faint():
    assert 0 < centre(icon("add").pixmap(48, 48, QIcon.Mode.Disabled)).alpha() < 128


def test_icons_are_sharp_at_200_percent():
    for each in (icon("save"), app_icon()):
        pixmap = each.pixmap(QSize(24, 24), 2.0)
        assert (pixmap.width(), pixmap.devicePixelRatio()) == (48, 2)


def test_a_copy_of_an_icon_can_be_changed():
    copy = QIcon(icon("add"))
    copy.setIsMask(True)
    assert copy.pixmap(24, 24).toImage() == icon("add").pixmap(24, 24).toImage()
