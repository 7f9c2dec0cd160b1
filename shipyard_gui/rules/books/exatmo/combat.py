"""Exatmo's side of the combat interface."""

from typing import Any

from msgspec.structs import asdict, replace

from ...battle.state import Step
from ...book import Attack, Combat, Figure, GmEdits, Repairs, Saving, Secrets
from ...design.fields import Choice, Field, Number, Option, Switch, options
from ...design.ship import Design
from ...dice.sources import Scribe
from ...values import clamp
from . import boarding, ecm, ramming, salvo, secrets, turn, weapons
from .catalogue import TYPES, WEAPONS
from .declare import Declare
from .defeat import health, judged, tidied
from .escape import Escape
from .fields import AR_FLOOR, MOST_AR, MOST_MONTHS
from .kit import MONTH_DAYS, TURN_DAYS, kit_of
from .repairs import NOTHING, URGENT, Repair, unpatched
from .rulings import RULINGS
from .state import Fight, Shared, State, Vessel, fresh, sharing
from .systems import FULL, POINT, SYSTEMS, Function, points

_BRIDGE = Choice(options("held", "surrendered", "captured", "destroyed"))


class ExatmoCombat(Combat, GmEdits, Secrets, Repairs, Saving):
    state_type, shared_type = State, Shared
    steps = (
        *(turn.NewTurn, turn.Declarations, Declare, turn.Reveal, turn.Stage, turn.NextStep),
        *(turn.Initiative, turn.Acting, turn.EndOfTurn, Repair, Escape),
        *(ecm.Control, ecm.Defend, ecm.Break, ecm.Hide),
        *(ramming.Ram, ramming.RamRoll, ramming.Impact),
        *(ramming.FreeRam, ramming.SmashOrLash, ramming.Lash),
        *(boarding.Board, boarding.BoardRoll, boarding.Inside, boarding.QuickFight),
        *(weapons.Fire, weapons.Spot, weapons.Arrive, weapons.Counter),
        *(salvo.Salvo, salvo.LastMissiles),
    )
    rulings = RULINGS
    options = (
        Option("none", "None: combat patches fail", help="All other damage stays (EX-52)."),
        Option("resupply", "Refuel and recharge; combat patches fail", help="Damage stays."),
    )
    harm_unit = "function points"

    fresh = staticmethod(fresh)
    health = staticmethod(health)
    forget = staticmethod(secrets.forget)
    unseen = staticmethod(secrets.unseen)
    conceal = staticmethod(secrets.conceal)
    mask = staticmethod(secrets.mask)

    def opening(self, battle: Fight) -> tuple[Step, ...]:
        return (turn.NewTurn(),)

    def check_ending(self, battle: Fight, log: Scribe) -> Fight:
        for ship in battle.ships:
            battle = judged(battle, ship.id, log)
        return salvo.decided(tidied(battle, log))

    def harm(self, ship: Vessel) -> float:
        """Points of function lost. Hull AR counts as one system, from whole down to 420."""
        kit, state = kit_of(ship.design), ship.state
        lost = sum(FULL - function for function in kit.functions(state.function)) / POINT
        return lost + 100 * max(0, kit.ar - state.ar) / max(1, kit.ar - AR_FLOOR)

    def attacks(self, battle: Fight, ship: Vessel, target: Vessel) -> tuple[Attack, ...]:
        arms = kit_of(ship.design).arms
        return tuple(
            Attack(
                f"{weapon.title} ({arms[weapon.system].name})",
                salvo.shot_roll(ship, target, weapon, battle.rulings),
            )
            for weapon in WEAPONS.values()
            if weapons.shots(battle, ship, target, weapon)
        )

    def volley(self, battle: Fight, ship: Vessel, target: Vessel) -> tuple[Step, ...]:
        """Every weapon once. Missiles are counted as if they arrived in the same turn."""
        steps: list[Step] = []
        for system in TYPES:
            weapon = weapons.chosen(battle, ship, target, system, "either")
            if weapon and (count := weapons.shots(battle, ship, target, weapon)):
                shots = salvo.Salvo(ship.id, target.id, weapon.key, count)
                steps.append(weapons.Spot(shots) if weapon.spotted_on else shots)
        return tuple(steps)

    def figures(self, battle: Fight, ship: Vessel) -> tuple[Figure, ...]:
        def figure(field: Field) -> Figure:
            return Figure(
                **asdict(field), setter=lambda b, s, v: self.with_figure(b, s, field.key, v)
            )

        return tuple(map(figure, self._fields(battle, ship)))

    def _fields(self, battle: Fight, ship: Vessel) -> tuple[Field, ...]:
        kit, state = kit_of(ship.design), ship.state
        days = Number(0, max(MOST_MONTHS * MONTH_DAYS, state.fuel), "days")
        fields = [
            Field("ar", "Hull AR", Number(AR_FLOOR, MOST_AR), state.ar, "Stores", rule="EX-46"),
            Field("fuel", "Fuel", days, state.fuel, "Stores", rule="EX-10"),
        ]
        if kit.charges:
            charges = Number(0, max(kit.charges, state.charges))
            fields.append(
                Field("charges", "Charges", charges, state.charges, "Stores", rule="EX-37")
            )
        for system in kit.systems:
            now = points(getattr(state.function, system))
            fields.append(Field(system, kit.name(system), Number(0, 100, "%"), now, "Function"))
        fields.append(Field("bridge", "Bridge", _BRIDGE, state.bridge, "Conditions", rule="EX-11"))
        incoming = any(flight.target == ship.id for flight in battle.shared.flights)
        switches = (
            ("raised", "Shields raised", state.stance.shields, "shields" in kit.fitted),
            ("cloaked", "Hidden by ECM", state.cloaked, kit.units),
            ("engaged", "Has fought, so cannot hide", state.engaged, kit.units),
            ("held", "Under ECM control", True, state.held),
            ("grapple", "Attached to its target", True, state.grapple),
            ("attempts", "Has used rams or boardings", True, state.attempts),
            ("resisted", "Has failed control attacks", True, state.resisted),
            ("incoming", "Missiles are after it", True, incoming),
        )
        fields += [
            Field(k, label, Switch(), on, "Conditions") for k, label, on, has in switches if has
        ]
        return tuple(fields)

    def with_figure(self, battle: Fight, ship: Vessel, key: str, value: Any) -> Fight:
        state = ship.state
        if key in SYSTEMS:
            function = replace(state.function, **{key: value * POINT})
            patches = tuple(patch for patch in state.patches if patch[0] != key)
            battle = battle.altered(ship.id, function=function, patches=patches)
        elif key == "fuel":
            battle = battle.altered(ship.id, fuel=value, dry=value < TURN_DAYS)
        elif key == "raised":
            battle = battle.altered(ship.id, stance=replace(state.stance, shields=value))
        elif key == "incoming":
            flights = tuple(f for f in battle.shared.flights if value or f.target != ship.id)
            battle = sharing(battle, flights=flights)
        elif key in ("held", "attempts", "resisted", "grapple"):
            if not value:
                battle = battle.altered(ship.id, **{key: None if key == "grapple" else ()})
        else:
            battle = battle.altered(ship.id, **{key: value})
        return judged(battle, ship.id, Scribe())

    def refit(self, battle: Fight, ship: Vessel, design: Design) -> Fight:
        old, new, state = kit_of(ship.design), kit_of(design), ship.state
        stance = state.stance
        fuel = max(0, state.fuel + new.fuel - old.fuel)
        state = replace(
            state,
            ar=clamp(state.ar + new.ar - old.ar, AR_FLOOR, MOST_AR),
            fuel=fuel,
            dry=state.dry and fuel < TURN_DAYS,
            charges=clamp(state.charges + new.charges - old.charges, 0, new.charges),
            function=Function(
                **{system: getattr(state.function, system) for system in new.systems}
            ),
            patches=tuple(patch for patch in state.patches if patch[0] in new.fitted),
            stance=replace(
                stance,
                ecm=stance.ecm[: new.units],
                shields=stance.shields and "shields" in new.fitted,
            ),
        )
        return judged(battle.put(replace(ship, design=design, state=state)), ship.id, Scribe())

    def carried_over(self, battle: Fight, ship: Vessel, repair: str) -> Vessel:
        stores = fresh(ship.design) if repair == "resupply" else ship.state
        state = State(ship.state.ar, stores.fuel, stores.charges, unpatched(ship.state))
        bridge = "destroyed" if ship.state.bridge == "destroyed" else "held"
        state = replace(state, dry=state.fuel < TURN_DAYS, bridge=bridge)
        return judged(battle.put(replace(ship, state=state, out="")), ship.id, Scribe()).ships[
            ship.id
        ]

    def flaws(self, battle: Fight) -> tuple[str, ...]:
        found = []
        if len(battle.shared.plans) > len(battle.ships):
            found.append("there are more plans than ships")
        named = [job for plan in battle.shared.plans for job in plan.repairs]
        named = [job for job in named if job not in (URGENT, NOTHING)]
        named += [system for ship in battle.ships for system, _ in ship.state.patches]
        found += [
            f"a repair names “{name}”, which is no system" for name in named if name not in SYSTEMS
        ]
        for ship in battle.ships:
            if weapons.grips(ship, ship) or ship.state.stance.target == ship.id:
                found.append(f"{ship.name} is its own target")
        return tuple(found)
