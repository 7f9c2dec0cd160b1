"""The tab of a weapon or a module that is kept by itself."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from ...controllers.design import standing
from ...kinds import format_of
from ...model.document import Document
from ...model.library import Library
from ...rules.design.fields import Field
from ...rules.design.fitting import listing, racks
from ...rules.design.parts import Part
from ...rules.values import EMPTY, Table
from ..page import Page
from ..widgets import STRETCH, Line, button, column, framed, label, letters, row, scrolling
from .lines import FigureLine, under_topics


class PartPage(Page):
    def __init__(self, document: Document[Part], library: Library) -> None:
        super().__init__(document)
        part = document.value
        personal = racks(part.book)[part.fits][0].personal
        self._columns = tuple(c for c in listing(part.field).columns if c.key not in personal)
        self.lines = {
            field.key: FigureLine(field, partial(self._set, field), partial(self._reset, field))
            for field in self._columns
        }
        self._title, self.words = Line(role="title"), label(wrap=True)
        self.save_button = button("Save", self.save_wanted.emit, primary=True)
        kind = label(f"Your own {format_of(part.kind).summary(part)}", "muted")
        bar = row(kind, STRETCH, self.save_button)
        bar.setContentsMargins(12, 6, 10, 6)
        advice = "It is in the catalogue of every ship. Those that have it keep their own copy."
        parts = (
            self._title,
            self.words,
            *under_topics(self.lines.values()),
            label(advice, "muted", wrap=True),
        )
        card = framed(column(*parts, margin=14, spacing=4), "card")
        card.setFixedWidth(letters(self, 66))
        body = scrolling(framed(column(row(STRETCH, card, STRETCH), STRETCH, margin=10)))
        self.setLayout(column(framed(bar, "bar"), body, spacing=0))
        self.setFocusProxy(self.lines["name"].control)
        document.changed.connect(self._refresh)
        document.filed.connect(self._refresh)
        self._refresh()

    def _set(self, field: Field, value: Any) -> None:
        self._edit(f"Set {field.label}", self.document.value.row.put(field.key, value), field.key)

    def _reset(self, field: Field) -> None:
        given = self.document.value.row
        after = (
            given.put("name", field.default) if field.key == "name" else given.without(field.key)
        )
        self._edit(f"Reset {field.label}", after)

    def _edit(self, text: str, given: Table, merge_key: str = "") -> None:
        self.document.edit(text, replace(self.document.value, row=given), merge_key)

    def _refresh(self) -> None:
        part, unsaved = self.document.value, self.document.modified or not self.document.path
        self._title.setText(part.name)
        self.words.setText(part.words)
        for figure in standing(self._columns, part.row, EMPTY):
            self.lines[figure.field.key].show_figure(figure)
        self.save_button.setText("Save" if unsaved else "Saved")
        self.save_button.setEnabled(unsaved)
