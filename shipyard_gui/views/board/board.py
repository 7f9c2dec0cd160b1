"""The board as a picture: what the players' screen shows, and the GM's board builds on."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ...rules import hexes
from ...rules.battle import scenario
from ...rules.hexes import Hex
from ..theme import DARK, Colours
from . import backdrop, ground, links, pieces, sprites, terrain
from .camera import Camera
from .dashboard.layout import Layout
from .dashboard.painting import paint_dashboard
from .labels import Box, Labels
from .pieces import Piece
from .scene import Marks, Scene
from .shots import Shots

_DETAIL_FROM = 9  # below this hex size there are no health bars, and only marked ships are named


class Board(QWidget):
    least_token = 0.0  # tokens are drawn as if a hex were at least this size

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Board")
        self.setMinimumSize(240, 160)
        self.camera, self.scene, self.marks = Camera(), Scene(), Marks()
        self.shots = Shots(self)
        self.fitted = True  # until the user pans or zooms, resizing keeps every ship in view
        self._laid: tuple[Scene, float, float] | None = None
        self._pieces: dict[int, Piece] = {}
        self._dashboard: tuple[tuple[object, ...], Layout] | None = None
        self.labels: list[Box] = []  # as last painted, placed as the pieces are

    def sizeHint(self) -> QSize:
        return QSize(700, 480)

    @property
    def points(self) -> float:
        """The size of the board's lettering."""
        return self.font().pointSizeF() * 0.95

    @property
    def small_points(self) -> float:
        return self.points * 0.85

    @property
    def look(self) -> Colours:
        """The colours of a dashboard. A map is always dark."""
        return DARK

    @property
    def dashboard(self) -> Layout | None:
        """The ships' cards, which take the map's place under a book that has none."""
        if self.scene.has_map:
            return None
        room = QSizeF(self.size()), self.points, self.devicePixelRatioF()
        kept = self._dashboard
        if not kept or kept[0] != room or kept[1].scene is not self.scene:
            kept = self._dashboard = room, Layout(self.scene, *room)
        return kept[1]

    @property
    def pieces(self) -> dict[int, Piece]:
        if dashboard := self.dashboard:
            return dashboard.pieces(self.camera.corner)
        camera, laid = self.camera, self._laid
        if not laid or laid[0] is not self.scene or laid[1:] != (camera.size, camera.ratio):
            self._pieces = pieces.lay_out(self.scene, camera, self.least_token)
            self._laid = self.scene, camera.size, camera.ratio
        return self._pieces

    def show_scene(self, scene: Scene, marks: Marks) -> None:
        other_kind = scene.has_map != self.scene.has_map
        self.scene, self.marks = scene, scene.on_tokens(marks)
        if other_kind:
            self.fit()
        self.update()

    def fit(self) -> None:
        """Bring every ship into view."""
        places = self._places()
        view = QRectF(self.rect()).adjusted(20, 20, -20, -20)
        self.camera.fit(places or [scenario.home(0)], view, self.points * 3.3)
        self.fitted = True
        self.update()

    def _places(self) -> list[Hex]:
        zones = [at for home in self.marks.homes for at in hexes.ring(home.at, 2)]
        return self.scene.places + zones

    def sees_all(self) -> bool:
        inside = QRectF(self.rect()).adjusted(20, 20, -20, -20)
        places = self._places() if self.scene.has_map else []
        return all(inside.contains(self.camera.point(at)) for at in set(places))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.fit()
        else:
            grown = event.size() - event.oldSize()
            self.camera.origin += QPointF(grown.width(), grown.height()) / 2

    def paintEvent(self, event: QPaintEvent) -> None:
        if dashboard := self.dashboard:
            with QPainter(self) as painter:
                view, points = QRectF(self.rect()), self.points
                paint_dashboard(painter, view, dashboard, self.marks, self.look)
                labels = Labels(painter, view, points, self.small_points, dashboard.ratio)
                self.shots.paint(painter, self.scene, dashboard.pieces(), labels)
                self.paint_over(painter)
        else:
            self._paint_map()

    def _paint_map(self) -> None:
        camera, marks = self.camera, self.marks
        if camera.ratio != self.devicePixelRatioF():
            camera.ratio = self.devicePixelRatioF()
            camera.set_size(camera.size)
        view, laid = QRectF(self.rect()), self.pieces
        selected = laid[marks.selected].token if marks.selected in laid else None
        with QPainter(self) as painter:
            backdrop.paint_space(painter, camera, self.rect())
            if selected:
                ground.paint_bands(painter, camera, selected.at, selected.side, marks.bands)
            captions = ground.paint_markers(painter, camera, view, self.scene.markers)
            if zones := self.scene.zones:
                if selected and (far := [band.far for band in marks.bands if band.in_reach]):
                    terrain.paint_shadows(painter, camera, zones, selected.at, max(far))
                captions += terrain.paint_zones(painter, camera, view, zones)
            if marks.reach:
                ground.paint_reach(painter, camera, marks.reach)
            clear = backdrop.paint_numbers(painter, camera, self.rect(), self.small_points)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            captions += ground.paint_goal_areas(painter, camera, self.scene.areas)
            captions += ground.paint_homes(painter, camera, marks.homes)
            if marks.path and marks.acting in laid:
                way = (laid[marks.acting].token.at, *marks.path)
                ground.paint_path(painter, camera, way, sprites.LIT)
            corner = QPointF(*camera.corner)
            painter.translate(corner)
            self._paint_ships(painter, clear.translated(-corner), captions)
            painter.resetTransform()
            self.paint_over(painter)

    def _paint_ships(
        self, painter: QPainter, view: QRectF, captions: list[tuple[str, str, QPointF]]
    ) -> None:
        camera, marks, points, laid = self.camera, self.marks, self.points, self.pieces
        edge, detail = (
            camera.size * 2 + points * 8,
            max(camera.size, self.least_token) >= _DETAIL_FROM,
        )
        tags = links.paint_links(painter, self.scene, laid, marks, points)
        shown = pieces.paint_bodies(painter, view.adjusted(-edge, -edge, edge, edge), laid, detail)
        pieces.paint_rings(painter, laid, marks)
        marked = {i: laid[i] for i in (marks.selected, marks.acting, marks.target) if i in laid}
        others = [piece for piece in shown if piece.token.id not in marked] if detail else []
        corner = QPointF(*camera.corner)
        labels = Labels(painter, view, points, self.small_points, camera.ratio)
        labels.keep_clear(shown, laid.get(marks.acting))
        for piece in (*marked.values(), *others):
            labels.name(piece)
        for text, colour, spot in captions:
            labels.near(text, colour, spot - corner, widest=40)
        for tag in tags if detail else ():
            labels.near(*tag)
        if selected := laid.get(marks.selected):
            labels.bands(camera, camera.point(selected.token.at) - corner, marks.bands)
        self.shots.paint(painter, self.scene, laid, labels)
        self.labels = labels.placed

    def paint_over(self, painter: QPainter) -> None:
        """Whatever a subclass adds on top."""
