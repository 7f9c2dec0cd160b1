"""What happens to a ship between battles (EX-52)."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure, Journey, Repairs
from shipyard_gui.rules.design.fields import Option
from shipyard_gui.rules.dice.sources import Scribe

from .combat.ending import update_fate
from .design.spec import MONTH_DAYS, TURN_DAYS
from .design.systems import Function
from .gm import FUNCTION, with_fuel
from .state import Battle, Ship, State, fresh


def _without_patches(state: State) -> Function:
    """EX-52: every patch fails when the battle is over."""
    function = state.function
    return replace(function, **{s: max(0, getattr(function, s) - n) for s, n in state.patches})


class ExatmoRepairs(Repairs):
    options = (
        Option("none", "None: combat patches fail", help="All other damage stays (EX-52)."),
        Option("resupply", "Refuel and recharge; combat patches fail", help="Damage stays."),
    )
    journeys = (
        Journey("One jump", 1, "It burns a month of fuel (EX-10).", fuel=MONTH_DAYS),
        Journey("No jump", 1, "The book burns fuel only in jumps and in combat (EX-10)."),
    )
    summary = "The book mends nothing with time: patches fail, and damage stays (EX-52)."

    def damage(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        return tuple(f for f in figures if f.key in ("ar", "bridge") or f.topic == FUNCTION)

    def stores(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        return tuple(figure for figure in figures if figure.key in ("fuel", "charges"))

    def why_stranded(self, ship: Ship, journey: Journey) -> str:
        if ship.state.fuel >= journey.fuel:
            return ""
        return (
            f"It has {ship.state.fuel} of the {journey.fuel} days of fuel that this burns (EX-10)"
        )

    def travelled(self, battle: Battle, ship: Ship, journey: Journey) -> Battle:
        return with_fuel(battle, ship, ship.state.fuel - journey.fuel)

    def carried_over(self, battle: Battle, ship: Ship, repair: str) -> Ship:
        old = ship.state
        stores = fresh(ship.design) if repair == "resupply" else old
        state = State(
            ar=old.ar,
            fuel=stores.fuel,
            charges=stores.charges,
            function=_without_patches(old),
            dry=stores.fuel < TURN_DAYS,
            bridge="destroyed" if old.bridge == "destroyed" else "held",
        )
        battle = update_fate(battle.put(replace(ship, state=state, out="")), ship.id, Scribe())
        return battle.ships[ship.id]
