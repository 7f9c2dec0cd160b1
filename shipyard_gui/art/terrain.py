"""Zones of terrain, each drawn to fill its hexes. A zone always looks the same.

Everything is drawn about the origin, where the zone's centre is, with a hex of size 1.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi, sin
from random import Random
from zlib import crc32

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRadialGradient,
)

from ..rules import hexes
from ..rules.zones import Zone, ZoneKind
from .drawings import device_scale
from .geometry import ROOT3, boundary, centre
from .paint import faded, square

# Of the outline and the caption. Scenery has neither.
COLOURS: dict[ZoneKind, str] = {"asteroids": "#d9a866", "nebula": "#c79bf2", "planet": "#7cc4ee"}
LAYERS = ("nebula", "asteroids", "planet")  # where they overlap, the lowest first
_WASHES: dict[ZoneKind, str] = {
    "asteroids": "#2a7a5a34",
    "nebula": "#3c4a2a86",
    "planet": "#b40e1c30",
}
_GASES = (
    ("#7a3fd1", "#d6459a", "#3f6fe0", "#f0a0d0"),
    ("#5a48d8", "#2fa6b8", "#a548d0", "#a8e0f0"),
    ("#9a3cc0", "#e0605a", "#5a44c8", "#f6c0a0"),
)
_WORLDS = (
    ("#c98a52", "#f0d2a0", "#8a4f34", "#ffd9a8"),
    ("#3a76b8", "#d6ecf6", "#23488a", "#9fd4ff"),
    ("#4f9a8c", "#cfe8c4", "#2c5f66", "#b0f0e0"),
    ("#b0604c", "#e8b494", "#6a3434", "#ffb8a0"),
)
_STONES = ("#8d7f70", "#7d7468", "#9a8468", "#6f6a66")
_CLUSTERS = 14  # different hexes of asteroids
_SHARPEST = 1024  # pixels across a picture, which is stretched beyond that


def _seed(zone: Zone) -> int:
    """It keeps its looks when it is moved."""
    return crc32(zone.name.encode()) + zone.radius


def _blank(pixels: int) -> tuple[QImage, QPainter]:
    """A picture, and a painter for it that runs from −1 to 1 each way."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.translate(pixels / 2, pixels / 2)
    painter.scale(pixels / 2, pixels / 2)
    return image, painter


def _pixels(painter: QPainter, half: float) -> int:
    """Enough to reach `half` each way. There are few sizes, so that zooming is quick."""
    return min(_SHARPEST, 1 << max(3, round(2 * half * device_scale(painter)).bit_length()))


# Asteroids


@lru_cache(maxsize=_CLUSTERS)
def _rocks(cluster: int) -> tuple[tuple[QPointF, float, QPolygonF], ...]:
    """The middle, size and outline of each rock in one hex, largest first."""
    random = Random(cluster)
    rocks: list[tuple[QPointF, float, QPolygonF]] = []
    largest = 0.22 + 0.33 * (cluster / _CLUSTERS) ** 1.5
    for size in (largest, 0.24, 0.18, 0.14, 0.11, 0.08, 0.06, 0.045, 0.035, 0.03):
        angle, out = random.uniform(0, 2 * pi), (0.86 - size) * random.random() ** 0.5
        middle = QPointF(cos(angle), sin(angle)) * out
        if any(QLineF(middle, at).length() < size + other for at, other, _ in rocks):
            continue
        corners, squash, turn = 11 if size > 0.12 else 6, random.uniform(0.68, 1), random.random()
        along, across = (
            QPointF(cos(turn * pi), sin(turn * pi)),
            QPointF(-sin(turn * pi), cos(turn * pi)),
        )
        outline = []
        for corner in range(corners):
            angle = 2 * pi * (corner + random.uniform(-0.3, 0.3)) / corners
            arm = along * cos(angle) + across * (sin(angle) * squash)
            outline.append(middle + arm * (size * random.uniform(0.8, 1.05)))
        rocks.append((middle, size, QPolygonF(outline)))
    return tuple(rocks)


@lru_cache(maxsize=64)
def _clusters(zone: Zone) -> tuple[tuple[QPointF, int], ...]:
    """The middle of each hex, and which cluster it has."""
    random, places = Random(_seed(zone)), hexes.within(hexes.ORIGIN, zone.radius)
    return tuple((centre(at, 1), random.randrange(_CLUSTERS)) for at in places)


