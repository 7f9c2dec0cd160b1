"""The kinds of document. A new kind is one line here, with its file format and its page.

Its value is frozen and has a `name`, and a class attribute `kind`. Each part is imported when it is
first wanted, so that start-up stays quick.
"""

from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple


class Kind(NamedTuple):
    format: str  # where its `storage.formats.Format` is
    page: str  # and its `views.page.Page`, which takes a document and the library
    folder: str  # of the user's own, for new files
    icon: str


KINDS = {
    "ship": Kind(
        format="shipyard_gui.storage.ship_file:SHIP",
        page="shipyard_gui.views.designer.page:DesignerPage",
        folder="Ships",
        icon="new-ship",
    ),
    "class": Kind(
        format="shipyard_gui.storage.ship_file:CLASS",
        page="shipyard_gui.views.designer.page:DesignerPage",
        folder="Classes",
        icon="duplicate",
    ),
    "part": Kind(
        format="shipyard_gui.storage.part_file:PART",
        page="shipyard_gui.views.designer.part_page:PartPage",
        folder="Parts",
        icon="part",
    ),
    "battle": Kind(
        format="shipyard_gui.storage.battle_format:BATTLE",
        page="shipyard_gui.views.battle.page:BattlePage",
        folder="Battles",
        icon="new-battle",
    ),
    "campaign": Kind(
        format="shipyard_gui.storage.campaign_file:CAMPAIGN",
        page="shipyard_gui.views.campaign.page:CampaignPage",
        folder="Campaigns",
        icon="campaign",
    ),
}


_found = cache(resolve_name)  # autosave asks at every change


def format_of(kind: str) -> Any:
    return _found(KINDS[kind].format)


def page_of(kind: str) -> Any:
    return _found(KINDS[kind].page)
