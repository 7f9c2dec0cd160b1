"""Launching a design's craft, a wing at a time, and landing them again.

Craft become ships as they are first launched. Once they have landed they are ships that are
"aboard", with their damage, and they share their carrier's fate.
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ..design.hangars import in_wings
from ..design.ship import Design
from ..dice.sources import Scribe
from ..hexes import DIRECTIONS, Hex, distance, on_map, shifted
from ..registry import book
from ..values import NOBODY, counted
from . import scenario, terrain, wings
from .menus import Menu, Offer, Order
from .prizes import ALONGSIDE
from .secrets import unseen
from .ship import Ship
from .state import Battle, Decision

LAUNCH, LAND = VERBS = ("launch wing", "land aboard")
CARRY_ON = "carry on"


class Ready(Struct, frozen=True):
    """A wing in a hangar: one that has not flown yet, or `craft` that have landed."""

    verb: str
    name: str
    design: Design
    count: int
    place: int = NOBODY  # among its carrier's wings
    craft: tuple[Ship, ...] = ()


def aboard(battle: Battle, carrier: Ship) -> list[Ship]:
    return [ship for ship in battle.ships if ship.out == "aboard" and ship.carrier == carrier.id]


def unflown(carrier: Ship) -> list[Ready]:
    if carrier.masked or not carrier.design.hangars:
        return []
    return [
        Ready(f"{LAUNCH} new {place}", "", wing.design, wing.count, place)
        for place, wing in enumerate(in_wings(carrier.design))
        if place not in carrier.launched
    ]


def in_hangars(battle: Battle, carrier: Ship) -> list[Ready]:
    """What it could launch, the fresh first."""
    found = unflown(carrier)
    for first in wings.one_each(battle, aboard(battle, carrier)) if carrier.launched else ():
        craft = tuple([s for s in wings.formation(battle, first) if s.carrier == carrier.id])
        name = wings.named(battle, first).name
        found.append(Ready(f"{LAUNCH} {first.id}", name, first.design, len(craft), craft=craft))
    return found


def craft_aboard(battle: Battle, carrier: Ship) -> int:
    return sum([wing.count for wing in in_hangars(battle, carrier)])


def home(battle: Battle, craft: Ship) -> Ship | None:
    """Its carrier, if that could take it aboard."""
    if craft.carrier == NOBODY:
        return None
    carrier = battle.ships[craft.carrier]
    return None if carrier.out or carrier.side != craft.side else carrier


def _is_armed(battle: Battle, carrier: Ship, wing: Ready) -> bool:
    rules = book(battle.book)
    fresh = replace(carrier, design=wing.design, state=rules.combat.fresh(wing.design))
    return any(rules.missions.reach(battle, craft) >= 0 for craft in wing.craft or (fresh,))


def has_armed_craft(battle: Battle, carrier: Ship) -> bool:
    return any(_is_armed(battle, carrier, wing) for wing in in_hangars(battle, carrier))


def _why_not_launch(battle: Battle, carrier: Ship, wing: Ready) -> str:
    if carrier.last_launch == battle.round:
        return "It has launched a wing this round"
    if not wing.craft and wing.count > scenario.room_left(battle):
        return "The battle has no room for more ships"
    return ""


def worth_launching(battle: Battle, carrier: Ship) -> Ready | None:
    """The wing that could go now and would fight."""
    for wing in in_hangars(battle, carrier):
        held = _why_not_launch(battle, carrier, wing) or any(craft.nerve for craft in wing.craft)
        if not held and _is_armed(battle, carrier, wing):
            return wing
    return None


def why_not_land(battle: Battle, craft: Ship, carrier: Ship) -> str:
    rules = book(battle.book)
    if rules.has_map and distance(craft.at, carrier.at) > ALONGSIDE:
        return "It must be in its carrier's hex, or the next"
    return "" if rules.missions.can_move(battle, craft) else "It cannot move"


def offers(battle: Battle, ship: Ship) -> list[Offer]:
    """One for each kind of wing that it could launch, and one to land."""
    found: dict[str, Offer] = {}
    for wing in in_hangars(battle, ship):
        craft = f"{wing.count} × {wing.design.name or wing.design.outline}"
        label = f"Launch {wing.name} again" if wing.name else f"Launch {craft}"
        why = _why_not_launch(battle, ship, wing)
        minor = bool(why) or not _is_armed(battle, ship, wing)
        detail = "One wing a round, on top of this ship's own turn"
        offer = Offer(wing.verb, label, detail, why, minor=minor, aimed=False)
        found.setdefault(label, replace(offer, names_ship=bool(wing.craft)))
    if carrier := home(battle, ship):
        label, why = f"Land on {carrier.name}", why_not_land(battle, ship, carrier)
        detail = "It is safe there, and keeps its damage"
        found[LAND] = Offer(LAND, label, detail, why, minor=bool(why), aimed=False)
    return list(found.values())


def _built(battle: Battle, carrier: Ship, wing: Ready) -> tuple[Battle, Sequence[Ship]]:
    """With the craft of a wing that has not flown yet as ships, and those ships."""
    first, name = len(battle.ships), wings.free_name(battle) if wing.count > 1 else ""
    battle = battle.put(replace(carrier, launched=(*carrier.launched, wing.place)))
    battle = scenario.with_ships(
        battle, wing.design, carrier.side, wing.count, carrier.at, carrier.hidden
    )
    alike = {key: getattr(carrier, key) for key in ("bot", "rolls", "morale")}
    craft = [replace(ship, wing=name, carrier=carrier.id, **alike) for ship in battle.ships[first:]]
    return battle, craft


def _berth(battle: Battle, carrier: Ship) -> Hex:
    """A hex beside it, off its bow if that is free. Unseen ships are not made room for."""
    blind = unseen(battle, carrier.side)
    taken = {s.at for s in battle.ships if s.on_board and not s.hidden and s.id not in blind}
    ways = (DIRECTIONS[(carrier.heading + turn) % 6] for turn in (1, -1, 2, -2, 0, 3))
    beside = (shifted(carrier.at, way) for way in ways)
    free = (at for at in beside if at not in taken and on_map(at))
    return next((at for at in free if not terrain.planet_at(battle, at)), carrier.at)


def launched(battle: Battle, carrier: Ship, wing: Ready, log: Scribe) -> Battle:
    """They come out beside it, last in the order. A hidden carrier's craft are hidden too."""
    craft: Sequence[Ship] = wing.craft
    if not craft:
        battle, craft = _built(battle, carrier, wing)
    at = _berth(battle, carrier)
    for ship in craft:
        alike = {key: getattr(carrier, key) for key in ("out", "heading", "hidden")}
        battle = battle.put(replace(ship, at=at, **alike))
    first, ids = wings.named(battle, battle.ships[craft[0].id]), [ship.id for ship in craft]
    log.say("{} launches {} | {}", carrier, first, counted(len(craft), "craft", "craft"))
    order = (*[ship for ship in battle.order if ship not in ids], *ids)
    return replace(battle, order=order if battle.started else battle.order)


