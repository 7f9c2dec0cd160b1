"""The board's lettering, each piece put where it covers no token and no other."""

from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from ...rules.blocks import Band
from . import sprites
from .camera import Camera
from .pieces import Piece

_CELL = 3  # pixels: room is kept track of on a grid this fine
_MOST_MARKS = 2
_MARK_LETTERS = 28  # that a line of marks has room for
_FEW = 40  # with more ships in view, a name that has no room beside its ship is left out
_ROUND_ABOUT = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))

Box = tuple[int, int, int, int]  # left, top, width, height


def mark_lines(marks: Sequence[str]) -> list[str]:
    """A token's first marks: on one line, or on one each where that would be cut short."""
    lines = list(marks[:_MOST_MARKS])
    if len(marks) > _MOST_MARKS:
        lines[-1] += " …"
    joined = " · ".join(lines)
    return [joined] if 0 < len(joined) <= _MARK_LETTERS else lines


class Labels:
    """Serves one painting. What is asked for first gets the best room; the rest may get none."""

    def __init__(
        self, painter: QPainter, view: QRectF, points: float, small: float, ratio: float
    ) -> None:
        self.painter, self.points, self.small, self.ratio = painter, points, small, ratio
        inside = view.toRect()
        self.left, self.top = inside.left(), inside.top()
        self.width, self.height = inside.width(), inside.height()
        self.placed: list[Box] = []
        self._taken = [0] * (max(0, self.height) // _CELL + 1)  # a bit for each cell of each row
        self._tokens = 0

    def _cells(self, left: int, top: int, width: int, height: int) -> tuple[range, int]:
        """The rows that a box touches within the view, and its columns as bits."""
        left, top = left - self.left, top - self.top
        first, last = max(0, left // _CELL), max(0, (left + width - 1) // _CELL + 1)
        end = min(len(self._taken), (top + height - 1) // _CELL + 1)
        return range(max(0, top // _CELL), end), (1 << last) - (1 << first)

    def _take(self, *box: int) -> None:
        rows, bits = self._cells(*box)
        taken = self._taken
        for row in rows:
            taken[row] |= bits

    def _is_free(self, left: int, top: int, width: int, height: int) -> bool:
        if not 0 <= left - self.left <= self.width - width:
            return False
        if not 0 <= top - self.top <= self.height - height:
            return False
        rows, bits = self._cells(left, top, width, height)
        return not any(map(bits.__and__, self._taken[rows.start : rows.stop]))

    def keep_clear(self, pieces: Iterable[Piece], acting: Piece | None = None) -> None:
        """Of these tokens with their bars, and of the arrow over the acting one."""
        for piece in pieces:
            half = piece.half
            self._take(piece.x - half, piece.y - half, 2 * half, 2 * half)
            self._tokens += 1
        if acting:
            wing = round(acting.arrow)
            self._take(acting.x - wing, acting.y - acting.half - 2 * wing, 2 * wing, 2 * wing)

    def _size(self, lines: Sequence[QPixmap]) -> tuple[int, int]:
        width = max([line.width() for line in lines])
        return round(width / self.ratio), round(sum([line.height() for line in lines]) / self.ratio)

    def _put(self, lines: Sequence[QPixmap], middles: Iterable[tuple[float, float]]) -> bool:
        width, height = self._size(lines)
        for x, y in middles:
            left, top = int(x - width / 2), int(y - height / 2)
            if self._is_free(left, top, width, height):
                self._take(left, top, width, height)
                self.placed.append((left, top, width, height))
                for line in lines:
                    wide, high = self._size([line])
                    self.painter.drawPixmap(left + (width - wide) // 2, top, line)
                    top += high
                return True
        return False

    def _round(
        self, piece: Piece, lines: Sequence[QPixmap], gap: float, ways: int = 8
    ) -> Iterator[tuple[float, float]]:
        width, height = self._size(lines)
        gap += piece.half + _CELL + 1
        for x, y in _ROUND_ABOUT[:ways]:
            across = (gap / 2 if y else gap) + width / 2
            yield piece.x + x * across, piece.y + y * (gap + height / 2)

    def name(self, piece: Piece) -> None:
        """With its first marks if there is room; if need be farther off, with a line to it."""
        token, few = piece.token, self._tokens <= _FEW
        colour = sprites.SOFT if token.out else sprites.BRIGHT
        lines = [sprites.words(token.name, colour, self.points, self.ratio)]
        for text in mark_lines(token.marks):
            lines.append(
                sprites.words(text, sprites.AMBER, self.small, self.ratio, widest=_MARK_LETTERS)
            )
        for shown in (lines[:count] for count in range(len(lines), 0, -1)):
            if self._put(shown, self._round(piece, shown, 0, 8 if few else 4)):
                return
        for rung in range(1, 6) if few else ():
            if self._put(lines[:1], self._round(piece, lines[:1], rung * self.points * 1.4)):
                self._lead_to(piece, QRectF(*self.placed[-1]))
                return

    def _lead_to(self, piece: Piece, box: QRectF) -> None:
        x, y = (
            min(max(piece.x, box.left()), box.right()),
            min(max(piece.y, box.top()), box.bottom()),
        )
        line = QLineF(x, y, piece.x, piece.y)
        line.setLength(line.length() - piece.radius)
        self.painter.setPen(QColor(sprites.SOFT))
        self.painter.drawLine(line)

    def near(self, text: str, colour: str, spot: QPointF, widest: int = 26) -> None:
        """At `spot`, or as little above or below it as may be."""
        line = sprites.words(text, colour, self.small, self.ratio, widest=widest)
        step = self._size([line])[1] / 2
        rungs = (0, *(rung * way for rung in range(1, 12) for way in (1, -1)))
        self._put([line], ((spot.x(), spot.y() + rung * step) for rung in rungs))

    def bands(self, camera: Camera, middle: QPointF, bands: Sequence[Band]) -> None:
        """Each name lies just inside its band's outer edge: above the ship, or else round it."""
        for band in bands:
            colour = sprites.BRIGHT if band.in_reach else sprites.SOFT
            line = sprites.words(band.label, colour, self.small, self.ratio, widest=30)
            across, down = band.far * camera.column, band.far * camera.row
            arms: list[tuple[float, float]] = [(0, -1), (0, 1)]
            for out, up in ((0.5, 0.75), (1, 0.5), (1, 0.25), (1, 0)):
                arms += [(out * x, up * y) for y in (-1, 1) for x in (1, -1)]
            self._put([line], ((middle.x() + x * across, middle.y() + y * down) for x, y in arms))
