"""A list of parts: a name, its figures, a column for each cost, and buttons for less and more."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ....bidi import isolated
from ...theme import colours
from ...widgets import letters, scaled, text_width, tip
from .palette import topic_colour

Index = QModelIndex | QPersistentModelIndex
LESS, MORE, BODY = "−", "+", "body"  # what can be clicked in a line
BUTTON, COST_LETTERS, MARGIN = 22, 6.5, 6
_Role, _Align, _Key = Qt.ItemDataRole, Qt.AlignmentFlag, Qt.Key
_NO_HANDLE = "QScrollBar::handle { background: transparent; }"
_KEYS = {
    **dict.fromkeys((_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space), BODY),
    **dict.fromkeys((_Key.Key_Minus, _Key.Key_Delete, _Key.Key_Backspace), LESS),
    **dict.fromkeys((_Key.Key_Plus, _Key.Key_Equal), MORE),
}


class Entry(NamedTuple):
    """A part or, with no `item`, a heading."""

    name: str
    words: str = ""  # its second line, if it has one
    topic: str = ""
    item: Any = None
    help: str = ""


class Standing(NamedTuple):
    """How a line stands with the ship as it is. Only those in view are asked."""

    costs: tuple[str, ...]
    usable: tuple[str, ...]  # of the list's buttons
    alarm: bool = False  # it does not fit, or should go
    note: str = ""
    blamed: int = 0  # the place of the cost that the alarm is for


def _shape(line: Entry) -> tuple[bool, bool]:
    return line.item is None, not line.words


class _Lines(QAbstractListModel):
    def __init__(self, owner: "PartList") -> None:
        super().__init__(owner)
        self._owner = owner
        self.lines: list[Entry] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_part = index.isValid() and self.lines[index.row()].item is not None
        return Qt.ItemFlag.ItemIsEnabled if is_part else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return line.name
        if line.item is None or role not in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            return None
        if role == _Role.ToolTipRole and not self._owner.wants_tip(line):
            return None  # it would only hide the next lines
        now = self._owner.standing(index.row())
        costs = zip(self._owner.cost_names, now.costs, strict=True)
        words = (line.words, " · ".join(f"{name} {cost}" for name, cost in costs), now.note)
        return tip(line.name, *words, line.help) if role == _Role.ToolTipRole else " ".join(words)


class _Painter(QStyledItemDelegate):
    def __init__(self, owner: "PartList") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = self._owner.fontMetrics().height()
        return QSize(100, height * 2 + 4 if self._owner.lines[index.row()].words else height + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        owner, look, rect = self._owner, colours(), option.rect
        line, font = owner.lines[index.row()], owner.font()
        if line.item is None:
            title = rect.adjusted(MARGIN + 2, 4, 0, 0)
            _write(painter, title, line.name.upper(), scaled(font, 0.82, bold=True), look.muted)
            return
        now = owner.standing(index.row())
        over, zone = owner.pointed
        if over == index.row():
            painter.fillRect(rect, QColor(look.hover))
        if option.state & QStyle.StateFlag.State_HasFocus and owner.keyed:
            painter.setPen(QColor(look.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        painter.fillRect(
            rect.x() + MARGIN, rect.y() + 5, 4, rect.height() - 10, topic_colour(line.topic)
        )
        buttons = owner.buttons_in(rect)
        right = min(place.x() for place in buttons.values()) - 4
        height = owner.fontMetrics().height() + 2 if line.words else rect.height()
        first = QRect(QPoint(rect.x() + MARGIN + 10, rect.y()), QPoint(right, rect.y() + height))
        second = QRect(QPoint(first.x(), first.bottom() - 2), QPoint(right, rect.bottom()))
        text = look.text if now.usable or LESS in buttons else look.muted
        width = letters(owner, COST_LETTERS)
        for place, cost in reversed(list(enumerate(now.costs))):
            colour = (
                look.bad if now.alarm and place == now.blamed else look.muted if place else text
            )
            cell = QRect(first.right() - width, first.y(), width, first.height())
            figures = scaled(font, 0.9 if place else 1, not place)
            _write(painter, cell, cost, figures, colour, True)
            shared = not (place or now.note)  # the name may have what the first cost leaves
            first.adjust(0, 0, -min(width, text_width(figures, cost) + 4 if shared else width), 0)
        if now.note:
            small = scaled(font, 0.85)
            _write(painter, first, now.note, small, look.bad if now.alarm else look.muted, True, 2)
            first.adjust(0, 0, -min(text_width(small, now.note) + 6, first.width() // 2), 0)
        cramped = text_width(scaled(font, bold=True), line.name) > first.width()
        _write(painter, first, line.name, scaled(font, 0.85 if cramped else 1, bold=True), text)
        if line.words:
            _write(painter, second, line.words, scaled(font, 0.85), look.muted)
        for sign, button in buttons.items():
            lit = over == index.row() and zone == sign
            _paint_button(painter, button, sign, sign in now.usable, lit)


def _write(
    painter: QPainter,
    rect: QRect,
    text: str,
    font: QFont,
    colour: str,
    right: bool = False,
    share: int = 1,
) -> None:
    """In at most that `share` of the width."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    text, room = isolated(text), rect.width() // share
    if text_width(font, text) > room:
        ways = Qt.TextElideMode  # a name that ends in its level keeps it
        way = ways.ElideMiddle if font.bold() and text[-1].isdigit() else ways.ElideRight
        text = painter.fontMetrics().elidedText(text, way, room)
    painter.drawText(
        rect, _Align.AlignVCenter | (_Align.AlignRight if right else _Align.AlignLeft), text
    )


