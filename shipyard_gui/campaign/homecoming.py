"""Carrying a battle back to its campaign: once, and so that it can be taken back."""

from typing import Literal

from msgspec.structs import replace

from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.crew.actions import MOST_ACTIONS
from ..rules.design.fields import describe
from ..rules.design.ship import NAME, NOTES
from ..rules.registry import book
from ..rules.values import Refused, swap
from ..rules.words import joined
from . import party
from .encounters import digest
from .homecomers import Fate, Terms, arriving, fate_of, homecomers, less_lost_craft
from .state import MOST_BATTLES, BattleRecord, Before, Campaign, Entry, new_campaign

# How a battle stands to a campaign. One that was called off, or undone, is unexpected.
Relation = Literal["awaited", "unexpected", "carried back", "changed since", "changed long ago"]


def outcome(battle: Battle) -> str:
    """It changes with anything that would be carried back."""
    ships = [(s.name, s.side, s.out, s.captor, s.state, s.design) for s in battle.ships]
    return digest((battle.verdict, ships))


def _id(battle: Battle) -> str:
    if battle.campaign is None:
        raise Refused(f"“{battle.name}” was not started from a campaign.")
    return battle.campaign.id


def relation(campaign: Campaign, battle: Battle) -> Relation:
    record = campaign.fought(_id(battle))
    if record is None:
        return "awaited" if campaign.awaits(_id(battle)) else "unexpected"
    if record.outcome == outcome(battle):
        return "carried back"
    is_last = record is campaign.battles[-1] and campaign.before is not None
    return "changed since" if is_last else "changed long ago"


def rules_changed(campaign: Campaign, battle: Battle) -> list[str]:
    """How the battle's house rules differ from the campaign's."""
    found = [
        f"{field.label}: {describe(field.kind, battle.rulings[field.key])}"
        for field in book(battle.book).combat.rulings
        if battle.rulings[field.key] != campaign.rulings[field.key]
    ]
    return found + [f"“{each.name}”" for each in battle.actions if each not in campaign.actions]


def _verdict(battle: Battle) -> str:
    return battle.verdict or f"Broken off in round {max(1, battle.round)}"


def journal_line(campaign: Campaign, battle: Battle, terms: Terms) -> str:
    """The players may read it, so it names no ship that they have not lost or gained."""
    fates: dict[Fate, list[str]] = {}
    for each in homecomers(campaign, battle):
        fates.setdefault(fate_of(each, terms), []).append(each.ship.name)
    sentences = [f"{battle.name}.", f"{_verdict(battle)}."]
    told: tuple[tuple[Fate, str], ...] = (
        ("lost", "Lost"),
        ("lost with all hands", "Lost with all hands"),
        ("prize", "Taken as a prize"),
        ("joins", "Joined the party"),
    )
    sentences += [f"{words}: {joined(fates[fate])}." for fate, words in told if fate in fates]
    return " ".join(sentences)[: NOTES.longest]


def _with_homecomer(campaign: Campaign, ship: Ship, fate: Fate, name: str) -> Campaign:
    if fate == "prize":
        return party.with_prize(campaign, ship)
    if fate == "joins":
        return party.with_member(campaign, ship)
    place = campaign.place_of(name)
    member = replace(campaign.party[place], ship=party.lone(ship, name))
    campaign = replace(campaign, party=swap(campaign.party, place, member))
    if fate == "comes back":
        return campaign
    return party.without_ship(campaign, name, crew_survives=fate == "lost")


def check_may_come_back(campaign: Campaign, battle: Battle) -> None:
    """Refuses a battle that the campaign already has, however often and whoever asks."""
    if record := campaign.fought(_id(battle)):
        raise Refused(f"“{record.name}” has already been carried back.")
    if not campaign.awaits(_id(battle)):
        campaign.check_at_home()
    if not battle.started:
        raise Refused(f"“{battle.name}” has not begun, so there is nothing to carry back.")
    if battle.book != campaign.book:
        raise Refused(f"“{battle.name}” was not fought under the campaign's rulebook.")
    if len(campaign.battles) >= MOST_BATTLES:
        raise Refused(f"A campaign holds at most {MOST_BATTLES:,} battles.")


