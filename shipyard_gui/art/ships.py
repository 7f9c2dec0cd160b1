"""A ship's likeness: the GM's own picture, or the silhouette of its class."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QBuffer, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QImageReader, QPainter

from ..rules.design.ship import Design
from .drawings import device_scale, draw_in_colour, draw_in_ink
from .icons import painted_icon

_LARGEST_PICTURE = 2048  # pixels each way; the app stores far smaller ones


@lru_cache(maxsize=64)
def _decoded(picture: bytes) -> QImage:
    """A null image if the picture is damaged or absurdly large."""
    buffer = QBuffer()
    buffer.setData(picture)
    reader = QImageReader(buffer)
    size = reader.size()
    return reader.read() if 0 < max(size.width(), size.height()) <= _LARGEST_PICTURE else QImage()


@lru_cache(maxsize=128)
def _shrunk(picture: bytes, width: int) -> QImage:
    """A painter that shrinks a picture by itself leaves it speckled."""
    return _decoded(picture).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


def draw_ship(
    painter: QPainter,
    design: Design,
    rect: QRect | QRectF,
    colour: QColor,
    heading_degrees: float = 0,
    ink: bool = False,
) -> None:
    """Fitted in `rect`. A silhouette turns clockwise from nose up; a picture stays upright."""
    rect = QRectF(rect)
    drawing = f"silhouettes/{design.outline}"
    if design.picture and not (picture := _decoded(design.picture)).isNull():
        fitted = QRectF()
        fitted.setSize(
            QSizeF(picture.size()).scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(rect.center())
        width = ceil(fitted.width() * device_scale(painter))
        if not ink and 0 < width < picture.width() / 2:
            picture = _shrunk(design.picture, width)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(fitted, picture)
        painter.restore()
    elif ink:
        draw_in_ink(painter, drawing, rect, heading_degrees)
    else:
        draw_in_colour(painter, drawing, rect, colour, heading_degrees)


def ship_icon(design: Design, colour: QColor) -> QIcon:
    """Drawn only when it is shown, at whatever size is wanted."""
    return painted_icon(lambda painter, rect, _mode: draw_ship(painter, design, rect, colour))
