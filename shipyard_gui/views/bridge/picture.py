"""The bridge as it stands still. It is kept as one picture, and only changed parts are redrawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import Any

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPixmap, QPolygonF

from ...play.audience import Audience
from ...play.shown_rolls import Story
from . import bars, ship_panel, stations, story_panel
from .banners import paint_ending
from .canvas import EDGE, NIGHT, Canvas, chamfered, faded, inside
from .frame import CUT, lay_out, paint_corners
from .news import ending
from .party import alert, own_ship
from .viewscreen import Viewscreen, marks_of

_SPILL = 2  # pixels round a part that its outline may touch


@lru_cache(maxsize=24)
def _console(
    console: stations.Console, accent: str, width: float, height: float, unit: int, ratio: float
) -> QPixmap:
    """Most stay as they are from one moment to the next, or soon come back."""
    picture = QPixmap(ceil(width * ratio), ceil(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(NIGHT))
    with QPainter(picture) as painter:
        stations.paint_console(Canvas(painter, unit), QRectF(0, 0, width, height), console, accent)
    return picture


def _paint_deck(
    canvas: Canvas, deck: QRectF, consoles: tuple[stations.Console, ...], accent: str
) -> None:
    unit, ratio = canvas.unit, canvas.painter.device().devicePixelRatio()
    for console, box in zip(consoles, stations.place(deck, consoles, unit), strict=True):
        picture = _console(console, accent, box.width(), box.height(), unit, ratio)
        canvas.painter.drawPixmap(box.topLeft(), picture)


class Picture:
    def __init__(self, size: QSize, ratio: float, crewed: bool) -> None:
        self.made_for = size, ratio, crewed
        self.layout = lay_out(size, crewed)
        self.pixels = QPixmap(size * ratio)
        self.pixels.setDevicePixelRatio(ratio)
        self.pixels.fill(QColor(NIGHT))
        self._drawn: dict[str, tuple[Any, ...]] = {}
        self._accent = ""

    @contextmanager
    def _afresh(self, box: QRectF) -> Iterator[Canvas]:
        with QPainter(self.pixels) as painter:
            painter.setClipRect(inside(box, -_SPILL).toRect())
            painter.fillRect(inside(box, -_SPILL), QColor(NIGHT))
            yield Canvas(painter, self.layout.unit)

    def _is_new(self, name: str, *data: Any) -> bool:
        was, self._drawn[name] = self._drawn.get(name), data
        return was != data

    def _part(self, name: str, paint: Callable[..., None], *data: Any, dim: bool = False) -> bool:
        """`name` is its place in the layout. Gives whether it had to be redrawn."""
        if not self._is_new(name, paint, data, dim):
            return False
        box = getattr(self.layout, name)
        with self._afresh(box) as canvas:
            paint(canvas, QRectF(box), *data)
            if dim:
                canvas.painter.fillRect(box, faded(NIGHT, 0.6))
        return True

    def drawing(self, audience: Audience, viewscreen: Viewscreen) -> Iterator[None]:
        """Draws all but the story, with a pause after each costly part."""
        battle, ship = audience.battle, own_ship(audience)
        accent = self._accent = alert(battle, ship).accent
        self._part("header", bars.paint_header, self.layout, bars.header_data(audience), accent)
        if ship is None:
            self._part("ship", ship_panel.paint_sides, ship_panel.sides_data(battle))
        elif self._is_new("own ship", ship, battle):
            self._part("ship", ship_panel.paint_own_ship, ship_panel.own_ship_data(battle, ship))
        yield
        if self._is_new("view", battle, marks_of(audience), accent):
            self._draw_view(audience, viewscreen)
            yield
        over = ending(battle)
        if over and not ship:
            self._part("orders", paint_ending, over)
            return
        # While a setting's options are on show, theirs are the only numbers that count.
        dim = bool(audience.choosing and audience.choosing.options)
        self._part("orders", bars.paint_orders, bars.orders_data(audience), dim=dim)
        if over:
            self._part("deck", paint_ending, over)
        elif ship:
            self._part("deck", _paint_deck, stations.consoles(audience, ship), accent, dim=dim)

    def _draw_view(self, audience: Audience, viewscreen: Viewscreen) -> None:
        box, unit = self.layout.view, self.layout.unit
        board = viewscreen.picture(audience, box, unit, self.pixels.devicePixelRatio())
        with self._afresh(box) as canvas:
            canvas.painter.drawPixmap(box.topLeft(), board)
            outline = chamfered(inside(box, 0.5), unit * CUT)
            for corner, ends in ((box.topLeft(), (0, 5)), (box.bottomRight(), (2, 3))):
                canvas.shape(QPolygonF([corner, *(outline.at(end) for end in ends)]), NIGHT, NIGHT)
            canvas.shape(outline, None, EDGE, 0.04)
            paint_corners(canvas, box, self._accent)

    def draw_story(self, audience: Audience, story: Story, featured: int, settled: float) -> bool:
        """Or whatever stands in its place. Its dice tumble until `settled` is 1."""
        choosing, battle = audience.choosing, audience.battle
        if choosing and choosing.options:
            setting = next(button for button in choosing.buttons if button.opened)
            return self._part("story", story_panel.paint_options, setting, choosing.options)
        rolled = any(entry.success is not None for entry in audience.entries)
        if battle.round <= 1 and not rolled and (battle.briefing or not battle.round):
            return self._part(
                "story", story_panel.paint_briefing, battle.name, battle.briefing, self._accent
            )
        return self._part("story", story_panel.paint_story, story, featured, self._accent, settled)
