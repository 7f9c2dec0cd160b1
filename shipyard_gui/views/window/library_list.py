"""The library's rows: what each says, and how it is drawn."""

from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ...art.icons import icon
from ...art.ships import draw_ship
from ...rules.design.classes import RATING_FIELDS
from ...rules.design.points import in_words, points
from ...rules.design.ship import Design
from ...rules.registry import DEFAULT_BOOK, book
from ..theme import colours
from ..widgets import scaled, text_width, tip

Index = QModelIndex | QPersistentModelIndex
_Flag, _Role = Qt.ItemFlag, Qt.ItemDataRole
_HEADING = _Flag.ItemIsEnabled
_SHIP = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsDragEnabled


class Row(NamedTuple):
    """A ship, a class (ours have no path), a part, a broken file, or a heading (no path either)."""

    name: str
    detail: str
    design: Design | None = None
    path: Path | None = None
    folded: bool = False
    kind: str = "ship"
    broken: bool = False

    @property
    def is_class(self) -> bool:
        """One of the user's, from which a ship can start."""
        return self.kind == "class" and not self.broken

    @property
    def is_heading(self) -> bool:
        return self.design is None and self.path is None


def ratings_line(design: Design) -> str:
    if design.made_for:
        return ""
    return " · ".join(f"{f.label} {getattr(design.ratings, f.key)}" for f in RATING_FIELDS)


class Rows(QAbstractListModel):
    rows: tuple[Row, ...] = ()
    book_id = DEFAULT_BOOK  # of the points, which are worked out only for the rows in view

    def show(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = tuple(rows)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _SHIP if index.isValid() and not self.rows[index.row()].is_heading else _HEADING

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return row.name
        if role == _Role.AccessibleDescriptionRole:
            return row.detail
        if role == _Role.ToolTipRole and row.design:
            value = f"{in_words(points(row.design, self.book_id))} under {book(self.book_id).title}"
            return tip(
                row.name, row.detail, value, ratings_line(row.design), row.design.notes[:300]
            )
        if role == _Role.ToolTipRole and row.path:
            return tip(str(row.path), row.detail)
        return None


class RowPainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() * 2 + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, Rows)
        row, look, state = model.rows[index.row()], colours(), QStyle.StateFlag
        rect = option.rect.adjusted(5, 1, -3, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        selected, focused = option.state & state.State_Selected, option.state & state.State_HasFocus
        hovered = option.state & state.State_MouseOver and not row.is_heading
        painter.setPen(QColor(look.accent) if focused or selected else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.tint if selected else look.hover if hovered else look.panel))
        painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        picture = QRect(rect.x() + 3, rect.y() + 3, rect.height() - 6, rect.height() - 6)
        name, detail = (row.name, look.text), (row.detail, look.muted)
        if row.is_heading:
            picture.setWidth(0)
            name = (f"{'▸' if row.folded else '▾'}  {row.name.upper()}", look.muted)
        elif row.design:
            draw_ship(painter, row.design, picture, QColor(look.accent if row.path else look.muted))
        elif not row.broken:
            icon("part").paint(painter, picture.adjusted(5, 5, -5, -5))
        else:
            icon("warning").paint(painter, picture.adjusted(5, 5, -5, -5))
            reason = row.detail.removeprefix(f"Cannot open {row.name}: ").split("\n")[0]
            detail = (f"Broken: {reason}", look.bad)
        words = rect.adjusted(picture.width() + 8, 2, -4, -2)
        value = f"{points(row.design, model.book_id):,} pt" if row.design else ""
        painter.setFont(small := scaled(option.font, 0.9))
        painter.setPen(QColor(look.muted))
        painter.drawText(words, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, value)
        beside = text_width(small, value) + 6 if value else 0
        top = Qt.AlignmentFlag.AlignTop if row.detail else Qt.AlignmentFlag.AlignVCenter
        for (text, colour), font, align, taken in (
            (name, scaled(option.font, 0.88 if row.is_heading else 1, bold=True), top, 0),
            (detail, small, Qt.AlignmentFlag.AlignBottom, beside),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            is_file = text.lower().endswith(".toml")  # copies differ at the end of their names
            cut = Qt.TextElideMode.ElideLeft if is_file else Qt.TextElideMode.ElideRight
            text = painter.fontMetrics().elidedText(text, cut, words.width() - taken)
            painter.drawText(words, align | Qt.TextFlag.TextSingleLine, text)
        painter.restore()
