"""The left of the bridge: the party's ship and those with it or, with no party, every side."""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPen, QRadialGradient

from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...rules.battle import wings
from ...rules.battle.ship import Ship
from ...rules.battle.state import Battle
from ...rules.blocks import Fact, Facts, Track, Tracks
from ...rules.design.ship import Design
from ...rules.dice.tilts import Tilt, tilt_in_words
from ...rules.registry import book
from .canvas import (
    AMBER,
    CAPTION,
    CENTRE,
    CYAN,
    EDGE,
    MUTED,
    PALE,
    PLAIN,
    RED,
    RIGHT,
    STRONG,
    WHITE,
    Canvas,
    Type,
    bottom_of,
    faded,
    health_colour,
    inside,
    left_of,
    right_of,
    top_of,
)
from .frame import paint_panel
from .party import Alert, alert, party

_STORES = "Stores"  # the title of a panel's ammunition and fuel
_GAUGE, _SLIM, _ROW = 1.85, 1.36, 1.45  # heights, in units
_BOLD = 2  # so many gauges have a bar of cells, and the rest a thin line
_MOST_CONSORTS, _MOST_TILTS = 3, 2


class Gauge(NamedTuple):
    track: Track
    colour: str


class Listed(NamedTuple):
    """A ship in one row."""

    name: str
    side: int
    design: Design
    fate: str
    gauge: Gauge | None


class OwnShip(NamedTuple):
    name: str
    side: int
    design: Design
    alert: Alert
    rings: tuple[Gauge, ...]  # outermost first
    marks: tuple[str, ...]
    tilts: tuple[str, ...]  # bonuses and penalties that wait for its rolls
    gauges: tuple[Gauge, ...]  # the most telling first
    facts: tuple[Fact, ...]
    consorts: tuple[Listed, ...]


def _in_rows(battle: Battle, ships: list[Ship]) -> list[Ship]:
    """One for each wing, and those still in the fight first."""
    return sorted(wings.one_each(battle, ships), key=lambda ship: bool(ship.out))


def _listed(battle: Battle, ship: Ship) -> Listed:
    danger = alert(battle, ship).danger
    gauge = Gauge(danger.track, health_colour(danger.margin)) if danger else None
    return Listed(wings.title(battle, ship), ship.side, ship.design, ship.out.capitalize(), gauge)


def _gauges(battle: Battle, ship: Ship) -> tuple[tuple[Gauge, ...], tuple[Gauge, ...]]:
    """Its outer defence and nearest danger; then those, its stores and what is damaged."""
    display = book(battle.book).display
    margins = {danger.track.label: danger.margin for danger in display.dangers(battle, ship)}

    def gauge(track: Track, whole: str = CYAN) -> Gauge:
        if track.label in margins:
            return Gauge(track, health_colour(margins[track.label]))
        return Gauge(track, whole if track.share > 0.33 else AMBER if track.left else RED)

    bars = [gauge(track) for track in display.bars(battle, ship)]
    blocks = [block for block in display.panel(battle, ship) if isinstance(block, Tracks)]
    stores = [gauge(track) for block in blocks if block.title == _STORES for track in block.tracks]
    hurt = sorted((t for t in display.tracks(battle, ship) if t.share < 1), key=lambda t: t.share)
    by_name: dict[str, Gauge] = {}
    stores.sort(key=lambda store: store.track.share)
    for each in (*bars, *stores[:2], *[gauge(track, AMBER) for track in hurt], *stores[2:]):
        by_name.setdefault(each.track.label.lower(), each)
    return tuple(bars), tuple(by_name.values())


def _waiting(tilt: Tilt) -> str:
    """Next defence: +2."""
    amount, _, roll = tilt_in_words(tilt, "its").rpartition(" on its ")
    return f"{roll.capitalize()}: {amount}"


