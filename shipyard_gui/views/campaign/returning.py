"""From a battle's tab back to its campaign's."""

from pathlib import Path

from ...campaign import homecoming
from ...campaign.homecomers import Terms
from ...campaign.state import Campaign
from ...model import preferences
from ...rules.values import Refused
from ...storage import campaign_folder
from ..battle.page import BattlePage
from ..page import Host
from .homecoming import HomecomingDialog, ask_to_take_back
from .page import CampaignPage


def _home(host: Host, page: BattlePage) -> Path | None:
    """Beside the battle's file or, for a battle saved elsewhere, among those that are open."""
    link, path = page.controller.battle.campaign, page.document.path
    assert link
    if home := path and campaign_folder.campaign_of(path, link):
        return home
    for other in host.pages():
        if isinstance(other, CampaignPage) and other.document.value.knows(link.id):
            return other.document.path
    last = preferences.last_campaign()
    return last if last and campaign_folder.knows(last, link) else None


def carry_back(host: Host, page: BattlePage) -> None:
    battle, path = page.controller.battle, _home(host, page)
    home = path and host.open_path(path)
    if not isinstance(home, CampaignPage):
        page.notice.tell(
            "This battle's campaign cannot be found. Open it, then try again.",
            ("Continue without it…", page.continue_alone),
            warning=True,
        )
        return
    controller = home.controller
    controller.catch_up()
    before = controller.campaign
    match homecoming.relation(before, battle):
        case "carried back":
            home.notice.tell(f"“{battle.name}” has already been carried back.")
        case "changed since":
            home.notice.tell(
                f"“{battle.name}” has changed since it was carried back. "
                "Take it back, then carry it back again.",
                ("Take it back…", lambda: ask_to_take_back(home, controller)),
            )
        case "changed long ago":
            home.notice.tell(
                f"“{battle.name}” was carried back, and the campaign has moved on. "
                "Use Repair… to set a ship right."
            )
        case _:
            _ask(host, page, home)


def _ask(host: Host, page: BattlePage, home: CampaignPage) -> None:
    battle, before = page.controller.battle, home.controller.campaign

    def carried_back(campaign: Campaign, terms: Terms) -> Campaign:
        still_open = page in host.pages()
        changed = still_open and homecoming.outcome(page.controller.battle) != outcome
        assert battle.campaign and home.document.path
        if changed or (campaign.party != before.party and not campaign.fought(battle.campaign.id)):
            raise Refused("The battle or the party has changed meanwhile. Carry it back again.")
        file = campaign_folder.relative(home.document.path, page.document.path)
        return homecoming.carried_back(campaign, battle, terms, file)

    def agree(terms: Terms) -> bool:
        """The battle is saved first, so that no cut-off leaves a record of one that is lost."""
        document = page.document
        unsaved = page in host.pages() and document.modified
        if unsaved and document.path and not host.save_to(document, document.path):
            return False
        done = home.controller.change(f"Carry {battle.name} back", lambda c: carried_back(c, terms))
        if done and page in host.pages() and not (document.modified or page.showing.screen):
            host.close_page(page)
            host.show_page(home)
        home.setFocus()
        return True

    outcome = homecoming.outcome(battle)
    try:
        homecoming.check_may_come_back(before, battle)
    except Refused as error:
        home.notice.tell(str(error), warning=True)
    else:
        HomecomingDialog(home, before, battle, agree)