def all_launched(battle: Battle) -> Battle:
    """As it would be with every craft out, for weighing the odds and for printing."""
    for carrier in battle.ships:
        if (carrier.launched or carrier.design.hangars) and carrier.in_play:
            for wing in in_hangars(battle, carrier):
                if wing.count <= scenario.room_left(battle):
                    battle = launched(battle, battle.ships[carrier.id], wing, Scribe())
    return battle


def carry_out(battle: Battle, decision: Decision, order: Order, log: Scribe) -> Battle:
    """Landing uses up the decision. After a launch it comes round again."""
    ship, rules = battle.ships[decision.ship], book(battle.book)
    if order.verb == LAND:
        carrier = battle.ships[ship.carrier]
        log.say("{} lands on {}", wings.named(battle, ship), carrier)
        for craft in wings.formation(battle, ship):
            if craft.carrier == carrier.id and not why_not_land(battle, craft, carrier):
                battle = battle.put(replace(craft, out="aboard", tows=NOBODY))
        return rules.combat.check_ending(battle, log)
    wing = next(wing for wing in in_hangars(battle, ship) if wing.verb == order.verb)
    battle = rules.missions.unhidden(battle.put(replace(ship, last_launch=battle.round)), ship.id)
    return launched(battle, battle.ships[ship.id], wing, log).then(decision)


class FlightDeck(Decision, frozen=True, tag="flight_deck"):
    """For a book to ask of a carrier that has no turn in which to launch."""

    bots_choose: ClassVar[str] = CARRY_ON

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        ready = () if ship.out else in_hangars(battle, ship)
        return any(not _why_not_launch(battle, ship, wing) for wing in ready)

    def menu(self, battle: Battle, draft: Order) -> Menu:
        stay = Offer(CARRY_ON, "Launch nothing", aimed=False)
        return Menu(
            "It cannot move, but may launch", (*offers(battle, battle.ships[self.ship]), stay)
        )

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        return battle
