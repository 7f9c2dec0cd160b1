"""One line of the form: a figure with its rule and its reset button, or a fact."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QPlainTextEdit, QSizePolicy, QToolButton, QWidget

from ...art.icons import icon
from ...controllers.design import Figure
from ...rules.blocks import Fact
from ...rules.book import Book
from ...rules.design.fields import Field, Listing, Number, describe
from ..editors import make_editor
from ..manual import RULE_ID, open_manual
from ..widgets import Line, Slot, column, label, letters, literal, row, set_style, tip, tool

_RESET = 22  # pixels: the reset button's place is kept even when it is not there


def explanation(figure: Figure) -> str:
    """A tooltip: what the figure is, its default with the sum behind it, and its rule."""
    field = figure.field
    if isinstance(field.kind, Listing):
        default, working = figure.working, ""
    else:
        default, working = describe(field.kind, figure.default), figure.working
    return tip(
        field.label + " (set by you)" * figure.overridden,
        field.help,
        f"Default: {default or 'none'}",
        working and f"Worked out: {working}",
        field.rule and f"Rule {field.rule}: F1 opens it.",
    )


class RuleTag(QLabel):
    """Marks a field with its book and rule. A click opens the manual there."""

    def __init__(self, field: Field, book: Book) -> None:
        cited = RULE_ID.search(field.rule)
        super().__init__(cited[0] if cited else book.prefix)
        self.setProperty("role", "tag")
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("GR-00") + 2)
        self.setToolTip(tip(f"{book.title} {field.rule}".strip(), "Click to read the rule."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        open_manual(self, self.text())


def reset_button(field: Field, reset: Slot) -> QToolButton:
    """There only while the figure is the user's own."""
    widget = tool(icon("reset"), f"Reset {field.label} to its default", reset)
    widget.setObjectName(f"reset {field.key}")
    widget.setIconSize(QSize(13, 13))
    widget.setFixedSize(_RESET, _RESET)
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    widget.hide()
    return widget


class FigureLine(QWidget):
    """A default is in italics. An override is bold, and has a reset button."""

    def __init__(
        self,
        field: Field,
        edited: Callable[[Any], object],
        reset: Slot,
        tag: QWidget | None = None,
    ) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.editor = make_editor(field)
        self.editor.edited.connect(edited)
        self.control = control = self.editor.widget
        self.reset = reset_button(field, reset)
        self.reset.pressed.connect(control.setFocus)  # before the button goes, with the focus
        if isinstance(control, QCheckBox):
            control.setText(literal(field.label))
            control.setMinimumWidth(60)
            self.name: QWidget = control
            self.parts = row(control, self.reset, spacing=4)
        else:
            self.name = Line(field.label)
            control.setFixedWidth(letters(self, 17 if isinstance(field.kind, Number) else 27))
            control.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            if not isinstance(control, QPlainTextEdit):
                control.setFixedHeight(self.fontMetrics().height() + 9)
            control.setProperty("standing", "default")
            self.parts = row(self.name, self.reset, control, spacing=4)
        if tag:
            self.parts.addWidget(tag)
        self.parts.setStretch(0, 1)
        self.setLayout(self.parts)

    def show_figure(self, figure: Figure) -> None:
        self.editor.set_value(figure.value)
        if figure == self.figure:
            return
        self.figure = figure
        self.setToolTip(explanation(figure))
        self.control.setToolTip(self.toolTip())
        self.control.setAccessibleDescription("Set by you" if figure.overridden else "Default")
        self.reset.setVisible(figure.overridden)
        set_style(self.name, "standing", "own" if figure.overridden else None)
        if self.control is not self.name:
            set_style(self.control, "standing", "own" if figure.overridden else "default")


def under_topics(lines: Iterable[FigureLine]) -> Iterator[QWidget]:
    """The lines of one row's columns, with a heading wherever a topic begins."""
    for topic, group in groupby(lines, key=lambda line: line.editor.field.topic):
        if topic:
            yield label(topic, "book")
        yield from group


class _FactLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fact: Fact | None = None
        self._name, self._value = Line(role="muted"), label()
        self.setLayout(layout := row(self._name, self._value))
        layout.setStretch(0, 1)

    def show_fact(self, fact: Fact) -> None:
        if fact != self.fact:
            self.fact = fact
            self._name.setText(fact.label)
            self._value.setText(fact.value)
            self.setToolTip(tip(f"{fact.label}: {fact.value}", fact.help))


class FactLines(QWidget):
    """Figures that follow from the others."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_FactLine] = []
        self._column = column(margin=7, spacing=2)
        self.setLayout(self._column)
        self.setProperty("role", "facts")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def show_facts(self, facts: list[Fact]) -> None:
        while len(self.lines) < len(facts):
            self.lines.append(_FactLine())
            self._column.addWidget(self.lines[-1])
        while len(self.lines) > len(facts):
            self.lines[-1].hide()
            self.lines.pop().deleteLater()
        for line, fact in zip(self.lines, facts, strict=True):
            line.show_fact(fact)
        self.setHidden(not facts)
