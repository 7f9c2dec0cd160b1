"""Running, diving and jumping (EX-13, EX-32, EX-36)."""

from msgspec.structs import replace

from ...battle.state import Step
from ...dice.sources import Dice
from ...values import ShipId
from .defeat import tidied
from .kit import MONTH_DAYS, kit_of
from .levels import burn, levels, other_drive, spare_fuel, works
from .salvo import arriving, decided
from .state import ADRIFT, ESCAPES, Fight, Plan, Vessel, attached
from .systems import FULL

_LEAVES = {"run": "runs clear", "dive": "dives into the atmosphere", "jump": "jumps away"}


def has_planet(battle: Fight) -> bool:
    return any(marker.kind == "planet" and not marker.hidden for marker in battle.markers)


def hindrance(battle: Fight, ship: Vessel, move: str, plan: Plan | None = None) -> str:
    """Why a ship cannot make a move whatever its enemies declare, or nothing.

    With the `plan` that it is declaring, this turn's fuel is still to be paid.
    """
    kit, state = kit_of(ship.design), ship.state
    if move in ("orbit", "dive") and not has_planet(battle):
        return "there is no planet"
    if move == "dive" and not other_drive(kit, state, "inatmo"):
        return "its inatmo drive does not work"
    if move == "jump" and not other_drive(kit, state, "special"):
        return "its special drive does not work"
    if move == "jump":
        due = burn(plan.shields and works(kit, state, "shields")) if plan else 0
        if spare_fuel(state) - due < MONTH_DAYS:
            return "a jump takes a month of fuel, on top of this turn's"
    return "it is attached to another ship" if move in ESCAPES and attached(battle, ship) else ""


def must_outrun(battle: Fight, ship: Vessel) -> bool:
    return battle.rulings["must_outrun"] or ship.state.function.exatmo_drive < FULL


def caught(battle: Fight, ship: Vessel) -> bool:
    """Whether a pursuer keeps up with a ship that runs."""
    drive = levels(ship).drive
    return must_outrun(battle, ship) and any(
        other.state.stance.move == "pursue"
        and other.state.stance.target == ship.id
        and levels(other).drive >= drive
        for other in battle.active()
    )


class Escape(Step, frozen=True, tag="escape"):
    ship: ShipId

    def run(self, battle: Fight, dice: Dice) -> Fight:
        ship = battle.ships[self.ship]
        move = ship.state.stance.move
        if ship.out or move not in ESCAPES:
            return battle
        why = hindrance(battle, ship, move)
        if move == "run" and not why and caught(battle, ship):
            why = "a pursuer keeps up with it"
        if why:
            dice.say("{} cannot get away: {} | EX-13", ship, why)
            return battle
        flights = [flight for flight in battle.shared.flights if flight.target == ship.id]
        if flights and move == "run":
            return arriving(battle.then(self), min(flights, key=lambda flight: flight.due), dice)
        dice.say("{} {} | EX-13", ship, _LEAVES[move])
        if flights:
            dice.note("{} sheds the missiles that followed it | EX-32", ship)
        fuel = ship.state.fuel - MONTH_DAYS * (move == "jump")
        state = replace(ship.state, fuel=fuel, stance=ADRIFT, cloaked=False)
        battle = tidied(battle.put(replace(ship, out="escaped", state=state)), dice)
        leaving = any(other.state.stance.move in ESCAPES for other in battle.active())
        return battle if leaving else decided(battle)  # ships that leave together, leave together
