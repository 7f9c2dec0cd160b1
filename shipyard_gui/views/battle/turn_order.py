"""The ships in the order of play, each with its health."""

from math import ceil
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from ...art.sides import side_icon
from ...bidi import isolated
from ...rules.blocks import Track
from ...rules.dice.working import percent
from ...rules.values import NOBODY
from ..board.scene import Token
from ..theme import colours
from ..widgets import scaled, text_width, tip

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Tokens(QAbstractListModel):
    tokens: list[Token]

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.tokens)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        token = self.tokens[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return ", ".join((token.name, token.summary, *token.marks))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(token.name, token.summary, " · ".join(token.marks))
        return None


def _write(
    painter: QPainter,
    box: QRect,
    words: str,
    font: QFont,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    words = QFontMetrics(font).elidedText(isolated(words), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, words)


def _paint_bar(painter: QPainter, box: QRect, track: Track, font: QFont) -> None:
    """Its own figures in the box, and under them the bar of those figures."""
    look, words = colours(), track.words
    if text_width(font, words) > box.width():
        words = f"{track.label} {percent(track.share)}"
    _write(painter, box, words, font, look.muted)
    bar = QRect(box.left(), box.bottom() + 1, box.width(), max(3, box.height() // 5))
    painter.fillRect(bar, QColor(look.line))
    bar.setWidth(ceil(bar.width() * track.share))
    painter.fillRect(bar, look.health(track.share))


class _Row(QStyledItemDelegate):
    def __init__(self, view: "TurnOrder") -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self.view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, look = self.view, colours()
        token, box, line = view.tokens[index.row()], option.rect, view.fontMetrics().height()
        acting = token.id == view.acting
        painter.save()
        if acting or token.id == view.selected:
            painter.fillRect(box, QColor(look.tint if acting else look.hover))
        if acting:
            painter.fillRect(
                QRect(box.left(), box.top(), line // 4, box.height()), QColor(look.accent)
            )
        painter.setOpacity(0.6 if token.out else 1)
        badge = QRect(box.left() + line // 2 + 2, box.center().y() - line // 2, line + 2, line + 2)
        side_icon(token.side, look.dark).paint(painter, badge)
        text = QRect(badge.right() + line // 2, box.top() + 3, 0, line)
        text.setRight(box.right() - line // 2)
        name = scaled(view.font(), bold=True)
        name.setStrikeOut(bool(token.out) and token.on_board)
        small, words = scaled(view.font(), 0.88), f"▸ {token.name}" if acting else token.name
        _write(painter, text, words, name, look.text)
        marks, bars = " · ".join(token.marks), () if token.out else token.bars
        rest = text.adjusted(text_width(name, words) + line // 2, 0, 0, 0)
        if bars and rest.width() > 2 * line:
            _write(painter, rest, marks, small, look.fair, Qt.AlignmentFlag.AlignRight)
        text.translate(0, line)
        if not bars:
            _write(
                painter, text, " · ".join(filter(None, (marks, token.summary))), small, look.muted
            )
        for place, bar in enumerate(bars):
            share = (text.width() + line // 3) // len(bars)
            room = QRect(text.left() + place * share, text.top(), share - line // 3, line)
            _paint_bar(painter, room, bar, small)
        painter.restore()


class TurnOrder(QListView):
    picked = Signal(int)
    asked_about = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.acting = self.selected = NOBODY
        self._model = _Tokens(self)
        self._model.tokens = []
        self.setModel(self._model)
        self.setItemDelegate(_Row(self))
        self.setUniformItemSizes(True)
        self.setAccessibleName("Turn order")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._ask)
        self.selectionModel().currentChanged.connect(self._pick)

    @property
    def tokens(self) -> list[Token]:
        return self._model.tokens

    @property
    def row_height(self) -> int:
        return round(self.fontMetrics().height() * 2.2) + 8

    def show_tokens(self, tokens: list[Token], acting: int, selected: int = NOBODY) -> None:
        resized = len(tokens) != len(self.tokens)
        if resized:
            self._model.beginResetModel()
        self._model.tokens = tokens
        if resized:
            self._model.endResetModel()
        moved = (acting, selected) != (self.acting, self.selected) or resized
        self.acting, self.selected = acting, selected
        wanted = acting if selected == NOBODY else selected
        row = next((row for row, token in enumerate(tokens) if token.id == wanted), None)
        if row is not None and (moved or row != self.currentIndex().row()):
            with QSignalBlocker(self):
                self.setCurrentIndex(self._model.index(row))
            self.scrollTo(self.currentIndex())
        self.viewport().update()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and self.tokens[index.row()].id != self.selected:
            self.picked.emit(self.tokens[index.row()].id)

    def _ask(self, point: QPoint) -> None:
        index = self.currentIndex()
        if index.isValid():
            self.asked_about.emit(self.tokens[index.row()].id, self.viewport().mapToGlobal(point))
