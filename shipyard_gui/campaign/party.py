"""The party's ships: adding, refitting, keeping and selling them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from ..rules import hexes
from ..rules.battle import carry_over, mending
from ..rules.battle.scenario import new_battle
from ..rules.battle.ship import Ship
from ..rules.battle.sides import Side
from ..rules.battle.state import Battle
from ..rules.crew import people
from ..rules.design.fitting import Fit
from ..rules.design.ship import Design
from ..rules.registry import book
from ..rules.values import NOBODY, Refused, Table, swap
from ..rules.words import joined
from .state import MOST_ASHORE, MOST_IN_A_PARTY, Campaign, Member, Standing, free_name

SIDES = (Side("Party", players=True), Side("Enemy", bots=True))


def with_house_rules(battle: Battle, campaign: Campaign) -> Battle:
    return replace(
        battle, rulings=campaign.rulings, actions=campaign.actions, real_dice=campaign.real_dice
    )


def at_rest(campaign: Campaign) -> Battle:
    """The whole party as a scenario, of which any rule may be asked. Ids are places in it."""
    ships = tuple(replace(member.ship, id=place) for place, member in enumerate(campaign.party))
    battle = replace(new_battle(campaign.book, campaign.name), sides=SIDES, ships=ships)
    return with_house_rules(battle, campaign)


def lone(ship: Ship, name: str = "") -> Ship:
    """Without all that tied it to one battle."""
    name = name or ship.name
    return replace(
        ship,
        id=0,
        name=name,
        side=0,
        design=replace(ship.design, name=name),
        at=hexes.ORIGIN,
        heading=0,
        out=ship.out if ship.on_board else "",
        hidden=False,
        arrives=0,
        bot=False,
        party="",
        wing="",
        carrier=NOBODY,
        launched=(),
    )


def as_in(campaign: Campaign, battle: Battle) -> Campaign:
    """With the party as it has come to be in a battle that `at_rest` gave."""
    pairs = zip(campaign.party, battle.ships, strict=True)
    return replace(campaign, party=tuple(replace(old, ship=lone(new)) for old, new in pairs))


def with_member(campaign: Campaign, ship: Ship, standing: Standing = "in service") -> Campaign:
    """It comes last, and is numbered if its name is taken."""
    if len(campaign.party) >= MOST_IN_A_PARTY:
        raise Refused(f"A party has at most {MOST_IN_A_PARTY} ships.")
    name = free_name(ship.name or ship.design.outline, [each.name for each in campaign.party])
    return replace(campaign, party=(*campaign.party, Member(lone(ship, name), standing)))


def with_prize(campaign: Campaign, ship: Ship, standing: Standing = "prize") -> Campaign:
    """Its own people do not come with it: hands of the book's usual crew take their posts."""
    design = ship.design
    for name in people.people(design):
        design = people.without_person(design, name)
    campaign = with_member(campaign, replace(ship, rolls=None, morale=""), standing)
    return with_design(campaign, campaign.party[-1].name, replace(design, name=""))


def with_new_ship(campaign: Campaign, design: Design) -> Campaign:
    campaign.check_at_home()
    state = book(campaign.book).combat.fresh(design)
    campaign = with_member(campaign, Ship(0, design.name, 0, design, state))
    return campaign.told(f"{campaign.party[-1].name} joins the party.")


def with_design(campaign: Campaign, ship: str, design: Design) -> Campaign:
    """It keeps its name and, as far as that fits, its damage."""
    battle = at_rest(campaign)
    old = battle.ships[campaign.place_of(ship)]
    return as_in(campaign, book(campaign.book).gm.refit(battle, old, design))


def refitted(campaign: Campaign, ship: str, opened: Design, design: Design) -> Campaign:
    """The GM has made `opened` into `design`. One with another name renames the ship too.

    Whatever else has changed since, such as a gunner's skill, is kept.
    """
    campaign.check_at_home()
    old = campaign.member(ship).ship.design
    design = Design(**_merged(asdict(opened), asdict(design), asdict(old)))
    campaign = with_design(campaign, ship, design)
    if changed := _refit_in_words(old, design, campaign.book):
        campaign = campaign.told(f"{ship} is refitted: {changed}.")
    return renamed(campaign, ship, design.name or ship)


def _refit_in_words(old: Design, new: Design, book_id: str) -> str:
    """gains B1 ×2 in place of M2; changes to Computer."""

    def parts(design: Design) -> Counter[tuple[str, str]]:
        fitted = Fit(design, book_id).parts
        return Counter((p.field.label, p.name) for p in fitted for _ in p.places or (0,))

    def named(counts: Counter[tuple[str, str]]) -> list[str]:
        return [f"{name} ×{n}" if n > 1 else name for (_, name), n in counts.items()]

    before, after = parts(old), parts(new)
    gained, lost = after - before, before - after
    told = {label for label, _ in gained + lost}
    others = [each for each in carry_over.differences(old, new, book_id) if each not in told]
    gains, losses = named(gained), named(lost)
    if gains and losses:
        gains, losses = [f"{joined(gains)} in place of {joined(losses)}"], []
    clauses = (("gains", gains), ("loses", losses), ("changes to", others))
    return "; ".join(f"{verb} {joined(names)}" for verb, names in clauses if names)


