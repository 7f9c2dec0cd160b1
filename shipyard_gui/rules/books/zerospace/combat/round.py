"""Rounds and turns (ZS-10, ZS-11)."""

from msgspec.structs import replace

from shipyard_gui.rules.battle.rounds import Rounds
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.turns import Turns
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, ShipId

from ..state import NOT_BEGUN, Battle, Shared, Ship
from . import self_destruct, systems
from .camouflage import sweeps
from .ending import check_ending
from .orders import Act


class StartTurn(Step, frozen=True, tag="start_turn"):
    """Surprise ends (ZS-12), and so does going evasive unless the ship is getting away (ZS-26)."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        state, stance = ship.state, ship.state.stance
        if state.evasive and state.order not in ("open", "flee"):
            stance = "normal"
        state = replace(state, surprised=False, stance=stance, turn=NOT_BEGUN)
        return battle.with_state(ship, state)


class EndTurn(Step, frozen=True, tag="end_turn"):
    """A ship's place in the order has passed, whether or not it could act (ZS-31)."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.state.turn != NOT_BEGUN:
            battle = battle.with_state(ship, replace(ship.state, turn=NOT_BEGUN))
        return systems.end_outages(battle, ship.id, dice)


class EachShip(Turns, frozen=True, tag="each_ship"):
    def turn(self, battle: Battle, ship: Ship) -> tuple[Step, ...]:
        state, end = ship.state, EndTurn(ship.id)
        if state.explodes and self_destruct.is_due(battle, ship):
            return self_destruct.Explosion(ship.id), end
        if ship.out:
            return (end,)
        steps = (*sweeps(battle, ship), Act(ship.id), end)
        stale = state.surprised or state.evasive or state.turn.begun
        return (StartTurn(ship.id), *steps) if stale else steps


class NewRound(Rounds, frozen=True, tag="new_round"):
    def begin(self, battle: Battle, dice: Dice) -> Battle:
        before = systems.end_outages(battle, NOBODY, dice)
        battle = before.next_round(dice)
        if battle.ships is not before.ships:
            battle = check_ending(battle, dice)
        return replace(battle, shared=Shared(), agenda=(EachShip(), self, *battle.agenda))
