"""A round, which the book calls a turn: declarations, fuel, seven steps, its end (EX-05, EX-10)."""

from functools import lru_cache
from operator import attrgetter
from typing import ClassVar

from msgspec.structs import replace

from shipyard_gui.rules.battle.engine import behind
from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.rounds import Rounds
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.battle.turns import Turns
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY

from ..design.catalogue import STEPS
from ..design.spec import TURN_DAYS, spec_of
from ..design.systems import DISABLED, WHOLE
from ..state import (
    CLOAKED,
    ESCAPES,
    Battle,
    Plan,
    Ship,
    Stance,
    go_on_behind,
    plan_of,
)
from .actors import ECM_STEP, FIRED_IN, Weapons, attackers, declared_weapons, firers
from .boarding import Inside, QuickFight
from .condition import burn, in_same_condition, mode_function, spare_fuel, works
from .contact import Contact, in_combat
from .ecm import defences, grip, subject
from .ending import drop_broken_ties, end_if_won, update_fate
from .initiative import PHASES, StepNumber, begin_step, in_the_open
from .movement import Escape
from .orders import Declare, plan_in_words
from .patches import Repair
from .plans import busy_mechanics
from .unmade import explain_unmade_attacks

_HIDDEN = attrgetter("hidden")


def _is_in_the_open(ship: Ship) -> bool:
    return not (ship.out or ship.hidden)


class Declarations(Turns, frozen=True, tag="declarations"):
    def turn(self, battle: Battle, ship: Ship) -> tuple[Step, ...]:
        return () if ship.out else (Declare(ship.id),)


class NewRound(Rounds, frozen=True, tag="new_turn"):
    def begin(self, battle: Battle, dice: Dice) -> Battle:
        if not (battle.contested or battle.played_on):
            return end_if_won(replace(battle, agenda=(*battle.agenda, self)))
        battle = battle.next_round(dice)
        crowd = len(battle.ships) > 2 and len(battle.where(_is_in_the_open)) > 2
        return replace(
            battle,
            phase="Declarations",
            order=tuple(sorted(battle.order)),
            shared=replace(battle.shared, spent=(), whim=dice.whim() if crowd else 0),
            agenda=(*_ROUND, *battle.agenda),
        )


@lru_cache(maxsize=4096)
def _stance(plan: Plan, units: int, shields: bool) -> Stance:
    fights = plan.move not in ESCAPES
    return Stance(
        target=plan.target,
        ecm=plan.ecm[:units],
        shields=shields,
        move=plan.move,
        ramming=plan.ramming and fights,
        boarding=plan.boarding and fights,
        busy=busy_mechanics(plan),
    )


