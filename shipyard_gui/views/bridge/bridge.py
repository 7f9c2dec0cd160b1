"""The bridge in motion: it takes each new showing of the battle, and plays what has changed."""

from collections.abc import Callable, Iterator
from time import monotonic

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from ...play.audience import Audience
from ...play.shown_rolls import Story, story
from ...rules.hexes import Hex
from ..board.shots import effects_wanted
from .banners import paint_banner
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
        self._steps: Iterator[None] | None = None  # of the showing that is being drawn
        self._audience: Audience | None = None
        self._picture: Picture | None = None
        self._fading: tuple[float, QPixmap] | None = None  # the view as it was
        self._story, self._next_story, self._thrown = Story(), Story(), -_READING
        self._featured = -1  # which of the story's rolls
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.work)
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
            self._soon.start(_AFTER_MS)

    def work(self) -> bool:
        """Do a few milliseconds of what is due, so that input comes between. Is there more?"""
        if self._steps is None and (source := self._source):
            self._source, self._steps = None, self._showing(source)
        if self._steps and next(self._steps, "done") == "done":
            self._steps = None
        if more := bool(self._steps or self._source):
            self._soon.start(0 if self._steps else _AFTER_MS)
        return more

    def catch_up(self) -> None:
        while self.work():
            pass

    def start_afresh(self) -> None:
        """The next showing is of another battle."""
        self._audience, self._picture, self._fading, self._steps = None, None, None, None
        self.banners, self.effects, self._thrown = [], [], -_READING

    def show_audience(self, audience: Audience) -> None:
        self.follow(lambda: audience)
        self.catch_up()

    def _showing(self, source: Callable[[], Audience]) -> Iterator[None]:
        before, audience = self._audience, source()
        if before == audience:
            return
        yield
        was, picture = self._picture, self._picture_for(audience)
        self._audience = audience
        animated = before is not None and effects_wanted()
        if before and animated and picture is was and before.battle != audience.battle:
            self._fading = self.clock(), self._view_as_it_is(picture)
        yield from picture.drawing(audience, self.viewscreen)
        news, now = between(before, audience) if before else News(), self.clock()
        self._next_story = story(audience.battle, audience.entries)
        self._tell(news, now)
        self._draw_story()
        self._queue_banners(news, now)
        if before and animated:
            spots, unit = self.viewscreen.spots(), picture.layout.unit
            made = effects_of(news, spots, self._moved(before), unit)
            self.effects += [effect._replace(start=now + effect.start) for effect in made]
        self._frames.start()
        self.update()

    def _tell(self, news: News, now: float) -> None:
        """The players' own dice stay up long enough to be read, if a bot is quick to follow."""
        told, coming = self._story, self._next_story
        if told.rolls and coming.rolls and now < self._thrown + _READING:
            followed = told.rolls[-1].theirs and not coming.rolls[-1].theirs
            if followed and coming.before != told.before and not news.taken_back:
                return
        if coming.rolls != told.rolls:
            self._thrown = now if news.rolled else -_READING
        self._take_story()

    def _take_story(self) -> None:
        """Of several rolls that come at once, the last success is the one to show large."""
        told, coming = self._story, self._next_story
        if coming.rolls != told.rolls:
            seen = len(told.rolls) if coming.rolls[: len(told.rolls)] == told.rolls else 0
            places = range(seen, len(coming.rolls))
            self._featured = max((at for at in places if coming.rolls[at].success), default=-1)
        self._story = coming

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

    def _wanted(self, audience: Audience) -> tuple[QSize, float, bool]:
        return self.size(), self.devicePixelRatioF(), bool(party(audience.battle))

    def _picture_for(self, audience: Audience) -> Picture:
        if self._picture is None or self._picture.made_for != self._wanted(audience):
            self._picture = Picture(*self._wanted(audience))
            self._fading, self.effects = None, []
        return self._picture

    def _draw_story(self) -> bool:
        """Whether that changed it."""
        assert self._picture and self._audience
        age = (self.clock() - self._thrown) / _TUMBLE
        settled = age if age < 1 and effects_wanted() else 1.0
        return self._picture.draw_story(self._audience, self._story, self._featured, settled)

    def next_frame(self) -> None:
        now, picture = self.clock(), self._picture
        if picture is None or self._steps:
            return
        if self.effects or self._fading:
            self.update(picture.layout.view.toAlignedRect())
        if any(now > start + _BANNER - _FADE for start, _ in self.banners):
            self.update(inside(picture.layout.header, -2).toAlignedRect())
        self.effects = [effect for effect in self.effects if now < effect.start + effect.lasts]
        self.banners = [(start, each) for start, each in self.banners if now < start + _BANNER]
        if self._fading and now > self._fading[0] + _FADE:
            self._fading = None
        waiting = self._story != self._next_story
        if waiting and now >= self._thrown + _READING:
            self._thrown = now
            self._take_story()
        tumbling = now < self._thrown + _TUMBLE
        if self._draw_story():
            self.update(inside(picture.layout.story, -2).toAlignedRect())
        if not (self.effects or self.banners or self._fading or waiting or tumbling):
            self._frames.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if event.rect() == self.rect():  # never a picture that is half drawn, or out of date
            self.catch_up()
        audience, picture = self._audience, self._picture
        if audience and (picture is None or picture.made_for != self._wanted(audience)):
            picture = self._picture_for(audience)
            for _ in picture.drawing(audience, self.viewscreen):
                pass
            self._draw_story()
        with QPainter(self) as painter:
            if picture is None:
                painter.fillRect(self.rect(), QColor(NIGHT))
                return
            painter.drawPixmap(0, 0, picture.pixels)
            canvas = Canvas(painter, picture.layout.unit)
            if event.region().intersects(picture.layout.header.toRect()):
                self._paint_banner(canvas, inside(picture.layout.header, -1))
            painter.setClipRect(inside(picture.layout.view, 2))
            self._paint_passing(canvas, picture.layout.view)

    def _paint_banner(self, canvas: Canvas, box: QRectF) -> None:
        for start, banner in self.banners:
            if 0 <= (age := self.clock() - start) < _BANNER:
                canvas.painter.setOpacity(min(1, (_BANNER - age) / _FADE))
                paint_banner(canvas, box, banner)
                canvas.painter.setOpacity(1)

    def _paint_passing(self, canvas: Canvas, view: QRectF) -> None:
        painter, now = canvas.painter, self.clock()
        if self._fading and (left := 1 - (now - self._fading[0]) / _FADE) > 0:
            painter.setOpacity(left)
            painter.drawPixmap(view.topLeft(), self._fading[1])
            painter.setOpacity(1)
        for effect in self.effects:
            if 0 <= (age := (now - effect.start) / effect.lasts) < 1:
                effect.paint(canvas, age)
