"""Prepared encounters: keeping a scenario for later, and meeting it with the party of that day."""

from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from ..rules.battle import scenario
from ..rules.battle.changes.ships import RemoveShip
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle, CampaignLink
from ..rules.design.ship import Design, template
from ..rules.dice.sources import Scribe
from ..rules.registry import book
from ..rules.values import Refused, swap
from .party import SIDES, with_house_rules
from .state import MOST_ENCOUNTERS, BattleRecord, Campaign, Encounter, Member, free_name

PLACEHOLDER = replace(template("Frigate"), name="Place for one of the party's ships")


def digest(value: object) -> str:
    """The same for equal values, on any computer."""
    return sha256(json.encode(value, order="sorted")).hexdigest()[:12]


def design_digest(design: Design) -> str:
    return digest(replace(design, name=""))


def party_side(battle: Battle) -> int:
    """The players' side that has the party's ships, or the nearest thing to it."""
    theirs = [ship.side for ship in battle.listed() if ship.party]
    players = [place for place, side in enumerate(battle.sides) if side.players]
    return ([side for side in theirs if side in players] or theirs or players or [0])[0]


def _in_place(place: Ship, member: Member) -> Ship:
    """Where it is, and how it comes in, are the encounter's. All else is the ship's own."""
    return replace(
        member.ship,
        id=place.id,
        party=member.name,
        side=place.side,
        at=place.at,
        heading=place.heading,
        out=place.out if place.out == "waiting" else member.ship.out,
        hidden=place.hidden,
        arrives=place.arrives,
        bot=place.bot,
        standing_order=place.standing_order,
        wing=place.wing,
    )


def _with_party(battle: Battle, members: Iterable[Member], going: Iterable[str]) -> Battle:
    """Each takes its own place. One that has none and is `going` takes a vacant or a new one."""
    side, waiting = party_side(battle), {member.name: member for member in members}
    vacant = []
    for place in battle.ships:
        if place.party in waiting:
            battle = battle.put(_in_place(place, waiting.pop(place.party)))
        elif place.party:
            vacant.append(place)
    for member in (waiting[name] for name in going if name in waiting):
        if not vacant:
            battle = scenario.with_ships(battle, member.ship.design, side)
            vacant.append(battle.ships[-1])
        battle = battle.put(_in_place(vacant.pop(0), member))
    for place in reversed(vacant):
        battle = _without_goals_for(battle, place.id)
        battle = RemoveShip(place.id).apply(battle.put(replace(place, party="")), Scribe())
    if not any(each.players for each in battle.sides):
        sides = swap(battle.sides, side, replace(battle.sides[side], players=True))
        battle = replace(battle, sides=sides)
    return _without_namesakes(battle)


def _without_goals_for(battle: Battle, ship: int) -> Battle:
    """A goal forgets a ship that stays at home. If it named no other, it is then about all."""
    goals = (
        replace(goal, ships=tuple(each for each in goal.ships if each != ship))
        for goal in battle.goals
    )
    return replace(battle, goals=tuple(goals))


def _without_namesakes(battle: Battle) -> Battle:
    """The party may have taken a Corvette 1 since the encounter was given one."""
    ours = {ship.name for ship in battle.ships if ship.party}
    for ship in battle.ships:
        if ship.name in ours and not ship.party and ship.out != "removed":
            name = free_name(ship.name, {each.name for each in battle.ships})
            battle = battle.put(replace(ship, name=name))
    return battle


def today(campaign: Campaign, encounter: Encounter) -> Battle:
    """The scenario, with the party as it is today and the group's rules."""
    going = [each for each in campaign.party if each.sails and each.name not in encounter.without]
    battle = _with_party(encounter.scenario, going, [member.name for member in going])
    return with_house_rules(battle, campaign)


def to_edit(campaign: Campaign, encounter: Encounter) -> Battle:
    """As `today`, but a ship that could not go today keeps its place."""
    members = [each for each in campaign.party if each.name not in encounter.without]
    going = [member.name for member in members if member.sails]
    return with_house_rules(_with_party(encounter.scenario, members, going), campaign)


def blank(campaign: Campaign) -> Battle:
    """The party as it is today on the first side, and nobody on the second.

    Whatever is built on this can be given to `added`.
    """
    number = len(campaign.battles) + len(campaign.encounters) + 1
    name = free_name(f"Encounter {number}", [each.name for each in campaign.encounters])
    empty = replace(scenario.new_battle(campaign.book, name), sides=SIDES)
    return today(campaign, Encounter(empty))


def _with_places_found(campaign: Campaign, battle: Battle) -> Battle:
    """In a scenario from elsewhere: the players' ships of the party's names, else their first."""
    side, names = party_side(battle), {member.name for member in campaign.party}
    theirs = [ship for ship in battle.listed() if ship.side == side]
    for ship in [ship for ship in theirs if ship.name in names] or theirs[:1]:
        battle = battle.put(replace(ship, party=ship.name))
    return battle


@cache
def _usual(book_id: str) -> Battle:
    return scenario.new_battle(book_id)


def bare(battle: Battle) -> Battle:
    """A scenario as an encounter holds it: with only the places of the party's ships."""
    usual, fresh = _usual(battle.book), book(battle.book).combat.fresh(PLACEHOLDER)
    for ship in battle.ships:
        if ship.party and ship.out == "removed":
            battle = battle.put(replace(ship, party=""))
        elif ship.party:
            place = Member(Ship(0, ship.party, 0, PLACEHOLDER, fresh))
            battle = battle.put(_in_place(ship, place))
    return replace(
        battle, rulings=usual.rulings, actions=(), real_dice=True, tilts=(), campaign=None
    )


