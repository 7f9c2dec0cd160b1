"""The starfield, the grid and its numbers."""

from functools import lru_cache
from math import ceil, floor
from random import Random

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygon

from ...art.geometry import CORNERS, ROOT3
from . import sprites
from .camera import GRAIN, Camera

_LEAST_TILE = 256  # pixels: fewer, larger copies are quicker
_MOST_NUMBERED = 420  # with more hexes in view, only the edges are numbered


def thin(ratio: float) -> int:
    """The pixels in a fine line. One is quickest to draw, but is lost on a 4K television."""
    return max(1, int(ratio / 1.5))


@lru_cache(maxsize=6)
def _tile(column: float, row: float, ratio: float) -> QPixmap:
    """A piece of grid that repeats without a seam."""
    columns, rows = 2 * GRAIN, GRAIN
    cell = QPixmap(round(columns * column * ratio), round(rows * row * ratio))
    cell.fill(sprites.SPACE)
    across, down = column / 1.5 * ratio, row / ROOT3 * ratio
    corners = [QPointF(x * across, y * down) for x, y in CORNERS]
    middles = [
        QPointF(c * column * ratio, (r + c % 2 / 2) * row * ratio)
        for c in range(-1, columns + 1)
        for r in range(-1, rows + 1)
    ]
    with QPainter(cell) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colour = QColor(110, 140, 200, round(min(62, 14 + row * 1.6) * ratio**0.5))
        painter.setPen(QPen(colour, thin(ratio)))
        painter.drawLines(
            [QLineF(at + corners[i], at + corners[i + 1]) for at in middles for i in range(3)]
        )
    width, height = (side * ceil(_LEAST_TILE / side) for side in (cell.width(), cell.height()))
    tile = QPixmap(width, height)
    with QPainter(tile) as painter:
        painter.drawTiledPixmap(tile.rect(), cell)
    tile.setDevicePixelRatio(ratio)
    return tile


@lru_cache(maxsize=4)
def _stars(width: int, height: int) -> tuple[tuple[QPen, QPolygon], ...]:
    random = Random(7)
    layers = (("#3d4b68", 1, 5000), ("#8496b8", 1, 14_000), ("#a9b9d9", 2, 60_000))
    return tuple(
        (
            QPen(QColor(colour), size),
            QPolygon(
                [
                    QPoint(int(random.random() * width), int(random.random() * height))
                    for _ in range(width * height // sparseness)
                ]
            ),
        )
        for colour, size, sparseness in layers
    )


def paint_space(painter: QPainter, camera: Camera, view: QRect) -> None:
    tile = _tile(camera.column, camera.row, camera.ratio)
    size, (x, y) = tile.deviceIndependentSize(), camera.corner
    left, top = x % size.width() - size.width(), y % size.height() - size.height()
    for across in range(ceil((view.width() - left) / size.width())):
        for down in range(ceil((view.height() - top) / size.height())):
            corner = QPointF(left + across * size.width(), top + down * size.height())
            painter.drawPixmap(corner, tile)
    for pen, stars in _stars(view.width(), view.height()):
        painter.setPen(pen)
        painter.drawPoints(stars)


def paint_numbers(painter: QPainter, camera: Camera, view: QRect, points: float) -> QRectF:
    """In each hex, or else along two edges. Gives the part of the view that they leave clear."""
    x, y = camera.corner
    columns = range(floor(-x / camera.column), ceil((view.width() - x) / camera.column) + 1)
    rows = range(floor(-y / camera.row) - 1, ceil((view.height() - y) / camera.row) + 1)

    def number(text: str, colour: str, size: float) -> QPixmap:
        return sprites.words(text, colour, size, camera.ratio, "")

    if len(columns) * len(rows) <= _MOST_NUMBERED and camera.row >= points * 7:
        # Each half of a hex's label is a picture of its own, so that few need drawing.
        tails = [
            (row * camera.row + 1, number(str(row), sprites.DIM, points * 0.85)) for row in rows
        ]
        for column in columns:
            head = number(f"{column},", sprites.DIM, points * 0.85)
            across, top = round(x + column * camera.column), y + (column % 2 - 1) / 2 * camera.row
            left = across + 2 - round(head.deviceIndependentSize().width())
            for down, tail in tails:
                painter.drawPixmap(left, round(top + down), head)
                painter.drawPixmap(across, round(top + down), tail)
        return QRectF(view)
    band, size = points * 2, points
    painter.fillRect(QRectF(0, 0, view.width(), band), QColor(sprites.PLATE))
    painter.fillRect(QRectF(0, band, band * 1.4, view.height()), QColor(sprites.PLATE))
    every = next(n for n in (1, 2, 5, 10, 20) if n * camera.column >= points * 4 or n == 20)
    for column in columns[-columns.start % every :: every]:
        if band * 1.4 < (along := x + column * camera.column) < view.width() - band / 2:
            sprites.stamp(painter, number(str(column), sprites.SOFT, size), along, band / 2, True)
    for row in rows[-rows.start % every :: every]:
        if band * 1.4 < (down := y + row * camera.row) < view.height() - band / 2:
            sprites.stamp(painter, number(str(row), sprites.SOFT, size), band * 0.7, down, True)
    return QRectF(view).adjusted(band * 1.4, band, 0, 0)