def _paint_button(painter: QPainter, rect: QRect, sign: str, usable: bool, lit: bool) -> None:
    look = colours()
    if usable:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(look.fill if lit else look.line))
        painter.setBrush(QColor(look.fill if lit else look.raised))
        painter.drawRoundedRect(QRectF(rect).adjusted(1.5, 1.5, -0.5, -0.5), 5, 5)
        painter.restore()
    ink = QColor(look.line if not usable else "white" if lit else look.accent)
    x, y = rect.center().x() + 1, rect.center().y() + 1
    painter.fillRect(x - 4, y, 10, 2, ink)
    if sign == MORE:
        painter.fillRect(x, y - 4, 2, 10, ink)


class PartList(QListView):
    used = Signal(object, str)  # a line's item, and what was clicked in it
    pointing = Signal()  # `pointed` has changed

    def __init__(
        self, name: str, buttons: tuple[str, ...], standing: Callable[[Any], Standing]
    ) -> None:
        """With one button, the whole line is that button."""
        super().__init__()
        self.buttons, self._standing_of = buttons, standing
        self.cost_names: tuple[str, ...] = ()
        self.pointed: tuple[int, str] = (-1, "")  # the line under the pointer, and where in it
        self.keyed = False  # the keyboard was used last
        self._pressed = self.pointed
        self._standings: dict[int, Standing] = {}
        self._model = _Lines(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or columns jump
        self.verticalScrollBar().rangeChanged.connect(self._show_scrolling)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._show_scrolling(0, 0)
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())

    @property
    def lines(self) -> list[Entry]:
        return self._model.lines

    def show_lines(self, lines: list[Entry]) -> None:
        """Also asks again how each stands. The place in the list is kept."""
        old, stood, self._standings = self.lines, self._standings, {}
        if list(map(_shape, lines)) == list(map(_shape, old)):
            self._model.lines = lines
            for place, before in stood.items():  # painting is most of an edit's cost
                index = self._model.index(place)
                in_view = self.visualRect(index).intersects(self.viewport().rect())
                if in_view and (self.standing(place), lines[place]) != (before, old[place]):
                    self.update(index)
            return
        place, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        self.pointed = (-1, "")
        self._model.beginResetModel()
        self._model.lines = lines
        self._model.endResetModel()
        self.doItemsLayout()
        self.setCurrentIndex(self._model.index(min(place, len(lines) - 1)))
        self.verticalScrollBar().setValue(scrolled)

    def _show_scrolling(self, _least: int, most: int) -> None:
        bar, style = self.verticalScrollBar(), "" if most else _NO_HANDLE
        if bar.styleSheet() != style:
            bar.setStyleSheet(style)

    def go_to_first(self) -> None:
        parts = (place for place, line in enumerate(self.lines) if line.item is not None)
        self.setFocus()
        self.setCurrentIndex(self._model.index(next(parts, -1)))

    def standing(self, place: int) -> Standing:
        if place not in self._standings:
            self._standings[place] = self._standing_of(self.lines[place].item)
        return self._standings[place]

    def wants_tip(self, line: Entry) -> bool:
        """If it has more to say than is in view, and the pointer is not after a button."""
        if line.help:
            return self.pointed[1] == BODY
        room = self.viewport().width() - len(self.buttons) * BUTTON - 2 * MARGIN - 10
        return text_width(scaled(self.font(), 0.85), line.words) > room or len(line.name) > 20

    def buttons_in(self, rect: QRect) -> dict[str, QRect]:
        left, top = rect.right() - len(self.buttons) * BUTTON, rect.center().y() - BUTTON // 2
        return {
            sign: QRect(left + place * BUTTON, top, BUTTON, BUTTON)
            for place, sign in enumerate(self.buttons)
        }

    def _at(self, point: QPoint) -> tuple[int, str]:
        index = self.indexAt(point)
        if not index.isValid() or self.lines[index.row()].item is None:
            return -1, ""
        for sign, rect in self.buttons_in(self.visualRect(index)).items():
            if len(self.buttons) == 1 or rect.left() <= point.x() <= rect.right():
                return index.row(), sign
        return index.row(), BODY

    def _point(self, pointed: tuple[int, str]) -> None:
        if pointed != self.pointed:
            for place in (self.pointed[0], pointed[0]):
                self.update(self._model.index(place))
            self.pointed = pointed
            shape = Qt.CursorShape.PointingHandCursor if pointed[1] else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.pointing.emit()

    def _use(self, place: int, zone: str) -> None:
        if place >= 0 and self.lines[place].item is not None:
            if zone == BODY and len(self.buttons) == 1:
                zone = self.buttons[0]
            if zone == BODY or zone in self.standing(place).usable:
                self.used.emit(self.lines[place].item, zone)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._at(event.position().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.keyed, self._pressed = False, self._at(event.position().toPoint())
        self.setCurrentIndex(self._model.index(self._pressed[0]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks are two clicks."""
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, (-1, "")
        if event.button() == Qt.MouseButton.LeftButton and pressed == self._at(
            event.position().toPoint()
        ):
            self._point((-1, ""))  # show the ship as it now is, until the pointer moves on
            self._use(*pressed)

    def leaveEvent(self, event: QEvent) -> None:
        self._point((-1, ""))

    def scrollContentsBy(self, across: int, down: int) -> None:
        self._point((-1, ""))
        super().scrollContentsBy(across, down)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.keyed = True
        if zone := _KEYS.get(_Key(event.key())):
            self._use(self.currentIndex().row(), zone)
        else:
            super().keyPressEvent(event)
        self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.keyed = event.reason() != Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)
