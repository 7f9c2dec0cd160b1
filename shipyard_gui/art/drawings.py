"""Paints the drawings in resources/, whose parts are named by class and coloured here."""

from functools import cache, lru_cache
from math import ceil, hypot

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer

from ..paths import bundled

_SMALL = 56  # pixels across, below which panel lines would only muddy the shape
_SMALL_ON_PAPER = 0.65  # inches
_LARGEST_CACHED = 768
_TURNING_ROOM = 1.25  # no drawing reaches further from its centre, in half-widths


def _ink(small: bool) -> str:
    """A style sheet for paper. A counter or a map symbol needs fewer and bolder lines."""
    outline, line, seam = (4, 1.8, "none") if small else (1.3, 0.7, "#000")
    return f"""
    .hull {{ fill: #fff; stroke: #000; stroke-width: {outline} }}
    .plate, .gun {{ fill: #fff; stroke: #000; stroke-width: {line} }}
    .deep, .trim {{ fill: #e4e4e4; stroke: #000; stroke-width: {line} }}
    .glass {{ fill: #bbb; stroke: #000; stroke-width: {line} }}
    .seam {{ fill: none; stroke: {seam}; stroke-width: 0.5 }}
    .lamp {{ fill: {seam}; stroke: none }}
    .flame, .shadow {{ fill: none; stroke: none }}
    """


def _mix(colour: QColor, other: str, share: float) -> str:
    to = QColor(other)
    pairs = ((colour.red(), to.red()), (colour.green(), to.green()), (colour.blue(), to.blue()))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def _livery(colour: QColor, small: bool) -> str:
    """A style sheet: steel with bright markings, or nearly all one colour when small."""
    edge = _mix(colour, "#070b14", 0.86)
    if small:
        return f"""
        .hull, .gun, .trim {{ fill: {colour.name()}; stroke: none }}
        .plate {{ fill: {_mix(colour, "#ffffff", 0.5)}; stroke: none }}
        .deep {{ fill: {_mix(colour, "#101828", 0.4)}; stroke: none }}
        .glass {{ fill: {_mix(colour, "#101828", 0.65)}; stroke: none }}
        .flame {{ fill: #ffe9b8; fill-opacity: 0.7; stroke: none }}
        .shadow {{ fill: #050812; fill-opacity: 0.4; stroke: none }}
        .seam, .lamp {{ fill: none; stroke: none }}
        """
    return f"""
    .hull {{ fill: {_mix(colour, "#74819a", 0.62)}; stroke: {edge}; stroke-width: 1.1 }}
    .plate, .gun {{ fill: {_mix(colour, "#dde4ee", 0.76)}; stroke: {edge}; stroke-width: 0.7 }}
    .deep {{ fill: {_mix(colour, "#2c364a", 0.84)}; stroke: {edge}; stroke-width: 0.7 }}
    .trim {{ fill: {colour.name()}; stroke: {edge}; stroke-width: 0.7 }}
    .glass {{ fill: #1d4a80; stroke: {edge}; stroke-width: 0.7 }}
    .seam {{ fill: none; stroke: {edge}; stroke-opacity: 0.65; stroke-width: 0.7 }}
    .lamp {{ fill: #fff3c9; stroke: none }}
    .flame {{ fill: url(#flame); stroke: none }}
    .shadow {{ fill: #050812; fill-opacity: 0.4; stroke: none }}
    """


_FLAME = """<linearGradient id="flame" x1="0" y1="0" x2="0" y2="1">
<stop offset="0" stop-color="#fffbe8"/><stop offset="0.35" stop-color="#ffc65c"/>
<stop offset="1" stop-color="#ff6a2b" stop-opacity="0.25"/></linearGradient>"""


@cache
def _source(drawing: str) -> str:
    file = drawing.lower().replace(" ", "-") + ".svg"
    return (bundled("resources") / file).read_text(encoding="utf-8")


@lru_cache(maxsize=256)
def _renderer(drawing: str, style: str) -> QSvgRenderer:
    styled = f'<style type="text/css">{style}</style>{_FLAME}<title>'
    return QSvgRenderer(_source(drawing).replace("<title>", styled, 1).encode())


def _render(painter: QPainter, renderer: QSvgRenderer, square: QRectF, heading: float) -> None:
    side = square.width()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.center())
    painter.rotate(heading)
    renderer.render(painter, QRectF(-side / 2, -side / 2, side, side))
    painter.restore()


def _square(rect: QRectF, scale: float = 1) -> QRectF:
    side = min(rect.width(), rect.height()) * scale
    return QRectF(rect.center().x() - side / 2, rect.center().y() - side / 2, side, side)


def _sprite(drawing: str, colour: QColor, pixels: int, small: bool, heading: int) -> QPixmap:
    """The drawing, `pixels` across with a margin to turn in, lit from the upper left."""
    key = f"{drawing} {colour.rgb()} {pixels} {small} {heading}"
    sprite = QPixmap()
    if QPixmapCache.find(key, sprite):
        return sprite
    side = pixels + 2 * ceil(pixels * (_TURNING_ROOM - 1) / 2)
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    square = _square(QRectF(sprite.rect()), pixels / side)
    light = QLinearGradient(square.topLeft(), square.bottomRight())
    light.setColorAt(0.2, QColor(255, 255, 255, 40))
    light.setColorAt(0.5, QColor(128, 128, 128, 0))
    light.setColorAt(0.85, QColor(5, 8, 24, 30 if small else 80))
    with QPainter(sprite) as painter:
        _render(painter, _renderer(drawing, _livery(colour, small)), square, heading)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.fillRect(sprite.rect(), light)
    QPixmapCache.insert(key, sprite)
    return sprite


def device_scale(painter: QPainter) -> float:
    """How many real pixels one of the painter's units covers."""
    to_device = painter.deviceTransform()
    return hypot(to_device.m11(), to_device.m12())


def draw_in_ink(painter: QPainter, drawing: str, rect: QRectF, heading: float = 0) -> None:
    """Line art for paper. It stays vector in a PDF."""
    square = _square(rect)
    device = painter.device()
    inches = (
        square.width() * device_scale(painter) / device.devicePixelRatioF() / device.logicalDpiX()
    )
    _render(painter, _renderer(drawing, _ink(inches < _SMALL_ON_PAPER)), square, heading)


def draw_in_colour(
    painter: QPainter, drawing: str, rect: QRectF, colour: QColor, heading: float = 0
) -> None:
    """For the screen, from a sprite cached at the size that it has there."""
    square = _square(rect)
    pixels = round(square.width() * device_scale(painter))
    if pixels > _LARGEST_CACHED:
        _render(painter, _renderer(drawing, _livery(colour, False)), square, heading)
    elif pixels > 0:
        small = pixels < _SMALL * painter.device().devicePixelRatioF()
        sprite = _sprite(drawing, colour, pixels, small, round(heading) % 360)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(_square(rect, sprite.width() / pixels), sprite, QRectF(sprite.rect()))
        painter.restore()
