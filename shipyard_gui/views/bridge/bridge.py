"""The bridge in motion: it takes each new showing of the battle, and plays what has changed."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from ...play.audience import Audience
from ...play.shown_rolls import Story, story
from ...rules.hexes import Hex
from ..board.shots import effects_wanted
from . import bars
from .canvas import NIGHT, Canvas, inside
from .effects import Effect, effects_of
from .news import Banner, News, between
from .party import party
from .picture import Picture
from .viewscreen import Viewscreen

_AFTER_MS = 25  # the GM's window is drawn first, and quick changes are shown as one
_FRAME_MS = 16
# In seconds.
_FADE, _TUMBLE, _BANNER, _READING = 0.25, 0.35, 2.8, 2.0


class Bridge(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The players' screen")
        self.setMinimumSize(480, 270)
        self.clock: Callable[[], float] = monotonic
        self.viewscreen = Viewscreen(self)
        self.banners: list[tuple[float, Banner]] = []  # each with when it comes up
        self.effects: list[Effect] = []
        self._source: Callable[[], Audience] | None = None
        self._audience: Audience | None = None
        self._picture: Picture | None = None
        self._fading: tuple[float, QPixmap] | None = None  # the view as it was
        self._story, self._next_story, self._thrown = Story(), Story(), -_READING
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_MS)
        self._soon.timeout.connect(self.catch_up)
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.next_frame)

    @property
    def audience(self) -> Audience | None:
        self.catch_up()
        return self._audience

    def follow(self, source: Callable[[], Audience] | None) -> None:
        """Ask `source` what to show, but not before the caller's own work is on its screen."""
        self._source = source
        if not self._soon.isActive():
            self._soon.start()

    def catch_up(self) -> None:
        if source := self._source:
            self._source = None
            self._soon.stop()
            self.show_audience(source())

    def start_afresh(self) -> None:
        """The next showing is of another battle."""
        self._audience, self._picture, self._fading = None, None, None
        self.banners, self.effects, self._thrown = [], [], -_READING

    def show_audience(self, audience: Audience) -> None:
        before, self._audience = self._audience, audience
        if before == audience:
            return
        news, now = between(before, audience) if before else News(), self.clock()
        self._next_story = story(audience.battle, audience.entries)
        if before and before.battle != audience.battle and self._picture and effects_wanted():
            self._fading = now, self._view_as_it_is(self._picture)
        self._tell(news, now)
        picture = self._draw(audience)
        self._queue_banners(news, now)
        if before and effects_wanted():
            made = effects_of(
                news, self.viewscreen.spots(), self._moved(before), picture.layout.unit
            )
            self.effects += [effect._replace(start=now + effect.start) for effect in made]
        self._frames.start()
        self.update()

    def _tell(self, news: News, now: float) -> None:
        """The players' own dice stay up long enough to be read, if a bot is quick to follow."""
        told, coming = self._story, self._next_story
        ours = told.rolls and told.rolls[-1].dice and told.heading != coming.heading
        if ours and news.rolled and now < self._thrown + _READING and self._others_roll(coming):
            return
        if coming.rolls != told.rolls:
            self._thrown = now if news.rolled else -_READING
        self._story = coming

    def _others_roll(self, coming: Story) -> bool:
        return bool(coming.rolls) and coming.rolls[-1].dice is None

    def _queue_banners(self, news: News, now: float) -> None:
        """Whatever was still to come gives way, so that they never fall far behind play."""
        assert self._audience
        if self._audience.battle.result:
            self.banners = []
        elif news.banners:
            self.banners = [(now + _BANNER * at, each) for at, each in enumerate(news.banners)]

    def _moved(self, before: Audience) -> dict[int, QPointF]:
        was: dict[int, Hex] = {ship.id: ship.at for ship in before.battle.ships if not ship.out}
        return self.viewscreen.left_behind(was)

    def _view_as_it_is(self, picture: Picture) -> QPixmap:
        box, ratio = picture.layout.view, picture.pixels.devicePixelRatio()
        return picture.pixels.copy(QRectF(box.topLeft() * ratio, box.size() * ratio).toRect())

    def _wanted(self, audience: Audience) -> tuple[object, ...]:
        return self.size(), self.devicePixelRatioF(), bool(party(audience.battle))

    def _draw(self, audience: Audience) -> Picture:
        if self._picture is None or self._picture.made_for != self._wanted(audience):
            crewed = bool(party(audience.battle))
            self._picture = Picture(self.size(), self.devicePixelRatioF(), crewed)
            self._fading, self.effects = None, []
        self._picture.draw(audience, self.viewscreen)
        self._draw_story()
        return self._picture

    def _draw_story(self) -> None:
        if self._picture and self._audience:
            age = (self.clock() - self._thrown) / _TUMBLE
            settled = min(1.0, age) if age >= 1 or effects_wanted() else 1.0
            self._picture.draw_story(self._audience, self._story, settled)

    def next_frame(self) -> None:
        now, picture = self.clock(), self._picture
        if picture is None:
            return
        if self.effects or self.banners or self._fading:
            self.update(picture.layout.view.toAlignedRect())
        self.effects = [effect for effect in self.effects if now < effect.start + effect.lasts]
        self.banners = [(start, each) for start, each in self.banners if now < start + _BANNER]
        if self._fading and now > self._fading[0] + _FADE:
            self._fading = None
        waiting = self._story != self._next_story
        if waiting and now >= self._thrown + _READING:
            self._story, self._thrown = self._next_story, now
        tumbling = now < self._thrown + _TUMBLE
        if not waiting or tumbling:
            self._draw_story()
            self.update(inside(picture.layout.story, -2).toAlignedRect())
        if not (self.effects or self.banners or self._fading or waiting or tumbling):
            self._frames.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if event.rect() == self.rect():
            self.catch_up()
        audience, picture = self._audience, self._picture
        if audience and (picture is None or picture.made_for != self._wanted(audience)):
            picture = self._draw(audience)
        with QPainter(self) as painter:
            if picture is None:
                painter.fillRect(self.rect(), QColor(NIGHT))
                return
            painter.drawPixmap(0, 0, picture.pixels)
            painter.setClipRect(inside(picture.layout.view, 2))
            self._paint_passing(Canvas(painter, picture.layout.unit), picture.layout.view)

    def _paint_passing(self, canvas: Canvas, view: QRectF) -> None:
        painter, now = canvas.painter, self.clock()
        if self._fading and (left := 1 - (now - self._fading[0]) / _FADE) > 0:
            painter.setOpacity(left)
            painter.drawPixmap(view.topLeft(), self._fading[1])
            painter.setOpacity(1)
        for start, banner in self.banners:
            if 0 <= (age := now - start) < _BANNER:
                painter.setOpacity(min(1, (_BANNER - age) / _FADE))
                bars.paint_banner(canvas, bars.banner_box(view, canvas.unit, False), banner, False)
                painter.setOpacity(1)
        for effect in self.effects:
            if 0 <= (age := (now - effect.start) / effect.lasts) < 1:
                effect.paint(canvas, age)
