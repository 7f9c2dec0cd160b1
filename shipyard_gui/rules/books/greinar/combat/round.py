"""GR-10: crew checks, initiative, Movement, Shooting, Missiles, then repair."""

from msgspec.structs import replace

from shipyard_gui.rules.battle.engine import behind, run_on
from shipyard_gui.rules.battle.rounds import Rounds
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.wing_turns import led
from shipyard_gui.rules.battle.wings import one_each
from shipyard_gui.rules.crew.duties import is_party
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY

from ..state import Battle, Shared
from .checks import CrewChecks, apply_signals
from .ending import check_ending, leave
from .firing import HeldFire, MissileTurns, ShootingTurns
from .initiative import Initiative, Rank, firing_order
from .movement import MovementTurns, Reserves
from .orders import CREW_CHECKS, GiveOrders
from .protection import run_ars

INITIATIVE, MOVEMENT, SHOOTING, MISSILES = "Initiative", "Movement", "Shooting", "Missiles"
_NOTHING_SHARED = Shared()


def _phase(battle: Battle, steps: tuple[Step, ...], after: Step, dice: Dice) -> Battle:
    """With a phase's steps to come next, or run if nobody could stop them, and then `after`."""
    return behind(run_on(battle, steps, dice), battle.agenda, (after,))


class NewRound(Rounds, frozen=True, tag="new_round"):
    """All orders are given before any check is rolled."""

    def begin(self, battle: Battle, dice: Dice) -> Battle:
        battle = battle.next_round(dice)
        orders: list[Step] = []
        checks: list[Step] = []
        for ship in battle.ships:
            if not ship.out:
                checks.append(CrewChecks(ship.id))
                if ship.state.orders is None or is_party(battle, ship):
                    orders.append(GiveOrders(ship.id))
        steps = (*led(battle, orders), *checks) if orders else checks
        agenda = (*steps, InitiativePhase(), *battle.agenda)
        return replace(battle, phase=CREW_CHECKS, shared=_NOTHING_SHARED, agenda=agenda)


class InitiativePhase(Step, frozen=True, tag="initiative_phase"):
    def run(self, battle: Battle, dice: Dice) -> Battle:
        if battle.shared.signals:
            battle = apply_signals(battle, dice)
        dice.say("Initiative is rolled")
        rolls = [Initiative(ship.id) for ship in one_each(battle, battle.active())]
        return _phase(replace(battle, phase=INITIATIVE), (*rolls, Rank()), MovementPhase(), dice)


class MovementPhase(Step, frozen=True, tag="movement_phase"):
    def run(self, battle: Battle, dice: Dice) -> Battle:
        return _phase(replace(battle, phase=MOVEMENT), _MOVEMENT, ShootingPhase(), dice)


class ShootingPhase(Step, frozen=True, tag="shooting_phase"):
    def run(self, battle: Battle, dice: Dice) -> Battle:
        battle = replace(battle, phase=SHOOTING, order=firing_order(battle))
        return _phase(battle, _SHOOTING, MissilePhase(), dice)


class MissilePhase(Step, frozen=True, tag="missile_phase"):
    def run(self, battle: Battle, dice: Dice) -> Battle:
        return _phase(replace(battle, phase=MISSILES), _MISSILES, EndOfRound(), dice)


class EndOfRound(Step, frozen=True, tag="end_of_round"):
    def run(self, battle: Battle, dice: Dice) -> Battle:
        for ship in battle.ships:
            state = ship.state
            if state.reserve or state.holding:  # GR-13: what is unspent is lost
                state = replace(state, reserve=False, holding=False, before=NOBODY)
                battle = battle.with_state(ship, state)
            if not ship.out:
                battle = run_ars(battle, battle.ships[ship.id], dice)
                if state.leaving:
                    battle = leave(battle, battle.ships[ship.id], dice)
        agenda = (NewRound(), *battle.agenda)
        return check_ending(replace(battle, shared=_NOTHING_SHARED, agenda=agenda), dice)


_MOVEMENT = (MovementTurns(), Reserves())
_SHOOTING = (ShootingTurns(), HeldFire())
_MISSILES = (MissileTurns(),)