class Reveal(Step, frozen=True, tag="reveal"):
    """EX-05, EX-10: the declarations take effect together, and fuel is paid."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        dice.say("The declarations are revealed | EX-05")
        if battle.shared.mines:
            battle = replace(battle, shared=replace(battle.shared, mines=()))
        tied = False  # whether any control may lose the unit that keeps it up
        for ship in battle.ships:
            controls = "control" in ship.state.stance.ecm
            if controls or (ship.state.grapple and plan_of(battle, ship.id).let_go):
                battle, tied = _let_go(battle, ship, dice), tied or controls
        ships, dry = list(battle.ships), []
        burning: dict[int, bool] = {}  # by side
        for ship in battle.ships:
            if ship.out:
                continue
            if (burns := burning.get(ship.side)) is None:
                burns = burning[ship.side] = in_combat(battle, ship)
            if burns and ship.state.fuel < TURN_DAYS:
                dry.append(ship.id)
            else:
                ships[ship.id] = _reveal_and_pay(battle, ship, burns, dice)
        battle = replace(battle, ships=tuple(ships))
        for ship_id in dry:
            battle = update_fate(battle.altered(ship_id, dry=True), ship_id, dice)
        if tied or dry:
            battle = drop_broken_ties(battle, dice)
        return end_if_won(battle) if dry else battle


def _let_go(battle: Battle, ship: Ship, log: Scribe) -> Battle:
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


def _reveal_and_pay(battle: Battle, ship: Ship, burns: bool, log: Scribe) -> Ship:
    plan, spec, state = plan_of(battle, ship.id), spec_of(ship.design), ship.state
    shields = plan.shields and works(spec, state, "shields") and spare_fuel(state) >= 2 * TURN_DAYS
    fuel = state.fuel - burn(shields) if burns else state.fuel
    stance = _stance(plan, spec.units, shields)
    state = replace(state, stance=stance, fuel=fuel, tries=0)
    if state.cloaked and mode_function(state, "hide") < DISABLED:
        log.alert("{} comes out of hiding | EX-20", ship)
        state = replace(state, cloaked=False)
    if log.logs:
        working = plan_in_words(ship, replace(plan, shields=shields)) or "no ECM or shields", fuel
        if plan.target == NOBODY:
            words = "has no target" if burns else "sees no enemy, and burns no fuel"
            log.note("{} {} | {} · {} days of fuel left", ship, words, *working)
        else:
            target = battle.ships[plan.target]
            log.note("{} targets {} | {} · {} days of fuel left", ship, target, *working)
    if stance.busy == ship.state.stance.busy:
        return in_same_condition(ship, state)
    return replace(ship, state=state)


class Stage(Step, frozen=True, tag="stage"):
    """Goes on to the next of the seven steps in which anybody acts, from `number`."""

    number: StepNumber
    begun: bool = False  # the GM has already been asked

    def run(self, battle: Battle, dice: Dice) -> Battle:
        agenda, asked = battle.agenda, self.begun
        declared: list[Weapons] = []  # by ship, while they are known to hold
        lurking = any(map(_HIDDEN, battle.ships)) or any(map(CLOAKED, battle.ships))
        for number in range(self.number, len(STEPS) + 1):
            if number in FIRED_IN:
                declared = declared or [declared_weapons(battle, ship) for ship in battle.ships]
                acting = firers(battle, number, declared)
            else:
                acting = attackers(battle, number)
            steps = defences(battle, bool(acting)) if number == ECM_STEP else ()
            if not (acting or steps):
                continue
            if not asked and battle.rulings["step_by_step"]:
                seen = in_the_open(battle, number, acting)
                seen += [step.ship for step in steps if not battle.ships[step.ship].hidden]
                if seen:  # a pause for what is done in secret would tell of it
                    return replace(battle, phase=PHASES[number]).then(NextStep(seen[0], number))
            if lurking or number not in FIRED_IN:
                declared = []
            battle, asked = begin_step(battle, number, acting, dice), False
            if steps or battle.agenda is not agenda or battle.result:
                battle = replace(battle, phase=PHASES[number])
                return behind(battle, agenda, (*steps, *_STAGES_AFTER[number]))
        return battle


class NextStep(Decision, frozen=True, tag="next_step"):
    """Waits for the GM, when the steps are taken one at a time."""

    number: StepNumber
    referee: ClassVar[bool] = True

    def waits(self, battle: Battle) -> bool:
        return battle.rulings["step_by_step"] and battle.ships[self.ship].on_board

    def run(self, battle: Battle, dice: Dice) -> Battle:
        return battle.then(Stage(self.number, begun=True))

    def menu(self, battle: Battle, draft: Order) -> Menu:
        offer = Offer(
            "go", f"Run step {self.number}", STEPS[self.number - 1], rule="EX-06", aimed=False
        )
        return Menu(PHASES[self.number], (offer,))

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        return battle.then(Stage(self.number, begun=True))


class EndOfRound(Step, frozen=True, tag="end_of_turn"):
    """EX-05: breaches and boarding, then repairs, escapes and contact."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        if dice.logs:
            explain_unmade_attacks(battle, dice)
        boarders, repairs, escapes, hiding = [], [], [], battle.shared.no_contact > 0
        for ship in battle.ships:
            if ship.out:
                continue
            state = ship.state
            if state.grapple:
                boarders.append(ship.id)
            if state.stance.busy and state.function != WHOLE:
                repairs.append(Repair(ship.id, state.stance.busy))
            if state.stance.move in ESCAPES:
                escapes.append(Escape(ship.id))
            hiding = hiding or state.cloaked
        contact = (Contact(),) if hiding else ()
        battle, agenda = replace(battle, phase="End of turn"), battle.agenda
        while boarders and dice.runs_on and battle.agenda is agenda and not battle.result:
            battle = QuickFight(boarders.pop(0)).run(battle, dice)  # bots leave it to the dice
        steps = (*map(Inside, boarders), *repairs, *escapes, *contact)
        return go_on_behind(battle, agenda, steps, dice)


_STAGES_AFTER = {number: (Stage(number + 1),) for number in PHASES} | {len(STEPS): ()}
_ROUND = (Declarations(), Reveal(), Stage(ECM_STEP), EndOfRound(), NewRound())