def _merged(base: Mapping[str, Any], ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> Table:
    """`ours`, with whatever only `theirs` has changed, however deep in tables."""
    found = {}
    for key in dict.fromkeys([*ours, *theirs]):
        was, mine, other = base.get(key), ours.get(key), theirs.get(key)
        if isinstance(mine, Table) and isinstance(other, Table):
            found[key] = _merged(was or {}, mine, other) or None
        elif was in (mine, other) or mine == other:
            found[key] = other if mine == was else mine
        else:
            raise Refused(
                f"The campaign has changed the same figure ({key}) since this refit began. "
                "Undo one of the two changes."
            )
    return Table({key: value for key, value in found.items() if value is not None})


def renamed(campaign: Campaign, ship: str, name: str) -> Campaign:
    """Its places in the encounters follow it."""
    campaign.check_at_home()
    name, place = name.strip(), campaign.place_of(ship)
    if name == ship:
        return campaign
    if not name:
        raise Refused("Give it a name.")
    if any(member.name == name for member in campaign.party):
        raise Refused(f"The party already has a ship called {name}.")
    member, encounters = campaign.party[place], []
    for encounter in campaign.encounters:
        scenario = encounter.scenario
        for held in scenario.ships:
            if held.party == ship:
                scenario = scenario.put(replace(held, name=name, party=name))
        without = tuple(name if each == ship else each for each in encounter.without)
        encounters.append(replace(encounter, scenario=scenario, without=without))
    party = swap(campaign.party, place, replace(member, ship=lone(member.ship, name)))
    campaign = replace(campaign, party=party, encounters=tuple(encounters))
    return campaign.told(f"{ship} is renamed {name}.")


def with_standing(campaign: Campaign, ship: str, standing: Standing) -> Campaign:
    campaign.check_at_home()
    place = campaign.place_of(ship)
    old = campaign.party[place]
    campaign = replace(campaign, party=swap(campaign.party, place, replace(old, standing=standing)))
    if old.standing == "prize":
        return campaign.told(f"The party keeps {ship}.")
    return campaign


def adjusted(campaign: Campaign, ship: str, values: Mapping[str, Any]) -> Campaign:
    """Its damage and stores, at the GM's word."""
    campaign.check_at_home()
    before, place = at_rest(campaign), campaign.place_of(ship)
    after = mending.with_figures(before, place, values)
    changes = mending.changes(before, before.ships[place], after, after.ships[place])
    if not changes:
        return campaign
    return as_in(campaign, after).told(f"{ship}: {mending.in_brief(changes)}.")


def with_ashore(campaign: Campaign, person: people.Person) -> Campaign:
    if len(campaign.ashore) >= MOST_ASHORE:
        raise Refused(f"At most {MOST_ASHORE} people can wait ashore.")
    name = free_name(person.name, [each.name for each in campaign.ashore])
    return replace(campaign, ashore=(*campaign.ashore, replace(person, name=name)))


def without_ship(campaign: Campaign, ship: str, crew_survives: bool = True) -> Campaign:
    """Its people wait ashore for another."""
    gone = campaign.member(ship)
    for name in people.people(gone.ship.design) if crew_survives else ():
        campaign = with_ashore(campaign, people.person(gone.ship.design, name))
    return replace(campaign, party=tuple(each for each in campaign.party if each is not gone))


def sold(campaign: Campaign, ship: str, price: str = "") -> Campaign:
    campaign.check_at_home()
    aboard = people.people(campaign.member(ship).ship.design)
    text = f"{ship} is sold for {price.strip()}." if price.strip() else f"{ship} leaves the party."
    if aboard:
        text += f" {joined(aboard)} {'goes' if len(aboard) == 1 else 'go'} ashore."
    return without_ship(campaign, ship).told(text)


def worth(campaign: Campaign, ship: str) -> str:
    """What its book says that it costs when whole, or nothing."""
    design = campaign.member(ship).ship.design
    costs = book(campaign.book).design.costs
    return ", ".join(f"{cost.label} {cost.words(cost.of(design))}" for cost in costs)


def condition_in_words(battle: Battle, ship: Ship) -> str:
    lacks = mending.lacks(battle, ship)
    if ship.out and not any(ship.out in words.lower() for words in lacks):
        lacks.insert(0, ship.out.capitalize())
    return mending.in_brief(lacks) or "As new"
