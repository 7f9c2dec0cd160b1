"""The turn: declarations, fuel, seven steps in initiative order, and its end (EX-05 to EX-10)."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from ...battle.menus import Menu, Offer, Order
from ...battle.state import Decision, Step, Turns
from ...dice.sources import Dice, Scribe
from ...values import NOBODY, ShipId
from .boarding import Board, Inside
from .catalogue import STEPS, WEAPONS, Weapon
from .closing import will_close
from .declare import Declare, busy, summary
from .defeat import judged, tidied
from .ecm import Control, defences, grip, subject, will_control
from .escape import Escape
from .kit import TURN_DAYS, kit_of
from .levels import levels, mode_function, spare_fuel, works
from .ramming import Ram
from .repairs import Repair
from .rolls import initiative_roll
from .salvo import at_once, decided
from .state import ESCAPES, Fight, Plan, Stance, Vessel, plan_of, sharing
from .systems import DISABLED, WHOLE
from .weapons import Arrive, Fire, chosen, due_flight, may_fire, shots

Number = Annotated[int, Meta(ge=1, le=len(STEPS))]
ECM_STEP, RAM_STEP, BOARD_STEP, BOMB_STEP = 1, 2, 4, 6
FIRED_IN = {weapon.step: weapon.system for weapon in WEAPONS.values()}
_ATTACKS: dict[int, Callable[[int], Step]] = {ECM_STEP: Control, RAM_STEP: Ram, BOARD_STEP: Board}
PHASES = {number: f"Step {number}: {name}" for number, name in enumerate(STEPS, 1)}


class Declarations(Turns, frozen=True, tag="declarations"):
    def turn(self, battle: Fight, ship: Vessel) -> tuple[Step, ...]:
        return () if ship.out else (Declare(ship.id),)


class NewTurn(Step, frozen=True, tag="new_turn"):
    def run(self, battle: Fight, dice: Dice) -> Fight:
        if len(battle.sides_left()) < 2:
            return decided(replace(battle, agenda=(*battle.agenda, self)))
        battle = battle.next_round(dice)
        return replace(
            battle,
            phase="Declarations",
            order=tuple(sorted(battle.order)),
            shared=replace(battle.shared, spent=()),
            agenda=(*_TURN, *battle.agenda),
        )


@lru_cache(maxsize=4096)
def _stance(plan: Plan, units: int, shields: bool) -> Stance:
    fights = plan.move not in ESCAPES
    closing = plan.ramming and fights, plan.boarding and fights
    return Stance(plan.target, plan.ecm[:units], shields, plan.move, *closing, busy(plan))


class Reveal(Step, frozen=True, tag="reveal"):
    """EX-05, EX-10: the declarations take effect together, and fuel is paid."""

    def run(self, battle: Fight, dice: Dice) -> Fight:
        dice.say("The declarations are revealed | EX-05")
        if battle.shared.mines:
            battle = sharing(battle, mines=())
        for ship in battle.ships:
            if ship.state.grapple or "control" in ship.state.stance.ecm:
                battle = _released(battle, ship, dice)
        ships, dry = list(battle.ships), []
        for ship in battle.active():
            if ship.state.fuel < TURN_DAYS:
                dry.append(ship.id)
            else:
                ships[ship.id] = _paid(battle, ship, dice)
        battle = replace(battle, ships=tuple(ships))
        for ship_id in dry:
            battle = judged(battle.altered(ship_id, dry=True), ship_id, dice)
        battle = tidied(battle, dice)
        return decided(battle) if dry else battle


def _released(battle: Fight, ship: Vessel, log: Scribe) -> Fight:
    """EX-17, EX-27: without the control and the grapple that the ship has given up."""
    plan = plan_of(battle, ship.id)
    if plan.let_go and ship.state.grapple:
        log.alert("{} lets go of {} | EX-27", ship, battle.ships[ship.state.grapple.target])
        battle = battle.altered(ship.id, grapple=None)
    if found := grip(battle, ship):
        victim, hold = found
        if "control" not in plan.ecm or plan.control != hold.system:
            log.note("{0} releases the {2} of {1} | EX-17", ship, victim, subject(hold.system))
            held = tuple(other for other in victim.state.held if other != hold)
            battle = battle.altered(victim.id, held=held)
    return battle


def _paid(battle: Fight, ship: Vessel, log: Scribe) -> Vessel:
    plan, kit, state = plan_of(battle, ship.id), kit_of(ship.design), ship.state
    shields = plan.shields and works(kit, state, "shields") and spare_fuel(state) >= 2 * TURN_DAYS
    fuel = state.fuel - TURN_DAYS * (1 + shields)
    state = replace(state, stance=_stance(plan, kit.units, shields), fuel=fuel, tries=0)
    if state.cloaked and mode_function(state, "hide") < DISABLED:
        log.alert("{} comes out of hiding | EX-20", ship)
        state = replace(state, cloaked=False)
    if log.logs:
        working = summary(ship, replace(plan, shields=shields)) or "no ECM or shields", fuel
        if plan.target == NOBODY:
            log.note("{} has no target | {} · {} days of fuel left", ship, *working)
        else:
            target = battle.ships[plan.target]
            log.note("{} targets {} | {} · {} days of fuel left", ship, target, *working)
    return replace(ship, state=state)


def _declared(battle: Fight, ship: Vessel, system: str) -> tuple[Vessel, Weapon] | None:
    """The target, and the way in which a system was declared to fire at it."""
    aim = ship.state.stance.target
    if aim == NOBODY or (ship.id, system) in battle.shared.spent:
        return None
    target = battle.ships[aim]
    weapon = chosen(battle, ship, target, system, getattr(plan_of(battle, ship.id), system))
    return (target, weapon) if weapon else None


def actors(battle: Fight, number: int) -> list[int]:
    """EX-06: the ships that attack in one of the seven steps."""
    ships, system, found = battle.ships, FIRED_IN.get(number), []
    arrivals = number == BOMB_STEP and battle.shared.flights
    for ship_id in battle.order:
        ship = ships[ship_id]
        stance = ship.state.stance
        acts: object
        if system:
            aimed = system in kit_of(ship.design).arms and _declared(battle, ship, system)
            acts = aimed and may_fire(battle, ship, *aimed) and shots(battle, ship, *aimed)
        elif number == ECM_STEP:
            acts = "control" in stance.ecm and will_control(battle, ship)
        elif number == RAM_STEP:
            acts = stance.ramming and will_close(battle, ship, "ramming")
        else:
            acts = stance.boarding and will_close(battle, ship, "boarding")
        if acts or (arrivals and due_flight(battle, ship_id)):
            found.append(ship_id)
    return found


class Acting(Step, frozen=True, tag="acting"):
    """Gives each of `ships` its attack in one step, in the order as it now stands."""

    number: Number
    ships: tuple[ShipId, ...]

    def run(self, battle: Fight, dice: Dice) -> Fight:
        waiting, number = list(self.ships), self.number
        for ship in battle.order:
            if ship in waiting:
                waiting.remove(ship)
                break
        else:
            return battle
        if waiting:
            battle = battle.then(Acting(number, tuple(waiting)))
        if number not in FIRED_IN:
            return battle.then(_ATTACKS[number](ship))
        aimed = _declared(battle, battle.ships[ship], FIRED_IN[number])
        fire = aimed and Fire(ship, aimed[0].id, aimed[1].key)
        if number == BOMB_STEP and battle.shared.flights:
            return (battle.then(fire) if fire else battle).then(Arrive(ship))
        return at_once(battle, fire, dice) if fire else battle


class Initiative(Step, frozen=True, tag="initiative"):
    """EX-07: `ranks` runs from first to last, and ships that share a rank roll for it."""

    number: Number
    ranks: tuple[tuple[ShipId, ...], ...]

    def run(self, battle: Fight, dice: Dice) -> Fight:
        if dice.logs and len(self.ranks) == 1:
            dice.say("{}: initiative | EX-07", PHASES[self.number])
        ranks: list[tuple[int, ...]] = []
        for rank in self.ranks:
            if len(rank) == 1:
                ranks.append(rank)
                continue
            rolled: dict[int, tuple[int, ...]] = {}
            for ship in rank:
                lag = -dice.ask(initiative_roll(ship, levels(battle.ships[ship])))
                rolled[lag] = (*rolled[lag], ship) if lag in rolled else (ship,)
            for lag in sorted(rolled):
                ranks.append(rolled[lag])
        first = sum(ranks, ())
        if len(first) > len(ranks):
            return battle.then(Initiative(self.number, tuple(ranks)))
        order = (
            first if len(first) == len(battle.ships) else tuple(dict.fromkeys(first + battle.order))
        )
        return at_once(replace(battle, order=order), Acting(self.number, first), dice)


class Stage(Step, frozen=True, tag="stage"):
    """Goes on to the next of the seven steps in which anybody acts, from `number`."""

    number: Number
    begun: bool = False  # the GM has already been asked

    def run(self, battle: Fight, dice: Dice) -> Fight:
        for number in range(self.number, len(STEPS) + 1):
            acting = tuple(actors(battle, number))
            steps = defences(battle, bool(acting)) if number == ECM_STEP else []
            if not (acting or steps):
                continue
            if battle.rulings["step_by_step"] and not self.begun:
                pause = NextStep(acting[0] if acting else battle.active()[0].id, number)
                return replace(battle, phase=PHASES[number]).then(pause)
            if number < len(STEPS):
                steps.append(Stage(number + 1))
            battle = replace(battle, phase=PHASES[number], agenda=(*steps, *battle.agenda))
            first = Initiative(number, (acting,)) if len(acting) > 1 else Acting(number, acting)
            return at_once(battle, first, dice)
        return battle


class NextStep(Decision, frozen=True, tag="next_step"):
    """Waits for the GM, when the steps are taken one at a time."""

    number: Number
    referee: ClassVar[bool] = True

    def waits(self, battle: Fight) -> bool:
        return battle.rulings["step_by_step"] and battle.ships[self.ship].on_board

    def run(self, battle: Fight, dice: Dice) -> Fight:
        return battle.then(Stage(self.number, begun=True))

    def menu(self, battle: Fight, draft: Order) -> Menu:
        offer = Offer("go", f"Run step {self.number}", STEPS[self.number - 1], rule="EX-06")
        return Menu(PHASES[self.number], (offer,))

    def apply(self, battle: Fight, order: Order, log: Scribe) -> Fight:
        return battle.then(Stage(self.number, begun=True))


class EndOfTurn(Step, frozen=True, tag="end_of_turn"):
    """EX-05: breaches and boarding, then repairs, then escapes."""

    def run(self, battle: Fight, dice: Dice) -> Fight:
        boarders, repairs, escapes = [], [], []
        for ship in battle.active():
            state = ship.state
            if state.grapple:
                boarders.append(Inside(ship.id))
            if state.stance.busy and state.function != WHOLE:
                repairs.append(Repair(ship.id, state.stance.busy))
            if state.stance.move in ESCAPES:
                escapes.append(Escape(ship.id))
        agenda = (*boarders, *repairs, *escapes, *battle.agenda)
        return replace(battle, phase="End of turn", agenda=agenda)


_TURN = (Declarations(), Reveal(), Stage(ECM_STEP), EndOfTurn(), NewTurn())
