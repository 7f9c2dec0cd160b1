"""What an Exatmo battle file may hold."""

from shipyard_gui.rules.book import Saving

from . import state
from .combat.attacks import Arrive, Counter, Fire, Spot
from .combat.boarding import Board, BoardRoll, Inside, QuickFight
from .combat.contact import Contact
from .combat.ecm import Break, Control, Defend, Hide
from .combat.ending import LastMissiles
from .combat.initiative import Acting, Initiative
from .combat.movement import Escape
from .combat.orders import Declare
from .combat.patches import NOTHING, URGENT, Repair
from .combat.ramming import FreeRam, Impact, Lash, Ram, RamRoll, SmashOrLash
from .combat.round import Declarations, EndOfRound, NewRound, NextStep, Reveal, Stage
from .combat.salvo import Salvo
from .design.systems import SYSTEMS
from .state import Battle, Shared, State


class ExatmoSaving(Saving):
    state_type, shared_type = State, Shared
    steps = (
        NewRound,
        Declarations,
        Declare,
        Reveal,
        Stage,
        NextStep,
        Initiative,
        Acting,
        EndOfRound,
        Repair,
        Escape,
        Contact,
        Control,
        Defend,
        Break,
        Hide,
        Ram,
        RamRoll,
        Impact,
        FreeRam,
        SmashOrLash,
        Lash,
        Board,
        BoardRoll,
        Inside,
        QuickFight,
        Fire,
        Spot,
        Arrive,
        Counter,
        Salvo,
        LastMissiles,
    )

    def flaws(self, battle: Battle) -> tuple[str, ...]:
        found = []
        if len(battle.shared.plans) > len(battle.ships):
            found.append("there are more plans than ships")
        if len(battle.shared.spent) > len(battle.ships):
            found.append("attacks are spent by more ships than there are")
        named = [job for plan in battle.shared.plans for job in plan.repairs]
        named = [job for job in named if job not in (URGENT, NOTHING)]
        named += [system for ship in battle.ships for system, _ in ship.state.patches]
        found += [
            f"a repair names “{name}”, which is no system" for name in named if name not in SYSTEMS
        ]
        for ship in battle.ships:
            if state.grips(ship, ship) or ship.state.stance.target == ship.id:
                found.append(f"{ship.name} is its own target")
        return tuple(found)
