"""Up to four designs in a table, under their odds against each other. It is modeless."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ...analysis.comparison import DUEL_RUNS, MOST_COMPARED, Duels, Row, duels, rows
from ...analysis.forecast import CAVEAT
from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...bidi import isolated
from ...controllers.jobs import Job
from ...rules.design.ship import Design
from ...rules.dice.working import percent
from ...rules.registry import books
from ...rules.values import NOBODY
from ..charts.picker import DesignPicker
from ..dialog import Dialog
from ..theme import colours
from ..tiles import paint_space
from ..widgets import STRETCH, Line, button, column, label, letters, row, scaled, switch, tip

_LABELS = 26  # letters
_SCROLL_BAR = 10
_WAITING = "…"


class _Portrait(QWidget):
    def __init__(self, picker: DesignPicker, place: int) -> None:
        super().__init__()
        self._picker, self._place = picker, place
        self.setFixedHeight(self.fontMetrics().height() * 4)
        picker.picked.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_space(painter, self.rect(), self._place)
            if design := self._picker.design:
                rect = QRect(self.rect()).adjusted(4, 3, -4, -3)
                draw_ship(painter, design, rect, side_colour(self._place), 90)
            else:
                painter.setPen("#b9c8e2")
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Pick one below")


class Compare(Dialog):
    def __init__(
        self,
        parent: QWidget,
        designs: Sequence[Design],
        book_id: str,
        others: Callable[[], list[Design]],
    ) -> None:
        super().__init__(parent, "Compare")
        self.book_id = book_id
        self.tallies: Duels = {}
        self._odds: dict[tuple[int, int], QTableWidgetItem] = {}  # by who fights, and whom
        self.job = Job(self)
        self.job.progressed.connect(self._show_odds)
        self.job.finished.connect(self.job.cancel)  # its workers may go
        self.job.finished.connect(lambda: self._show_odds(self.tallies))
        self.job.failed.connect(self._failed)
        self.finished.connect(self.job.cancel)
        self.pickers = [
            DesignPicker(f"Ship {place + 1}", "No ship", others, lambda: self.book_id)
            for place in range(MOST_COMPARED)
        ]
        for picker, design in zip(self.pickers, designs, strict=False):
            picker.show_design(design)
        for picker in self.pickers:
            picker.picked.connect(self._compare)
        self.only_differences = QCheckBox("Only differences")
        self.only_differences.setChecked(True)
        self.only_differences.toggled.connect(self._fill)
        self.status = Line(role="muted")
        self._make_table()
        self._lay_out()
        self.pickers[min(len(designs), MOST_COMPARED - 1)].setFocus()
        self._compare()

    def _make_table(self) -> None:
        table = self.table = QTableWidget(0, MOST_COMPARED + 1)
        table.setAccessibleName("Comparison")
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        table.setColumnWidth(0, letters(self, _LABELS))

    def _lay_out(self) -> None:
        self.book_buttons, group = {}, QButtonGroup(self)
        for each in books():
            choice = self.book_buttons[each.id] = switch(each.title, each.summary)
            choice.setChecked(each.id == self.book_id)
            choice.clicked.connect(partial(self._choose_book, each.id))
            group.addButton(choice)
        bar = row(label("Compare", "title"), STRETCH, *self.book_buttons.values(), spacing=2)
        corner = QWidget()
        corner.setFixedWidth(letters(self, _LABELS) - 2)
        key = label("Shaded figures differ from the first ship’s.", "tag", wrap=True)
        corner.setLayout(column(STRETCH, key, self.only_differences))
        heads = row(corner, spacing=4)
        heads.setContentsMargins(0, 0, _SCROLL_BAR + 2, 0)
        for place, picker in enumerate(self.pickers):
            heads.addLayout(column(_Portrait(picker, place), picker, spacing=4), 1)
        foot = row(self.status, button("Close", self.reject))
        foot.setStretch(0, 1)
        body = column(bar, heads, self.table, spacing=8)
        body.setStretch(2, 1)
        self.lay_out(body, foot, width=124, lines=40)

    @property
    def picked(self) -> dict[int, Design]:
        """By the place of its column."""
        return {place: each.design for place, each in enumerate(self.pickers) if each.design}

    def _choose_book(self, book_id: str, _checked: bool = True) -> None:
        self.book_id = book_id
        self._compare()

    def _compare(self) -> None:
        designs = list(self.picked.values())
        self.tallies = {}
        if len(designs) > 1:
            self.job.start(partial(duels, designs=designs, book_id=self.book_id))
        else:
            self.job.cancel()
        self._fill()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._fill()
        super().changeEvent(event)

    # The table

    def _fill(self) -> None:
        designs, self._odds = list(self.picked.values()), {}
        self.table.setRowCount(0)
        if len(designs) > 1:
            self._add_heading("Chance to win a duel")
            for foe, design in enumerate(designs):
                line = self._add_line(f"against {design.name or design.outline}")
                for ship, place in enumerate(self.picked):
                    self._odds[ship, foe] = self._put(
                        line, place + 1, _WAITING if ship != foe else ""
                    )
        found = rows(designs, self.book_id) if designs else []
        different = [each for each in found if not each.alike]
        if len(designs) > 1 and not different:
            self._add_heading("They are alike under this rulebook")
        elif different and self.only_differences.isChecked():
            found = different
        for topic, group in groupby(found, key=lambda each: each.topic):
            self._add_heading(topic or "Other")
            for each in group:
                self._add_row(each)
        self._show_odds(self.tallies)

    def _put(self, line: int, place: int, text: str) -> QTableWidgetItem:
        item = QTableWidgetItem(isolated(text))
        self.table.setItem(line, place, item)
        return item

    def _add_line(self, name: str, lines: int = 1) -> int:
        line = self.table.rowCount()
        self.table.insertRow(line)
        self.table.setRowHeight(line, lines * self.fontMetrics().lineSpacing() + 7)
        item = self._put(line, 0, name)
        item.setForeground(QColor(colours().muted))
        item.setToolTip(tip(name))
        return line

    def _add_heading(self, title: str) -> None:
        line = self._add_line(title.upper())
        self.table.setSpan(line, 0, 1, MOST_COMPARED + 1)
        item = self.table.item(line, 0)
        assert item
        item.setFont(scaled(self.font(), 0.88, bold=True))
        item.setBackground(QColor(colours().window))

    def _add_row(self, found: Row) -> None:
        line = self._add_line(found.label, 1 + max(cell.text.count("\n") for cell in found.cells))
        for ship, (place, cell) in enumerate(zip(self.picked, found.cells, strict=True)):
            change = f"   ({found.change(ship):+,})".replace("-", "−") if found.change(ship) else ""
            item = self._put(line, place + 1, cell.text + change)
            item.setToolTip(tip(cell.help or cell.text))
            if found.differs(ship):
                item.setBackground(QColor(colours().tint))
                item.setFont(scaled(self.font(), bold=True))

    # The duels

    def _show_odds(self, tallies: Duels) -> None:
        self.tallies, look = tallies, colours()
        for pair, tally in tallies.items():
            for side, (ship, foe) in enumerate((pair, pair[::-1])):
                item, lead = self._odds[ship, foe], tally.chance(side) - tally.chance(1 - side)
                item.setText(tally.chance_text(side))
                item.setToolTip(tip(f"{percent(tally.chance(NOBODY))} are drawn."))
                clear = abs(lead) > 2 * tally.margin(side)
                colour = look.text if not clear else look.good if lead > 0 else look.bad
                item.setForeground(QColor(colour))
                item.setFont(scaled(self.font(), bold=clear and lead > 0))
        if self.job.running:
            self.status.setText("Bots are fighting the duels, and the odds sharpen as they go…")
        elif tallies:
            self.status.setText(f"{DUEL_RUNS[-1]:,} duels for each pair. {CAVEAT}")
        else:
            self.status.setText("Pick a second ship to see their odds in a duel.")

    def _failed(self, why: str) -> None:
        self.job.cancel()
        self.status.setText(why)