@lru_cache(maxsize=4 * _CLUSTERS)
def _cluster_picture(cluster: int, pixels: int) -> QImage:
    image, painter = _blank(pixels)
    random = Random(cluster)
    with painter:
        for middle, size, outline in _rocks(cluster):
            stone, light = QColor(random.choice(_STONES)), QPointF(size, size) * 0.7
            shading = QLinearGradient(middle - light, middle + light)
            shading.setColorAt(0, stone.lighter(150))
            shading.setColorAt(0.5, stone.darker(120))
            shading.setColorAt(1, stone.darker(380))
            painter.setBrush(shading)
            painter.drawPolygon(outline)
            for _ in range(int(size * 10)):
                pit = middle + QPointF(random.uniform(-1, 1), random.uniform(-1, 1)) * (size * 0.36)
                wide = size * random.uniform(0.1, 0.2)
                painter.setBrush(QColor(255, 240, 220, 45))
                painter.drawEllipse(pit + QPointF(wide, wide) * 0.25, wide, wide * 0.85)
                painter.setBrush(QColor(20, 14, 12, 110))
                painter.drawEllipse(pit, wide, wide * 0.85)
    return image


def _draw_asteroids(painter: QPainter, zone: Zone, seen: QRectF) -> None:
    pixels, near = _pixels(painter, 1), seen.adjusted(-1, -1, 1, 1)
    for middle, cluster in _clusters(zone):
        if near.contains(middle):
            painter.drawImage(square(1, middle), _cluster_picture(cluster, pixels))


# Nebulae


def _wisps(random: Random, count: int, steps: int) -> Iterator[list[QPointF]]:
    """Curling lines, from −1 to 1 each way."""
    drift = random.uniform(0, pi)
    for _ in range(count):
        at = QPointF(random.uniform(-0.8, 0.8), random.uniform(-0.8, 0.8))
        angle, curl = drift + random.choice((0, pi)) + random.gauss(0, 0.5), random.gauss(0, 0.12)
        points = []
        for _ in range(steps):
            points.append(at)
            angle += curl + random.gauss(0, 0.14)
            at = at + QPointF(cos(angle), sin(angle)) * 0.045
        yield points


def _puff(painter: QPainter, middle: QPointF, radius: float, colour: str, alpha: int) -> None:
    glow = QRadialGradient(middle, radius)
    glow.setColorAt(0, faded(colour, alpha))
    glow.setColorAt(0.5, faded(colour, alpha * 2 // 5))
    glow.setColorAt(1, faded(colour, 0))
    painter.fillRect(square(radius, middle), glow)


@lru_cache(maxsize=32)
def _nebula_picture(seed: int) -> QImage:
    """Gas has no edges, so one small picture serves at every size."""
    image, painter = _blank(320)
    random = Random(seed)
    *gases, bright = _GASES[seed % len(_GASES)]
    with painter:
        for place in range(12):
            middle = QPointF(cos(place * 2.4), sin(place * 2.4)) * (0.22 * place**0.5)
            _puff(painter, middle, 0.55, gases[place % len(gases)], 70)
        layers = ((12, gases, 0.17, 26), (7, ["#0a0818"], 0.11, 44), (9, [bright], 0.06, 20))
        for count, colours, widest, alpha in layers:
            for wisp in _wisps(random, count, 18):
                colour = random.choice(colours)
                for place, middle in enumerate(wisp, 1):
                    taper = sin(pi * place / (len(wisp) + 1))
                    radius = widest * random.uniform(0.6, 1.3) * (0.4 + 0.6 * taper)
                    _puff(painter, middle, radius, colour, round(alpha * taper))
    return image


def _draw_nebula(painter: QPainter, zone: Zone) -> None:
    outline = QPainterPath()
    outline.addPolygon(boundary(zone.radius, 1))
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(square(ROOT3 * zone.radius + 1), _nebula_picture(_seed(zone)))


# Planets

_GLOBE = 0.9  # of a planet's picture; the rest is its air


def _globe_radius(zone: Zone) -> float:
    """It fills the zone as far as a circle can."""
    return 1.5 * zone.radius + 0.45 if zone.radius else 0.76


def _belt(height: float, depth: float) -> QPainterPath:
    """Between two parallels of a globe of radius 1, seen from a little above its equator."""
    path = QPainterPath(QPointF(-1.1, height))
    path.quadTo(0, height + 0.3, 1.1, height)
    path.lineTo(1.1, height + depth)
    path.quadTo(0, height + depth + 0.3, -1.1, height + depth)
    return path


@lru_cache(maxsize=16)
def _planet_picture(seed: int, pixels: int) -> QImage:
    image, painter = _blank(pixels)
    random = Random(seed)
    ground, pale, dark, air = _WORLDS[seed % len(_WORLDS)]
    with painter:
        painter.scale(_GLOBE, _GLOBE)
        painter.setBrush(QColor(ground))
        painter.drawEllipse(square(1))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.save()
        painter.rotate(-18)
        for _ in range(46):
            colour = faded(random.choice((pale, dark)), random.randint(20, 70))
            painter.fillPath(_belt(random.uniform(-1.2, 0.9), random.uniform(0.015, 0.16)), colour)
        painter.scale(1, 0.4)
        for _ in range(26):
            storm = QPointF(random.uniform(-0.9, 0.9), random.uniform(-2, 2))
            _puff(painter, storm, random.uniform(0.08, 0.26), random.choice((pale, dark)), 120)
        painter.restore()
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        halo = QRadialGradient(QPointF(), 1 / _GLOBE)
        halo.setStops([(0.78, faded(air, 0)), (_GLOBE, faded(air, 130)), (1, faded(air, 0))])
        painter.fillRect(square(1 / _GLOBE), halo)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        night = QRadialGradient(QPointF(-0.42, -0.42), 1.6)
        night.setStops(
            [(0, QColor("#30ffffff")), (0.4, QColor("#00040814")), (0.92, QColor("#d8040814"))]
        )
        painter.fillRect(square(1 / _GLOBE), night)
    return image


def _draw_planet(painter: QPainter, zone: Zone) -> None:
    half = _globe_radius(zone) / _GLOBE
    painter.drawImage(square(half), _planet_picture(_seed(zone), _pixels(painter, half)))


def draw_zone(painter: QPainter, zone: Zone, seen: QRectF) -> None:
    """For the screen. Only the part that is `seen` need be drawn."""
    outline = boundary(zone.radius, 1)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_WASHES[zone.kind]))
    painter.drawPolygon(outline)
    if zone.kind == "asteroids":
        _draw_asteroids(painter, zone, seen)
    elif zone.kind == "nebula":
        _draw_nebula(painter, zone)
    else:
        _draw_planet(painter, zone)
    painter.restore()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(faded(COLOURS[zone.kind], 215), max(0.05, 1.4 / device_scale(painter))))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(outline)
    painter.restore()


