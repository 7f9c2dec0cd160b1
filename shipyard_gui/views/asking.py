"""A small window that asks for a few fields, and leaves the rest of the app usable."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from ..rules.design.fields import Field
from ..rules.design.ship import NAME
from ..rules.values import Table
from .dialog import Dialog
from .form import Form
from .widgets import STRETCH, button, column, label, row

REASON = Field("reason", "Reason (optional)", NAME, "", help="Kept in the log, for the GM alone.")


class Asking(Dialog):
    """Enter presses its main button, and Esc cancels."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget | QLayout,
        verb: str,
        accept: Callable[[], object],
        width: int = 66,
        lines: int = 0,
        about: object = None,
    ) -> None:
        """It stays open if `accept` gives False. See `Dialog` for the rest."""
        super().__init__(parent, title, about)
        self._act = accept
        self.confirm = button(verb, self._confirm, primary=True)
        self.confirm.setDefault(True)
        self.cancel = button("Cancel", self.reject)
        self.lay_out(body, row(STRETCH, self.cancel, self.confirm), width, lines)

    def _confirm(self) -> None:
        if self._act() is not False:
            self.accept()


class FormDialog(Asking):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: tuple[Field, ...],
        verb: str,
        accept: Callable[[Table], object],
        note: str = "",
    ) -> None:
        self.form = Form(fields)
        self.note = label(note, "muted", wrap=True)
        body = column(self.note, self.form, STRETCH, spacing=10)
        super().__init__(parent, title, body, verb, lambda: accept(self.form.values), about=fields)
        self.note.setVisible(bool(note))
        self.show()
        self.form.focus_first()
