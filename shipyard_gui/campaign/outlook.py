"""Where a campaign stands, and what the GM is to do next."""

from typing import Literal

from msgspec import Struct

from ..rules.battle.briefing import mission
from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import counted
from ..rules.words import joined
from .encounters import party_side
from .state import Campaign

_MOST_NAMED = 3


class NextStep(Struct, frozen=True):
    does: Literal["resume", "add a ship", "dock", "start", "prepare"]
    title: str
    detail: str
    verb: str  # on its button
    encounter: str = ""


def next_step(campaign: Campaign) -> NextStep:
    if record := campaign.under_way:
        detail = "The party is away in this battle. When it ends, it is carried back here."
        return NextStep("resume", record.name, detail, "Go to the battle")
    if not campaign.party:
        detail = "Take one from your library, a sample or a plain class."
        return NextStep("add a ship", "The party needs a ship", detail, "Add a ship…")
    in_service = [member for member in campaign.party if member.in_service]
    if in_service and not any(member.sails for member in in_service):
        detail = " ".join(f"{each.name} is {each.ship.out}." for each in in_service[:_MOST_NAMED])
        return NextStep("dock", "No ship is fit to fight", detail, "Put in to dock…")
    if not in_service:
        detail = "Keep a prize, bring a ship out of reserve, or add another."
        return NextStep("add a ship", "No ship is in service", detail, "Add a ship…")
    for encounter in campaign.encounters[:1]:
        name = encounter.name
        return NextStep("start", name, encounter.scenario.briefing, "Start it", name)
    detail = "Set it up now, and meet it with the party as it is on the day."
    return NextStep("prepare", "Prepare the next encounter", detail, "Build one for me…")


def summary(campaign: Campaign) -> str:
    """Day 12 · ZeroSpace · 3 battles fought."""
    count = len(campaign.battles)
    fought = f"{counted(count, 'battle')} fought" if count else "no battle yet"
    return f"{campaign.date} · {book(campaign.book).title} · {fought}"


def opposition(battle: Battle) -> str:
    """For the GM: the party's goals, and whom it is up against."""
    side = party_side(battle)
    foes = [s.name for s in battle.listed() if s.side in battle.foes(side)]
    if len(foes) > _MOST_NAMED:
        foes = [counted(len(foes), "ship")]
    against = f"Against {joined(foes)}" if foes else "No enemy yet"
    return " · ".join(filter(None, (mission(battle, side), against)))
