"""Where each ship's card lies. Two columns face each other across a lane, and always fit."""

from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from ....rules.battle.state import Marker
from ....rules.hexes import Hex
from ....rules.values import NOBODY
from .. import sprites
from ..pieces import Piece
from ..scene import Camp, Scene, Token
from .cards import LEAST_HEIGHT, LEAST_WIDTH, ROOMY, emblem_box
from .lettering import lettering_at

# In lines of text.
_DUEL = QSizeF(46, 25)  # the room in which two cards show everything; with more, the type grows
_TALLEST, _WIDEST, _HEADING, _MARKER = 26, 26, 1.3, 4.2
_MOST_GROWTH, _MOST_MARKERS = 1.6, 3


def _columns(scene: Scene, ships: dict[int, list[Token]]) -> tuple[list[Camp], list[Camp]]:
    """Allies stay together. Each team goes where there are fewer ships."""
    teams: dict[int, list[Camp]] = {}
    for camp in scene.camps:
        teams.setdefault(camp.team, []).append(camp)
    columns: tuple[list[Camp], list[Camp]] = ([], [])
    for team in teams.values():
        min(columns, key=lambda camps: sum(len(ships[c.side]) or 1 for c in camps)).extend(team)
    return columns


def _across(counts: list[int], room: QSizeF, line: float) -> int:
    """The fewest cards to a row that leave each tall enough to read, or else square."""
    for across in range(1, max(counts)):
        width = room.width() / across
        needed = LEAST_HEIGHT * line if width >= LEAST_WIDTH * line else width
        if room.height() / sum(ceil(count / across) for count in counts) >= needed:
            return across
    return max(counts)


class Layout:
    def __init__(self, scene: Scene, size: QSizeF, points: float, ratio: float) -> None:
        self.scene, self.ratio = scene, ratio
        line = lettering_at(points).line
        growth = min(size.width() / _DUEL.width(), size.height() / _DUEL.height()) / line
        self.lettering = lettering_at(round(points * min(max(growth, 1), _MOST_GROWTH), 1))
        self.cards: dict[int, QRectF] = {}
        self.zones: list[tuple[Camp, QRectF]] = []  # each side's heading and cards
        self.crowded = False  # some cards do not lie beside the lane
        line = self.lettering.line
        inside = QRectF(QPointF(), size).adjusted(line / 2, line / 3, -line / 2, -line / 2)
        lane = min(max(inside.width() * 0.2, min(7.5 * line, inside.width() * 0.27)), 13 * line)
        width = min((inside.width() - lane) / 2, _WIDEST * line)
        self.lane = QRectF(inside.center().x() - lane / 2, inside.top(), lane, inside.height())
        ships: dict[int, list[Token]] = {camp.side: [] for camp in scene.camps}
        for token in scene.tokens.values():
            if token.shown and token.side in ships:
                ships[token.side].append(token)
        lefts = (self.lane.left() - width, self.lane.right())
        for camps, left in zip(_columns(scene, ships), lefts, strict=True):
            if camps:
                self._fill(QRectF(left, inside.top(), width, inside.height()), camps, ships)
        self.markers = self._place_markers()
        self._pieces: dict[tuple[float, float], dict[int, Piece]] = {}

    def _fill(self, column: QRectF, camps: list[Camp], ships: dict[int, list[Token]]) -> None:
        line = self.lettering.line
        counts = [len(ships[camp.side]) or 1 for camp in camps]
        room = QSizeF(column.width(), max(line, column.height() - len(camps) * _HEADING * line))
        across = _across(counts, room, line)
        self.crowded |= across > 1
        rows = [ceil(count / across) for count in counts]
        width, height = room.width() / across, min(room.height() / sum(rows), _TALLEST * line)
        gap, top = min(line / 3, width / 12, height / 12), column.top()
        for camp, count in zip(camps, rows, strict=True):
            zone = QRectF(column.left(), top, column.width(), _HEADING * line + count * height)
            self.zones.append((camp, zone))
            for place, token in enumerate(ships[camp.side]):
                row, along = divmod(place, across)
                x, y = zone.left() + along * width, top + _HEADING * line + row * height
                wide = width - gap if across > 1 else width
                self.cards[token.id] = QRectF(QRectF(x, y, wide, height - gap).toRect())
            top = zone.bottom()

    def _place_markers(self) -> list[tuple[Marker, QRectF]]:
        """At the foot of the lane, planets first since ships can use them."""
        markers = sorted(self.scene.markers, key=lambda marker: marker.kind != "planet")
        placed, line = [], self.lettering.line
        scenery = max(2.4 * line, min(_MARKER * line, self.lane.height() / 5))
        for marker in markers[:_MOST_MARKERS]:
            height = line * 1.3 if marker.kind == "label" else scenery
            if self.lane.height() > 3 * height:
                self.lane.setBottom(self.lane.bottom() - height)
                box = QRectF(self.lane.left(), self.lane.bottom(), self.lane.width(), height)
                placed.append((marker, box))
        return placed

    def pieces(self, origin: tuple[float, float] = (0, 0)) -> dict[int, Piece]:
        """The ships' emblems, to which shots fly, placed from `origin`."""
        if origin not in self._pieces:
            self._pieces[origin] = {ship: self._piece(ship, origin) for ship in self.cards}
        return self._pieces[origin]

    def _piece(self, ship: int, origin: tuple[float, float]) -> Piece:
        card = self.cards[ship]
        box = emblem_box(card.size(), self.lettering.line).translated(
            card.topLeft() - QPointF(*origin)
        )
        middle, radius = box.center().toPoint(), max(2, int(box.width() / 2.3))
        token = self.scene.tokens[ship]
        return Piece(token, middle.x(), middle.y(), radius, sprites.half_width(radius), self.ratio)

    def ship_at(self, point: QPointF) -> int:
        return next((ship for ship, card in self.cards.items() if card.contains(point)), NOBODY)

    def lacks(self, ship: int, hint: tuple[str, ...]) -> bool:
        """Whether a hint says more than the ship's card: a large one has its name and state."""
        return len(hint) > 2 or self.cards[ship].height() < ROOMY * self.lettering.line

    def hex_at(self, point: QPointF) -> Hex:
        """The hex that stands for a point: a marker's, or else the nearest side's."""
        for marker, box in self.markers:
            if box.contains(point):
                return marker.at

        def gap(zone: QRectF) -> float:
            x = min(max(point.x(), zone.left()), zone.right())
            y = min(max(point.y(), zone.top()), zone.bottom())
            return QLineF(point, QPointF(x, y)).length()

        return min(self.zones, key=lambda zone: gap(zone[1]))[0].at if self.zones else (0, 0)

    def next_ship(self, ship: int, way: tuple[int, int]) -> int:
        """The nearest card that way from a ship's, or that ship if there is none."""
        if ship not in self.cards:
            return next(iter(self.cards), NOBODY)
        start, found = self.cards[ship], []
        for other, card in self.cards.items():
            arm = card.center() - start.center()
            ahead = arm.x() * way[0] + arm.y() * way[1]
            aside = abs(arm.x() * way[1] + arm.y() * way[0])
            if ahead > 1 and (way[0] or aside < start.width()):
                found.append((ahead + 2 * aside, other))
        return min(found)[1] if found else ship
