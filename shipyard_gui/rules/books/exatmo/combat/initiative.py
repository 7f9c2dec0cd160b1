"""Who acts in each of the seven steps, and in what order (EX-06, EX-07)."""

from collections.abc import Callable, Iterable
from itertools import chain, groupby
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.engine import behind, run_on
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.wings import identity
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, ShipId

from ..design.catalogue import STEPS, WEAPONS
from ..design.spec import spec_of
from ..state import Battle, Ship, go_on, plan_of, spent_by
from .attacks import Arrive, Fire, Ready, chosen_weapon, due_flight, fire, may_fire, shots
from .boarding import Board
from .closing import will_close
from .condition import condition_of
from .ecm import Control, will_control
from .ramming import Ram
from .rolls import initiative_roll

StepNumber = Annotated[int, Meta(ge=1, le=len(STEPS))]
ECM_STEP, RAM_STEP, BOARD_STEP, BOMB_STEP = 1, 2, 4, 6
FIRED_IN = {weapon.step: weapon.system for weapon in WEAPONS.values()}
_ATTACKS: dict[int, Callable[[int], Step]] = {ECM_STEP: Control, RAM_STEP: Ram, BOARD_STEP: Board}
PHASES = {number: f"Step {number}: {name}" for number, name in enumerate(STEPS, 1)}

Actors = dict[int, Ready | None]  # the ships that act in a step, each with what it can fire in it
Ranks = tuple[tuple[int, ...], ...]


def _ready_fire(battle: Battle, ship: Ship, system: str) -> Ready | None:
    """What a system was declared to fire, if it can."""
    aim = ship.state.stance.target
    if aim == NOBODY:
        return None
    target = battle.ships[aim]
    weapon = chosen_weapon(battle, ship, target, system, getattr(plan_of(battle, ship.id), system))
    if weapon and may_fire(battle, ship, target, weapon):
        count = shots(battle, ship, target, weapon)
        return (target, weapon, count) if count else None
    return None


def actors(battle: Battle, number: int) -> Actors:
    """EX-06: the ships that attack in one of the seven steps."""
    ships, order = battle.ships, battle.order
    found: Actors = {}
    if system := FIRED_IN.get(number):
        for ship_id in order:
            ship = ships[ship_id]
            armed = system in spec_of(ship.design).arms
            if armed and (ready := _ready_fire(battle, ship, system)):
                found[ship_id] = ready
        if number == BOMB_STEP and battle.shared.flights:
            due = {flight.ship for flight in battle.shared.flights if flight.due <= battle.round}
            return {ship: found.get(ship) for ship in order if ship in found or ship in due}
        return found
    for ship_id in order:
        ship = ships[ship_id]
        stance = ship.state.stance
        if number == ECM_STEP:
            acts = "control" in stance.ecm and will_control(battle, ship)
        elif number == RAM_STEP:
            acts = stance.ramming and will_close(battle, ship, "ramming")
        else:
            acts = stance.boarding and will_close(battle, ship, "boarding")
        if acts:
            found[ship_id] = None
    return found


def _as_they_are_now(battle: Battle, number: int, ships: Iterable[int]) -> Actors:
    """For ships that were found to act before a pause, in which anything may have changed."""
    if system := FIRED_IN.get(number):
        return {ship: _ready_fire(battle, battle.ships[ship], system) for ship in ships}
    return dict.fromkeys(ships)


def in_the_open(battle: Battle, number: int, acting: Actors) -> list[int]:
    """Those that an enemy could know are to act in a step: they are seen, and lay no mine."""
    seen = []
    for ship_id, ready in acting.items():
        ship = battle.ships[ship_id]
        if ship.hidden or ship.state.cloaked:
            continue
        lays = ready and ready[1].spotted_on
        if not lays or (number == BOMB_STEP and due_flight(battle, ship_id)):
            seen.append(ship_id)
    return seen


def begin_step(battle: Battle, number: int, acting: Actors, dice: Dice) -> Battle:
    ships = tuple(acting)
    if not dice.runs_on:
        return battle.then(Initiative(number, (ships,)) if ships[1:] else Acting(number, ships))
    if len(ships) > 1:
        return _roll_initiative(battle, number, (ships,), acting, dice)
    return _take_turns(battle, number, ships, False, acting, dice)


class Acting(Step, frozen=True, tag="acting"):
    """Gives each of `ships` its attack in one step, in the order as it now stands."""

    number: StepNumber
    ships: tuple[ShipId, ...]
    in_secret: bool = False  # some act in secret, so they go as listed, whatever order is shown

    def run(self, battle: Battle, dice: Dice) -> Battle:
        number, ships = self.number, self.ships
        if not (self.in_secret or _follow_each_other(ships, battle.order)):
            ships = tuple(filter(set(ships).__contains__, battle.order))
        return _take_turns(battle, number, ships, self.in_secret, {}, dice)


