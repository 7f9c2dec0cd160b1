import pytest
from PySide6.QtGui import QImage

from shipyard_gui.printing.pictures import scaled_picture
from shipyard_gui.rules.values import Refused


@pytest.mark.parametrize(
    ("size", "kept"), [((1600, 800), (320, 160)), ((40, 60), (40, 60)), ((4000, 2), (320, 1))]
)
@pytest.mark.parametrize("kind", [QImage.Format.Format_RGB32, QImage.Format.Format_ARGB32])
def test_a_picture_is_scaled_down_and_keeps_its_transparency(size, kept, kind, tmp_path):
    image = QImage(*size, kind)
    image.fill(0x80336699)
    assert image.save(str(tmp_path / "ship.png"))
    small = QImage.fromData(scaled_picture(tmp_path / "ship.png"))
    assert small.size().toTuple() == kept
    assert small.hasAlphaChannel() == image.hasAlphaChannel()


@pytest.mark.parametrize("name", ["notes.png", "missing.png"])
def test_what_is_no_picture_is_refused(name, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    with pytest.raises(Refused, match=f"{name} cannot be read as a picture"):
        scaled_picture(tmp_path / name)


def test_a_small_drawing_is_drawn_at_full_size(qapp, tmp_path):
    path = tmp_path / "icon.svg"
    shape = '<rect width="12" height="12" fill="red"/>'
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 12">{shape}</svg>')
    image = QImage.fromData(scaled_picture(path))
    assert image.size().toTuple() == (320, 160)
    assert (image.pixelColor(159, 80).alpha(), image.pixelColor(160, 80).alpha()) == (255, 0)
