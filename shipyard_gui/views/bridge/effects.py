"""Shots, hits and explosions over the view. They are only ever drawn: nothing waits for them."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QPolygonF, QRadialGradient

from ...art.sides import side_colour
from .canvas import AMBER, CYAN, Canvas, faded
from .news import News
from .viewscreen import Spot

# In seconds.
_FLIGHT, _IMPACT, _BLAST, _ARRIVAL, _WAKE = 0.3, 0.6, 1.5, 1.1, 0.9
_LONGEST_SALVO, _BETWEEN_SHOTS = 0.9, 0.14
_MOST_AT_ONCE = 4  # explosions, arrivals or wakes
_FIRE = "#ff8a2a"


class Effect(NamedTuple):
    start: float
    lasts: float
    paint: Callable[[Canvas, float], None]  # given its age, from 0 to 1


@lru_cache(maxsize=16)
def _glow(colour: str) -> QPixmap:
    picture, shine = QPixmap(128, 128), QRadialGradient(64, 64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    for at, shade in ((0, QColor("white")), (0.2, QColor(colour).lighter(150))):
        shine.setColorAt(at, shade)
    for at, alpha in ((0.45, 0.55), (0.75, 0.13), (1, 0)):
        shine.setColorAt(at, faded(colour, alpha))
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), QBrush(shine))
    return picture


def _flare(canvas: Canvas, middle: QPointF, radius: float, colour: str, strength: float) -> None:
    painter, corner = canvas.painter, QPointF(radius, radius)
    painter.setOpacity(min(1.0, strength))
    painter.drawPixmap(
        QRectF(middle - corner, middle + corner), _glow(colour), QRectF(0, 0, 128, 128)
    )
    painter.setOpacity(1)


def _streak(canvas: Canvas, tail: QPointF, head: QPointF, width: float, colour: QColor) -> None:
    """Widest at its head."""
    length = QLineF(tail, head).length()
    if length > 1:
        way = (head - tail) / length * width
        aside = QPointF(-way.y(), way.x())
        canvas.shape(QPolygonF([tail, head + aside, head + way * 2, head - aside]), colour)


def _ring(canvas: Canvas, middle: QPointF, radius: float, colour: QColor, weight: float) -> None:
    canvas.painter.setPen(QPen(colour, weight * canvas.unit))
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    canvas.painter.drawEllipse(middle, radius, radius)


def _sparks(canvas: Canvas, middle: QPointF, reach: float, count: int, age: float) -> None:
    random, flown = Random(count + int(middle.x())), 1 - (1 - age) ** 3
    for _ in range(count):
        angle, speed = random.uniform(0, 2 * pi), random.uniform(0.35, 1)
        arm = QPointF(cos(angle), sin(angle)) * reach * speed * flown
        colour = faded(random.choice((AMBER, _FIRE, "white")), 1.2 * (1 - age))
        _streak(canvas, middle + arm * (0.6 + 0.35 * age), middle + arm, canvas.unit * 0.07, colour)


def _bolt(start: QPointF, end: QPointF, colour: QColor, canvas: Canvas, age: float) -> None:
    arm, unit = end - start, canvas.unit
    tail, head = start + arm * max(0, age - 0.45), start + arm * age
    _streak(canvas, tail, head, unit * 0.3, faded(colour, 0.45))
    _streak(canvas, tail, head, unit * 0.11, QColor("white"))
    _flare(canvas, head, unit * 0.9, colour.name(), 1)
    _flare(canvas, start, unit * 1.2, colour.name(), 1 - 2 * age if age < 0.5 else 0)


def _impact(at: QPointF, radius: float, canvas: Canvas, age: float) -> None:
    _flare(canvas, at, radius * (1.6 + 1.8 * age), _FIRE, 1.6 * (1 - age) ** 2)
    _sparks(canvas, at, radius * 3.4, 12, age)


def _explosion(at: QPointF, radius: float, canvas: Canvas, age: float) -> None:
    swell, random = 1 - (1 - age) ** 3, Random(int(at.y()))
    _flare(canvas, at, radius * (1.5 + 2.6 * swell), _FIRE, 1.7 * (1 - age) ** 2)
    for burst in range(4):
        own = age * 2.2 - burst * 0.25
        aside = QPointF(random.uniform(-1, 1), random.uniform(-1, 1)) * radius
        if 0 < own < 1:
            _flare(canvas, at + aside, radius * (0.6 + own), AMBER, 1.4 * (1 - own))
    _ring(canvas, at, radius * (1 + 4.5 * swell), faded("#ffe2b0", 1 - swell), 0.16)
    _sparks(canvas, at, radius * 5.5, 30, age)


def _arrival(at: QPointF, radius: float, canvas: Canvas, age: float) -> None:
    _flare(canvas, at, radius * 2.6 * (1 - age), CYAN, 1 - age)
    for lag in (0, 0.25):
        if age > lag:
            _ring(canvas, at, radius * (1.2 + 4 * (1 - age + lag) ** 2), faded(CYAN, 1 - age), 0.1)


def _wake(start: QPointF, end: QPointF, radius: float, canvas: Canvas, age: float) -> None:
    length = QLineF(start, end).length()
    if length > radius * 1.5:
        head = end - (end - start) * radius / length
        _streak(
            canvas, start + (head - start) * age, head, radius / 5, faded(CYAN, 0.6 * (1 - age))
        )


def effects_of(
    news: News, spots: dict[int, Spot], moved: dict[int, QPointF], unit: int
) -> Iterator[Effect]:
    """`moved` has where each ship that has moved was. They start from 0 seconds."""
    for ship, start in list(moved.items())[:_MOST_AT_ONCE]:
        yield Effect(0, _WAKE, partial(_wake, start, *spots[ship]))
    for ship in [ship for ship in news.arrived if ship in spots][:_MOST_AT_ONCE]:
        yield Effect(0, _ARRIVAL, partial(_arrival, *spots[ship]))
    shots = [shot for shot in news.shots if shot.source in spots and shot.target in spots]
    gap, random = min(_BETWEEN_SHOTS, _LONGEST_SALVO / max(1, len(shots))), Random(len(shots))
    for place, shot in enumerate(shots):
        (start, _), (middle, radius) = spots[shot.source], spots[shot.target]
        arm, radius = middle - start, max(radius, unit)
        aside = QPointF(-arm.y(), arm.x()) / max(1, QLineF(start, middle).length()) * radius
        if shot.hit:
            end = middle + aside * random.uniform(-0.5, 0.5)
            yield Effect(place * gap + _FLIGHT, _IMPACT, partial(_impact, end, radius))
        else:
            end = start + (arm + aside * random.choice((-1, 1)) * random.uniform(1.3, 2)) * 1.3
        yield Effect(place * gap, _FLIGHT, partial(_bolt, start, end, side_colour(shot.side)))
    after = len(shots) * gap + _FLIGHT if shots else 0
    for ship in [ship for ship in news.lost if ship in spots][:_MOST_AT_ONCE]:
        middle, radius = spots[ship]
        yield Effect(after, _BLAST, partial(_explosion, middle, max(radius, unit)))
