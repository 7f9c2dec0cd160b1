"""Carrying a battle back to its campaign: once, and so that it can be taken back."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import carry_over, mending
from ..rules.battle.scenario import new_battle
from ..rules.battle.state import BEATEN, Battle, Ship
from ..rules.crew import people
from ..rules.crew.absences import with_everybody_back
from ..rules.crew.actions import MOST_ACTIONS
from ..rules.design.fields import Option, describe
from ..rules.design.ship import NAME, NOTES, Design
from ..rules.registry import book
from ..rules.values import EMPTY, NOBODY, Refused, Table, swap
from ..rules.words import joined
from . import party
from .encounters import design_digest, digest, party_side
from .state import MOST_BATTLES, BattleRecord, Before, Campaign, Entry, new_campaign

Fate = Literal["comes back", "lost", "lost with all hands", "prize", "joins", "left"]
# How a battle stands to a campaign. One that was called off, or undone, is unexpected.
Relation = Literal["awaited", "unexpected", "carried back", "changed since", "changed long ago"]

ARRIVES = ("comes back", "prize", "joins")

_OURS = (
    Option("comes back", "Comes back"),
    Option("lost", "Lost; its people survive", help="They wait ashore for another ship."),
    Option("lost with all hands", "Lost with all hands"),
)
_PRIZE = (Option("prize", "Taken as a prize"), Option("left", "Left behind"))
_GUEST = (Option("left", "Goes its own way"), Option("joins", "Joins the party"))
_MOST_OFFERED = 12  # ships that come back only if the GM says so


class Homecomer(Struct, frozen=True):
    """A ship of the battle that the campaign may get, or lose."""

    ship: Ship
    fates: tuple[Option, ...]
    usual: Fate
    refit: tuple[str, ...] = ()  # what the battle changed in its design
    keeps_refit: bool = False  # unless the campaign has changed that too


class Terms(Struct, frozen=True):
    """Whatever the GM has changed of what would be carried back. Ships go by their ids."""

    fates: Mapping[int, Fate] = {}
    figures: Mapping[int, Table] = {}
    refits: Mapping[int, bool] = {}
    house_rules: bool = True
    keeps_encounter: bool = False  # to be met again
    journal: str | None = None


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


def _ours(campaign: Campaign, battle: Battle, ship: Ship, friends: frozenset[int]) -> Homecomer:
    assert battle.campaign
    kept = ship.out != "destroyed" and carry_over.owner(battle, ship) in friends
    usual: Fate = "comes back" if kept else "lost"
    design = with_everybody_back(ship, battle.book).design
    if design_digest(design) in battle.campaign.designs:
        return Homecomer(ship, _OURS, usual)
    at_home = campaign.member(ship.party).ship.design
    refit = tuple(carry_over.differences(at_home, design, battle.book))
    return Homecomer(ship, _OURS, usual, refit, design_digest(at_home) in battle.campaign.designs)


def homecomers(campaign: Campaign, battle: Battle) -> list[Homecomer]:
    """The party's ships, then its prizes, then its friends and the hulks that it could take."""
    side = party_side(battle)
    friends, names = battle.allies(side), {member.name for member in campaign.party}
    ours, prizes, others = [], [], []
    survivors = {ship.id for ship in carry_over.survivors(battle)}
    for ship in battle.ships:
        if ship.party in names and ship.out != "removed":
            names.remove(ship.party)
            ours.append(_ours(campaign, battle, ship, friends))
        elif (
            ship.id not in survivors
            or ship.out in ("waiting", "aboard")
            or (ship.carrier != NOBODY and ship.side in friends)
        ):
            continue
        elif ship.side == side:
            others.append(Homecomer(ship, _GUEST, "left"))
        elif carry_over.owner(battle, ship) == side:
            prizes.append(Homecomer(ship, _PRIZE, "prize"))
        elif ship.out in BEATEN or ship.taken:
            others.append(Homecomer(ship, _PRIZE, "left"))
    return [*ours, *prizes, *others[:_MOST_OFFERED]]


def fate_of(homecomer: Homecomer, terms: Terms) -> Fate:
    return terms.fates.get(homecomer.ship.id, homecomer.usual)


def _lost_craft(battle: Battle, carrier: Ship) -> list[Ship]:
    friends = battle.allies(carry_over.owner(battle, carrier))
    return [
        craft
        for craft in battle.ships
        if craft.carrier == carrier.id
        and (craft.out == "destroyed" or carry_over.owner(battle, craft) not in friends)
    ]


def _less_lost_craft(design: Design, battle: Battle, carrier: Ship) -> Design:
    """The others go back to its hangars, where they are mended. A refit can replace the lost."""
    lost = Counter(craft.design.name for craft in _lost_craft(battle, carrier))
    if not lost:
        return design
    hangars = []
    for each in design.hangars:
        gone = min(each.count, lost[each.design.name])
        lost[each.design.name] -= gone
        hangars.append(replace(each, count=each.count - gone))
    return replace(design, craft=tuple(each for each in hangars if each.count))


def arriving(campaign: Campaign, battle: Battle, homecomer: Homecomer, terms: Terms) -> Battle:
    """A scenario of that one ship, as it would come to the campaign."""
    ship, design = homecomer.ship, None
    keeps_refit = homecomer.refit and terms.refits.get(ship.id, homecomer.keeps_refit)
    if homecomer.fates == _OURS and not keeps_refit:
        design = campaign.member(ship.party).ship.design
    design = _less_lost_craft(design or with_everybody_back(ship, battle.book).design, battle, ship)
    alone = replace(new_battle(battle.book, rulings=campaign.rulings), sides=battle.sides)
    if ship.out == "waiting":
        ship = replace(ship, out="")
    nothing = carry_over.repairs(battle.book)[0].value
    figures = terms.figures.get(ship.id, EMPTY)
    return carry_over.with_carried(alone, battle, ship, nothing, design, figures)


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


def condition_in_words(battle: Battle, ship: Ship) -> str:
    lacks = mending.lacks(battle, ship)
    if ship.out and not any(ship.out in words.lower() for words in lacks):
        lacks.insert(0, ship.out.capitalize())
    return mending.in_brief(lacks) or "As new"


def about(campaign: Campaign, battle: Battle, homecomer: Homecomer, terms: Terms) -> str:
    """What the GM is told of it before agreeing."""
    ship, fate = homecomer.ship, fate_of(homecomer, terms)
    if fate in ARRIVES:
        alone = arriving(campaign, battle, homecomer, terms)
        words, lost = condition_in_words(alone, alone.ships[0]), len(_lost_craft(battle, ship))
        return f"{words} · {lost:,} of its craft lost" if lost else words
    words = f"It is {ship.out}." if ship.out and ship.on_board else ""
    aboard = people.people(ship.design)
    if fate != "left" and aboard:
        words += f" {'Ashore' if fate == 'lost' else 'Dead'}: {joined(aboard)}."
    return words.strip() or "It does not come to the campaign."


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
        new = replace(new, design=_less_lost_craft(new.design, fought, old))
        if new.side in fought.allies(side) and new.side == old.side:
            campaign = party.with_member(campaign, new)
        elif new.side in fought.allies(side):
            campaign = party.with_prize(campaign, new)
    return campaign.with_entry(Entry(campaign.day, f"{fought.name}. {_verdict(fought)}."))
