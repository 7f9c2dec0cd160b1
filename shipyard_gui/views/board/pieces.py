"""The ships on the board, and the lines between them."""

from collections import Counter
from math import cos, log, pi, sin

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from ...art.sides import side_colour
from ..theme import DARK
from . import sprites
from .camera import Camera
from .scene import Marks, Scene, Token

_NAMED_FROM = 11  # below this hex size only the marked ships are named
_MOST_LINKS = 30  # with more, only the selected ship's are drawn
_GROWTH = 1.12  # token sizes go up in these steps, so that zooming reuses their pictures
_PENS = {
    "target": (1, Qt.PenStyle.DashLine),
    "pursuit": (1, Qt.PenStyle.DotLine),
    "comms": (1, Qt.PenStyle.DotLine),
    "control": (2, Qt.PenStyle.DashDotLine),
    "hold": (3, Qt.PenStyle.SolidLine),
    "attached": (4, Qt.PenStyle.SolidLine),
}


class Piece(Struct, frozen=True):
    """A token at its place in pixels from the camera's origin."""

    token: Token
    x: int
    y: int
    radius: int
    picture: QPixmap
    half: int


def lay_out(scene: Scene, camera: Camera) -> dict[int, Piece]:
    """Ships that share a hex fan out round its middle, so that each can be picked."""
    size = _GROWTH ** round(log(camera.size * 0.8, _GROWTH))
    column, row, ratio = camera.column, camera.row, camera.ratio
    pieces = {}
    for token in scene.tokens.values():
        if not token.on_board:
            continue
        q, r = token.at
        x, y, radius = q * column, (r + q / 2) * row, max(5, round(size))
        if token.crowd > 1:
            radius = max(5, round(radius * (0.68 if token.crowd < 4 else 0.52)))
            arm = radius / sin(pi / token.crowd) * 0.95
            angle = 2 * pi * token.place / token.crowd - (pi / 2 if token.crowd > 2 else 0.75 * pi)
            x, y = x + arm * cos(angle), y + arm * sin(angle)
        look = "lost" if token.out else "hidden" if token.hidden else ""
        picture = sprites.body(token.design, token.side, token.heading, look, radius, ratio)
        half = sprites.half_width(radius)
        pieces[token.id] = Piece(token, round(x), round(y), radius, picture, half)
    return pieces


def paint_pieces(
    painter: QPainter,
    camera: Camera,
    view: QRectF,
    pieces: dict[int, Piece],
    marks: Marks,
    points: float,
) -> None:
    """`view` and the painter are both in the pieces' coordinates."""
    edge = camera.size * 2 + points * 8
    left, right = view.left() - edge, view.right() + edge
    top, bottom = view.top() - edge, view.bottom() + edge
    shown = [p for p in pieces.values() if left < p.x < right and top < p.y < bottom]
    draw = painter.drawPixmap
    for piece in shown:
        draw(piece.x - piece.half, piece.y - piece.half, piece.picture)
    if camera.size >= _NAMED_FROM:
        _paint_health(painter, shown)
    marked = [pieces[i] for i in (marks.selected, marks.acting, marks.target) if i in pieces]
    taken: list[QRect] = []
    ahead = list({piece.token.id: piece for piece in marked}.values())
    others = [p for p in shown if p not in ahead] if camera.size >= _NAMED_FROM else []
    for piece in ahead + others:
        _paint_name(painter, piece, points, camera.ratio, taken)
    _paint_rings(painter, pieces, marks)


