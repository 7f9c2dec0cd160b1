"""The GM's own lines in the journal, and corrections to any."""

from operator import eq, is_

from msgspec.structs import replace

from ..rules.values import Refused, swap
from .state import Campaign, Entry


def _place(campaign: Campaign, entry: Entry) -> int:
    """Of the very line if it can be, since two may read alike."""
    for same in (is_, eq):
        for place, each in enumerate(campaign.journal):
            if same(each, entry):
                return place
    raise Refused("That line is no longer in the journal.")


def written(campaign: Campaign, text: str, secret: bool = False) -> Campaign:
    if not text.strip():
        raise Refused("Write something first.")
    return campaign.with_entry(Entry(campaign.day, text.strip(), secret))


def rewritten(campaign: Campaign, entry: Entry, text: str, secret: bool) -> Campaign:
    """With no text it goes, unless it is a battle's."""
    place, journal = _place(campaign, entry), campaign.journal
    if text.strip():
        return replace(
            campaign, journal=swap(journal, place, replace(entry, text=text.strip(), secret=secret))
        )
    if entry.battle:
        raise Refused("A battle keeps its line. Reword it, or make it the GM's alone.")
    return replace(campaign, journal=(*journal[:place], *journal[place + 1 :]))


def for_players(campaign: Campaign) -> Campaign:
    """The one gate: all that the players may be shown of a campaign."""
    party = (replace(each, ship=replace(each.ship, note="")) for each in campaign.party)
    return Campaign(
        name=campaign.name,
        book=campaign.book,
        rulings=campaign.rulings,
        actions=tuple(action for action in campaign.actions if action.post),
        briefing=campaign.briefing,
        day=campaign.day,
        party=tuple(party),
        ashore=campaign.ashore,
        journal=tuple(entry for entry in campaign.journal if not entry.secret),
    )
