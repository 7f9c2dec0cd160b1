"""A document: one frozen value, its file and its undo stack."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..bidi import isolated
from ..rules.values import Refused


class Named(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


class Cancelled(Refused):
    """The user would not wait for an earlier value to be worked out."""


def _wording(text: str) -> str:
    """For a list, then for a menu."""
    text = isolated(" ".join(text.split()))
    return f"{text}\n{text.replace('&', '&&')}"


class _Swap(QUndoCommand):
    """An edit: it swaps one value for another."""

    def __init__(self, document: "Document", text: str, after: object, merge_key: str) -> None:
        super().__init__(_wording(text))
        self.document, self.merge_key = document, merge_key
        self.before, self.after = document.value, after

    def undo(self) -> None:
        self.document.value = self.before

    def redo(self) -> None:
        self.document.value = self.after


class _EarlierSwap(QUndoCommand):
    """An edit from before the document was opened. Its values are worked out when wanted."""

    def __init__(self, document: "Document", text: str, before: Callable[[], object]) -> None:
        super().__init__(_wording(text))
        self.document, self._before, self._after = document, before, None

    def undo(self) -> None:
        if self.document.cancelled:
            return
        try:
            self._after, self.document.value = self.document.value, self._before()
        except Cancelled as cancelled:
            self.document.cancelled = str(cancelled)
        except Refused as error:
            self.setObsolete(True)
            self.document.out_of_reach.emit(str(error))

    def redo(self) -> None:
        if self._after is not None:
            self.document.value = self._after


class Document(QObject, Generic[T]):
    changed = Signal()  # the value
    travelled = Signal()  # an undo, just before `changed`
    out_of_reach = Signal(str)  # why an undo could not go back
    filed = Signal()  # the path, or whether there is unsaved work

    def __init__(self, value: T, path: Path | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.value: T = value
        self.path = path
        self.undo = QUndoStack(self)
        self.keeper: Callable[[], bool] | None = None  # it does Save's work while there is no file
        self._saved: T | None = value
        self._modified = False
        self._latest: _Swap | None = None
        self._announced: T = value
        self._index = self._undone = 0
        self.cancelled = ""  # why the undo under way is to be put back, if it is
        self.undo.indexChanged.connect(self._moved)  # once, however far the history jumps

    @property
    def name(self) -> str:
        return self.value.name

    @property
    def kind(self) -> str:
        return self.value.kind

    @property
    def modified(self) -> bool:
        return self._modified

    def reach_back(self, steps: Sequence[tuple[str, Callable[[], T]]]) -> None:
        """Let undo take back these earlier edits, oldest first. Each gives the value before it."""
        for text, before in steps:
            self.undo.push(_EarlierSwap(self, text, before))

    def edit(self, text: str, value: T, merge_key: str = "") -> None:
        """Make `value` the document. Edits in a row with one `merge_key` are one undo step."""
        if value == self.value:
            return
        if merge_key and self._is_latest() and self._latest and self._latest.merge_key == merge_key:
            self.extend(text, value)
        else:
            self._latest = _Swap(self, text, value, merge_key)
            self.undo.push(self._latest)

    def extend(self, text: str, value: T) -> None:
        """Add what followed by itself to the last edit, so that one undo takes back both."""
        if self._latest and self._is_latest():
            self._latest.after = self.value = value
            self._announce()
        else:
            self.edit(text, value)

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self.mark_kept()

    def mark_kept(self) -> None:
        self._saved, self._modified, self._latest = self.value, False, None
        self.filed.emit()

    def reload(self, value: T) -> None:
        """Take what its file now holds. Undo would write over that, so it starts afresh."""
        self.value = self._announced = self._saved = value
        self.undo.clear()
        self.travelled.emit()
        self._announce()

    def mark_unsaved(self) -> None:
        """For work that is in no file, such as a recovered battle."""
        self._saved, self._modified = None, True
        self.filed.emit()

    def _moved(self, index: int) -> None:
        if self.cancelled:  # a stack cannot be stopped half way, so it is sent back afterwards
            why, self.cancelled = self.cancelled, ""
            self.undo.setIndex(self.undo.count() - self._undone)
            self.out_of_reach.emit(why)
            return
        back, self._index, self._undone = index < self._index, index, self.undo.count() - index
        if self.value is not self._announced:
            if back:
                self.travelled.emit()
            self._announce()

    def _announce(self) -> None:
        self._announced = self.value
        was, self._modified = self._modified, self.value != self._saved
        self.changed.emit()
        if was != self._modified:
            self.filed.emit()

    def _is_latest(self) -> bool:
        return self.undo.index() == self.undo.count() > 0