def _paint_health(painter: QPainter, pieces: list[Piece]) -> None:
    trough = QColor("#39445a")
    for piece in pieces:
        health = piece.token.health
        if health is not None and not piece.token.out:
            width, height = round(piece.radius * 1.6), max(3, piece.radius // 6)
            x, y = piece.x - width // 2, piece.y + piece.radius - height // 2
            painter.fillRect(x - 1, y - 1, width + 2, height + 2, sprites.SPACE)
            painter.fillRect(x, y, width, height, trough)
            painter.fillRect(x, y, max(1, round(width * health)), height, DARK.health(health))


def _paint_name(
    painter: QPainter, piece: Piece, points: float, ratio: float, taken: list[QRect]
) -> None:
    """Below the token, or above it if another name is there. With no room, hovering tells it."""
    token = piece.token
    lines = [
        sprites.words(token.name, sprites.SOFT if token.out else sprites.BRIGHT, points, ratio)
    ]
    if token.marks:
        text = " · ".join(token.marks)
        lines.append(sprites.words(text, sprites.AMBER, points * 0.85, ratio, widest=22))
    sizes = [line.deviceIndependentSize().toSize() for line in lines]
    width, height = max(size.width() for size in sizes), sum(size.height() for size in sizes)
    left, gap = piece.x - width // 2, piece.radius + 4
    for top in (piece.y + gap, piece.y - gap - height):
        box = QRect(left, top, width, height)
        if not any(map(box.intersects, taken)):
            taken.append(box)
            for line, size in zip(lines, sizes, strict=True):
                painter.drawPixmap(piece.x - size.width() // 2, top, line)
                top += size.height()
            return


def _paint_rings(painter: QPainter, pieces: dict[int, Piece], marks: Marks) -> None:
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
        tip, wing = QPointF(piece.x, piece.y - piece.half - 1), max(6, piece.radius * 0.3)
        painter.setPen(QPen(sprites.SPACE, 1))
        painter.setBrush(QColor(sprites.LIT))
        painter.drawPolygon(
            [tip, tip - QPointF(wing, wing * 1.4), tip + QPointF(wing, -wing * 1.4)]
        )


def _dart(painter: QPainter, tip: QPointF, way: QPointF, length: float) -> None:
    back, wing = tip - way * length, QPointF(-way.y(), way.x()) * length * 0.4
    painter.drawPolygon(QPolygonF([tip, back + wing, tip - way * length * 0.7, back - wing]))


def paint_links(
    painter: QPainter,
    scene: Scene,
    pieces: dict[int, Piece],
    marks: Marks,
    points: float,
    ratio: float,
) -> None:
    links = scene.links
    if len(links) > _MOST_LINKS:
        links = tuple(link for link in links if marks.selected in (link.source, link.target))
    lanes: Counter[tuple[int, int]] = Counter()
    for link in links[: 2 * _MOST_LINKS]:
        source, target = pieces.get(link.source), pieces.get(link.target)
        if source is None or target is None or (source.x, source.y) == (target.x, target.y):
            continue
        start, end = QPointF(source.x, source.y), QPointF(target.x, target.y)
        way = (end - start) / QLineF(start, end).length()
        lanes[link.source, link.target] += 1
        lane = lanes[link.source, link.target]
        right = QPointF(-way.y(), way.x())
        aside = right * (0 if link.kind == "attached" else points * (1.7 * lane - 1.1))
        start, end = start + aside + way * source.radius, end + aside - way * (target.radius + 3)
        colour = side_colour(source.token.side)
        spot = start + (end - start) * min(max(link.progress, 0.08), 0.92)
        painter.setBrush(colour)
        if link.kind in _PENS:
            painter.setPen(QPen(colour, *_PENS[link.kind]))
            painter.drawLine(start, end)
            painter.setPen(Qt.PenStyle.NoPen)
            _dart(painter, end, way, points)
            spot = start + (end - start) * 0.36
        elif link.kind == "missile":
            painter.setPen(QPen(colour.darker(220), 1))
            painter.drawLine(start, spot)
            painter.setPen(QPen(QColor(sprites.BRIGHT), 1))
            _dart(painter, spot + way * points, way, points * 1.9)
            spot += right * points * 1.6
        else:
            painter.setPen(QPen(QColor(sprites.BRIGHT), 1))
            for step in (-1, 0, 1):
                painter.drawEllipse(end + right * step * points, points * 0.3, points * 0.3)
            spot = end - way * points * 4
        if link.label:
            picture = sprites.words(link.label, colour.name(), points * 0.85, ratio, widest=26)
            sprites.stamp(painter, picture, spot.x(), spot.y(), middle=True)