def _encounter(campaign: Campaign, battle: Battle, taken: list[str]) -> Encounter:
    if battle.started or battle.agenda:
        raise Refused(f"“{battle.name}” has begun. Only a battle that has not can be prepared.")
    if battle.book != campaign.book:
        battle = scenario.with_book(battle, campaign.book)
    removed = {ship.party for ship in battle.ships if ship.out == "removed"}
    name = free_name(battle.name.strip() or "Unnamed encounter", taken)
    without = tuple(member.name for member in campaign.party if member.name in removed)
    return Encounter(bare(replace(battle, name=name)), without)


def added(campaign: Campaign, battle: Battle) -> Campaign:
    """With one more encounter, last, made from any scenario."""
    if len(campaign.encounters) >= MOST_ENCOUNTERS:
        raise Refused(f"A campaign holds at most {MOST_ENCOUNTERS:,} encounters.")
    if not any(ship.party for ship in battle.ships):
        battle = _with_places_found(campaign, battle)
    new = _encounter(campaign, battle, [each.name for each in campaign.encounters])
    return replace(campaign, encounters=(*campaign.encounters, new))


def edited(campaign: Campaign, name: str | None, opened: Battle, battle: Battle) -> Campaign:
    """`opened` was the encounter's scenario, or a blank one, and the GM has made it `battle`.

    A ship that was taken out stays out, and a change to the house rules is the whole campaign's.
    """
    names = [each.name for each in campaign.encounters]
    if name not in names and len(names) >= MOST_ENCOUNTERS:
        raise Refused(f"A campaign holds at most {MOST_ENCOUNTERS:,} encounters.")
    new = _encounter(campaign, battle, [each for each in names if each != name])
    out = {ship.party for ship in opened.ships} - {ship.party for ship in new.scenario.ships}
    if battle.book == opened.book == campaign.book:
        campaign = with_rules_changed(campaign, opened, battle)
    if name is None or name not in names:
        new = replace(new, without=_members(campaign, out))
        return replace(campaign, encounters=(*campaign.encounters, new))
    old = campaign.encounter(name)
    new = replace(new, without=_members(campaign, out.union(old.without)))
    if campaign.under_way and campaign.under_way.encounter == name:
        campaign = replace(campaign, under_way=replace(campaign.under_way, encounter=new.name))
    return _put(campaign, name, new)


def tuned(campaign: Campaign, name: str, change: Callable[[Battle], Battle]) -> Campaign:
    """With a change that was worked out for the encounter as it would be met today."""
    old = campaign.encounter(name)
    return _put(campaign, name, replace(old, scenario=bare(change(today(campaign, old)))))


def _members(campaign: Campaign, names: set[str]) -> tuple[str, ...]:
    return tuple(member.name for member in campaign.party if member.name in names)


def with_rules_changed(campaign: Campaign, before: Battle, after: Battle) -> Campaign:
    """With each house rule that differs between two battles as the second has it."""
    rulings = campaign.rulings
    for key, value in after.rulings.items():
        if value != before.rulings[key]:
            rulings = rulings.put(key, value)
    touched = {each.name for each in set(before.actions).symmetric_difference(after.actions)}
    actions = [each for each in campaign.actions if each.name not in touched]
    actions += [each for each in after.actions if each.name in touched]
    real_dice = campaign.real_dice if before.real_dice == after.real_dice else after.real_dice
    return replace(campaign, rulings=rulings, actions=tuple(actions), real_dice=real_dice)


def _put(campaign: Campaign, name: str, new: Encounter) -> Campaign:
    place = campaign.encounters.index(campaign.encounter(name))
    return replace(campaign, encounters=swap(campaign.encounters, place, new))


def with_left_out(campaign: Campaign, name: str, ships: Iterable[str]) -> Campaign:
    without = _members(campaign, set(ships))
    return _put(campaign, name, replace(campaign.encounter(name), without=without))


def duplicated(campaign: Campaign, name: str) -> Campaign:
    old = campaign.encounter(name)
    campaign = added(campaign, old.scenario)
    new = campaign.encounters[-1]
    twin = Encounter(replace(old.scenario, name=new.name), old.without)
    return _put(campaign, new.name, twin)


def removed(campaign: Campaign, name: str) -> Campaign:
    gone = campaign.encounter(name)
    return replace(campaign, encounters=tuple(e for e in campaign.encounters if e is not gone))


def made_next(campaign: Campaign, name: str) -> Campaign:
    first = campaign.encounter(name)
    return replace(campaign, encounters=(first, *removed(campaign, name).encounters))


def battle_for(campaign: Campaign, name: str, battle_id: str, file: str = "") -> Battle:
    """What starting an encounter opens. `file` is the name of the campaign's own."""
    campaign.check_at_home()
    battle = today(campaign, campaign.encounter(name))
    designs = tuple(design_digest(ship.design) for ship in battle.ships if ship.party)
    if not designs:
        raise Refused(f"None of the party's ships can go into “{name}” today.")
    return replace(battle, campaign=CampaignLink(battle_id, file, designs))


def started(campaign: Campaign, battle: Battle, file: str) -> Campaign:
    """With the party away in what `battle_for` gave."""
    campaign.check_at_home()
    assert battle.campaign
    record = BattleRecord(battle.campaign.id, battle.name, campaign.day, file, battle.name)
    return replace(campaign, under_way=record)


def called_off(campaign: Campaign) -> Campaign:
    """As if the battle under way had never been started."""
    return replace(campaign, under_way=None)
