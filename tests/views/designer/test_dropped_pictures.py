import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from tests.views.gm import LEFT, NONE


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.DropAction.CopyAction, data, LEFT, NONE)
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(200, 200), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(200, 200), *how))


def photo(path, kind):
    image = QImage(64, 48, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    assert image.save(str(path), kind)
    return path


@pytest.mark.parametrize(
    ("name", "kind"), [("a.jfif", "JPEG"), ("a.TIF", "TIFF"), ("a.tiff", "TIFF"), ("a", "PNG")]
)
def test_any_picture_that_qt_reads_is_taken(window, tmp_path, name, kind):
    page = window.open_value(template("Frigate"))
    drop(page, photo(tmp_path / name, kind))
    assert QImage.fromData(page.document.value.picture).size().toTuple() == (64, 48)


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "art.psd"])
def test_any_other_is_answered_with_what_to_use(window, tmp_path, name):
    page = window.open_value(template("Frigate"))
    (tmp_path / name).write_bytes(b"\0\0\0\x18ftypheic\xff\xfe" + bytes(99))
    drop(page, tmp_path / name)
    assert "Use PNG or JPEG" in page.notice.message.text() and window.notice.isHidden()


def test_a_ship_dropped_there_still_opens(window, tmp_path):
    files.save(tmp_path / "other.toml", template("Corvette"))
    drop(window.open_value(template("Frigate")), tmp_path / "other.toml")
    assert window.page.document.name == "Corvette"


def test_a_picture_dropped_elsewhere_is_told_where_to_go(window, tmp_path):
    drop(window, photo(tmp_path / "a.jfif", "JPEG"))
    assert "open the ship" in window.notice.message.text()