def own_ship_data(battle: Battle, ship: Ship) -> OwnShip:
    display = book(battle.book).display
    blocks = display.panel(battle, ship)
    facts = [fact for block in blocks if isinstance(block, Facts) for fact in block.facts]
    rings, gauges = _gauges(battle, ship)
    others = _in_rows(battle, [each for each in party(battle) if each.id != ship.id])
    return OwnShip(
        ship.name,
        ship.side,
        ship.design,
        alert(battle, ship),
        rings,
        display.status(battle, ship).marks,
        tuple(_waiting(tilt) for tilt in battle.tilts if tilt.ship == ship.id and not ship.out),
        gauges,
        () if ship.out else tuple(facts),
        tuple(_listed(battle, other) for other in others),
    )


def sides_data(battle: Battle) -> tuple[tuple[str, tuple[Listed, ...]], ...]:
    """Each side's name and ships, those still in the fight first."""
    ships = _in_rows(battle, battle.listed())
    listed = (
        (side.name, tuple(_listed(battle, ship) for ship in ships if ship.side == index))
        for index, side in enumerate(battle.sides)
    )
    return tuple((name, own) for name, own in listed if own)


def _paint_hologram(canvas: Canvas, box: QRectF, ship: OwnShip) -> None:
    painter, middle, unit = canvas.painter, box.center(), canvas.unit
    radius = min(box.width(), box.height()) / 2
    glow = QRadialGradient(middle, radius)
    glow.setColorAt(0, faded(ship.alert.accent, 0.3))
    glow.setColorAt(1, faded(ship.alert.accent, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QBrush(glow))
    painter.drawEllipse(middle, radius, radius)
    ways = [QPointF(sin(tick * pi / 30), cos(tick * pi / 30)) for tick in range(60)]
    painter.setPen(QPen(QColor(EDGE), max(1, unit / 20)))
    painter.drawLines([QLineF(middle + way * radius, middle + way * radius * 0.95) for way in ways])
    weight = radius * 0.075
    radius *= 0.87
    for track, colour in ship.rings:
        ring = QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)
        for share, alpha in ((1, 0.16), (track.share, 1)):
            painter.setPen(QPen(faded(colour, alpha), weight, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(ring, 240 * 16, -round(300 * 16 * share))
        radius -= weight * 1.6
    hull = QRectF(0, 0, radius * 1.8, radius * 1.8)
    hull.moveCenter(middle)
    draw_ship(painter, ship.design, hull, side_colour(ship.side))


def _height(gauges: int) -> float:
    return min(gauges, _BOLD) * _GAUGE + max(0, gauges - _BOLD) * _SLIM


def _paint_gauge(canvas: Canvas, room: QRectF, gauge: Gauge, bold: bool) -> None:
    box = top_of(room, canvas.unit * (_GAUGE if bold else _SLIM))
    track, words = gauge.track, top_of(box, canvas.unit * (1.3 if bold else 1.2))
    taken = canvas.text(words, track.amount, STRONG, gauge.colour, RIGHT)
    right_of(words, taken + canvas.unit / 2)
    canvas.text(words, track.label[0].upper() + track.label[1:], PLAIN, PALE)
    if bold:
        canvas.bar(top_of(box, canvas.unit * 0.4), track.share, gauge.colour, track.full)
    else:
        canvas.rule(box, faded(gauge.colour, 0.2))
        canvas.rule(left_of(box, box.width() * track.share), gauge.colour)


def _paint_listed(canvas: Canvas, box: QRectF, ship: Listed) -> None:
    unit = canvas.unit
    canvas.painter.setOpacity(0.45 if ship.fate else 1)
    draw_ship(canvas.painter, ship.design, left_of(box, unit * 1.2), side_colour(ship.side))
    canvas.painter.setOpacity(1)
    left_of(box, unit * 0.3)
    if ship.fate:
        right_of(box, canvas.text(box, ship.fate, PLAIN, MUTED, RIGHT) + unit * 0.3)
    elif gauge := ship.gauge:
        bar = inside(right_of(box, unit * 4), 0, box.height() * 0.33)
        canvas.bar(bar, gauge.track.share, gauge.colour, min(gauge.track.full, 8))
        right_of(box, unit * 0.3)
    canvas.text(box, ship.name, PLAIN, MUTED if ship.fate else WHITE)


def _paint_list(canvas: Canvas, room: QRectF, ships: Sequence[Listed], rows: int) -> None:
    shown = ships if len(ships) <= rows else ships[: max(0, rows - 1)]
    for ship in shown:
        _paint_listed(canvas, top_of(room, canvas.unit * _ROW), ship)
    if rows and len(shown) < len(ships):
        more = f"{'and ' if shown else ''}{len(ships) - len(shown)} {'more' if shown else 'ships'}"
        canvas.text(top_of(room, canvas.unit * _ROW), more, PLAIN, MUTED)


def paint_own_ship(canvas: Canvas, box: QRectF, ship: OwnShip) -> None:
    unit, state = canvas.unit, ship.alert
    paint_panel(canvas, box, state.accent)
    room = inside(box, unit * 0.75, unit * 0.4)
    canvas.text(top_of(room, unit * 2), ship.name, Type(1.5, bold=True), WHITE, CENTRE)
    if rows := min(len(ship.consorts), _MOST_CONSORTS):
        _paint_list(canvas, bottom_of(room, unit * _ROW * rows), ship.consorts, rows)
        canvas.rule(bottom_of(room, unit * 0.5))
    marks = canvas.wrap(" · ".join(ship.marks), STRONG, room.width(), 2)
    tilts = ship.tilts[-_MOST_TILTS:]
    wanted = unit * (3.2 + _height(len(ship.gauges))) + len(marks + tilts) * canvas.line()
    picture = min(max(room.height() - wanted, unit * 5), unit * 9, room.width())
    _paint_hologram(canvas, top_of(room, picture), ship)
    canvas.text(top_of(room, unit * 1.5), state.words, CAPTION, state.colour, CENTRE)
    if state.warning:
        canvas.text(top_of(room, canvas.line()), state.warning, PLAIN, MUTED, CENTRE)
    for line in marks:
        canvas.text(top_of(room, canvas.line()), line, STRONG, AMBER, CENTRE)
    for line in tilts:
        canvas.text(top_of(room, canvas.line()), line, STRONG, CYAN, CENTRE)
    top_of(room, unit * 0.3)
    fitting = sum(_height(count) * unit <= room.height() for count in range(1, 20))
    shown = ship.gauges if len(ship.gauges) <= fitting else ship.gauges[: max(_BOLD, fitting - 1)]
    for place, gauge in enumerate(shown):
        _paint_gauge(canvas, room, gauge, bold=place < _BOLD)
    if rest := ship.gauges[len(shown) :]:
        also = ", ".join(gauge.track.label for gauge in rest)
        canvas.paragraph(room, f"{len(rest)} more: {also}", PLAIN, MUTED, most=1)
        return
    top_of(room, unit * 0.2)
    for fact in ship.facts[: max(0, int(room.height() / canvas.line()))]:
        row = top_of(room, canvas.line())
        left_of(row, canvas.text(row, fact.label, PLAIN, MUTED) + unit / 2)
        canvas.text(row, fact.value, PLAIN, PALE, RIGHT)


def paint_sides(
    canvas: Canvas, box: QRectF, sides: tuple[tuple[str, tuple[Listed, ...]], ...]
) -> None:
    unit = canvas.unit
    paint_panel(canvas, box, CYAN)
    room = inside(box, unit * 0.75, unit * 0.5)
    spare = int((room.height() - len(sides) * unit * 2.2) / (unit * _ROW))
    rows = [0] * len(sides)
    for place in sorted(range(len(sides)), key=lambda place: len(sides[place][1])):
        rows[place] = min(len(sides[place][1]), max(1, spare // rows.count(0)))
        spare -= rows[place]
    for (name, ships), count in zip(sides, rows, strict=True):
        canvas.text(top_of(room, unit * 1.7), name, Type(1.2, True), side_colour(ships[0].side))
        _paint_list(canvas, room, ships, count)
        top_of(room, unit * 0.5)
