"""The bridge as it stands still. It is kept as one picture, and only changed parts are redrawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPixmap, QPolygonF

from ...play.audience import Audience
from ...play.shown_rolls import Story
from . import bars, ship_panel, stations, story_panel
from .canvas import EDGE, NIGHT, Canvas, chamfered, inside
from .frame import CUT, lay_out, paint_corners
from .news import ending
from .party import alert, own_ship
from .viewscreen import Viewscreen

_SPILL = 2  # pixels round a part that its outline may touch


def _paint_deck(
    canvas: Canvas, deck: QRectF, consoles: tuple[stations.Console, ...], accent: str
) -> None:
    for console, box in zip(consoles, stations.place(deck, consoles, canvas.unit), strict=True):
        stations.paint_console(canvas, box, console, accent)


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

    def _part(self, name: str, paint: Callable[..., None], *data: Any) -> None:
        """`name` is its place in the layout."""
        if self._drawn.get(name) != (paint, data):
            self._drawn[name], box = (paint, data), getattr(self.layout, name)
            with self._afresh(box) as canvas:
                paint(canvas, QRectF(box), *data)

    def draw(self, audience: Audience, viewscreen: Viewscreen) -> None:
        """All but the story."""
        battle, ship = audience.battle, own_ship(audience)
        accent = self._accent = alert(battle, ship).accent
        self._part("header", bars.paint_header, self.layout, bars.header_data(audience), accent)
        self._part("orders", bars.paint_orders, bars.orders_data(audience))
        if ship:
            self._part("ship", ship_panel.paint_own_ship, ship_panel.own_ship_data(battle, ship))
            self._part("deck", _paint_deck, stations.consoles(audience, ship), accent)
        else:
            self._part("ship", ship_panel.paint_sides, ship_panel.sides_data(battle))
        self._draw_view(audience, viewscreen)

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
            if banner := ending(audience.battle):
                bars.paint_banner(canvas, bars.banner_box(box, unit, True), banner, final=True)

    def draw_story(self, audience: Audience, story: Story, settled: float) -> None:
        """Or whatever stands in its place. Its dice tumble until `settled` is 1."""
        choosing, battle = audience.choosing, audience.battle
        if choosing and choosing.options:
            setting = next(button for button in choosing.buttons if button.opened)
            self._part("story", story_panel.paint_options, setting, choosing.options)
        elif battle.round <= 1 and not story.rolls and (battle.briefing or not battle.round):
            self._part("story", story_panel.paint_briefing, battle.briefing, self._accent)
        else:
            self._part("story", story_panel.paint_story, story, self._accent, settled)
