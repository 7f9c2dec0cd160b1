"""What every list in the designer's form does: a line for each row, and one row open."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from ...controllers.design import DesignController, Figure, standing
from ...rules.design.fields import Field, Listing
from ..typed import drop_typing
from ..widgets import column, framed
from .lines import FigureLine


class RowLine(QWidget):
    opener: QAbstractButton

    def show_open(self, is_open: bool) -> None:
        self.opener.setChecked(is_open)


L = TypeVar("L", bound=RowLine)


class Rows(QWidget, Generic[L]):
    reshaped = Signal()  # it has other controls now
    opened = Signal(QWidget)  # the figures of a row, which should be brought into view
    add: QPushButton

    def __init__(
        self, controller: DesignController, book_id: str, field: Field, indent: int
    ) -> None:
        super().__init__()
        assert isinstance(field.kind, Listing)
        self.kind, self._field, self._book = field.kind, field, book_id
        self._controller = controller
        self.figure: Figure | None = None
        self.rows: list[L] = []
        self.cells: dict[str, FigureLine] = {}  # of the open row; made when one first opens
        self._open: int | None = None
        self.setObjectName(field.key)
        self._cell_column = column(spacing=3)
        self._cells = framed(self._cell_column)
        self._cells.setContentsMargins(indent, 2, 4, 6)
        self._column = column(self._cells, spacing=3)
        self._cells.hide()

    def open_row(self, place: int | None) -> None:
        self._controller.end_run()
        drop_typing(self._cells)
        self._open = place
        for number, line in enumerate(self.rows):
            line.show_open(number == place)
        self._cells.setHidden(place is None)
        if place is not None:
            if not self.cells:
                self._make_cells()
            self._column.removeWidget(self._cells)
            self._column.insertWidget(place + 1, self._cells)
            self._show_cells()
            self.reshaped.emit()
            self.opened.emit(self._cells)

    def _make_cells(self) -> None:
        """Lay out a `_cell` for each column that an open row shows."""
        raise NotImplementedError

    def _cell(self, field: Field) -> FigureLine:
        line = FigureLine(field, partial(self._set, field), partial(self._reset, field))
        self.cells[field.key] = line
        return line

    def _keep_lines(self, count: int, new_line: Callable[[int], L]) -> None:
        self.open_row(None)
        while len(self.rows) < count:
            self.rows.append(new_line(len(self.rows)))
            self._column.addWidget(self.rows[-1])
        while len(self.rows) > count:
            line = self.rows.pop()
            if line.isAncestorOf(self.window().focusWidget()):
                self.add.setFocus()
            line.hide()
            line.deleteLater()

    def _show_cells(self) -> None:
        if self.figure and self._open is not None:
            given = self.figure.value[self._open]
            for cell in standing(self.kind.columns, given, self.figure.known):
                if cell.overridden and not self.figure.overridden:  # the book set it, not the user
                    cell = replace(cell, default=cell.value, overridden=False, working="")
                if cell.field.key in self.cells:
                    self.cells[cell.field.key].show_figure(cell)

    def _set(self, column: Field, value: Any) -> None:
        if self._open is not None:
            self._controller.set_cell(self._book, self._field, self._open, column, value)

    def _reset(self, column: Field) -> None:
        if self._open is not None:
            self._controller.reset_cell(self._book, self._field, self._open, column)
