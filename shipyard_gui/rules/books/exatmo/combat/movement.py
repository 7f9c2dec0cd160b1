"""Running, diving and jumping (EX-13, EX-32, EX-36)."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import travel
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId

from ..design.spec import MONTH_DAYS, spec_of
from ..design.systems import FULL
from ..state import ADRIFT, ESCAPES, Battle, Plan, Ship, is_attached
from .condition import burn, condition_of, jump_days, other_drive, spare_fuel, works
from .contact import in_combat
from .ending import drop_broken_ties, end_if_won
from .salvo import land_flight

_LEAVES = {"run": "runs clear", "dive": "dives into the atmosphere", "jump": "jumps away"}


def has_planet(battle: Battle) -> bool:
    return any(marker.kind == "planet" and not marker.hidden for marker in battle.markers)


def hindrance(battle: Battle, ship: Ship, move: str, plan: Plan | None = None) -> str:
    """Why a ship cannot make a move whatever its enemies declare, or nothing.

    With the `plan` that it is declaring, this turn's fuel is still to be paid.
    """
    spec, state = spec_of(ship.design), ship.state
    if not spec.drive and move in ("run", "pursue"):  # EX-80
        return "it has no exatmo drive"
    if move in ("orbit", "dive") and not has_planet(battle):
        return "there is no planet"
    if move == "dive" and not other_drive(spec, state, "inatmo"):
        return "its inatmo drive does not work"
    if move == "jump" and not other_drive(spec, state, "special"):
        return "its special drive does not work"
    if move == "jump":
        due = 0
        if plan and in_combat(battle, ship):
            due = burn(plan.shields and works(spec, state, "shields"))
        if spare_fuel(state) - due < (days := jump_days(spec, state)):
            fuel = "a month" if days == MONTH_DAYS else "two weeks"
            return f"a jump takes {fuel} of fuel, on top of this turn's"
    return "it is attached to another ship" if move in ESCAPES and is_attached(battle, ship) else ""


def must_outrun(battle: Battle, ship: Ship) -> bool:
    return battle.rulings["must_outrun"] or ship.state.function.exatmo_drive < FULL


def is_caught(battle: Battle, ship: Ship) -> bool:
    """Whether a pursuer keeps up with a ship that runs."""
    drive = condition_of(ship).drive
    return must_outrun(battle, ship) and any(
        other.state.stance.move == "pursue"
        and other.state.stance.target == ship.id
        and condition_of(other).drive >= drive
        for other in battle.active()
    )


class Escape(Step, frozen=True, tag="escape"):
    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        move = ship.state.stance.move
        if ship.out or move not in ESCAPES:
            return battle
        why = hindrance(battle, ship, move)
        if move == "run" and not why and is_caught(battle, ship):
            why = "a pursuer keeps up with it"
        if why:
            dice.say("{} cannot get away: {} | EX-13", ship, why)
            return battle
        flights = [flight for flight in battle.shared.flights if flight.target == ship.id]
        if flights and move == "run":
            return land_flight(battle.then(self), min(flights, key=lambda flight: flight.due), dice)
        dice.say("{} {} | EX-13", ship, _LEAVES[move])
        if flights:
            dice.note("{} sheds the missiles that followed it | EX-32", ship)
        fuel = ship.state.fuel
        if move == "jump":
            fuel -= jump_days(spec_of(ship.design), ship.state)
        state = replace(ship.state, fuel=fuel, stance=ADRIFT, cloaked=False)
        battle = drop_broken_ties(travel.departed(battle, replace(ship, state=state), dice), dice)
        leaving = any(other.state.stance.move in ESCAPES for other in battle.active())
        return (
            battle if leaving else end_if_won(battle)
        )  # ships that leave together, leave together
