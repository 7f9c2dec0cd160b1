"""A refit or an encounter, open in a tab of its own. Saving it there puts it in its campaign."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QBoxLayout

from ...campaign import encounters, party
from ...campaign.state import Campaign
from ...model import preferences
from ...play.state import Play
from ...rules.design.ship import Design
from ..battle.page import BattlePage
from ..page import Host, Page
from ..typed import all_typed
from ..widgets import Line, Notice, button, framed
from .parts import beside


class _Bench(QObject):
    """`name` is what the campaign calls the thing, if it has it yet."""

    def __init__(
        self, host: Host, home: Path, name: str | None, value: Any, words: str, verb: str
    ) -> None:
        self.page: Page = host.open_value(value)
        super().__init__(self.page)
        self.host, self.home, self.name, self._opened = host, home, name, value
        self.notice = Notice()
        done = button(verb, self._finish, primary=True)
        strip = framed(beside(Line(words, "strong"), done, margin=6), "notice")
        layout = self.page.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self.notice)
        layout.insertWidget(0, strip)
        self.page.document.keeper = self.keep
        self.page.document.filed.emit()

    def _kept(self, campaign: Campaign, value: Any) -> tuple[Campaign, str]:
        """The campaign with the thing as it now is, and its name there."""
        raise NotImplementedError

    def campaign_page(self) -> Any:
        """Its tab, which is opened if need be and comes to the front."""
        page = self.host.open_path(self.home)
        return page if page and page.document.kind == "campaign" else None

    def keep(self, value: Any = None) -> bool:
        value, names = value or self.page.document.value, []
        campaign_page = self.campaign_page()
        self.host.show_page(self.page)
        if campaign_page is None:
            return False

        def kept(campaign: Campaign) -> Campaign:
            campaign, name = self._kept(campaign, value)
            names.append(name)
            return campaign

        if not campaign_page.controller.change(f"Change {value.name}", kept):
            self.notice.tell(campaign_page.notice.message.text(), warning=True)
            return False
        self.notice.hide()
        self.name, self._opened = names[0], value
        self.page.document.mark_kept()
        return True

    def _finish(self) -> None:
        if all_typed(self.page) and self.keep():
            self.host.close_page(self.page)
            self.campaign_page()


class Refit(_Bench):
    def __init__(self, host: Host, home: Path, campaign: Campaign, ship: str) -> None:
        preferences.remember("book", campaign.book)
        words = f"Refitting {ship} for “{campaign.name}”. It keeps its damage."
        super().__init__(
            host, home, ship, campaign.member(ship).ship.design, words, "Finish the refit"
        )

    def _kept(self, campaign: Campaign, value: Design) -> tuple[Campaign, str]:
        assert self.name
        after = party.refitted(campaign, self.name, self._opened, value)
        return after, after.party[campaign.place_of(self.name)].name


class Preparation(_Bench):
    def __init__(
        self,
        host: Host,
        home: Path,
        campaign: Campaign,
        name: str | None,
        start: Callable[[Any, str], Page | None],
    ) -> None:
        """`start` is given the campaign's tab and the encounter, if the GM begins it here."""
        if name is None:
            battle = encounters.blank(campaign)
        else:
            battle = encounters.to_edit(campaign, campaign.encounter(name))
        words = (
            f"Preparing an encounter for “{campaign.name}”. The party comes as it is on the day."
        )
        super().__init__(host, home, name, Play(battle), words, "Keep it for later")
        self._start, self._set_up = start, Play(battle)
        self.page.document.changed.connect(self._watch)

    def _kept(self, campaign: Campaign, value: Play) -> tuple[Campaign, str]:
        names = [each.name for each in campaign.encounters]
        after = encounters.edited(campaign, self.name, self._opened.battle, value.battle)
        return after, after.encounters[names.index(self.name) if self.name in names else -1].name

    def _watch(self) -> None:
        play = self.page.document.value
        if play.battle.started:
            QTimer.singleShot(0, self, self._begin_in_earnest)
        else:
            self._set_up = play

    def _begin_in_earnest(self) -> None:
        """Here it would be a battle that the campaign knows nothing of."""
        document = self.page.document
        if not document.value.battle.started:
            return
        document.edit("Start the battle", self._set_up)
        document.undo.clear()
        if not self.keep() or not self.name:
            return
        campaign_page = self.campaign_page()
        battle_page = self._start(campaign_page, self.name)
        if isinstance(battle_page, BattlePage):
            battle_page.controller.begin()  # first, so that the players' screen follows it
        self.host.close_page(self.page)
        self.host.show_page(battle_page or campaign_page)


def open_already(host: Host, kind: type[_Bench], home: Path, name: str | None) -> bool:
    """Bring forward the tab that has it, if one has."""
    for page in host.pages():
        bench = page.findChild(kind)
        if bench and name is not None and (bench.home, bench.name) == (home, name):
            host.show_page(page)
            return True
    return False
