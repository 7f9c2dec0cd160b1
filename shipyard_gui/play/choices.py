"""A waiting ship's choices by number, so that a player can call one out and the GM can type it.

An offer's number takes it, and a switch's flips it. Any other setting's opens its options, which
are then numbered in their turn.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ..rules.battle.menus import MOVE, Menu, Offer
from ..rules.battle.secrets import confidants, unseen_by_players, view
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle, Decision
from ..rules.crew.stations import Station, has_people, shares, stations
from ..rules.design.fields import Choice, Choices, Field, Number, Option, Switch
from ..rules.hexes import distance
from ..rules.registry import book

TARGET = "target"  # the key of the setting that stands for a menu's targets
_MOST_OPTIONS = 24


class Numbered(Struct, frozen=True):
    number: int  # 0 for an offer that is refused
    who: str  # whose station it is, or nothing for the whole ship's
    choice: Offer | Field


def options_of(setting: Field) -> tuple[Option, ...]:
    """What its number opens, from 1 up."""
    kind = setting.kind
    if isinstance(kind, Choice | Choices):
        return kind.options[:_MOST_OPTIONS]
    if isinstance(kind, Number) and kind.high - kind.low < _MOST_OPTIONS:
        return tuple(Option(value, str(value)) for value in range(kind.low, kind.high + 1))
    return ()


def is_picked(setting: Field, option: Option) -> bool:
    if isinstance(setting.kind, Choices):
        picked: Any = setting.default
        return option.value in picked
    return bool(option.value == setting.default)


def after_picking(setting: Field, option: Option) -> Any:
    """The setting's new value. Where several may be picked, that option is added or taken out."""
    if not isinstance(setting.kind, Choices):
        return option.value
    options = setting.kind.options
    return tuple(each.value for each in options if is_picked(setting, each) != (each == option))


def whose(battle: Battle, ship: Ship, station: Station | None, post: str) -> str:
    """Where nobody aboard has a name, a post that is not in the list of hands goes by its own."""
    if station or has_people(battle, ship):
        return station.who if station else ""
    return next((each.label for each in book(battle.book).crew.posts if each.key == post), "")


def _target(battle: Battle, ship: Ship, menu: Menu) -> Iterator[Field]:
    if len(menu.targets) > 1:
        ships = [battle.ships[target] for target in menu.targets]
        if len(ships) > _MOST_OPTIONS:  # only the nearest can have numbers
            ships.sort(key=lambda each: (each.id != menu.target, distance(ship.at, each.at)))
        options = tuple(Option(each.id, each.name) for each in ships)
        yield Field(TARGET, "Target", Choice(options), menu.target)


def _known_verbs(battle: Battle, waiting: Decision, menu: Menu) -> set[str]:
    """An offer that is there only because of an unseen ship is for the GM alone."""
    if gone := unseen_by_players(battle):
        menu = waiting.menu(view(battle, confidants(battle), gone), menu.order(""))
    return {offer.verb for offer in menu.offers}


def is_the_players(battle: Battle, waiting: Decision) -> bool:
    """Whether all at the table may see this choice being made."""
    ship = battle.ships[waiting.ship]
    return not waiting.referee and not ship.bot and ship.side in confidants(battle)


def numbered_choices(battle: Battle, waiting: Decision, menu: Menu) -> tuple[Numbered, ...]:
    """The whole ship's first, then each station's. There are none unless it is the players'."""
    if not is_the_players(battle, waiting):
        return ()
    known = _known_verbs(battle, waiting, menu) - {MOVE}
    ship = battle.ships[waiting.ship]
    listed: list[tuple[str, Offer | Field]] = [("", each) for each in _target(battle, ship, menu)]
    for share in shares(battle, ship, menu):
        offers = [offer for offer in share.offers if offer.verb in known and not offer.minor]
        settings = [s for s in share.settings if isinstance(s.kind, Switch) or options_of(s)]
        choices: list[Offer | Field] = [*offers, *settings]
        listed += [(whose(battle, ship, share.station, each.post), each) for each in choices]
    aboard = [station.who for station in stations(battle, ship)]
    listed.sort(key=lambda each: (bool(each[0]), each[0] not in aboard))
    found, count = [], 0
    for who, choice in listed:
        refused = isinstance(choice, Offer) and bool(choice.refusal)
        count += not refused
        found.append(Numbered(0 if refused else count, who, choice))
    return tuple(found)