def draw_zone_in_ink(painter: QPainter, zone: Zone, size: float) -> None:
    """Line art for paper, where its hexes are of `size`. The grid shows through it."""
    outline, thin = boundary(zone.radius, 1), QPen(QColor("#555"), min(0.04, 0.6 / size))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre(zone.at, size))
    painter.scale(size, size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(COLOURS[zone.kind], 34))
    painter.drawPolygon(outline)
    painter.setPen(thin)
    if zone.kind == "asteroids":
        painter.setBrush(QColor("#d8d2c8"))
        for middle, cluster in _clusters(zone):
            for _, _, rock in _rocks(cluster)[: 6 if size > 20 else 3]:
                painter.drawPolygon(rock.translated(middle))
    elif zone.kind == "nebula":
        thin.setColor(QColor("#8f7aa8"))
        for middle, cluster in _clusters(zone):
            painter.strokePath(_curls(cluster).translated(middle), thin)
    else:
        _ink_planet(painter, zone, thin)
    painter.setPen(QPen(QColor("#000"), min(0.12, 1.8 / size)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(outline)
    painter.restore()


@lru_cache(maxsize=_CLUSTERS)
def _curls(cluster: int) -> QPainterPath:
    """The gas in one hex."""
    random, path = Random(cluster), QPainterPath()
    for height in (-0.3, 0.1, 0.5):
        left, wide = random.uniform(-0.7, -0.3), random.uniform(0.6, 0.95)
        path.moveTo(left, height)
        path.cubicTo(
            left + wide / 3, height - 0.3, left + wide * 2 / 3, height + 0.3, left + wide, height
        )
    return path


def _ink_planet(painter: QPainter, zone: Zone, pen: QPen) -> None:
    radius, random, globe = _globe_radius(zone), Random(_seed(zone)), QPainterPath()
    globe.addEllipse(square(1))
    painter.save()
    painter.scale(radius, radius)
    painter.rotate(-18)
    painter.fillPath(globe, QColor("#fff"))
    painter.save()
    painter.setClipPath(globe, Qt.ClipOperation.IntersectClip)
    for belt in range(6):
        band = _belt(belt * 0.32 - 1 + random.uniform(0, 0.1), random.uniform(0.05, 0.17))
        painter.fillPath(band, QColor("#dde3e9"))
    night = QPainterPath(globe)
    night.addEllipse(square(1.25, QPointF(-0.38, -0.38)))
    painter.fillPath(night, QColor("#30203040"))
    painter.restore()
    painter.strokePath(globe, QPen(pen.color(), 1.5 * pen.widthF() / radius))
    painter.restore()
