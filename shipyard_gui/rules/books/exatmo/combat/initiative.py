"""Who acts in each of the seven steps, and in what order (EX-06, EX-07)."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.secret_rolls import behind_the_screen
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, ShipId

from ..design.catalogue import STEPS, WEAPONS, Weapon
from ..state import Battle, Ship, plan_of
from .attacks import Arrive, Fire, chosen_weapon, due_flight, may_fire, shots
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
    if aim == NOBODY or (ship.id, system) in battle.shared.spent:
        return None
    target = battle.ships[aim]
    weapon = chosen_weapon(battle, ship, target, system, getattr(plan_of(battle, ship.id), system))
    return (target, weapon) if weapon else None


def _will_fire(battle: Battle, ship: Ship, system: str) -> bool:
    if system not in condition_of(ship).spec.arms:
        return False
    declared = _declared_fire(battle, ship, system)
    if declared is None:
        return False
    target, weapon = declared
    return may_fire(battle, ship, target, weapon) and shots(battle, ship, target, weapon) > 0


def actors(battle: Battle, number: int) -> list[int]:
    """EX-06: the ships that attack in one of the seven steps."""
    ships, system, found = battle.ships, FIRED_IN.get(number), []
    arrivals = number == BOMB_STEP and battle.shared.flights
    for ship_id in battle.order:
        ship = ships[ship_id]
        if system:
            acts = _will_fire(battle, ship, system)
        elif number == ECM_STEP:
            acts = "control" in ship.state.stance.ecm and will_control(battle, ship)
        elif number == RAM_STEP:
            acts = ship.state.stance.ramming and will_close(battle, ship, "ramming")
        else:
            acts = ship.state.stance.boarding and will_close(battle, ship, "boarding")
        if acts or (arrivals and due_flight(battle, ship_id)):
            found.append(ship_id)
    return found


def acts_openly(battle: Battle, ship: Ship, number: int) -> bool:
    """Whether an enemy could know that a ship is to act in a step: it is seen, and lays no mine."""
    if ship.hidden or ship.state.cloaked:
        return False
    aimed = _declared_fire(battle, ship, FIRED_IN[number]) if number in FIRED_IN else None
    if aimed and aimed[1].spotted_on:
        return number == BOMB_STEP and due_flight(battle, ship.id) is not None
    return True


class Acting(Step, frozen=True, tag="acting"):
    """Gives each of `ships` its attack in one step, in the order as it now stands."""

    number: StepNumber
    ships: tuple[ShipId, ...]
    in_secret: bool = False  # some act in secret, so they go as listed, whatever order is shown

    def run(self, battle: Battle, dice: Dice) -> Battle:
        waiting, number = list(self.ships), self.number
        for ship in self.ships if self.in_secret else battle.order:
            if ship in waiting:
                waiting.remove(ship)
                break
        else:
            return battle
        if waiting:
            battle = battle.then(Acting(number, tuple(waiting), self.in_secret))
        if number not in FIRED_IN:
            return battle.then(_ATTACKS[number](ship))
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
        if len(self.ranks) == 1 and len(seen) > 1:
            dice.say("{}: initiative | EX-07", PHASES[self.number])
        ranks: list[tuple[int, ...]] = []
        for rank in self.ranks:
            if len(rank) == 1:
                ranks.append(rank)
                continue
            by_total: dict[int, tuple[int, ...]] = {}
            contested = len(seen.intersection(rank)) > 1
            for ship in rank:
                roll = initiative_roll(ship, condition_of(ships[ship]))
                total = dice.ask(roll if contested and ship in seen else behind_the_screen(roll))
                by_total[total] = (*by_total[total], ship) if total in by_total else (ship,)
            for total in sorted(by_total, reverse=True):
                ranks.append(by_total[total])
        order = acting = sum(ranks, ())
        if len(acting) > len(ranks):
            return battle.then(Initiative(self.number, tuple(ranks)))
        in_secret = len(seen) < len(acting)
        if in_secret:
            order = tuple([ship for ship in acting if ship in seen]) if len(seen) > 1 else ()
        if len(order) < len(ships):  # the rest follow as they were
            order = tuple(dict.fromkeys(order + battle.order))
        return replace(battle, order=order).then(Acting(number, acting, in_secret))
