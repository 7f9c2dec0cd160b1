"""The log on screen. It lays out only the rows in view, so its cost does not grow with the log."""

import re
from functools import lru_cache
from html import escape

from PySide6.QtCore import QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from ...bidi import isolated
from ...play.log import Log
from ..theme import Colours, colours
from .log_rows import LogRows, Row

RULE = re.compile(r"\b[A-Z]{2}-\d\d\b")
_GUTTER, _INDENT = 20, 14


def span(text: str, colour: str, weight: int = 400) -> str:
    return f'<span style="color:{colour};font-weight:{weight}">{escape(isolated(text))}</span>'


def _markup(row: Row, look: Colours, players: frozenset[int]) -> str:
    entry = row.entry
    colour = look.fair if entry.level == "alert" else look.good if entry.success else look.text
    weight = 600 if entry.level == "line" else 400
    parts = [span(entry.text, colour, weight)]
    if row.tally:
        parts.append(f'<span style="color:{look.text}">— {row.tally}</span>')
    link = rf'<a href="\g<0>" style="color:{look.accent};text-decoration:none">\g<0></a>'
    secret = "" if entry.is_for(players) or entry.is_override else " (secret)"
    working = RULE.sub(link, escape(isolated(entry.working)))
    if entry.summary:
        working = f'<span style="color:{look.text}">{working}</span>'
    return " ".join([*parts, f'&nbsp;<span style="color:{look.muted}">{working}{secret}</span>'])


@lru_cache(maxsize=128)
def _laid_out(row: Row, width: int, look: Colours, players: frozenset[int]) -> QTextDocument:
    text = QTextDocument()
    text.setDocumentMargin(1)
    text.setHtml(_markup(row, look, players))
    text.setTextWidth(width)
    return text


class LogView(QAbstractScrollArea):
    """The scroll bar's value is the row at the bottom."""

    cited = Signal(str)
    asked_about = Signal(object, QPoint)  # a Row or None, and a point on the screen

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Log")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.model = LogRows()
        self.players = frozenset[int]()  # a line that these sides are not told is marked as secret
        self.current: int | None = None  # the row that the keyboard is on

    def show_log(self, log: Log, live: bool = False) -> None:
        self.model.follow(log, live)
        self.current = None
        self._refit(to_end=True)
        self.setAccessibleDescription(log[-1].text if len(log) else "")

    def open_all(self, all_open: bool) -> None:
        self.model.open_all(all_open)
        self.current = None
        self._refit(to_end=True)

    def _refit(self, to_end: bool) -> None:
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, len(self.model.rows) - 1))
        bar.setPageStep(6)
        if to_end:
            bar.setValue(bar.maximum())
        self.viewport().update()

    def _measure(self, index: int) -> tuple[int, int, QTextDocument]:
        """A row's left edge, its height with any round heading, and its text."""
        row = self.model.rows[index]
        left = _GUTTER + (0 if row.entry.level == "line" else _INDENT)
        text = _laid_out(row, self.viewport().width() - left - 6, colours(), self.players)
        return left, round(text.size().height()) + row.new_round * self._heading, text

    @property
    def _heading(self) -> int:
        return self.fontMetrics().height() + 4

    def boxes(self) -> list[tuple[int, QRect]]:
        """The rows in view, each with the place of its text."""
        rows, room = self.model.rows, self.viewport().height() - 4
        first = last = min(self.verticalScrollBar().value() + 1, len(rows))
        used = 0
        while first and used < room:
            first -= 1
            used += self._measure(first)[1]
        y = min(0, room - used)
        while last < len(rows) and used < room:
            used += self._measure(last)[1]
            last += 1
        boxes = []
        for index in range(first, last):
            left, height, _ = self._measure(index)
            top, y = y + rows[index].new_round * self._heading, y + height
            boxes.append((index, QRect(left, top, self.viewport().width() - left, y - top)))
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        look, width = colours(), self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(look.panel))
            painter.setPen(QColor(look.muted))
            if not self.model.rows:
                text = "Every roll will appear here, with its sum."
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)
            for index, box in self.boxes():
                row = self.model.rows[index]
                if index == self.current:
                    painter.fillRect(0, box.top(), width, box.height(), QColor(look.tint))
                if row.new_round:
                    text = f"ROUND {row.entry.round}" if row.entry.round else "OPENING"
                    place = QRect(8, box.top() - self._heading, width, self._heading)
                    used = painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)
                    painter.fillRect(
                        used.right() + 8, used.center().y(), width, 1, QColor(look.line)
                    )
                if row.open is not None:
                    place = QRect(4, box.top(), _GUTTER - 4, self.fontMetrics().height())
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, "▾" if row.open else "▸")
                painter.translate(box.topLeft())
                self._measure(index)[2].drawContents(painter)
                painter.resetTransform()

    def _under(self, point: QPoint) -> tuple[int | None, str]:
        """The row at a point, and the rule cited there."""
        for index, box in self.boxes():
            if box.top() <= point.y() <= box.bottom():
                layout = self._measure(index)[2].documentLayout()
                return index, layout.anchorAt(QPointF(point - box.topLeft()))
        return None, ""

    def _flip(self, index: int) -> None:
        rows = self.model.rows
        if rows[index].open is not None:
            before = len(rows)
            self.model.flip(rows[index].place)
            self._refit(to_end=False)
            self.verticalScrollBar().setValue(
                max(index + min(len(rows) - before, 4), index, self.verticalScrollBar().value())
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index, rule = self._under(event.position().toPoint())
        live = rule or (index is not None and self.model.rows[index].open is not None)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.current, rule = self._under(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and self.current is not None:
            self.cited.emit(rule) if rule else self._flip(self.current)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last, bar = len(self.model.rows) - 1, self.verticalScrollBar()
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step and last >= 0:
            now = self.current = (
                bar.value() if self.current is None else min(max(self.current + step, 0), last)
            )
            bar.setValue(min(max(bar.value(), now), now + 2))
            self.setAccessibleDescription(self.model.rows[now].entry.text)
            self.viewport().update()
        elif event.key() == Qt.Key.Key_Space and self.current is not None:
            self._flip(self.current)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Keyboard:
            self.current = self._under(event.pos())[0]
        row = None if self.current is None else self.model.rows[self.current]
        self.asked_about.emit(row, event.globalPos())
