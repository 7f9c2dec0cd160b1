"""A campaign in its tab: what is next, over the party, the encounters and the story."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QMenu

from ...campaign import encounters, outlook
from ...campaign.downtime import Where
from ...campaign.state import BattleRecord, Campaign
from ...controllers.campaign import CampaignController
from ...model.document import Document
from ...model.library import Library
from ...rules.values import Refused
from ...storage.campaign_folder import battle_path
from ..asking import Asking
from ..dialog import Dialog
from ..page import Host, Page
from ..widgets import (
    STRETCH,
    Bar,
    Line,
    Notice,
    add_action,
    button,
    column,
    framed,
    label,
    row,
    tip,
)
from . import settings
from .downtime import TITLES, DowntimeDialog
from .encounters import EncounterColumn
from .homecoming import ask_to_take_back
from .parts import beside
from .party import PartyColumn
from .story import StoryColumn, missing
from .workbench import Preparation, Refit, open_already

_SHORT = 300  # letters of a briefing that the next step shows


class CampaignPage(Page):
    print_text = "&Print the party…"

    def __init__(self, document: Document[Campaign], library: Library) -> None:
        super().__init__(document)
        self._library = library

    @property
    def wants_library(self) -> bool:
        return False

    def join(self, host: Host) -> None:
        super().join(host)
        document = self.document
        controller = self.controller = CampaignController(document, host.filing, host.save_to, self)
        self.notice = Notice()
        self.party = PartyColumn(self, controller, self._library)
        self.encounters = EncounterColumn(self, controller, self._library)
        self.story = StoryColumn(self, controller)
        self._lay_out()
        self.menus = [self._menu()]
        controller.refused.connect(partial(self.notice.tell, warning=True))
        document.changed.connect(self.notice.hide)
        document.changed.connect(self._refresh)
        document.travelled.connect(self._close_dialogs)
        self.party.refitting.connect(self.refit)
        self.party.copying.connect(self.opening)
        self.encounters.starting.connect(self.start)
        self.encounters.editing.connect(self.prepare)
        self.story.opening.connect(self.open_battle)
        self.story.taking_back.connect(partial(ask_to_take_back, self, controller))
        self._refresh()
        controller.save_changes()

    def _lay_out(self) -> None:
        self.title, self.summary = Line(role="title"), Line(role="muted")
        self.downtime = [
            button(f"{title}…", partial(self.let_days_pass, where))
            for where, title in TITLES.items()
        ]
        others = (
            button("House rules…", partial(settings.house_rules, self, self.controller)),
            button("Notes…", partial(settings.notes, self, self.controller)),
            button("Print…", self.print_out),
        )
        bar = Bar(
            column(self.title, self.summary, spacing=0), row(STRETCH, *self.downtime, *others)
        )
        self.step_title, self.step_detail = Line(role="title"), label(wrap=True)
        self.go_on = button("", self.take_next_step, primary=True)
        self.go_on.setMinimumSize(130, 34)
        self.go_on.setAutoDefault(True)
        self.call_off = button("Call it off…", self._call_off)
        self.by_hand = button("Set one up myself", partial(self.prepare, None))
        self._heading = label("", "heading")
        words = column(self._heading, self.step_title, self.step_detail, spacing=1)
        step = framed(beside(words, self.call_off, self.by_hand, self.go_on, margin=10), "notice")
        columns = row(self.party, self.encounters, self.story, spacing=14)
        for place in range(3):
            columns.setStretch(place, 1)
        body = column(self.notice, step, columns, margin=12, spacing=10)
        body.setStretch(2, 1)
        layout = column(bar, body, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.go_on)

    def _menu(self) -> QMenu:
        menu, controller = QMenu("&Campaign", self), self.controller
        add_action(menu, "&Add a ship…", self.party.add_ship)
        self.encounters.fill_prepare(menu.addMenu("&Prepare an encounter"))
        menu.addSeparator()
        for where, title in TITLES.items():
            add_action(menu, f"{title}…", partial(self.let_days_pass, where))
        add_action(menu, "&Write in the journal…", self.story.write)
        menu.addSeparator()
        add_action(menu, "&House rules…", partial(settings.house_rules, self, controller))
        add_action(menu, "&Name and notes…", partial(settings.notes, self, controller))
        return menu

    def _refresh(self) -> None:
        campaign = self.document.value
        step, away = outlook.next_step(campaign), campaign.under_way is not None
        self.title.setText(campaign.name)
        self.title.setToolTip(tip(campaign.briefing))
        self.summary.setText(outlook.summary(campaign))
        self._heading.setText("UNDER WAY" if away else "NEXT")
        self.step_title.setText(step.title)
        detail = " ".join(step.detail.split())
        self.step_detail.setText(detail if len(detail) <= _SHORT else f"{detail[:_SHORT]}…")
        self.step_detail.setVisible(bool(detail))
        self.go_on.setText(step.verb)
        self.call_off.setVisible(away)
        self.by_hand.setVisible(step.does == "prepare")
        for each in self.downtime:
            each.setEnabled(not away)
        for part in (self.party, self.encounters, self.story):
            part.refresh()

    def _close_dialogs(self) -> None:
        """They may name a ship or a person that is no longer there."""
        for dialog in self.findChildren(Asking):
            dialog.reject()

    # What the GM does

    def take_next_step(self) -> None:
        self.controller.catch_up()
        campaign = self.document.value
        step = outlook.next_step(campaign)
        match step.does:
            case "resume":
                self.open_battle(campaign.under_way)
            case "add a ship":
                self.party.add_ship()
            case "dock":
                self.let_days_pass("dock")
            case "start":
                self.start(step.encounter)
            case "prepare":
                self.encounters.build()

    def start(self, encounter: str) -> Page | None:
        path = self.controller.start(encounter)
        return self.host.open_path(path) if path else None

    def open_battle(self, record: BattleRecord) -> None:
        if path := battle_path(self.document.path, record):
            self.host.resume(path)
        elif record == self.document.value.under_way:
            words = f"“{record.name}” cannot be opened. {missing(record)}"
            self.notice.tell(words, ("Call it off…", self._call_off), warning=True)
        else:
            self.notice.tell(f"“{record.name}” cannot be opened. {missing(record)}", warning=True)

    def _call_off(self) -> None:
        def accept() -> bool:
            return self.controller.change("Call the battle off", encounters.called_off)

        words = (
            "The party stays as it set out, and the encounter stays prepared. No file is deleted."
        )
        body = column(label(words, wrap=True), STRETCH)
        Asking(self, "Call the battle off", body, "Call it off", accept).show()

    def _is_at_home(self) -> bool:
        try:
            self.document.value.check_at_home()
        except Refused as error:
            self.notice.tell(str(error), warning=True)
            return False
        return True

    def let_days_pass(self, where: Where) -> None:
        if self._is_at_home():
            DowntimeDialog(self, self.controller, where)

    def refit(self, ship: str) -> None:
        home = self.controller.home()
        if home and not open_already(self.host, Refit, home, ship):
            Refit(self.host, home, self.document.value, ship)

    def prepare(self, name: str | None) -> None:
        home = self.controller.home()
        if home and not open_already(self.host, Preparation, home, name):
            Preparation(self.host, home, self.document.value, name, CampaignPage.start)

    # What the window asks

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button in focus, or else takes the next step."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focus = self.focusWidget()
            (focus if isinstance(focus, QAbstractButton) else self.go_on).click()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.catch_up()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.encounters.odds.job.cancel()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self.controller.catch_up()
        return super().event(event)

    def print_out(self) -> None:
        from .printing import PartyWindow

        PartyWindow(self.window(), self.document.value).open()

    def shut(self) -> None:
        self.encounters.odds.job.cancel()
        for dialog in self.findChildren(Dialog, options=Qt.FindChildOption.FindDirectChildrenOnly):
            dialog.reject()
