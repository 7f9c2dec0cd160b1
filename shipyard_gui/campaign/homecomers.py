"""Which ships of a battle the campaign may get or lose, and how each would arrive."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import carry_over
from ..rules.battle.scenario import new_battle
from ..rules.battle.ship import BEATEN, Ship
from ..rules.battle.state import Battle
from ..rules.crew import people
from ..rules.crew.absences import with_everybody_back
from ..rules.design.fields import Option
from ..rules.design.ship import Design
from ..rules.registry import book
from ..rules.values import EMPTY, NOBODY, Table
from ..rules.words import joined
from . import party
from .encounters import design_digest, party_side
from .state import Campaign

Fate = Literal["comes back", "lost", "lost with all hands", "prize", "joins", "left"]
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


def _craft_in_words(battle: Battle, carrier: Ship) -> list[str]:
    lost, harm = _lost_craft(battle, carrier), book(battle.book).combat.harm
    flown = (s for s in battle.listed() if s.carrier == carrier.id)
    hurt = sum(craft not in lost and (harm(craft) > 0 or craft.out in BEATEN) for craft in flown)
    words = [f"{len(lost):,} of its craft lost"] if lost else []
    return [*words, f"its hangar crew mends {hurt:,} damaged craft"] if hurt else words


def less_lost_craft(design: Design, battle: Battle, carrier: Ship) -> Design:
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
    design = less_lost_craft(design or with_everybody_back(ship, battle.book).design, battle, ship)
    alone = replace(new_battle(battle.book, rulings=campaign.rulings), sides=battle.sides)
    if ship.out == "waiting":
        ship = replace(ship, out="")
    nothing = carry_over.repairs(battle.book)[0].value
    figures = terms.figures.get(ship.id, EMPTY)
    return carry_over.with_carried(alone, battle, ship, nothing, design, figures)


def about(campaign: Campaign, battle: Battle, homecomer: Homecomer, terms: Terms) -> str:
    """What the GM is told of it before agreeing."""
    ship, fate = homecomer.ship, fate_of(homecomer, terms)
    if fate in ARRIVES:
        alone = arriving(campaign, battle, homecomer, terms)
        words = party.condition_in_words(alone, alone.ships[0])
        return " · ".join((words, *_craft_in_words(battle, ship)))
    words = f"It is {ship.out}." if ship.out and ship.on_board else ""
    aboard = people.people(ship.design)
    if fate != "left" and aboard:
        words += f" {'Ashore' if fate == 'lost' else 'Dead'}: {joined(aboard)}."
    return words.strip() or "It does not come to the campaign."
