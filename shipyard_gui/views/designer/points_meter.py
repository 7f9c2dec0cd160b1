"""The design's points, what the last change did to them, and the group's limit."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ...model import preferences
from ...rules.design.fields import Field, Number
from ...rules.design.points import HELP, in_words, points
from ...rules.design.ship import Design
from ...rules.values import Table, signed
from ..asking import FormDialog
from ..widgets import button, label, row, set_style, tip


class PointsMeter(QWidget):
    limit_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._design: Design | None = None
        self._before: Design | None = None
        self.total, self.change = label(role="strong"), label(role="muted")
        self.total.setToolTip(tip(HELP))
        self.change.setToolTip(tip("What the last change added."))
        self.limit = button("", self.ask_limit)
        self.limit.setToolTip(tip("The most points that your group allows one ship."))
        self.setLayout(row(self.change, self.total, self.limit, spacing=8))

    def show_design(self, design: Design, book_id: str) -> None:
        if design != self._design:
            self._before, self._design = self._design, design
        now, limit = points(design, book_id), preferences.points_limit()
        added = now - points(self._before or design, book_id)
        self.total.setText(in_words(now))
        set_style(self.total, "role", "error" if 0 < limit < now else "strong")
        self.change.setText(f"{signed(added)} →" if added else "")
        self.limit.setText(f"Limit {limit:,}…" if limit else "Limit…")

    def ask_limit(self) -> None:
        def keep(values: Table) -> None:
            preferences.remember("points_limit", values["limit"])
            self.limit_changed.emit()

        kind = Number(0, preferences.MOST_POINTS, blank="No limit")
        field = Field("limit", "Most points for a ship", kind, preferences.points_limit())
        note = (
            "A plain frigate is 100. The limit holds for every ship that you design. "
            "One that is over it is flagged, and still saves and fights."
        )
        FormDialog(self.window(), "Limit in points", (field,), "Set", keep, note)
