"""A list of crew or weapons: a line for each, one of which opens to show its figures."""

from functools import partial
from itertools import islice

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QMenu, QSizePolicy

from ...art.icons import icon
from ...controllers.design import DesignController, Figure, rows_elsewhere, standing
from ...model.library import Library
from ...rules.book import Book
from ...rules.design.fields import DiceText, Field, describe
from ...rules.design.fitting import racks
from ...rules.design.parts import part_of
from ...rules.values import EMPTY, Table
from ..theme import colours
from ..typed import all_typed
from ..widgets import (
    STRETCH,
    Line,
    add_action,
    button,
    column,
    framed,
    literal,
    row,
    scaled,
    set_style,
    tip,
    tool,
)
from .lines import RuleTag, explanation, reset_button, under_topics
from .rows import RowLine, Rows

MOST_REUSED = 60


def _words(cells: list[Figure]) -> tuple[str, str]:
    """What a row is called, and a few words on it: its second column, and any dice."""
    name = describe(cells[0].field.kind, cells[0].value)
    chosen = [*cells[1:2], *(cell for cell in cells[2:] if isinstance(cell.field.kind, DiceText))]
    texts = (describe(cell.field.kind, cell.value) for cell in chosen if cell.value)
    return name, " · ".join(text.removeprefix(f"{name} ") for text in texts if text != name)


class _Opener(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.words = ("", "")
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_words(self, name: str, detail: str) -> None:
        if self.words != (name, detail):
            self.words = name, detail
            self.setAccessibleName(name)
            self.setAccessibleDescription(detail)
            self.setToolTip(tip(name, detail))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(80, self.fontMetrics().height() + 9)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, rect = colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        fill = look.tint if self.isChecked() else look.hover if self.underMouse() else look.raised
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(look.accent if self.hasFocus() else look.line))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(rect, 5, 5)
            rect.adjust(8, 0, -6, 0)
            for text, colour, bold in (
                ("▾" if self.isChecked() else "▸", look.muted, False),
                (self.words[0], look.text, True),
                (self.words[1], look.muted, False),
            ):
                painter.setFont(scaled(self.font(), bold=bold))
                painter.setPen(QColor(colour))
                metrics = painter.fontMetrics()
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
                painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, text)
                rect.adjust(metrics.horizontalAdvance(text) + 8, 0, 0, 0)


class _RowLine(RowLine):
    opener: _Opener

    def __init__(self, owner: "ListingEditor", place: int) -> None:
        super().__init__()
        self.opener = _Opener()
        self.opener.clicked.connect(lambda opened: owner.open_row(place if opened else None))
        noun = owner.kind.noun
        self.copy = tool(icon("duplicate"), f"Duplicate this {noun}", partial(owner.copy, place))
        self.remove = tool(icon("remove"), f"Remove this {noun}", partial(owner.remove, place))
        for widget in (self.copy, self.remove):
            widget.setIconSize(QSize(13, 13))
            widget.setFixedSize(22, 22)
        self.setLayout(row(self.opener, self.copy, self.remove, spacing=2))


class ListingEditor(Rows[_RowLine]):
    keeping = Signal(object)  # a Part for the library

    def __init__(
        self,
        controller: DesignController,
        book: Book,
        field: Field,
        library: Library,
    ) -> None:
        super().__init__(controller, book.id, field, indent=22)
        self._library = library
        self._holds_parts = field.key in racks(book.id)
        self._name = Line(field.label)
        self.add = button("Add", partial(self._add, EMPTY))
        self.add.setProperty("role", "small")
        self.add.setAccessibleName(f"Add a {self.kind.noun}: {field.label}")
        if self.kind.presets or self.kind.reusable:
            self.menu = QMenu(self.add)
            self.menu.aboutToShow.connect(self._offer)
            self.add.setMenu(self.menu)
        self.reset = reset_button(field, partial(controller.reset_figure, book.id, field))
        self.reset.pressed.connect(self.add.setFocus)
        heading = row(self._name, STRETCH, self.reset, self.add, RuleTag(field, book), spacing=4)
        self._heading = framed(heading)
        self.setLayout(column(self._heading, self._column, spacing=3))

    def show_figure(self, figure: Figure) -> None:
        if figure == self.figure:
            return
        self.figure, rows = figure, figure.rows()
        count = f" · {len(rows) or 'none'}" if len(rows) != 1 else ""
        self._name.setText(self._field.label + count + " (default)" * (not figure.overridden))
        set_style(self._name, "standing", "own" if figure.overridden else "default")
        self._heading.setToolTip(explanation(figure))
        self.reset.setVisible(figure.overridden)
        if len(rows) != len(self.rows):
            self._resize(len(rows))
        for line, cells in zip(self.rows, rows, strict=True):
            name, detail = _words(cells)
            line.opener.show_words(name or self.kind.noun.capitalize(), detail)
        self._show_cells()

    def edit_row(self, place: int) -> None:
        """Open it, ready for its name."""
        self.open_row(place)
        first = next(iter(self.cells.values())).control
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.selectAll()

    def keep_row(self) -> None:
        if self.figure and self._open is not None and all_typed(self):
            self.keeping.emit(part_of(self._book, self._field.key, self.figure.value[self._open]))

    def copy(self, place: int) -> None:
        assert self.figure
        self.open_row(None)
        self._controller.add_row(self._book, self._field, self.figure.value[place], place + 1)

    def remove(self, place: int) -> None:
        self.open_row(None)
        self._controller.remove_row(self._book, self._field, place)

    def _resize(self, count: int) -> None:
        single = self.kind.most == 1
        self.add.setText("Change" if single and count else "Add")
        self.add.setAccessibleName(f"{self.add.text()} a {self.kind.noun}: {self._field.label}")
        self.add.setEnabled(single or count < self.kind.most)
        self.add.setToolTip("" if self.add.isEnabled() else f"At most {self.kind.most}")
        self._keep_lines(count, partial(_RowLine, self))  # which may give Add the focus
        for line in self.rows:
            line.copy.setVisible(count < self.kind.most)
        self.reshaped.emit()

    def _make_cells(self) -> None:
        for widget in under_topics([self._cell(field) for field in self.kind.columns]):
            self._cell_column.addWidget(widget)
        if self._holds_parts:
            keep = button("Save as a part", self.keep_row)
            keep.setToolTip(tip("Put a copy in the catalogue, for any ship."))
            self._cell_column.addWidget(framed(row(STRETCH, keep)))

    def _add(self, given: Table) -> None:
        """A blank row opens, ready for its name."""
        self._controller.add_row(self._book, self._field, given)
        if not given:
            self.edit_row(len(self.rows) - 1)

    def _offer(self) -> None:
        assert self.figure
        menu, known = self.menu, self.figure.known
        menu.clear()
        add_action(menu, f"&Your own {literal(self.kind.noun)}", partial(self._add, EMPTY))
        others = self._library.own_designs() if self.kind.reusable else []
        reused = islice(rows_elsewhere(others, self._book, self._field), MOST_REUSED)
        home = (self._book, self._field.key)
        own = [part.row for part in self._library.own_parts() if (part.book, part.fits) == home]
        for title, rows in (
            ("Your parts", own[:MOST_REUSED]),
            ("Catalogue", self.kind.presets),
            ("On your ships", [given for given in reused if given not in own]),
        ):
            if rows:
                menu.addSection(title)
            for given in rows:
                name, detail = _words(standing(self.kind.columns, given, known))
                text = f"{literal(name or self.kind.noun, 40)}\t{literal(detail, 40)}"
                add_action(menu, text, partial(self._add, given))
