"""ZeroSpace as the engine sees it."""

from typing import Any

from msgspec.structs import asdict, replace

from ...battle.secrets import unseen_by_all
from ...battle.state import Step
from ...book import Attack, Combat, Figure, GmEdits, Repairs, Saving, Secrets
from ...design.fields import Field
from ...design.ship import Design
from ...dice.sources import Scribe
from ...values import NOBODY
from . import attacks, camouflage, figures, integrity, rolls, systems, tasks, tractors, turn
from .awareness import Initiative, Muster
from .crew import in_quarters
from .pursuit import Move
from .rulings import RULINGS
from .self_destruct import Explosion, SelfDestruct
from .spec import spec
from .state import Fight, Shared, State, Vessel


def _without(state: State, gone: frozenset[int]) -> State:
    return replace(
        state,
        found_by=tuple([ship for ship in state.found_by if ship not in gone]),
        held_by=tuple([ship for ship in state.held_by if ship not in gone]),
        quarry=NOBODY if state.quarry in gone else state.quarry,
        target=NOBODY if state.target in gone else state.target,
    )


class ZeroSpaceCombat(Combat, GmEdits, Secrets, Repairs, Saving):
    state_type, shared_type = State, Shared
    steps = (
        Muster,
        Initiative,
        turn.NewRound,
        turn.EachShip,
        turn.StartTurn,
        camouflage.Seek,
        turn.Act,
        Move,
        attacks.Shot,
        SelfDestruct,
        Explosion,
        turn.EndTurn,
        tasks.Attempt,
        tasks.Race,
        tasks.Voyage,
    )
    rulings = RULINGS
    tasks = tasks.TASKS
    options = integrity.REPAIRS
    harm_unit = "Integrity"

    def fresh(self, design: Design) -> State:
        """An armed ship's standing order is to close; an unarmed one's, to get away."""
        return State(order="close" if design.ratings.weapons else "flee")

    def opening(self, battle: Fight) -> tuple[Step, ...]:
        return Muster(), turn.NewRound()

    def check_ending(self, battle: Fight, log: Scribe) -> Fight:
        return integrity.settled(battle, log)

    def health(self, ship: Vessel) -> float:
        return integrity.left(ship) / spec(ship.design).integrity

    def harm(self, ship: Vessel) -> float:
        return ship.state.lost

    def attacks(self, battle: Fight, ship: Vessel, target: Vessel) -> tuple[Attack, ...]:
        return tuple(
            Attack(
                "Weapons" if weapon == "guns" else rolls.WEAPON_NAMES[weapon],
                attacks.question(battle, ship, target, weapon),
            )
            for weapon in rolls.carried(spec(ship.design))
            if attacks.in_reach(battle, ship, target, weapon)
        )

    def volley(self, battle: Fight, ship: Vessel, target: Vessel) -> tuple[Step, ...]:
        return attacks.volley(battle, ship, target)

    def figures(self, battle: Fight, ship: Vessel) -> tuple[Figure, ...]:
        def figure(field: Field) -> Figure:
            return Figure(
                **asdict(field), setter=lambda b, s, v: self.with_figure(b, s, field.key, v)
            )

        return tuple(map(figure, self._fields(battle, ship)))

    def _fields(self, battle: Fight, ship: Vessel) -> tuple[Field, ...]:
        return figures.figures(battle, ship)

    def with_figure(self, battle: Fight, ship: Vessel, key: str, value: Any) -> Fight:
        return figures.with_figure(battle, ship, key, value)

    def refit(self, battle: Fight, ship: Vessel, design: Design) -> Fight:
        fit, state = spec(design), ship.state
        trapped = tuple(name for name in in_quarters(fit.crew) if name in state.trapped)
        ship = replace(ship, design=design).altered(trapped=trapped)
        if not fit.camouflage:
            ship = ship.altered(camouflaged=False, found_by=())
        if not fit.self_destruct:
            ship = ship.altered(explodes=0)
        lost = fit.integrity if ship.out == "destroyed" else state.lost
        return tractors.slipped(battle.put(integrity.with_lost(ship, lost)), Scribe())

    def carried_over(self, battle: Fight, ship: Vessel, repair: str) -> Vessel:
        return integrity.repaired(ship, repair).altered(order=self.fresh(ship.design).order)

    def forget(self, battle: Fight, gone: frozenset[int]) -> Fight:
        """An outage still ends at its attacker's place (ZS-31); `conceal` keeps that from view."""
        ships = []
        for ship in battle.ships:
            state = _without(ship.state, gone)
            if ship.id in gone:
                state = replace(state, held_by=(), found_by=(), quarry=NOBODY, target=NOBODY)
            ships.append(ship if state == ship.state else replace(ship, state=state))
        chases = [c for c in battle.shared.chases if c.mover not in gone and c.other not in gone]
        return replace(battle, ships=tuple(ships), shared=Shared(tuple(chases)))

    def unseen(self, battle: Fight, side: int) -> frozenset[int]:
        return camouflage.unseen(battle, side)

    def conceal(self, battle: Fight, sides: frozenset[int]) -> Fight:
        damaged = [ship for ship in battle.ships if ship.state.outages]
        if not damaged:
            return battle
        removed = [ship.id for ship in battle.ships if ship.out == "removed"]
        gone = unseen_by_all(battle, sides).union(removed)
        for ship in damaged if gone else ():
            outages = tuple([systems.rebased(battle, o, gone) for o in ship.state.outages])
            battle = battle.put(ship.altered(outages=outages))
        return battle

    def mask(self, ship: Vessel, blank: State) -> State:
        state = ship.state
        return replace(
            blank, stance=state.stance, camouflaged=state.field_up, held_by=state.held_by
        )

    def flaws(self, battle: Fight) -> tuple[str, ...]:
        flaws = []
        holders = [holder for ship in battle.ships for holder in ship.state.held_by]
        if len(set(holders)) < len(holders):
            flaws.append("a tractor beam holds more than one ship")
        for ship in battle.ships:
            state = ship.state
            if not state.patched <= state.lost <= spec(ship.design).integrity:
                flaws.append(
                    f"{ship.name} has lost more Integrity than it has, or less than patched"
                )
            if ship.id in state.held_by:
                flaws.append(f"{ship.name} is held by its own tractor beam")
            if state.down("quarters") or "elsewhere" in state.dead:
                flaws.append(f"{ship.name} has damage that no hit can do")
        return tuple(flaws)
