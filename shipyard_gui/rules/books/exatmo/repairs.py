"""What happens to a ship between battles (EX-52)."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Repairs
from shipyard_gui.rules.design.fields import Option
from shipyard_gui.rules.dice.sources import Scribe

from .combat.ending import update_fate
from .design.spec import TURN_DAYS
from .design.systems import Function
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
