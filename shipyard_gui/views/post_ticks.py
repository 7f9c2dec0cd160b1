"""The parts of a table of crew: slanted names of posts, and a row of ticks beneath them."""

from collections.abc import Collection, Sequence
from functools import partial
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from ..rules.crew.crewing import Post
from .theme import colours
from .widgets import row, scaled, tip

_PITCH, _TICK = 21, 16  # pixels
_SLANT = 55  # degrees
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PostNames(QWidget):
    """For ticks that end `after` pixels from its right edge."""

    def __init__(self, posts: Sequence[Post], after: int) -> None:
        super().__init__()
        self._labels, self._after = [post.label for post in posts], after
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    @property
    def _font(self) -> QFont:
        return scaled(self.font(), 0.85)

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font)
        longest = max(map(metrics.horizontalAdvance, self._labels))
        high = longest * sin(radians(_SLANT)) + metrics.height() * cos(radians(_SLANT))
        return QSize(_PITCH * len(self._labels) + self._after, round(high) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Each name ends above its ticks, so that it leans over the names of the crew."""
        first = self.width() - self._after - _PITCH * len(self._labels) + _TICK / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font)
            painter.setPen(QColor(colours().muted))
            for place, words in enumerate(self._labels):
                painter.resetTransform()
                painter.translate(first + place * _PITCH, self.height() - 3)
                painter.rotate(_SLANT)
                painter.drawText(QPointF(-painter.fontMetrics().horizontalAdvance(words), 2), words)


class _Tick(QCheckBox):
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class PostTicks(QWidget):
    """One person's posts. Tab comes to the first, and the arrows go along them."""

    ticked = Signal(str, bool)

    def __init__(self, posts: Sequence[Post]) -> None:
        super().__init__()
        self._posts = posts
        self._who: str | None = None
        self.boxes = {post.key: _Tick() for post in posts}
        for place, (key, box) in enumerate(self.boxes.items()):
            box.setFixedWidth(_PITCH)
            box.clicked.connect(lambda held, key=key: self.ticked.emit(key, held))
            box.stepped.connect(partial(self._step, place))
            if place:
                box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setLayout(row(*self.boxes.values(), spacing=0))

    def show_posts(self, who: str, held: Collection[str]) -> None:
        for post in self._posts:
            box = self.boxes[post.key]
            box.setChecked(post.key in held)
            if who != self._who:
                box.setAccessibleName(f"{who}: {post.label}")
                box.setToolTip(tip(box.accessibleName()))
        self._who = who

    def _step(self, place: int, step: int) -> None:
        boxes = list(self.boxes.values())
        boxes[(place + step) % len(boxes)].setFocus()
