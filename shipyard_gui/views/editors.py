"""The control for each kind of field."""

from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from ..bidi import isolated
from ..rules.design.fields import Choice, Choices, DiceText, Field, Number, Switch, Text, describe
from ..rules.dice.pools import parse_dice, parse_pool
from ..rules.values import Refused
from .boxes import LinesBox, NumberBox, TextBox, at_most
from .widgets import literal, tip


def explain(field: Field) -> str:
    return tip(field.help, field.odds, field.rule)


class Editor(QObject):
    """Holds `widget`. `edited` gives each valid value that the user enters, never one set here."""

    edited = Signal(object)

    def __init__(self, field: Field, widget: QWidget) -> None:
        super().__init__(widget)
        self.field, self.widget = field, widget
        widget.setObjectName(field.key)
        widget.setAccessibleName(field.label)
        widget.setToolTip(explain(field))

    def set_value(self, value: Any) -> None:
        with QSignalBlocker(self.widget):
            self._show(value)

    def set_field(self, field: Field) -> None:
        """Take new limits or options of the same kind."""
        self.field = field

    def _give(self, value: Any) -> None:
        self.edited.emit(value)

    def _show(self, value: Any) -> None:
        raise NotImplementedError


class NumberEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.box = NumberBox()
        super().__init__(field, self.box)
        self.set_field(field)
        self.box.valueChanged.connect(self._give)

    def set_field(self, field: Field) -> None:
        assert isinstance(field.kind, Number)
        self.field = field
        with QSignalBlocker(self.box):
            self.box.lineEdit().setPlaceholderText(field.kind.blank)
            self.box.setRange(field.kind.low, field.kind.high)
            self.box.setSuffix(f" {field.kind.unit}".rstrip())

    def _show(self, value: int) -> None:
        self.box.show_value(value)


class SwitchEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.box = QCheckBox()
        super().__init__(field, self.box)
        self.box.toggled.connect(self._give)

    def _show(self, value: bool) -> None:
        self.box.setChecked(value)


class ChoiceEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.box = QComboBox()
        super().__init__(field, self.box)
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.setMinimumContentsLength(6)
        self.box.setMaxVisibleItems(20)
        self._values: list[Any] = []
        self._fill()
        self.box.currentIndexChanged.connect(lambda index: self.edited.emit(self._values[index]))

    def set_field(self, field: Field) -> None:
        same, self.field = field.kind == self.field.kind, field
        if not same:
            with QSignalBlocker(self.box):
                self._fill()

    def _fill(self) -> None:
        assert isinstance(self.field.kind, Choice)
        options = self.field.kind.options
        self._values = [option.value for option in options]
        self.box.clear()
        self.box.addItems([isolated(option.label) for option in options])
        model = self.box.model()
        assert isinstance(model, QStandardItemModel)
        for index, option in enumerate(options):
            if option.refusal or option.help:
                model.item(index).setEnabled(not option.refusal)
                model.item(index).setToolTip(tip(option.refusal or option.help))
        longest = max((option.label for option in options), key=len, default="")
        self.box.view().setMinimumWidth(
            min(480, self.box.fontMetrics().size(0, longest).width() + 36)
        )

    def _show(self, value: Any) -> None:
        self.box.setCurrentIndex(self._values.index(value) if value in self._values else -1)


class _Ticks(QMenu):
    """Space ticks an entry, as it does a tick box, and leaves the list open."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (action := self.activeAction()):
            action.trigger()
        else:
            super().keyPressEvent(event)


class ChoicesEditor(Editor):
    """A button that names what is picked, and opens a list of ticks."""

    def __init__(self, field: Field) -> None:
        self.box = QPushButton()
        super().__init__(field, self.box)
        self.box.setAutoDefault(False)
        self.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.box.setMinimumWidth(80)
        self.box.setProperty("role", "choices")
        self.menu = _Ticks(self.box)
        self.menu.setToolTipsVisible(True)
        self.menu.aboutToShow.connect(self._list)
        self.box.setMenu(self.menu)
        self._value: tuple[Any, ...] = ()

    def _list(self) -> None:
        assert isinstance(self.field.kind, Choices)
        self.menu.clear()
        for option in self.field.kind.options:
            action = self.menu.addAction(literal(option.label))
            action.setCheckable(True)
            action.setChecked(option.value in self._value)
            action.setEnabled(not option.refusal or action.isChecked())
            action.setToolTip(tip(option.refusal or option.help))
            action.triggered.connect(lambda _=False, value=option.value: self._flip(value))

    def _flip(self, value: Any) -> None:
        assert isinstance(self.field.kind, Choices)
        picked = {*self._value} ^ {value}
        self._show(tuple(o.value for o in self.field.kind.options if o.value in picked))
        self.edited.emit(self._value)

    def _show(self, value: tuple[Any, ...]) -> None:
        self._value = value
        # A button with a menu ignores the style sheet's left padding.
        self.box.setText("\N{EN SPACE}" + literal(describe(self.field.kind, value), 120))


class TextEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.box = TextBox(self._check)
        super().__init__(field, self.box)
        self.box.typed.connect(self._give)

    def _check(self, text: str) -> None:
        assert isinstance(self.field.kind, Text)
        at_most(self.field.kind.longest)(text)

    def _show(self, value: str) -> None:
        self.box.show_value(value)


class DiceEditor(TextEditor):
    def _check(self, text: str) -> None:
        assert isinstance(self.field.kind, DiceText)
        try:
            parse_dice(text)
            if self.field.kind.odds:
                parse_pool(text)
        except Refused as error:
            raise Refused(f"{self.field.label} {error}.") from None


class LinesEditor(Editor):
    def __init__(self, field: Field) -> None:
        assert isinstance(field.kind, Text)
        self.box = LinesBox(at_most(field.kind.longest))
        super().__init__(field, self.box)
        self.box.setFixedHeight(self.box.fontMetrics().lineSpacing() * 4 + 14)
        self.box.typed.connect(self._give)

    def _show(self, value: str) -> None:
        self.box.show_value(value)


_EDITORS = {
    Number: NumberEditor,
    Switch: SwitchEditor,
    Choice: ChoiceEditor,
    Choices: ChoicesEditor,
    Text: TextEditor,
    DiceText: DiceEditor,
}


def make_editor(field: Field) -> Editor:
    """For any kind but Listing."""
    if isinstance(field.kind, Text) and field.kind.lines:
        return LinesEditor(field)
    return _EDITORS[type(field.kind)](field)
