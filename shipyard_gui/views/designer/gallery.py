"""The gallery of ship classes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QTabWidget, QWidget

from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...model import preferences
from ...rules.book import Book
from ...rules.design.classes import CIVILIANS, CLASSES, RATING_FIELDS, WARSHIPS, ShipClass
from ...rules.design.points import points
from ...rules.design.ship import Design, template, unrated
from ...rules.registry import books
from ..dialog import Dialog
from ..tiles import Tile, paint_space
from ..widgets import STRETCH, button, column, framed, label, letters, row, scrolling, tip

_ACROSS, _DOWN = 4, 3
_NONE_YET = "Design a ship and press “Save as a class”, and new ships can start from it here."


def _tag(plain: Design) -> str:
    return f"{points(plain, preferences.group_book()):,} pt"


def _paint(plain: Design, painter: QPainter, rect: QRect) -> None:
    paint_space(painter, rect, plain.ratings.mass)
    size = rect.height() * min(0.98, 0.6 + 0.034 * plain.ratings.mass)
    place = QRectF(0, 0, size, size)
    place.moveCenter(QRectF(rect).center())
    place.translate(0 if plain.made_for else -rect.width() * 0.24, 0)
    draw_ship(painter, plain, place, side_colour(0), 90)
    if plain.made_for:
        return
    font = painter.font()
    font.setPointSizeF(font.pointSizeF() * 0.85)
    painter.setFont(font)
    step = (rect.height() - 14) / len(RATING_FIELDS)
    for number, field in enumerate(RATING_FIELDS):
        line = QRectF(rect.width() * 0.53, 7 + number * step, rect.width() * 0.47 - 14, step)
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.setPen("#b9c8e2")
        painter.drawText(line, middle, field.label)
        painter.setPen("white")
        value = str(getattr(plain.ratings, field.key))
        painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, value)


class Gallery(Dialog):
    """One click picks a class. With a `current` one it is a change, and may be to no class."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        picked: Callable[[Any], object],
        current: str | None = None,
        own: Sequence[Design] = (),
        roll: Callable[[], object] | None = None,
    ) -> None:
        """`picked` is given the name of a class, or a ship to copy, such as one of `own`."""
        super().__init__(parent, title)
        self._picked = picked
        self.tiles: dict[str, Tile] = {}
        self.shelves = QTabWidget()
        military = [kind for kind in CLASSES.values() if kind.name not in CIVILIANS]
        self._add_shelf("Warships", list(map(self._tile, military)))
        self._add_shelf("Civilian", list(map(self._tile, CIVILIANS.values())))
        buttons = row(STRETCH)
        if current is None:
            self._add_shelf("Yours", list(map(self._own_tile, own)))
            alone = [each for each in books() if not each.design.needs_ratings]
            self._add_shelf("One rulebook", list(map(self._bare_tile, alone)))
            advice = "It gives the ship its outline and first ratings. You can change all of it."
        else:
            advice = "Ratings that you have set yourself stay as they are."
            buttons.addWidget(button("No class", partial(self._pick, "")))
        if roll:
            self.roll = button("&Roll a ship…", partial(self._leave_for, roll))
            self.roll.setToolTip(tip("Let the dice build one, on a book’s own tables."))
            buttons.insertWidget(0, self.roll)
        buttons.addWidget(button("Cancel", self.reject))
        heading = column(
            label("Pick a class", "title"), label(advice, "muted", wrap=True), spacing=0
        )
        self.lay_out(column(heading, self.shelves, spacing=8), buttons, width=114, margin=18)
        self.shelves.setCurrentIndex(int(current in CIVILIANS))
        self.tiles[current or "Frigate"].setFocus()

    def _tile(self, kind: ShipClass) -> Tile:
        pick, art = partial(self._pick, kind.name), partial(_paint, template(kind.name))
        tile = Tile(kind.name, kind.role, pick, art, art_height=104, tag=_tag(template(kind.name)))
        self.tiles[kind.name] = tile
        source = "ZS-45" if kind.name in WARSHIPS else "One of Shipyard’s own classes"
        tile.setToolTip(tip(f"{kind.metres} metres long", source))
        return tile

    def _own_tile(self, plain: Design) -> Tile:
        detail = " · ".join(
            filter(None, (plain.faction, plain.ship_class and f"{plain.ship_class} hull"))
        )
        pick, art = partial(self._pick, plain), partial(_paint, plain)
        tile = Tile(
            plain.name, detail or "Your own design", pick, art, art_height=104, tag=_tag(plain)
        )
        tile.setToolTip(tip(plain.name, plain.notes[:300]))
        return tile

    def _bare_tile(self, rules: Book) -> Tile:
        bare, title = unrated("", rules.id), f"{rules.title} ship"
        pick, art = partial(self._pick, bare), partial(_paint, bare)
        tile = self.tiles[title] = Tile(title, "No class, no ratings", pick, art, art_height=104)
        tile.setToolTip(tip("A bare hull, for a ship that you enter in this book’s own figures."))
        return tile

    def _leave_for(self, other: Callable[[], object]) -> None:
        self.accept()
        other()

    def _add_shelf(self, title: str, tiles: list[Tile]) -> None:
        grid, arrows = QGridLayout(), QButtonGroup(self, exclusive=False)
        grid.setSpacing(10)
        grid.setContentsMargins(0, 10, 0, 0)
        for place in range(_ACROSS):
            grid.setColumnStretch(place, 1)
        for place, tile in enumerate(tiles):
            tile.setMinimumWidth(letters(self, 20))
            grid.addWidget(tile, *divmod(place, _ACROSS))
            arrows.addButton(tile)
        shelf: QWidget = framed(column(grid, STRETCH, spacing=0))
        if not tiles:
            grid.addWidget(label(_NONE_YET, "muted", wrap=True), 0, 0, 1, _ACROSS)
        elif len(tiles) > _ACROSS * _DOWN:
            shelf = scrolling(shelf)
        self.shelves.addTab(shelf, f"&{title} · {len(tiles)}")

    def _pick(self, name: str | Design) -> None:
        self.accept()
        self._picked(name)
