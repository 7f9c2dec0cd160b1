"""A form of fields whose defaults are their values now."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from ..rules.design.fields import Field, shown_values
from ..rules.values import Table
from .editors import Editor, NumberEditor, SwitchEditor, TextEditor, explain, make_editor
from .widgets import column, label, literal, row


class _Line(QWidget):
    """A field's label and control. A switch is its own label."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.editor = make_editor(field)
        self.name = None if isinstance(self.editor, SwitchEditor) else label(wrap=True)
        self.editor.widget.setMinimumWidth(60)
        layout = row(*filter(None, (self.name, self.editor.widget)))
        layout.setStretchFactor(self.editor.widget, 1)
        self.setLayout(layout)
        self._words = ("", "", "")

    def show_field(self, field: Field, label_width: int) -> None:
        editor = self.editor
        if self._words != (field.label, field.help, field.odds):
            self._words = field.label, field.help, field.odds
            editor.widget.setAccessibleName(field.label)
            editor.widget.setToolTip(explain(field))
            if isinstance(editor, SwitchEditor):
                editor.box.setText(literal(field.label, 80))
            elif self.name:
                self.name.setText(field.label)
                self.name.setToolTip(explain(field))
        if self.name and self.name.maximumWidth() != label_width:
            self.name.setFixedWidth(label_width)
        editor.set_field(field)
        editor.set_value(field.default)


class Form(QWidget):
    """Fields under their topics. Making controls is slow, so it keeps them for when they return."""

    edited = Signal(str, object)

    def __init__(
        self, fields: tuple[Field, ...] = (), live: bool = True, label_room: int = 220
    ) -> None:
        """Unless `live`, a typed number counts only once it is finished. Wider labels wrap."""
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self.values = Table()
        self._live, self._label_room = live, label_room
        self._lines: dict[tuple[str, type], _Line] = {}
        self._headings: dict[str, QLabel] = {}
        self._shown: list[QWidget] = []
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.set_fields(fields)

    def set_fields(
        self, fields: tuple[Field, ...], leads: Mapping[str, Sequence[QWidget]] = {}
    ) -> None:
        """Topics in `leads` come first, each with those widgets in place of its heading."""
        self.values = shown_values(fields)
        lines = [self._line(field) for field in fields]
        self.editors = {field.key: line.editor for field, line in zip(fields, lines, strict=True)}
        advance = self.fontMetrics().horizontalAdvance
        widths = [advance(f.label) + 4 for f, line in zip(fields, lines, strict=True) if line.name]
        width = min(max(widths, default=0), self._label_room)
        topics = {topic: list(widgets) for topic, widgets in leads.items()}
        for field, line in zip(fields, lines, strict=True):
            line.show_field(field, width)
            if field.topic not in topics:
                topics[field.topic] = self._heading(field.topic)
            topics[field.topic].append(line)
        self._arrange([widget for widgets in topics.values() for widget in widgets])

    def set_open(self, key: str, is_open: bool) -> None:
        """A field that is not open is greyed out, with its label."""
        for (each, _), line in self._lines.items():
            if each == key:
                line.setEnabled(is_open)

    def focus_first(self) -> None:
        """With its value selected, so that typing replaces it."""
        for editor in list(self.editors.values())[:1]:
            editor.widget.setFocus()
            if isinstance(editor, NumberEditor | TextEditor):
                editor.box.selectAll()

    def _line(self, field: Field) -> _Line:
        key = field.key, type(field.kind)
        if key not in self._lines:
            line = self._lines[key] = _Line(field)
            line.editor.edited.connect(lambda value: self._take(key[0], value))
            if isinstance(line.editor, NumberEditor):
                line.editor.box.setKeyboardTracking(self._live)
        return self._lines[key]

    def _heading(self, topic: str) -> list[QWidget]:
        if topic and topic not in self._headings:
            self._headings[topic] = label(topic, "heading")
            self._headings[topic].setContentsMargins(0, 6, 0, 0)
        return [self._headings[topic]] if topic else []

    def _arrange(self, widgets: list[QWidget]) -> None:
        if widgets == self._shown:
            return
        self._column.setEnabled(False)  # or each widget shown would lay them all out again
        while self._column.takeAt(0):
            pass
        for widget in set(self._shown).difference(widgets):
            widget.hide()
        previous: QWidget = self
        for widget in widgets:
            self._column.addWidget(widget)
            widget.show()
            control = widget.editor.widget if isinstance(widget, _Line) else widget
            if control.focusPolicy() != Qt.FocusPolicy.NoFocus:
                self.setTabOrder(previous, control)
                previous = control
        self._shown = widgets
        self._column.setEnabled(True)
        self._column.activate()

    def _take(self, key: str, value: Any) -> None:
        if key in self.values:
            self.values = self.values.put(key, value)
            self.edited.emit(key, value)