def _follow_each_other(ships: tuple[int, ...], order: tuple[int, ...]) -> bool:
    """As they do in `order` unless the GM has changed it. This is quicker to see than to sort."""
    try:
        start = order.index(ships[0])
    except (IndexError, ValueError):
        return False
    return order[start : start + len(ships)] == ships


def _take_turns(
    battle: Battle, number: int, ships: tuple[int, ...], in_secret: bool, acting: Actors, dice: Dice
) -> Battle:
    """The attack of the first of `ships`, with the rest to follow.

    What `acting` has that a ship can fire holds until a ship changes, or it fires that early.
    """
    agenda, fleet, system = battle.agenda, battle.ships, FIRED_IN.get(number)
    for ship_id in ships:
        ship = battle.ships[ship_id]
        if not system:
            battle = go_on(battle, _ATTACKS[number](ship_id), dice)
        elif number == BOMB_STEP and battle.shared.flights:  # those that land make room for more
            declared = _declared_bombs(battle, ship)
            steps = (Arrive(ship_id), declared) if declared else (Arrive(ship_id),)
            battle = run_on(battle, steps, dice)
        elif system not in spent_by(battle, ship_id):
            ready = acting.get(ship_id) if battle.ships is fleet else None
            if ready := ready or _ready_fire(battle, ship, system):
                battle = fire(battle, ship, ready, dice)
        if battle.agenda is not agenda or battle.result or not dice.runs_on:
            rest = ships[ships.index(ship_id) + 1 :]
            return behind(battle, agenda, (Acting(number, rest, in_secret),)) if rest else battle
    return battle


def _declared_bombs(battle: Battle, ship: Ship) -> Fire | None:
    aim = ship.state.stance.target
    if aim == NOBODY:
        return None
    weapon = chosen_weapon(battle, ship, battle.ships[aim], "bombs", plan_of(battle, ship.id).bombs)
    return Fire(ship.id, aim, weapon.key) if weapon else None


class Initiative(Step, frozen=True, tag="initiative"):
    """EX-07: `ranks` runs from first to last, and ships that share a rank roll for it.

    What can be seen of it goes as if those that act in secret were not there.
    """

    number: StepNumber
    ranks: tuple[tuple[ShipId, ...], ...]

    def run(self, battle: Battle, dice: Dice) -> Battle:
        acting = _as_they_are_now(battle, self.number, chain(*self.ranks))
        return _roll_initiative(battle, self.number, self.ranks, acting, dice)


def _ranked(battle: Battle, rank: tuple[int, ...], seen: set[int], dice: Dice) -> Ranks:
    """Ships that share a rank, by one roll each. A wing rolls once."""
    ships = battle.ships
    if ships[rank[0]].wing and len({identity(battle, ship) for ship in rank}) == 1:
        return tuple(zip(rank))
    totals: dict[int, int] = {}  # by ship
    of_wings: dict[int, int] = {}
    shown = seen if len(seen.intersection(rank)) > 1 else ()
    for place in rank:
        ship = ships[place]
        if ship.wing and (wing := identity(battle, place)) in of_wings:
            totals[place] = of_wings[wing]
            continue
        totals[place] = dice.ask(initiative_roll(place, condition_of(ship), place in shown))
        if ship.wing:
            of_wings[wing] = totals[place]
    order = sorted(rank, key=totals.__getitem__, reverse=True)
    if len({*totals.values()}) == len(rank):
        return tuple(zip(order))
    return tuple([tuple(tied) for _, tied in groupby(order, totals.__getitem__)])


def _roll_initiative(
    battle: Battle, number: int, ranks: Ranks, acting: Actors, dice: Dice
) -> Battle:
    seen = set(in_the_open(battle, number, acting))
    if dice.logs and len(ranks) == 1 and len(seen) > 1:
        dice.say("{}: initiative | EX-07", PHASES[number])
    while True:
        settled: list[tuple[int, ...]] = []
        for rank in ranks:
            settled += _ranked(battle, rank, seen, dice) if len(rank) > 1 else (rank,)
        ranks, order = tuple(settled), tuple(chain(*settled))
        if len(order) == len(ranks):
            break
        if not dice.runs_on:
            return battle.then(Initiative(number, ranks))
    in_secret, shown = len(seen) < len(order), order
    if in_secret:
        shown = tuple(filter(seen.__contains__, order)) if len(seen) > 1 else ()
    if shown and shown != battle.order:
        if len(shown) < len(battle.ships):  # the rest follow as they were
            shown = tuple(dict.fromkeys(shown + battle.order))
        battle = replace(battle, order=shown)
    if dice.runs_on:
        return _take_turns(battle, number, order, in_secret, acting, dice)
    return battle.then(Acting(number, order, in_secret))