def carried_back(campaign: Campaign, battle: Battle, terms: Terms, file: str = "") -> Campaign:
    check_may_come_back(campaign, battle)
    after = campaign
    for each in homecomers(campaign, battle):
        if (fate := fate_of(each, terms)) != "left":
            [ship] = arriving(campaign, battle, each, terms).ships
            after = _with_homecomer(after, ship, fate, each.ship.party)
    if terms.house_rules:
        named = {each.name: each for each in (*campaign.actions, *battle.actions)}
        after = replace(after, rulings=battle.rulings, actions=tuple(named.values())[:MOST_ACTIONS])
    awaited = campaign.under_way if campaign.awaits(_id(battle)) else None
    encounter = awaited.encounter if awaited else battle.name
    record = BattleRecord(
        _id(battle), battle.name, campaign.day, file, encounter, _verdict(battle), outcome(battle)
    )
    text = journal_line(campaign, battle, terms) if terms.journal is None else terms.journal
    spent = next((each for each in campaign.encounters if each.name == encounter), None)
    if terms.keeps_encounter:
        spent = None
    after = replace(
        after,
        encounters=tuple(each for each in campaign.encounters if each is not spent),
        under_way=None,
        days_in_dock=0,
        battles=(*campaign.battles, record),
        before=Before(campaign.day, campaign.party, campaign.ashore, spent),
    )
    return after.with_entry(Entry(campaign.day, text.strip() or battle.name, battle=record.id))


def _since_the_last_battle(campaign: Campaign) -> int:
    """The place in the journal of the last battle's line, or its end if that is gone."""
    places = [p for p, e in enumerate(campaign.journal) if e.battle == campaign.battles[-1].id]
    return places[-1] if places else len(campaign.journal)


def lost_with_it(campaign: Campaign) -> list[str]:
    """All that has been done since the last battle, and would be taken back with it."""
    since = campaign.journal[_since_the_last_battle(campaign) :]
    found = [entry.text for entry in since if entry.downtime]
    if campaign.under_way:
        found.append(f"“{campaign.under_way.name}” is started.")
    return found


def taken_back(campaign: Campaign, battle_id: str) -> Campaign:
    """The party and the date as the last battle found them, with that battle under way again.

    Other encounters, notes, house rules and the GM's own lines in the journal stay as they are.
    """
    before = campaign.before
    if before is None or not campaign.battles or campaign.battles[-1].id != battle_id:
        raise Refused("Only the last battle can be taken back, and only once.")
    *earlier, last = campaign.battles
    place = _since_the_last_battle(campaign)
    kept = (entry for entry in campaign.journal[place + 1 :] if not entry.downtime)
    prepared = campaign.encounters
    if before.encounter and all(each.name != before.encounter.name for each in prepared):
        prepared = (before.encounter, *prepared)
    return replace(
        campaign,
        encounters=prepared,
        day=before.day,
        days_in_dock=0,
        party=before.party,
        ashore=before.ashore,
        under_way=replace(last, verdict="", outcome=""),
        battles=tuple(earlier),
        before=None,
        journal=(*campaign.journal[:place], *kept),
    )


def founded(fought: Battle, sequel: Battle, ships: list[int]) -> Campaign:
    """A campaign of the ships that go on from a battle which had none.

    `sequel` has them as they are to be, and `ships` their ids in `fought`, with no launched craft.
    """
    name = f"After {fought.name}"[: NAME.longest]
    campaign = replace(
        new_campaign(fought.book, name),
        rulings=fought.rulings,
        actions=fought.actions,
        real_dice=fought.real_dice,
    )
    sides = [ship.side for ship in sequel.ships]
    side = next((each for each in sides if fought.sides[each].players), sides[0] if sides else 0)
    for old, new in zip((fought.ships[ship] for ship in ships), sequel.ships, strict=True):
        new = replace(new, design=less_lost_craft(new.design, fought, old))
        if new.side in fought.allies(side) and new.side == old.side:
            campaign = party.with_member(campaign, new)
        elif new.side in fought.allies(side):
            campaign = party.with_prize(campaign, new)
    return campaign.with_entry(Entry(campaign.day, f"{fought.name}. {_verdict(fought)}."))
