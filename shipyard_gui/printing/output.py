"""Sends pages to a PDF, a picture or a printer.

The long jobs are generators, which yield after each page. Closing one cancels it.
"""

from collections.abc import Generator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from ..rules.values import Refused
from ..storage import atomic
from .drawing import Drawing, paint
from .flow import Page
from .glyphs import missing_glyphs, searchable

Work = Generator[None, None, None]
PNG_DPI = 200
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def _characters(pages: Sequence[Page]) -> set[str]:
    return set("".join(text for page in pages for text in page.drawing.strings()))


def glyph_warning(pages: Sequence[Page]) -> str:
    return missing_glyphs(_characters(pages))


def painted(pages: Sequence[Page], device: QPagedPaintDevice) -> Work:
    """Paint at true size on a device whose origin is the corner of the paper."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("Printing could not start. Check the printer, or save a PDF instead.")
    try:
        for index, page in enumerate(pages):
            if index and not device.newPage():
                raise Refused(f"The printer stopped at page {index + 1}.")
            painter.resetTransform()
            painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
            painter.setRenderHints(SMOOTH | QPainter.RenderHint.LosslessImageRendering)
            paint(painter, page.drawing)
            yield
    finally:
        painter.end()


def save_pdf(pages: Sequence[Page], path: Path, title: str) -> Work:
    """Nothing reaches the disk until every page is ready."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    size = QSizeF(pages[0].drawing.width, pages[0].drawing.height)
    writer.setPageSize(QPageSize(size, QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(720)  # ten to a point, so that sizes come out exact
    writer.setTitle(title)
    writer.setCreator("Shipyard")
    yield from painted(pages, writer)
    atomic.write(path, searchable(bytes(buffer.data().data()), _characters(pages)))


def picture(drawing: Drawing, dpi: float = PNG_DPI) -> QImage:
    scale = dpi / 72
    size = (QSizeF(drawing.width, drawing.height) * scale).toSize()
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        paint(painter, drawing)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    return image


def save_png(drawing: Drawing, path: Path) -> None:
    atomic.write(path, encoded(picture(drawing), "PNG"))


def encoded(image: QImage, kind: str, quality: int = -1) -> bytes:
    buffer = QBuffer()
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
