"""The GM's own picture of a ship, made small enough to keep inside its file."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from ..rules.values import Refused
from .output import encoded

LONGEST_SIDE = 320  # pixels: 400 dpi on a sheet


def scaled_picture(path: Path | str) -> bytes:
    """PNG if the picture can be transparent, else JPEG."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    image = reader.read()
    if image.isNull():
        raise Refused(
            f"{Path(path).name} cannot be read as a picture ({reader.errorString().lower()}). "
            "Use a PNG or JPEG file."
        )
    if max(image.width(), image.height()) > LONGEST_SIDE:
        image = image.scaled(
            LONGEST_SIDE,
            LONGEST_SIDE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    clear = image.hasAlphaChannel()
    plain = QImage(
        image.size(), QImage.Format.Format_ARGB32 if clear else QImage.Format.Format_RGB32
    )
    plain.fill(Qt.GlobalColor.transparent)
    with QPainter(plain) as painter:  # only the pixels are kept, and no text from the file
        painter.drawImage(plain.rect(), image)
    return encoded(plain, "PNG") if clear else encoded(plain, "JPEG", 88)
