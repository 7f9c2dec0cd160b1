"""A small window that asks for a few fields, and leaves the rest of the app usable."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ..rules.design.fields import Field
from ..rules.design.ship import NAME
from ..rules.values import Table
from .form import Form
from .widgets import STRETCH, button, column, framed, label, row, scrolling

REASON = Field("reason", "Reason (optional)", NAME, "", help="Kept in the log, for the GM alone.")


class Asking(QDialog):
    """Enter presses its main button, and Esc cancels."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        body: QWidget | QLayout,
        verb: str,
        accept: Callable[[], object],
    ) -> None:
        """It stays open if `accept` gives False."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._act = accept
        self.confirm = button(verb, self._confirm, primary=True)
        self.confirm.setDefault(True)
        self.cancel = button("Cancel", self.reject)
        layout = column(body, row(STRETCH, self.cancel, self.confirm), margin=14, spacing=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)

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
        page = framed(column(self.note, self.form, STRETCH, spacing=10))
        self.note.setVisible(bool(note))
        super().__init__(parent, title, scrolling(page), verb, lambda: accept(self.form.values))
        width = min(max(460, page.sizeHint().width() + 44), 720)
        height = max(page.heightForWidth(width - 44), page.sizeHint().height())
        self.resize(width, min(height + 84, 620))
        self.show()
        self.form.focus_first()
