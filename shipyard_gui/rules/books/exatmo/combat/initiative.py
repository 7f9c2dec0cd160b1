"""Who acts in each of the seven steps, and in what order (EX-06, EX-07)."""

from collections.abc import Callable
from itertools import chain
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.wings import identity
from shipyard_gui.rules.dice.secret_rolls import behind_the_screen
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, ShipId

from ..design.catalogue import STEPS, WEAPONS, Weapon
from ..state import Battle, Ship, go_on, plan_of, spent_by
from .attacks import LAUNCHERS, Arrive, Fire, chosen_weapon, due_flight, may_fire, shots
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


def _declared_fire(battle: Battle, ship: Ship, system: str) -> tuple[Ship, Weapon] | None:
    """The target, and the way in which a system was declared to fire at it."""
    aim = ship.state.stance.target
    if aim == NOBODY or system in spent_by(battle, ship.id):
        return None
    target = battle.ships[aim]
    weapon = chosen_weapon(battle, ship, target, system, getattr(plan_of(battle, ship.id), system))
    return (target, weapon) if weapon else None


def actors(battle: Battle, number: int) -> list[int]:
    """EX-06: the ships that attack in one of the seven steps."""
    ships, order, found = battle.ships, battle.order, []
    if system := FIRED_IN.get(number):
        for ship_id in order:
            ship = ships[ship_id]
            armed = system in condition_of(ship).spec.arms
            if armed and (aimed := _declared_fire(battle, ship, system)):
                target, weapon = aimed
                if may_fire(battle, ship, target, weapon) and shots(battle, ship, target, weapon):
                    found.append(ship_id)
        if number == BOMB_STEP and battle.shared.flights:
            due = {flight.ship for flight in battle.shared.flights if flight.due <= battle.round}
            return list(filter(due.union(found).__contains__, order))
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
            found.append(ship_id)
    return found


def acts_openly(battle: Battle, ship: Ship, number: int) -> bool:
    """Whether an enemy could know that a ship is to act in a step: it is seen, and lays no mine."""
    if ship.hidden or ship.state.cloaked:
        return False
    system = FIRED_IN.get(number, "")
    aimed = _declared_fire(battle, ship, system) if system in LAUNCHERS else None
    if aimed and aimed[1].spotted_on:
        return number == BOMB_STEP and due_flight(battle, ship.id) is not None
    return True


class Acting(Step, frozen=True, tag="acting"):
    """Gives each of `ships` its attack in one step, in the order as it now stands."""

    number: StepNumber
    ships: tuple[ShipId, ...]
    in_secret: bool = False  # some act in secret, so they go as listed, whatever order is shown

    def run(self, battle: Battle, dice: Dice) -> Battle:
        number, ships = self.number, self.ships
        if not (self.in_secret or _follow_each_other(ships, battle.order)):
            ships = tuple(filter(set(ships).__contains__, battle.order))
        return take_turns(battle, number, ships, self.in_secret, dice) if ships else battle


def _follow_each_other(ships: tuple[int, ...], order: tuple[int, ...]) -> bool:
    """As they do in `order` unless the GM has changed it. This is quicker to see than to sort."""
    try:
        start = order.index(ships[0])
    except (IndexError, ValueError):
        return False
    return order[start : start + len(ships)] == ships


def take_turns(
    battle: Battle, number: int, ships: tuple[int, ...], in_secret: bool, dice: Dice
) -> Battle:
    """The attack of the first of `ships`, with the rest to follow."""
    ship = ships[0]
    if len(ships) > 1:
        battle = battle.then(Acting(number, ships[1:], in_secret))
    if number not in FIRED_IN:
        return go_on(battle, _ATTACKS[number](ship), dice)
    aimed = _declared_fire(battle, battle.ships[ship], FIRED_IN[number])
    fire = aimed and Fire(ship, aimed[0].id, aimed[1].key)
    if number == BOMB_STEP and battle.shared.flights:
        if fire:
            battle = battle.then(fire)
        return battle.then(Arrive(ship))
    return fire.run(battle, dice) if fire else battle


class Initiative(Step, frozen=True, tag="initiative"):
    """EX-07: `ranks` runs from first to last, and ships that share a rank roll for it.

    What can be seen of it goes as if those that act in secret were not there.
    """

    number: StepNumber
    ranks: tuple[tuple[ShipId, ...], ...]

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ships, number = battle.ships, self.number
        seen = {s for rank in self.ranks for s in rank if acts_openly(battle, ships[s], number)}
        if dice.logs and len(self.ranks) == 1 and len(seen) > 1:
            dice.say("{}: initiative | EX-07", PHASES[number])
        ranks: list[tuple[int, ...]] = []
        for rank in self.ranks:
            if len(rank) == 1:
                ranks.append(rank)
                continue
            if ships[rank[0]].wing and len({identity(battle, ship) for ship in rank}) == 1:
                ranks += [(ship,) for ship in rank]
                continue
            rolled: dict[int, int] = {}  # a wing rolls once
            by_total: dict[int, tuple[int, ...]] = {}
            contested = len(seen.intersection(rank)) > 1
            for ship in rank:
                wing = identity(battle, ship) if ships[ship].wing else ship
                if wing not in rolled:
                    roll = initiative_roll(ship, condition_of(ships[ship]))
                    shown = contested and ship in seen
                    rolled[wing] = dice.ask(roll if shown else behind_the_screen(roll))
                total = rolled[wing]
                by_total[total] = (*by_total[total], ship) if total in by_total else (ship,)
            for total in sorted(by_total, reverse=True):
                ranks.append(by_total[total])
        order = acting = tuple(chain(*ranks))
        if len(acting) > len(ranks):
            return battle.then(Initiative(number, tuple(ranks)))
        in_secret = len(seen) < len(acting)
        if in_secret:
            order = tuple(filter(seen.__contains__, acting)) if len(seen) > 1 else ()
        if order:
            if len(order) < len(ships):  # the rest follow as they were
                order = tuple(dict.fromkeys(order + battle.order))
            battle = replace(battle, order=order)
        if dice.runs_on:
            return take_turns(battle, number, acting, in_secret, dice)
        return battle.then(Acting(number, acting, in_secret))
