"""The selected ship, drawn from the blocks that its book describes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...bidi import isolated
from ...rules.battle.ship import Ship
from ...rules.battle.state import Battle
from ...rules.battle.wing_blocks import hangar_blocks, wing_blocks
from ...rules.blocks import Block, Fact, Facts, Grid, Prose, Track, Tracks
from ...rules.design.summary import module_blocks
from ...rules.registry import book
from ..theme import colours
from ..widgets import scaled, text_height, text_width, tip

_MARGIN = 10
_WRAP = Qt.TextFlag.TextWordWrap.value
_RIGHT = Qt.AlignmentFlag.AlignRight.value


def _share(track: Track) -> float:
    return min(1, max(0, track.left / track.full)) if track.full else 0


class _Flow:
    """Lays blocks out down a column. What it collects is painted later, and only if in view."""

    def __init__(self, width: int, font: QFont) -> None:
        self.look = colours()
        self.left, self.width, self.y = _MARGIN, width - 2 * _MARGIN, _MARGIN
        self.plain, self.bold = scaled(font, 0.94), scaled(font, 0.94, bold=True)
        self.small, self.large = scaled(font, 0.85), scaled(font, 1.2, bold=True)
        self.marks: list[tuple[QRect, Callable[[QPainter], None]]] = []
        self.tips: list[tuple[QRect, str]] = []

    def text(
        self, words: str, font: QFont, colour: str, x: int = 0, width: int = 0, flags: int = 0
    ) -> int:
        """Put words at the present height, and give the height that they take."""
        if not words:
            return 0
        width = width or self.width - x
        room = QRect(self.left + x, self.y, width, text_height(font, words, width))

        def paint(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(room, _WRAP | flags, isolated(words))

        self.marks.append((room, paint))
        return room.height()

    def line(self, words: str, font: QFont, colour: str, x: int = 0) -> None:
        self.y += self.text(words, font, colour, x)

    def heading(self, title: str) -> None:
        self.y += 8
        self.line(title.upper(), scaled(self.small, bold=True), self.look.muted)

    def pair(self, name: str, value: str, x: int = 0, room: int = 0) -> int:
        """Put a name on the left and its value on the right, and give their height."""
        room = room or self.width
        named, wanted = self._widths(name, value)
        right = min(wanted, max(room // 2, room - named - 6))
        return max(
            self.text(name, self.plain, self.look.text, x, room - right - 6),
            self.text(value, self.bold, self.look.text, x + room - right, right, _RIGHT),
        )

    def _widths(self, name: str, value: str) -> tuple[int, int]:
        return text_width(self.plain, name) + 2, text_width(self.bold, value) + 2

    def facts(self, facts: tuple[Fact, ...]) -> None:
        """Two to a line where both are short."""
        half, waiting = self.width // 2 - 6, list(facts)
        while waiting:
            short = [f for f in waiting[:2] if sum(self._widths(f.label, f.value)) + 6 <= half]
            line = short if len(short) == 2 else waiting[:1]
            room, height = half if len(line) == 2 else self.width, 0
            for fact, x in zip(line, (0, self.width - half), strict=False):
                height = self.pair(fact.label, fact.value, x, room)
                self.tips.append((QRect(self.left + x, self.y, room, height), tip(fact.help)))
            self.y += height
            del waiting[: len(line)]

    def portrait(self, ship: Ship, side: str, layers: tuple[Track, ...]) -> None:
        """Its outline inside a ring for each layer, beside its name."""
        ring = 2 if len(layers) > 2 else 5
        box = QRect(self.left, self.y, *[52 + 2 * (ring + 2) * len(layers)] * 2)
        look = self.look

        def paint(painter: QPainter) -> None:
            area = QRectF(box).adjusted(ring / 2, ring / 2, -ring / 2, -ring / 2)
            for layer in layers:
                for colour, share in (
                    (QColor(look.line), 1),
                    (look.health(_share(layer)), _share(layer)),
                ):
                    painter.setPen(QPen(colour, ring, c=Qt.PenCapStyle.FlatCap))
                    painter.drawArc(area, 90 * 16, -round(share * 360 * 16))
                area.adjust(ring + 2, ring + 2, -ring - 2, -ring - 2)
            draw_ship(painter, ship.design, area, side_colour(ship.side, look.dark))

        self.marks.append((box, paint))
        self.tips.append((box, tip(*(f"{t.label}: {t.left:,} of {t.full:,}" for t in layers))))
        x = box.width() + 8
        self.y += max(0, box.height() // 2 - 24)
        self.line(ship.name, self.large, look.text, x)
        self.line(f"{ship.design.class_name or 'No class'} · {side}", self.small, look.muted, x)
        self.y = max(self.y, box.bottom())

    def track(self, track: Track) -> None:
        top = self.y
        amount = f"{track.left:,}" if track.unit == "%" else f"{track.left:,}/{track.full:,}"
        self.y += self.pair(
            track.label, f"{amount}{'' if track.unit == '%' else ' '}{track.unit}".rstrip()
        )
        bar, look, share = QRect(self.left, self.y, self.width, 5), self.look, _share(track)
        gaps = range(1, track.full) if track.full <= 24 else [mark.left for mark in track.marks]

        def paint(painter: QPainter) -> None:
            painter.fillRect(bar, QColor(look.line))
            painter.fillRect(bar.x(), bar.y(), round(bar.width() * share), 5, look.health(share))
            for gap in gaps:
                if 0 < gap < track.full:
                    x = bar.x() + bar.width() * gap // track.full
                    painter.fillRect(x - 1, bar.y(), 2, 5, QColor(look.window))

        self.marks.append((bar, paint))
        self.y += 7
        self.line(track.status, self.small, look.fair)
        marks = tip(*(f"At {mark.left:,}: {mark.text}" for mark in track.marks))
        self.tips.append((QRect(self.left, top, self.width, self.y - top), marks))

    def grid(self, grid: Grid) -> None:
        columns = zip(grid.headers, *grid.rows, strict=False)
        wanted = [max(text_width(self.small, cell) for cell in cells) + 8 for cells in columns]
        if sum(wanted) > self.width:  # too wide for the column: each row becomes a short entry
            for first, *rest in grid.rows:
                self.line(first, self.bold, self.look.text)
                cells = (
                    f"{h} {c}".strip() for h, c in zip(grid.headers[1:], rest, strict=False) if c
                )
                self.line(" · ".join(cells), self.small, self.look.muted)
            return
        widths = [self.width * width // sum(wanted) for width in wanted]
        for index, cells_in_row in enumerate((grid.headers, *grid.rows)):
            colour = self.look.text if index else self.look.muted
            self.y += max(
                self.text(cell, self.small, colour, sum(widths[:place]), width)
                for place, (cell, width) in enumerate(zip(cells_in_row, widths, strict=False))
            )

    def block(self, block: Block) -> None:
        self.heading(block.title)
        match block:
            case Facts():
                self.facts(block.facts)
            case Tracks():
                for track in block.tracks:
                    self.track(track)
            case Grid():
                self.grid(block)
            case Prose():
                for paragraph in block.paragraphs:
                    self.line(paragraph, self.plain, self.look.text)


class ShipPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Selected ship")
        self.setMouseTracking(True)
        self.blocks: tuple[Block, ...] = ()
        self._ship: Ship | None = None
        self._side = ""
        self._shown: object = None
        self._flow = _Flow(self.width(), self.font())

    def show_ship(self, battle: Battle, ship: Ship | None) -> None:
        blocks = book(battle.book).display.panel(battle, ship) if ship else ()
        if ship:
            blocks = (*blocks, *hangar_blocks(battle, ship), *wing_blocks(battle, ship))
        if ship and not ship.masked:
            blocks += module_blocks(ship.design, battle.book, on_paper=False)
        if ship and ship.note:
            blocks += (Prose("GM's note", (ship.note,)),)
        side = battle.sides[ship.side].name if ship else ""
        shown = ship and (ship.name, ship.design, ship.side), side, blocks
        if shown != self._shown:
            self._shown, self._ship, self._side, self.blocks = shown, ship, side, blocks
            self._lay_out()

    def _lay_out(self) -> None:
        flow = self._flow = _Flow(self.width(), self.font())
        if self._ship:
            rings = (b.tracks for b in self.blocks if isinstance(b, Tracks) and b.layers)
            flow.portrait(self._ship, self._side, next(rings, ()))
            for block in self.blocks:
                flow.block(block)
        else:
            flow.line("Click a ship to see its figures.", flow.plain, flow.look.muted)
        self.setMinimumHeight(flow.y + _MARGIN)
        self.update()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        wider = kind == QEvent.Type.Resize and self.width() != self._flow.width + 2 * _MARGIN
        if wider or kind in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._lay_out()
        elif isinstance(event, QHelpEvent):
            under = (text for box, text in self._flow.tips if box.contains(event.pos()))
            self.setToolTip(next(under, ""))
            if not self.toolTip():
                QToolTip.hideText()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, paint in self._flow.marks:
                if box.intersects(event.rect()):
                    paint(painter)
