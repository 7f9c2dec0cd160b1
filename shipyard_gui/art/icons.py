"""The app's icon, and line icons that follow the palette."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ..paths import bundled

Paint = Callable[[QPainter, QRectF, QIcon.Mode], None]

_clones: list[QIconEngine] = []


class _Engine(QIconEngine):
    def __init__(self, paint: Paint) -> None:
        super().__init__()
        self._paint = paint

    def clone(self) -> QIconEngine:
        # PySide does not hand a clone over to Qt, and would free it while Qt still uses it.
        _clones.append(_Engine(self._paint))
        return _clones[-1]

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        square = QRectF(0, 0, side, side)
        square.moveCenter(QRectF(rect).center())
        self._paint(painter, square, mode)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if not pixmap.isNull():
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, pixmap.rect(), mode, state)
        return pixmap


def painted_icon(paint: Paint) -> QIcon:
    """An icon that is drawn afresh at each size, so it is sharp on any screen."""
    return QIcon(_Engine(paint))


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    source = (bundled("resources") / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(source.replace(b"currentColor", colour.encode()))


@cache
def icon(name: str) -> QIcon:
    """`name` is a file in resources/icons. It has the text's colour, even if the theme changes."""

    def paint(painter: QPainter, rect: QRectF, mode: QIcon.Mode) -> None:
        role = QPalette.ColorRole
        text = role.HighlightedText if mode == QIcon.Mode.Selected else role.WindowText
        colour = QGuiApplication.palette().color(QPalette.ColorGroup.Active, text)
        painter.save()
        if mode == QIcon.Mode.Disabled:
            painter.setOpacity(0.35)
        _renderer(name, colour.name()).render(painter, rect)
        painter.restore()

    return painted_icon(paint)


@cache
def app_icon() -> QIcon:
    return QIcon(str(bundled("resources") / "shipyard.svg"))
