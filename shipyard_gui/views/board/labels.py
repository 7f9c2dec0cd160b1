"""The board's lettering, each piece put where it covers no token and no other."""

from collections.abc import Iterable, Sequence
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from ...rules.blocks import Band
from . import sprites
from .camera import Camera
from .pieces import Piece

_CELL = 8  # pixels: room is kept track of on a grid this fine
_MOST_MARKS = 2


def _cells(left: int, top: int, width: int, height: int) -> product:
    across = range((left + 3) // _CELL, (left + width - 3) // _CELL + 1)
    return product(across, range((top + 4) // _CELL, (top + height - 4) // _CELL + 1))


class Labels:
    """Serves one painting. What is asked for first gets the best room; the rest may get none."""

    def __init__(self, painter: QPainter, view: QRectF, points: float, ratio: float) -> None:
        self.painter, self.points, self.ratio = painter, points, ratio
        inside = view.adjusted(points * 2.5, points * 1.8, 0, 0).toRect()  # clear of the numbers
        self.left, self.top = inside.left(), inside.top()
        self.right, self.bottom = inside.right(), inside.bottom()
        self.taken: set[tuple[int, ...]] = set()

    def keep_clear(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            reach = piece.radius * 3 // 4
            self.taken.update(_cells(piece.x - reach, piece.y - reach, 2 * reach, 2 * reach))

    def _size(self, line: QPixmap) -> tuple[int, int]:
        return int(line.width() / self.ratio), int(line.height() / self.ratio)

    def _put(self, lines: Sequence[QPixmap], middles: Iterable[tuple[float, float]]) -> bool:
        sizes = list(map(self._size, lines))
        width, height = max(sizes)[0], sum([size[1] for size in sizes])
        for x, y in middles:
            left, top = int(x - width / 2), int(y - height / 2)
            inside = (
                self.left <= left <= self.right - width and self.top <= top <= self.bottom - height
            )
            if inside and self.taken.isdisjoint(_cells(left, top, width, height)):
                self.taken.update(_cells(left, top, width, height))
                for line, (wide, high) in zip(lines, sizes, strict=True):
                    self.painter.drawPixmap(left + (width - wide) // 2, top, line)
                    top += high
                return True
        return False

    def name(self, piece: Piece) -> None:
        """With its first marks if there is room for them."""
        token, points = piece.token, self.points
        colour = sprites.SOFT if token.out else sprites.BRIGHT
        lines = [sprites.words(token.name, colour, points, self.ratio)]
        if token.marks:
            text = " · ".join(token.marks[:_MOST_MARKS]) + " …" * (len(token.marks) > _MOST_MARKS)
            lines.append(sprites.words(text, sprites.AMBER, points * 0.85, self.ratio, widest=24))
        x, y, gap = piece.x, piece.y, piece.radius + 5
        for shown in (lines, lines[:1])[: len(lines)]:
            down = gap + sum([line.height() for line in shown]) / self.ratio / 2
            if self._put(shown, ((x, y + down), (x, y - down))):
                return
        across = gap + lines[0].width() / self.ratio / 2
        self._put(lines[:1], ((x + across, y), (x - across, y)))

    def near(self, text: str, colour: str, spot: QPointF) -> None:
        """At `spot`, or as little above or below it as may be."""
        line = sprites.words(text, colour, self.points * 0.85, self.ratio, widest=26)
        step = self._size(line)[1]
        rungs = (0, *(rung * way for rung in range(1, 8) for way in (1, -1)))
        self._put([line], ((spot.x(), spot.y() + rung * step) for rung in rungs))

    def bands(self, camera: Camera, middle: QPointF, bands: Sequence[Band]) -> None:
        """Each name lies just inside its band's outer edge: above the ship, or else round it."""
        for band in bands:
            colour = sprites.BRIGHT if band.in_reach else sprites.SOFT
            line = sprites.words(band.label, colour, self.points * 0.85, self.ratio, widest=30)
            across, down = band.far * camera.column, band.far * camera.row
            arms: list[tuple[float, float]] = [(0, -1), (0, 1)]
            for out, up in ((0.5, 0.75), (1, 0.5), (1, 0.25), (1, 0)):
                arms += [(out * x, up * y) for y in (-1, 1) for x in (1, -1)]
            self._put([line], ((middle.x() + x * across, middle.y() + y * down) for x, y in arms))
