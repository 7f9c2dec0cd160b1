"""The ships on the board, and the lines between them."""

from math import ceil, cos, log, pi, sin

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from ..theme import DARK
from . import sprites
from .camera import Camera
from .scene import Marks, Scene, Token

_GROWTH = 1.12  # token sizes go up in these steps, so that zooming reuses their pictures
_LIGHTEST, _PER_MASS, _HEAVIEST = 0.55, 0.05, 1.05  # a token's radius, in hex sizes


class Piece(Struct, frozen=True):
    """A token at its place in pixels from the camera's origin."""

    token: Token
    x: int
    y: int
    radius: int
    half: int  # from its middle to its picture's edge
    ratio: float

    @property
    def arrow(self) -> float:
        """Half the width of the arrow that stands over it while it acts."""
        return max(6, self.radius * 0.3)

    @property
    def picture(self) -> QPixmap:
        token = self.token
        return sprites.body(
            token.design, token.side, token.heading, token.look, self.radius, self.ratio
        )


def lay_out(scene: Scene, camera: Camera, least: float = 0) -> dict[int, Piece]:
    """Tokens grow with Mass, and are drawn as if a hex were at least of size `least`.

    Ships that share a hex fan out round its middle, so that each can be picked.
    """
    size = _GROWTH ** round(log(max(camera.size, least), _GROWTH))
    column, row, ratio = camera.column, camera.row, camera.ratio
    pieces = {}
    for token in scene.tokens.values():
        if not token.shown:
            continue
        q, r = token.at
        x, y = q * column, (r + q / 2) * row
        scale = size if token.crowd == 1 else size * (0.68 if token.crowd < 4 else 0.52)
        bulk = min(_LIGHTEST + _PER_MASS * token.design.ratings.mass, _HEAVIEST)
        radius = max(5, round(scale * bulk))
        if token.crowd > 1:
            arm = max(5, scale * 0.9) / sin(pi / token.crowd) * 0.95
            angle = 2 * pi * token.place / token.crowd - (pi / 2 if token.crowd > 2 else 0.75 * pi)
            x, y = x + arm * cos(angle), y + arm * sin(angle)
        half = sprites.half_width(radius)
        pieces[token.id] = Piece(token, round(x), round(y), radius, half, ratio)
    return pieces


def paint_bodies(
    painter: QPainter, view: QRectF, pieces: dict[int, Piece], detail: bool
) -> list[Piece]:
    """Paint those in `view`, which is in the pieces' own coordinates, and give them."""
    left, top, right, bottom = view.left(), view.top(), view.right(), view.bottom()
    shown = [p for p in pieces.values() if left < p.x < right and top < p.y < bottom]
    draw = painter.drawPixmap
    for piece in shown:
        if piece.token.craft > 1 and piece.token.look != "lost":
            _paint_wingmen(painter, piece)
        draw(piece.x - piece.half, piece.y - piece.half, piece.picture)
    if detail:
        _paint_health(painter, shown)
    return shown


def _paint_wingmen(painter: QPainter, piece: Piece) -> None:
    """Smaller copies astern to either side, which mark a token as a wing's."""
    token = piece.token
    radius = max(4, round(piece.radius * 0.72))
    small = sprites.body(token.design, token.side, token.heading, token.look, radius, piece.ratio)
    half, arm = sprites.half_width(radius), piece.radius * 1.25
    for turn in (2, -2)[: token.craft - 1]:
        angle = (token.heading + turn) * pi / 3
        x, y = piece.x + arm * sin(angle), piece.y - arm * cos(angle)
        painter.drawPixmap(round(x) - half, round(y) - half, small)


def _paint_health(painter: QPainter, pieces: list[Piece]) -> None:
    trough = QColor("#39445a")
    for piece in pieces:
        bars = () if piece.token.out else piece.token.bars
        width, height = round(piece.radius * 1.6), max(3, piece.radius // (4 + 2 * len(bars)))
        x, y = piece.x - width // 2, piece.y + piece.radius + height // 2 - len(bars) * height
        for bar in bars:
            share = bar.share
            painter.fillRect(x - 1, y - 1, width + 2, height + 2, sprites.SPACE)
            painter.fillRect(x, y, width, height, trough)
            painter.fillRect(x, y, ceil(width * share), height, DARK.health(share))
            y += height + 1


def paint_rings(painter: QPainter, pieces: dict[int, Piece], marks: Marks) -> None:
    """An arrow over the acting ship, corners round the selected one, sights on the target."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if piece := pieces.get(marks.selected):
        far, arm = piece.radius + 4, piece.radius * 0.4
        painter.setPen(QPen(QColor(sprites.BRIGHT), 1.5))
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = QPointF(piece.x + x * far, piece.y + y * far)
            painter.drawPolyline(
                [corner - QPointF(x * arm, 0), corner, corner - QPointF(0, y * arm)]
            )
    if piece := pieces.get(marks.target):
        middle, far = QPointF(piece.x, piece.y), piece.half + 2
        painter.setPen(QPen(QColor(sprites.ALARM), 1.5))
        painter.drawEllipse(middle, far, far)
        for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, -1)):
            painter.drawLine(middle + way * (far - 4), middle + way * (far + 6))
    if piece := pieces.get(marks.acting):
        tip, wing = QPointF(piece.x, piece.y - piece.half - 1), piece.arrow
        painter.setPen(QPen(sprites.SPACE, 1))
        painter.setBrush(QColor(sprites.LIT))
        painter.drawPolygon(
            [tip, tip - QPointF(wing, wing * 1.4), tip + QPointF(wing, -wing * 1.4)]
        )
