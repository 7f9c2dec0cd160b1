"""The column that has the journal, or the battles fought. The latest come first."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QLayout, QMenu, QWidget

from ...campaign import journal
from ...campaign.state import BattleRecord, Entry, date_of
from ...controllers.campaign import CampaignController
from ...rules.design.fields import Field, Switch
from ...rules.design.ship import NOTES
from ...rules.values import Table
from ...storage.campaign_folder import battle_path
from ..asking import FormDialog
from ..widgets import (
    Line,
    add_action,
    button,
    column,
    framed,
    label,
    menu_button,
    row,
    switch,
    tip,
)
from .parts import Column, beside, card

_AT_FIRST = 20


def _fields(text: str, secret: bool) -> tuple[Field, ...]:
    return (
        Field("text", "What happened", NOTES, text),
        Field("secret", "For the GM alone", Switch(), secret, help="The players' copy omits it."),
    )


class StoryColumn(Column):
    opening = Signal(object)  # a battle's record
    taking_back = Signal()

    def __init__(self, page: QWidget, controller: CampaignController) -> None:
        self._page, self._controller, self._most = page, controller, _AT_FIRST
        self.journal = switch("Journal", "The story so far.")
        self.battles = switch("Battles", "Those that have been carried back.")
        super().__init__(row(self.journal, self.battles, spacing=2), button("Write…", self.write))
        group = QButtonGroup(self)
        for choice in (self.journal, self.battles):
            group.addButton(choice)
            choice.clicked.connect(self.refresh)
        self.journal.setChecked(True)

    def refresh(self) -> None:
        campaign, home = self._controller.campaign, self._controller.document.path
        if self.journal.isChecked():
            count, entries = len(campaign.journal), campaign.journal[: -self._most - 1 : -1]
            if not self.is_stale(("journal", count, entries)):
                return
            for day, lines in groupby(entries, lambda entry: entry.day):
                heading = label(date_of(day), "heading")
                self.list.addWidget(framed(column(heading, *map(self._line, lines), spacing=4)))
        else:
            count, records = len(campaign.battles), campaign.battles[: -self._most - 1 : -1]
            there = [battle_path(home, record) is not None for record in records]
            if not self.is_stale(("battles", count, records, there, campaign.before)):
                return
            for record, is_there in zip(records, there, strict=True):
                self.list.addWidget(self._battle(record, is_there))
        if count > self._most:
            self.list.addWidget(button(f"Show earlier ({count - self._most:,})", self._show_more))
        if not count:
            self.say("Nothing yet.")

    def _show_more(self) -> None:
        self._most *= 3
        self.refresh()

    def _line(self, entry: Entry) -> QLayout:
        more = menu_button(
            "GM only" if entry.secret else "", partial(self._fill_menu, entry), "quiet"
        )
        more.setAccessibleName("Change this line")
        more.setAccessibleDescription(entry.text)
        more.setToolTip(tip("Change this line"))
        line = beside(label(entry.text, "strong" if entry.battle else "", wrap=True), more)
        line.setAlignment(more, Qt.AlignmentFlag.AlignTop)
        return line

    def _fill_menu(self, entry: Entry, menu: QMenu) -> None:
        add_action(menu, "&Reword…", partial(self._reword, entry))
        if record := self._controller.campaign.fought(entry.battle):
            add_action(menu, "&Open the battle", partial(self.opening.emit, record))
        else:
            gone = partial(journal.rewritten, entry=entry, text="", secret=False)
            add_action(menu, "&Delete", partial(self._controller.change, "Delete a line", gone))

    def _battle(self, record: BattleRecord, is_there: bool) -> QWidget:
        campaign = self._controller.campaign
        buttons = [button("Open", partial(self.opening.emit, record))] if is_there else []
        if campaign.before and record is campaign.battles[-1]:
            buttons.append(button("Take back…", self.taking_back.emit))
        lines = [label(f"{date_of(record.day)} · {record.verdict}", "muted", wrap=True)]
        if not is_there:
            lines.append(label(missing(record), "error", wrap=True))
        return card(beside(Line(record.name, "strong"), *buttons), *lines)

    def write(self) -> None:
        def accept(values: Table) -> bool:
            return self._controller.change("Write a line", lambda c: journal.written(c, **values))

        FormDialog(self._page, "Write in the journal", _fields("", False), "Add", accept)

    def _reword(self, entry: Entry) -> None:
        def accept(values: Table) -> bool:
            reworded = partial(journal.rewritten, entry=entry, **values)
            return self._controller.change("Reword a line", reworded)

        FormDialog(self._page, "Reword", _fields(entry.text, entry.secret), "Apply", accept)


def missing(record: BattleRecord) -> str:
    if record.file:
        return f"Its file, {record.file}, is missing."
    return "Its file was not kept in the campaign's folder."
