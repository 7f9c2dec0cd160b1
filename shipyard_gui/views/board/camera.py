"""Which part of the board is in view, and how large."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from ...art import geometry
from ...art.geometry import ROOT3
from ...rules import hexes
from ...rules.hexes import Hex

SMALLEST, LARGEST = 3.0, 110.0
GRAIN = 4  # this many rows, or pairs of columns, are a whole number of pixels, so the grid tiles


class Camera:
    """Maps the board, on which a hex has size 1, to the widget."""

    def __init__(self) -> None:
        self.origin = QPointF()  # where hex 0,0 is
        self.ratio = 1.0  # device pixels to a pixel
        self.set_size(26)

    def set_size(self, size: float) -> None:
        self.size = min(max(size, SMALLEST), LARGEST)
        grain = GRAIN * self.ratio
        self.column = round(3 * self.size * grain) / grain / 2
        self.row = round(ROOT3 * self.size * grain) / grain

    @property
    def corner(self) -> tuple[float, float]:
        """The origin, on a whole device pixel."""
        ratio = self.ratio
        return round(self.origin.x() * ratio) / ratio, round(self.origin.y() * ratio) / ratio

    def transform(self, at: Hex = hexes.ORIGIN) -> QTransform:
        """For shapes drawn round the origin at size 1, to be shown round `at`."""
        middle = self.point(at)
        return QTransform(self.column / 1.5, 0, 0, self.row / ROOT3, middle.x(), middle.y())

    def point(self, at: Hex) -> QPointF:
        x, y = self.corner
        return QPointF(x + at[0] * self.column, y + (at[1] + at[0] / 2) * self.row)

    def hex_at(self, point: QPointF) -> Hex:
        return geometry.hex_at(self.transform().inverted()[0].map(point), 1)

    def zoom(self, factor: float, about: QPointF) -> None:
        arm, column, row = self.origin - about, self.column, self.row
        self.set_size(self.size * factor)
        self.origin = about + QPointF(arm.x() * self.column / column, arm.y() * self.row / row)

    def fit(self, places: Sequence[Hex], view: QRectF, largest: float) -> None:
        xs = [1.5 * q for q, _ in places]
        ys = [ROOT3 * (r + q / 2) for q, r in places]
        width, height = max(xs) - min(xs) + 6, max(ys) - min(ys) + 5
        self.set_size(min(view.width() / width, view.height() / height, largest))
        middle = QPointF(
            (max(xs) + min(xs)) / 3 * self.column, (max(ys) + min(ys)) / 2 / ROOT3 * self.row
        )
        self.origin = view.center() - middle

    def bring_into(self, at: Hex, view: QRectF) -> None:
        """Pan just enough to show a hex."""
        point, edge = self.point(at), self.size * 1.5 + 16
        x = min(max(point.x(), view.left() + edge), view.right() - edge)
        y = min(max(point.y(), view.top() + edge), view.bottom() - edge)
        self.origin += QPointF(x, y) - point
