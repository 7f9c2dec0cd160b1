"""The crew under one book: a row for each person, a tick for each post, and their skills."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from ...art.icons import icon
from ...controllers.crew import CrewController, people_elsewhere
from ...controllers.design import DesignController, Figure, standing
from ...rules.book import Book
from ...rules.crew.people import Person, people, person
from ...rules.crew.roster import Member, crew_field, listing
from ...rules.design.fields import Field, Text
from ...rules.design.ship import Design
from ...rules.values import Refused
from ..boxes import TextBox, at_most
from ..post_ticks import PostNames, PostTicks
from ..typed import drop_typing
from ..widgets import (
    STRETCH,
    Line,
    add_action,
    button,
    column,
    framed,
    label,
    literal,
    row,
    set_style,
    tip,
    tool,
)
from .lines import FigureLine, RuleTag, explanation, reset_button

MOST_ELSEWHERE = 60
_BUTTON = 22  # pixels
_HAND = "A hand of the default crew. Type a name to make them one of your people, in every book."
_ELSEWHERE = "Only other rulebooks list them. Tick a post to bring them aboard under this one."


class _Row(QWidget):
    def __init__(self, table: "CrewTable", place: int) -> None:
        super().__init__()
        self.opener = QToolButton()
        self.opener.setCheckable(True)
        self.opener.setText("▸")
        self.opener.clicked.connect(lambda opened: table.open_row(place if opened else None))
        self.name = TextBox(partial(table.check_name, place))
        self.name.setAccessibleName("Name")
        self.name.setMinimumWidth(60)
        self.name.typed.connect(partial(table.crew.rename, place))
        self.name.editingFinished.connect(table.crew.end_naming)
        self.name.returnPressed.connect(partial(table.edit_name, place + 1))
        self.ticks = PostTicks(table.book.crew.posts)
        self.ticks.ticked.connect(partial(table.attempt, table.crew.set_post, place))
        self.remove = tool(icon("remove"), "Remove", partial(table.remove, place))
        self.remove.setIconSize(QSize(13, 13))
        for widget in (self.opener, self.remove):
            widget.setFixedSize(_BUTTON, _BUTTON)
        layout = row(self.opener, self.name, row(self.ticks, self.remove, spacing=0), spacing=5)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._shown: object = None

    def show_member(self, member: Member, listed: bool) -> None:
        self.ticks.show_posts(member.name, member.posts)
        if self._shown == (member.name, member.named, listed):
            return
        self._shown = member.name, member.named, listed
        if self.name.value.strip() != member.name:
            self.name.show_value(member.name)
        self.name.setEnabled(listed)
        self.opener.setEnabled(listed)
        self.name.setToolTip(tip(_HAND if not member.named else "" if listed else _ELSEWHERE))
        set_style(self.name, "standing", "own" if member.named and listed else "default")
        for widget, words in ((self.opener, "Skills of"), (self.remove, "Remove")):
            widget.setAccessibleName(f"{words} {member.name}")
            widget.setToolTip(tip(widget.accessibleName()))


class CrewTable(QWidget):
    reshaped = Signal()  # it has other controls now
    opened = Signal(QWidget)  # the skills of a row, which should be brought into view

    def __init__(
        self, controller: DesignController, book: Book, others: Callable[[], list[Design]]
    ) -> None:
        super().__init__()
        self.book, self.crew = book, CrewController(controller, book.id)
        self._controller, self._others = controller, others
        self._field, self._kind = crew_field(book.id), listing(book.id)
        self.figure: Figure | None = None
        self.rows: list[_Row] = []
        self.cells: dict[str, FigureLine] = {}  # of the open row; made when one first opens
        self._open: int | None = None
        self.setObjectName(self._field.key)
        self.party = button("A party of four", self._fill_party)
        self.party.setToolTip(tip("A pilot, a gunner, an engineer and a captain, in every book."))
        self.add = button("Add", self._add)
        self.add.setAccessibleName("Add a person")
        self.elsewhere = button("From your ships", lambda: None)
        self.elsewhere.setMenu(menu := QMenu(self.elsewhere))
        self.elsewhere.setProperty("role", "small")
        menu.aboutToShow.connect(self._list_elsewhere)
        for widget in (self.party, self.add):
            widget.setProperty("role", "small")
        self.reset = reset_button(
            self._field, partial(controller.reset_figure, book.id, self._field)
        )
        self.reset.pressed.connect(self.add.setFocus)
        self.fault = label(role="error", wrap=True)
        self._skills = column(spacing=3)
        self._cells = framed(self._skills)
        self._cells.setContentsMargins(_BUTTON + 5, 2, 4, 6)
        self._column = column(self._cells, spacing=3)
        self._name = Line(self._field.label)
        heading = row(self._name, STRETCH, self.reset, RuleTag(self._field, book), spacing=4)
        self._heading = framed(heading)
        buttons = row(self.party, self.add, self.elsewhere, STRETCH, spacing=4)
        names = PostNames(book.crew.posts, after=_BUTTON)
        self.setLayout(column(buttons, self.fault, self._heading, names, self._column, spacing=3))
        self._cells.hide()
        self.fault.hide()

    def show_figure(self, figure: Figure) -> None:
        """Other books may have changed who is aboard, though this one's figure is as it was."""
        self.figure, lines = figure, self.crew.lines
        self._name.setText(self._field.label + ("" if figure.overridden else " (default)"))
        set_style(self._name, "standing", "own" if figure.overridden else "default")
        self._heading.setToolTip(explanation(figure))
        self.reset.setVisible(figure.overridden)
        self.fault.hide()
        if len(lines) != len(self.rows) or (self._open or 0) >= len(figure.value):
            self._resize(len(lines))
        for place, (line, member) in enumerate(zip(self.rows, lines, strict=True)):
            line.show_member(member, listed=place < len(figure.value))
        self._show_cells()

    def attempt(self, edit: Callable[..., Any], *arguments: object) -> Any:
        try:
            return edit(*arguments)
        except Refused as error:
            assert self.figure
            self.show_figure(self.figure)
            self.fault.setText(str(error))
            self.fault.show()
            return None

    def check_name(self, place: int, name: str) -> None:
        kind = self._kind.columns[0].kind
        assert isinstance(kind, Text)
        at_most(kind.longest)(name)
        self.crew.with_name(place, name)

    def edit_name(self, place: int | None) -> None:
        if place is not None and place < len(self.rows) and self.rows[place].name.isEnabled():
            self.rows[place].name.setFocus(Qt.FocusReason.TabFocusReason)
            self.rows[place].name.selectAll()

    def open_row(self, place: int | None) -> None:
        self._controller.end_run()
        drop_typing(self._cells)
        self._open = place
        for number, line in enumerate(self.rows):
            line.opener.setChecked(number == place)
            line.opener.setText("▾" if number == place else "▸")
        self._cells.setHidden(place is None)
        if place is not None:
            self._make_cells()
            self._column.removeWidget(self._cells)
            self._column.insertWidget(place + 1, self._cells)
            self._show_cells()
            self.reshaped.emit()
            self.opened.emit(self._cells)

    def remove(self, place: int) -> None:
        self.open_row(None)
        self.attempt(self.crew.remove, place)

    def _add(self, newcomer: Person | None = None) -> None:
        self.edit_name(self.attempt(self.crew.add, newcomer))

    def _copy(self) -> None:
        if self._open is not None:
            self.attempt(self.crew.copy, self._open)

    def _fill_party(self) -> None:
        """The first of the new names is ready to be typed over, and Enter goes on to the next."""
        before = people(self._controller.design)
        self.open_row(None)
        self.attempt(self.crew.fill_party)
        lines = enumerate(self.crew.lines)
        self.edit_name(next((i for i, m in lines if m.named and m.name not in before), None))

    def _list_elsewhere(self) -> None:
        menu = self.elsewhere.menu()
        menu.clear()
        found = people_elsewhere(self._others(), self._controller.design)
        for design, name in islice(found, MOST_ELSEWHERE):
            text = f"{literal(name, 40)}\t{literal(design.name, 40)}"
            add_action(menu, text, partial(self._add, person(design, name)))
        if menu.isEmpty():
            menu.addAction("Your other ships have nobody else").setEnabled(False)

    def _resize(self, count: int) -> None:
        self.open_row(None)
        while len(self.rows) < count:
            self.rows.append(_Row(self, len(self.rows)))
            self._column.addWidget(self.rows[-1])
        while len(self.rows) > count:
            line = self.rows.pop()
            if line.isAncestorOf(self.window().focusWidget()):
                self.add.setFocus()
            line.hide()
            line.deleteLater()
        self.reshaped.emit()

    def _make_cells(self) -> None:
        if self.cells:
            return
        for field in self._kind.columns[1:]:
            if field.key != self.book.crew.posts_column:
                line = FigureLine(field, partial(self._set, field), partial(self._reset, field))
                self.cells[field.key] = line
                self._skills.addWidget(line)
        self.copy = button("Add another like this", self._copy)
        self.copy.setProperty("role", "small")
        self._skills.addLayout(row(self.copy, STRETCH))

    def _show_cells(self) -> None:
        if self.figure and self._open is not None:
            given = self.figure.value[self._open]
            for cell in standing(self._kind.columns, given, self.figure.known):
                if cell.overridden and not self.figure.overridden:  # the book set it, not the user
                    cell = replace(cell, default=cell.value, overridden=False, working="")
                if cell.field.key in self.cells:
                    self.cells[cell.field.key].show_figure(cell)

    def _set(self, column: Field, value: Any) -> None:
        if self._open is not None:
            self._controller.set_cell(self.book.id, self._field, self._open, column, value)

    def _reset(self, column: Field) -> None:
        if self._open is not None:
            self._controller.reset_cell(self.book.id, self._field, self._open, column)
