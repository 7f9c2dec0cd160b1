"""What a ZeroSpace battle file may hold."""

from shipyard_gui.rules.book import Saving

from .combat.attacks import Shot
from .combat.camouflage import Seek
from .combat.initiative import Initiative, Muster
from .combat.movement import Move
from .combat.orders import Act
from .combat.round import EachShip, EndTurn, NewRound, StartTurn
from .combat.self_destruct import Explosion, SelfDestruct
from .combat.tasks import Attempt, Race, Voyage
from .design.spec import spec_of
from .state import Battle, Shared, State


class ZeroSpaceSaving(Saving):
    state_type, shared_type = State, Shared
    steps = (
        Muster,
        Initiative,
        NewRound,
        EachShip,
        StartTurn,
        Seek,
        Act,
        Move,
        Shot,
        SelfDestruct,
        Explosion,
        EndTurn,
        Attempt,
        Race,
        Voyage,
    )

    def flaws(self, battle: Battle) -> tuple[str, ...]:
        flaws = []
        holders = [holder for ship in battle.ships for holder in ship.state.held_by]
        if len(set(holders)) < len(holders):
            flaws.append("a tractor beam holds more than one ship")
        for ship in battle.ships:
            state = ship.state
            if not state.patched <= state.lost <= spec_of(ship.design).integrity:
                flaws.append(
                    f"{ship.name} has lost more Integrity than it has, or less than patched"
                )
            if ship.id in state.held_by:
                flaws.append(f"{ship.name} is held by its own tractor beam")
            if state.down("quarters") or "elsewhere" in state.dead:
                flaws.append(f"{ship.name} has damage that no hit can do")
        return tuple(flaws)
