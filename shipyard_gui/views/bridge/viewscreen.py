"""The middle of the bridge: the board, as the players know it."""

from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QPainter, QPixmap, QRadialGradient
from PySide6.QtWidgets import QWidget

from ...play.audience import Audience
from ...rules.blocks import Band
from ...rules.hexes import Hex
from ...rules.values import NOBODY
from ..board.board import Board
from ..board.camera import Camera
from ..board.scene import Marks, Scene, scene_of
from ..theme import DARK, Colours
from .canvas import AMBER, EDGE, GREEN, MUTED, PANEL, RED, WHITE

UNIT = 15  # the board is laid out with lettering this many pixels high, and then enlarged
_LARGEST_HEX = 2.8 * UNIT
_LOOSE = 1.4  # the view closes in only when it could be this much closer
_FEW_TO_MARK = 4
_FEW = 24  # with more ships, tokens shrink with the hexes
_CLOUDS = ((0.86, 0.1, 0.6, "#22103a"), (0.12, 0.95, 0.55, "#04222e"), (0.5, 0.5, 0.5, "#03081a"))


class _Night(Colours):
    dark = True


_LOOK = _Night(*DARK)._replace(
    window="#050912",
    panel=PANEL,
    line=EDGE,
    text=WHITE,
    muted=MUTED,
    accent=AMBER,
    good=GREEN,
    fair=AMBER,
    bad=RED,
)

Spot = tuple[QPointF, float]  # a token's middle and radius, on the bridge


@lru_cache(maxsize=1)
def _nebula(width: int, height: int, ratio: float) -> QPixmap:
    """Faint light to add to the board, so that space is not flat black."""
    picture = QPixmap(width, height)
    picture.fill(QColor("black"))
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
        for x, y, reach, colour in _CLOUDS:
            cloud = QRadialGradient(x * width, y * height, reach * width)
            cloud.setStops([(0, QColor(colour)), (0.5, QColor(colour).darker(250)), (1, QColor(0))])
            painter.fillRect(picture.rect(), QBrush(cloud))
    picture.setDevicePixelRatio(ratio)
    return picture


def _in_reach(bands: tuple[Band, ...]) -> tuple[Band, ...]:
    """As one band, since the lit hexes and the names leave no room to tell them apart."""
    reached = [band for band in bands if band.in_reach]
    return (Band("Weapons' reach", reached[0].near, reached[-1].far),) if reached else ()


def marks_of(audience: Audience) -> Marks:
    acting, choosing = audience.acting, audience.choosing
    if choosing:
        bands = () if choosing.target == NOBODY else _in_reach(choosing.bands)
        return Marks(acting, acting, choosing.target, bands, choosing.reach, choosing.path)
    if audience.call:
        return Marks(acting=audience.call.ship)
    return Marks(acting=acting)


def _uncluttered(scene: Scene, marks: Marks) -> Scene:
    """Among more than a few ships, only the target and the beaten have words under their names."""
    if len(scene.tokens) <= _FEW_TO_MARK or not scene.has_map:
        return scene
    tokens = {
        ship: token if token.out or ship == marks.target else replace(token, marks=())
        for ship, token in scene.tokens.items()
    }
    return replace(scene, tokens=tokens)


class Viewscreen(Board):
    """Never shown itself: the bridge takes pictures of it."""

    def __init__(self, bridge: QWidget) -> None:
        super().__init__()
        self.setParent(bridge)
        self.hide()
        self.setMinimumSize(1, 1)
        self.fitted = False
        self._ratio = self._scale = 1.0
        self._box = QRectF()
        self._framed = QSize()

    @property
    def small_points(self) -> float:
        return UNIT * 72 / QGuiApplication.primaryScreen().logicalDotsPerInchY()

    @property
    def points(self) -> float:
        return self.small_points

    @property
    def look(self) -> Colours:
        return _LOOK

    def devicePixelRatioF(self) -> float:
        return self._ratio

    def _frame(self) -> None:
        """It holds still for as long as all that matters is in view."""
        ships = [token.at for token in self.scene.tokens.values() if token.on_board]
        goals = [at for each in self.scene.areas for at in each.area.corners]
        places = list({*ships, *goals, *self.marks.reach})
        view = QRectF(self.rect()).adjusted(2.4 * UNIT, 1.6 * UNIT, -UNIT / 2, 0)
        snug = Camera()
        snug.ratio = self._ratio
        snug.fit(places or [(0, 0)], view, _LARGEST_HEX)
        edge = min(self.camera.size * 1.2, 3 * UNIT)
        well_in = view.adjusted(edge, edge, -edge, -edge)
        holds = all(well_in.contains(self.camera.point(at)) for at in places)
        same_screen = self._framed == self.size() and self.camera.ratio == self._ratio
        if not (same_screen and holds and snug.size < self.camera.size * _LOOSE):
            self.camera, self._framed = snug, self.size()

    def picture(self, audience: Audience, box: QRectF, unit: int, ratio: float) -> QPixmap:
        self._box, self._scale, self._ratio = box, unit / UNIT, unit / UNIT * ratio
        self.resize((box.size() / self._scale).toSize() + QSize(1, 1))
        marks = marks_of(audience)
        self.show_scene(_uncluttered(scene_of(audience.battle), marks), marks)
        self.least_token = 1.8 * UNIT if len(self.scene.tokens) <= _FEW else 0
        picture = QPixmap((box.size() * ratio).toSize())
        picture.setDevicePixelRatio(self._ratio)
        self._frame()
        self.render(picture)
        picture.setDevicePixelRatio(ratio)
        with QPainter(picture) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.drawPixmap(0, 0, _nebula(picture.width(), picture.height(), ratio))
        return picture

    def resizeEvent(self, event: object) -> None:
        """`picture` does the framing."""

    def _on_bridge(self, point: QPointF) -> QPointF:
        return self._box.topLeft() + point * self._scale

    def left_behind(self, places: dict[int, Hex]) -> dict[int, QPointF]:
        """Of these hexes, by ship, the point of each that its ship is no longer in."""
        return {
            ship: self._on_bridge(self.camera.point(places[ship]))
            for ship, piece in self.pieces.items()
            if self.scene.has_map and places.get(ship, piece.token.at) != piece.token.at
        }

    def spots(self) -> dict[int, Spot]:
        """Where each ship is in the last picture."""
        corner = QPointF(*self.camera.corner)
        pieces, token_for = self.pieces, self.scene.token_for
        return {
            ship: (self._on_bridge(corner + QPointF(p.x, p.y)), p.radius * self._scale)
            for ship in self.scene.tokens
            if (p := pieces.get(token_for(ship)))
        }
