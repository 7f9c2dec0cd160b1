"""The GM's own picture of a ship, made small enough to keep inside its file."""

from pathlib import Path

from PySide6.QtCore import QMimeDatabase, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from ..rules.values import Refused
from .output import encoded

LONGEST_SIDE = 320  # pixels: 400 dpi on a sheet
_FROM_PHONES = (".heic", ".heif", ".avif", ".jxl")  # which not every system has heard of


def is_picture(path: Path) -> bool:
    """By its name or its contents, whether or not Qt can read that kind."""
    by_name = QMimeDatabase().mimeTypeForFile(str(path), QMimeDatabase.MatchMode.MatchExtension)
    if by_name.name().startswith("image/") or path.suffix.lower() in _FROM_PHONES:
        return True
    return path.suffix.lower() != ".toml" and not QImageReader.imageFormat(str(path)).isEmpty()


def patterns() -> str:
    """For a file dialog: every kind that Qt reads."""
    kinds = (bytes(kind.data()).decode() for kind in QImageReader.supportedImageFormats())
    return " ".join(f"*.{kind}" for kind in kinds)


def scaled_picture(path: Path | str) -> bytes:
    """PNG if the picture can be transparent, else JPEG."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    if reader.format().startsWith(b"svg"):  # a drawing is sharp at any size
        keep_shape = Qt.AspectRatioMode.KeepAspectRatio
        reader.setScaledSize(reader.size().scaled(LONGEST_SIDE, LONGEST_SIDE, keep_shape))
    image = reader.read()
    if image.isNull():
        raise Refused(
            f"{Path(path).name} cannot be read as a picture ({reader.errorString().lower()}). "
            "Use PNG or JPEG."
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
