"""The crew under one book: a row for each person, a tick for each post, and their skills."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QToolButton

from ...art.icons import icon
from ...controllers.crew import CrewController, people_elsewhere
from ...controllers.design import DesignController, Figure
from ...rules.book import Book
from ...rules.crew.people import Person, people, person
from ...rules.crew.roster import Member, crew_field
from ...rules.design.fields import Text
from ...rules.design.ship import Design
from ...rules.values import Refused
from ..boxes import TextBox, at_most
from ..post_ticks import PostNames, PostTicks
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
from .lines import RuleTag, explanation, reset_button
from .rows import RowLine, Rows

MOST_ELSEWHERE = 60
_BUTTON = 22  # pixels
_HAND = "A hand of the default crew. Type a name to make them one of your people, in every book."
_ELSEWHERE = "Only other rulebooks list them. Tick a post to bring them aboard under this one."


class _Row(RowLine):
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

    def show_open(self, is_open: bool) -> None:
        super().show_open(is_open)
        self.opener.setText("▾" if is_open else "▸")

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


class CrewTable(Rows[_Row]):
    def __init__(
        self, controller: DesignController, book: Book, others: Callable[[], list[Design]]
    ) -> None:
        super().__init__(controller, book.id, crew_field(book.id), indent=_BUTTON + 5)
        self.book, self.crew = book, CrewController(controller, book.id)
        self._others = others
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
        self._name = Line(self._field.label)
        heading = row(self._name, STRETCH, self.reset, RuleTag(self._field, book), spacing=4)
        self._heading = framed(heading)
        buttons = row(self.party, self.add, self.elsewhere, STRETCH, spacing=4)
        names = PostNames(book.crew.posts, after=_BUTTON)
        self.setLayout(column(buttons, self.fault, self._heading, names, self._column, spacing=3))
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
            self._keep_lines(len(lines), partial(_Row, self))
            self.reshaped.emit()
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
        kind = self.kind.columns[0].kind
        assert isinstance(kind, Text)
        at_most(kind.longest)(name)
        self.crew.with_name(place, name)

    def edit_name(self, place: int | None) -> None:
        if place is not None and place < len(self.rows) and self.rows[place].name.isEnabled():
            self.rows[place].name.setFocus(Qt.FocusReason.TabFocusReason)
            self.rows[place].name.selectAll()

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

    def _make_cells(self) -> None:
        for field in self.kind.columns[1:]:
            if field.key != self.book.crew.posts_column:
                self._cell_column.addWidget(self._cell(field))
        self.copy = button("Add another like this", self._copy)
        self.copy.setProperty("role", "small")
        self._cell_column.addLayout(row(self.copy, STRETCH))
