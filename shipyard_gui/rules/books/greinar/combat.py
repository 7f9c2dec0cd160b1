"""Greinar's combat, as the engine sees it."""

from typing import Any

from msgspec.structs import asdict, replace

from ... import hexes
from ...battle.state import Step
from ...book import Attack, Combat, Figure, GmEdits, Repairs, Saving, Secrets
from ...design.fields import Field, Option
from ...design.ship import Design
from ...dice.sources import Scribe
from ...values import NOBODY
from . import ending, overrides, rounds
from .attacks import Landing, Shot, Tally, harm, in_reach, loaded, to_hit
from .craft import NO_SHOT, craft_of
from .crew import CrewChecks
from .damage import EngineBlast, YourChoice
from .firing import Fire, HeldFire, MissileTurns, ShootingTurns
from .initiative import Initiative, Rank, RollOff
from .modules import HULL, TOTAL_LIMIT
from .movement import Move, MovementTurns, Reserves
from .orders import GiveOrders
from .protection import TUNINGS, after_battle
from .roles import ACTIONS
from .rulings import RULINGS
from .state import ANYWHERE, Battle, Duty, Gun, Shared, Ship, State, fresh


def _without(state: State, gone: frozenset[int]) -> State:
    if state.before in gone:
        state = replace(state, before=NOBODY)
    if state.edge.mark in gone:
        state = replace(state, edge=replace(state.edge, mark=NOBODY))
    orders = state.orders
    if orders and not gone.isdisjoint((*orders.unlinked, *[d.target for d in orders.duties])):
        duties = tuple(Duty(d.action, d.step) if d.target in gone else d for d in orders.duties)
        unlinked = tuple(ship for ship in orders.unlinked if ship not in gone)
        state = replace(state, orders=replace(orders, duties=duties, unlinked=unlinked))
    return state


def _flaw(ship: Ship) -> str:
    craft, state = craft_of(ship.design), ship.state
    if len(state.lost) != len(craft.points) or len(state.guns) != len(craft.weapons):
        return "its damage does not match its modules and weapons"
    lost = zip((state.plating_lost, *state.lost), (craft.plating, *craft.points), strict=True)
    if any(points > full for points, full in lost):
        return "it has lost more points than it has"
    if any(each and len(each.boosts) != len(TUNINGS) for each in (state, state.orders)):
        return f"it must have {len(TUNINGS)} boosts"
    if len(state.initiative) == 1:
        return "its initiative lacks its MC"
    duties = (*(state.orders.duties if state.orders else ()), state.course and state.course.duty)
    unknown = [duty.action for duty in duties if duty and duty.action not in ACTIONS]
    return f"“{unknown[0]}” is no crew action" if unknown else ""


class GreinarCombat(Combat, GmEdits, Secrets, Repairs, Saving):
    state_type, shared_type = State, Shared
    steps = (
        *(rounds.NewRound, GiveOrders, CrewChecks),
        *(rounds.InitiativePhase, Initiative, Rank, RollOff),
        *(rounds.MovementPhase, MovementTurns, Move, Reserves),
        *(rounds.ShootingPhase, ShootingTurns, Fire, HeldFire),
        *(Shot, YourChoice, EngineBlast, Tally),
        *(rounds.MissilePhase, MissileTurns, Landing, rounds.EndOfRound),
    )
    rulings = RULINGS
    options = (
        Option("none", "No repairs", help="The ARS loses only what its check added (GR-46)."),
        Option(
            "ars",
            "The ARS mends the plating",
            help="With the points that it has left, even from 0 (GR-46). Modules stay damaged.",
        ),
    )
    harm_unit = "damage"

    def fresh(self, design: Design) -> State:
        return fresh(design)

    def opening(self, battle: Battle) -> tuple[Step, ...]:
        return (rounds.NewRound(),)

    def check_ending(self, battle: Battle, log: Scribe) -> Battle:
        return ending.settle(battle)

    def health(self, ship: Ship) -> float:
        craft, state = craft_of(ship.design), ship.state
        if ship.out in ("destroyed", "disabled"):
            return 0.0
        limit = TOTAL_LIMIT * craft.vep
        inside = max(
            0.0, min(1 - state.total / (limit + 1), 1 - state.lost[HULL] / craft.points[HULL])
        )
        return inside and (craft.plating - state.plating_lost + inside * limit) / (
            craft.plating + limit
        )

    def harm(self, ship: Ship) -> float:
        return harm(ship)

    def attacks(self, battle: Battle, ship: Ship, target: Ship) -> tuple[Attack, ...]:
        distance = hexes.distance(ship.at, target.at)
        return tuple(
            Attack(weapon.name, to_hit(battle, ship, target, weapon, band, ANYWHERE))
            for weapon in ending.usable_weapons(ship)
            if (band := weapon.band(distance)) != NO_SHOT
        )

    def volley(self, battle: Battle, ship: Ship, target: Ship) -> tuple[Step, ...]:
        weapons = in_reach(loaded(ship, battle.round), hexes.distance(ship.at, target.at))
        weapons.sort(key=lambda each: each[0].is_late(battle.rulings["late_rockets"]))
        return tuple(
            Shot(ship.id, target.id, w.index) for w, shots in weapons for _ in range(shots)
        )

    def figures(self, battle: Battle, ship: Ship) -> tuple[Figure, ...]:
        def figure(field: Field) -> Figure:
            return Figure(
                **asdict(field), setter=lambda b, s, v: self.with_figure(b, s, field.key, v)
            )

        return tuple(map(figure, self._fields(battle, ship)))

    def _fields(self, battle: Battle, ship: Ship) -> tuple[Field, ...]:
        return overrides.figures(battle, ship)

    def with_figure(self, battle: Battle, ship: Ship, key: str, value: Any) -> Battle:
        return overrides.with_figure(battle, ship, key, value)

    def refit(self, battle: Battle, ship: Ship, design: Design) -> Battle:
        return overrides.refit(battle, ship, design)

    def carried_over(self, battle: Battle, ship: Ship, repair: str) -> Ship:
        mend = repair == "ars" and ship.out != "destroyed"
        old = after_battle(craft_of(ship.design), ship.state, mend)
        guns = tuple(Gun(gun.used) for gun in old.guns)
        return replace(ship, state=State(old.lost, guns, old.plating_lost, old.total, old.ars_used))

    def forget(self, battle: Battle, gone: frozenset[int]) -> Battle:
        ships = tuple(
            ship
            if (state := _without(ship.state, gone)) is ship.state
            else replace(ship, state=state)
            for ship in battle.ships
        )
        signals = tuple(
            s for s in battle.shared.signals if gone.isdisjoint((s.ship, s.duty.target))
        )
        missiles = tuple(m for m in battle.shared.missiles if gone.isdisjoint((m.ship, m.target)))
        return replace(battle, ships=ships, shared=Shared(signals, missiles))

    def mask(self, ship: Ship, blank: State) -> State:
        state = ship.state
        return replace(blank, reserve=state.reserve, holding=state.holding, leaving=state.leaving)

    def flaws(self, battle: Battle) -> tuple[str, ...]:
        flaws = [f"{ship.name}: {flaw}" for ship in battle.ships if (flaw := _flaw(ship))]
        actions = (signal.duty.action for signal in battle.shared.signals)
        return (*flaws, *(f"“{each}” is no crew action" for each in actions if each not in ACTIONS))
