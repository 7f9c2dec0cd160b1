"""What a Greinar battle file may hold."""

from shipyard_gui.rules.book import Saving

from .combat.attacks import Landing, Shot
from .combat.checks import CrewChecks
from .combat.damage import EngineBlast, YourChoice
from .combat.firing import Fire, HeldFire, MissileTurns, ShootingTurns
from .combat.initiative import Initiative, Rank, RollOff
from .combat.movement import Move, MovementTurns, Reserves
from .combat.orders import GiveOrders
from .combat.protection import TUNINGS
from .combat.round import (
    EndOfRound,
    InitiativePhase,
    MissilePhase,
    MovementPhase,
    NewRound,
    ShootingPhase,
)
from .design.crew import ACTIONS
from .design.spec import spec_of
from .state import Battle, Shared, Ship, State


class GreinarSaving(Saving):
    state_type, shared_type = State, Shared
    steps = (
        NewRound,
        GiveOrders,
        CrewChecks,
        InitiativePhase,
        Initiative,
        Rank,
        RollOff,
        MovementPhase,
        MovementTurns,
        Move,
        Reserves,
        ShootingPhase,
        ShootingTurns,
        Fire,
        HeldFire,
        Shot,
        YourChoice,
        EngineBlast,
        MissilePhase,
        MissileTurns,
        Landing,
        EndOfRound,
    )

    def flaws(self, battle: Battle) -> tuple[str, ...]:
        flaws = [f"{ship.name}: {flaw}" for ship in battle.ships if (flaw := _flaw(ship))]
        for signal in battle.shared.signals:
            if signal.duty.action not in ACTIONS:
                flaws.append(f"“{signal.duty.action}” is no crew action")
        return tuple(flaws)


def _flaw(ship: Ship) -> str:
    spec, state = spec_of(ship.design), ship.state
    if len(state.lost) != len(spec.points) or len(state.guns) != len(spec.weapons):
        return "its damage does not match its modules and weapons"
    lost = zip((state.plating_lost, *state.lost), (spec.plating, *spec.points), strict=True)
    if any(points > full for points, full in lost):
        return "it has lost more points than it has"
    if any(each and len(each.boosts) != len(TUNINGS) for each in (state, state.orders)):
        return f"it must have {len(TUNINGS)} boosts"
    if len(state.initiative) == 1:
        return "its initiative lacks its MC"
    duties = list(state.orders.duties) if state.orders else []
    if state.course:
        duties.append(state.course.duty)
    for duty in duties:
        if duty.action not in ACTIONS:
            return f"“{duty.action}” is no crew action"
    return ""
