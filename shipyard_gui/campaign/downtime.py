"""Letting days pass: in the field, in dock or on a journey."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..play.commands import HandOver, typed_roll
from ..play.flow import asked
from ..play.gm_commands import RunTask
from ..play.log import Entry
from ..play.state import Play
from ..rules.battle import mending
from ..rules.battle.state import Battle
from ..rules.book import Journey, Task
from ..rules.dice.questions import KINDS
from ..rules.registry import book
from ..rules.values import EMPTY, Refused, Table, counted
from . import party
from .state import LAST_DAY, Campaign

WEEK = 7
Where = Literal["field", "dock", "travel"]


class Plan(Struct, frozen=True):
    """How the days are to be spent."""

    where: Where
    days: int
    dockyard: bool = False  # our rule, for a book that has none of its own
    resupply: bool = False
    place: str = ""  # the dock's name, or the journey's end
    journey: Journey | None = None
    figures: Mapping[str, Table] = {}  # by the ship's name: the GM's word, which comes last


def usual_plan(campaign: Campaign, where: Where) -> Plan:
    repairs = book(campaign.book).repairs
    if where == "dock":
        return Plan(where, WEEK, campaign.dockyard and not repairs.has_dock, resupply=True)
    if where == "travel" and repairs.journeys:
        return Plan(where, repairs.journeys[0].days, journey=repairs.journeys[0])
    return Plan(where, 1)


def _days_in_dock(campaign: Campaign, plan: Plan) -> int:
    if plan.where == "dock":
        return campaign.days_in_dock + plan.days
    return 0 if plan.days or plan.where == "travel" else campaign.days_in_dock


def afterwards(campaign: Campaign, plan: Plan) -> Battle:
    """The party at rest when the days are over."""
    repairs, battle = book(campaign.book).repairs, party.at_rest(campaign)
    in_dock = _days_in_dock(campaign, plan) if plan.where == "dock" else 0
    for place, member in enumerate(campaign.party):
        if member.ship.out != "destroyed":
            if plan.journey and not repairs.why_stranded(battle.ships[place], plan.journey):
                battle = repairs.travelled(battle, battle.ships[place], plan.journey)
            battle = battle.put(repairs.rested(battle, battle.ships[place], plan.days, in_dock))
        if plan.dockyard and in_dock >= WEEK:
            battle = mending.mended(battle, place)
        if plan.resupply:
            battle = mending.resupplied(battle, place)
        battle = mending.with_figures(battle, place, plan.figures.get(member.name, EMPTY))
    return battle


def gains(campaign: Campaign, after: Battle) -> list[list[str]]:
    """What each ship gets back, or spends."""
    before = party.at_rest(campaign)
    pairs = zip(before.ships, after.ships, strict=True)
    return [mending.changes(before, old, after, new) for old, new in pairs]


def stranded(campaign: Campaign, plan: Plan) -> list[str]:
    """For each ship, why it cannot make the journey by itself, or nothing."""
    why = book(campaign.book).repairs.why_stranded
    return [why(member.ship, plan.journey) if plan.journey else "" for member in campaign.party]


def in_words(plan: Plan) -> str:
    """A week in dock at Tarn."""
    days = {0: "A short stop", 1: "A day", WEEK: "A week"}.get(plan.days, counted(plan.days, "day"))
    place = plan.place.strip()
    if plan.where == "travel":
        days = days if plan.days else "Less than a day"
        return f"{days} on the way to {place}" if place else f"{days} of travel"
    where = "in dock" if plan.where == "dock" else "in the field"
    return f"{days} {where} at {place}" if place else f"{days} {where}"


def passed(campaign: Campaign, plan: Plan) -> Campaign:
    campaign.check_at_home()
    if campaign.day + plan.days > LAST_DAY:
        raise Refused(f"A campaign lasts at most {LAST_DAY:,} days.")
    after = afterwards(campaign, plan)
    sentences = [f"{in_words(plan)}."]
    for member, changes in zip(campaign.party, gains(campaign, after), strict=True):
        if changes:
            sentences.append(f"{member.name}: {mending.in_brief(changes, 3)}.")
    return replace(
        party.as_in(campaign, after),
        day=campaign.day + plan.days,
        days_in_dock=_days_in_dock(campaign, plan),
        dockyard=plan.dockyard if plan.where == "dock" else campaign.dockyard,
    ).told(" ".join(sentences))


def travel_tasks(campaign: Campaign) -> tuple[Task, ...]:
    return tuple(task for task in book(campaign.book).combat.tasks if task.on_a_journey)


def attempted(
    campaign: Campaign, task: Task, ship: str, picks: Table, seed: int, dice: str = ""
) -> tuple[Campaign, list[Entry]]:
    """A ship tries one of the book's tasks. `dice` is what its crew threw, if the app is not to."""
    campaign.check_at_home()
    battle, place = party.at_rest(campaign), campaign.place_of(ship)
    rolling = battle.put(replace(battle.ships[place], rolls=KINDS))
    play = Play(replace(rolling, real_dice=bool(dice.strip())))
    play = RunTask(task.label, place, picks, seed).apply(play)
    if asked(play):
        play = typed_roll(play, dice).apply(play)
    if asked(play):
        play = HandOver().apply(play)
    after = play.battle.put(replace(play.battle.ships[place], rolls=battle.ships[place].rolls))
    entries = list(play.log)
    told = " ".join(f"{entry.text}." for entry in entries if entry.level in ("line", "alert"))
    return party.as_in(campaign, after).told(told), entries
