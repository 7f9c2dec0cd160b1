"""Every box that takes a typed value. None ever acts on part of its text.

While a box holds something that is not a value, it is red, says why, and gives the value that it
had before the typing began. `typed.all_typed` stands in front of whatever would act on a window.
"""

import re
import unicodedata
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import (
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from ..rules.values import Refused, with_minus
from .typed import Typing

Check = Callable[[str], object]  # raises Refused, with a whole sentence

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_WHOLE = re.compile(r"[+-]?(\d{1,12}|[1-9]\d{0,2}([,\s]\d{3}){1,3})")


def plain(text: str) -> str:
    """Pasted text with one kind of line break, and no character that a file cannot hold."""
    text = _LINE_BREAK.sub("\n", text)
    return "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))


def at_most(longest: int) -> Check:
    def check(text: str) -> None:
        if len(text) > longest:
            raise Refused(f"This is {len(text):,} characters, and the most is {longest:,}.")

    return check


class NumberBox(QSpinBox):
    """A whole number. Qt's own box drops the keys that it dislikes, so that 12,5 is 125."""

    def __init__(
        self,
        name: str = "",
        low: int = 0,
        high: int = 99,
        value: int = 0,
        suffix: str = "",
        live: bool = True,
    ) -> None:
        """Unless `live`, a typed number counts only once it is finished."""
        super().__init__()
        self.typing = Typing(self, self.drop_typing)
        self._before, self._refused = 0, ""
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setKeyboardTracking(live)
        self.setRange(low, high)
        self.setSuffix(suffix)
        self.setValue(value)
        self.lineEdit().textEdited.connect(self._edited)

    def show_value(self, value: int) -> None:
        if value != self.value():
            self.typing.end()
            self.setValue(value)

    def drop_typing(self) -> None:
        self.typing.end()
        self.setValue(self.value())

    def _bare(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix())

    def _may_be_blank(self) -> bool:
        """With a placeholder, which says what it means, 0 is an empty box."""
        return bool(self.lineEdit().placeholderText())

    def _read(self, text: str) -> int | None:
        text = with_minus(self._bare(text)).strip().removesuffix(self.suffix().strip()).strip()
        if not text and self._may_be_blank():
            return 0
        if not _WHOLE.fullmatch(text):
            return None
        number = int(re.sub(r"[,\s]", "", text))
        return number if self.minimum() <= number <= self.maximum() else None

    def _edited(self, text: str) -> None:
        if not self.typing.under_way:
            self._before = self.value()
        if self._read(text) is not None:
            self.typing.mark("")
            return
        self._refused = self._bare(text)
        self.typing.mark(f"Type a whole number from {self.minimum():,} to {self.maximum():,}.")
        self.setValue(self._before)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State
        return state.Intermediate if self._read(text) is None else state.Acceptable, text, position

    def fixup(self, text: str) -> str:
        return text

    def valueFromText(self, text: str) -> int:
        number = self._read(text)
        return self.value() if number is None else number

    def textFromValue(self, value: int) -> str:
        """Qt rewrites the text at every turn, and would hide what was refused."""
        if self.typing.fault and value == self.value():
            return self._refused
        return "" if value == 0 and self._may_be_blank() else str(value)

    def stepBy(self, steps: int) -> None:
        if not self.typing.finish():
            self.drop_typing()
        super().stepBy(steps)


class TextBox(QLineEdit):
    """One line of text that passes `check`."""

    typed = Signal(str)

    def __init__(self, check: Check) -> None:
        super().__init__()
        self.typing, self.check = Typing(self, self.drop_typing), check
        self.value = self._before = ""
        self.textEdited.connect(self._edited)

    def show_value(self, value: str) -> None:
        if value != self.value:
            self.value = value
            self.drop_typing()

    def drop_typing(self) -> None:
        self.typing.end()
        self.setText(self.value)
        self.setCursorPosition(0)

    def _edited(self, text: str) -> None:
        _take(self, plain(text).replace("\n", " ").replace("\t", " "))


class LinesBox(QPlainTextEdit):
    """Several lines of text that pass `check`."""

    typed = Signal(str)

    def __init__(self, check: Check) -> None:
        super().__init__()
        self.typing, self.check = Typing(self, self.drop_typing), check
        self.value = self._before = ""
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.textChanged.connect(lambda: _take(self, plain(self.toPlainText())))

    def show_value(self, value: str) -> None:
        if value != self.value:
            self.value = value
            self.drop_typing()

    def drop_typing(self) -> None:
        self.typing.end()
        with QSignalBlocker(self):
            self.setPlainText(self.value)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(plain(source.text()))


Box = NumberBox | TextBox | LinesBox


def _take(box: TextBox | LinesBox, text: str) -> None:
    if not box.typing.under_way:
        box._before = box.value
    try:
        box.check(text)
    except Refused as error:
        box.typing.mark(str(error))
        text = box._before
    else:
        box.typing.mark("")
    if text != box.value:
        box.value = text
        box.typed.emit(text)
