"""What happens to a ship between battles (ZS-28)."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Repairs
from shipyard_gui.rules.design.fields import Option

from .combat.damage import with_lost
from .state import Battle, Ship, State, fresh


def field_repair(state: State) -> int:
    """What a day's work restores: half of the damage that has not been worked on yet."""
    return (state.lost - state.patched) // 2


class ZeroSpaceRepairs(Repairs):
    options = (
        Option("none", "No repairs", help="Systems come back by themselves; lost Integrity stays."),
        Option(
            "day",
            "A day's work",
            help="Half the Integrity lost since the last repair, rounded down; "
            "the trapped are freed.",
        ),
        Option("stardock", "A week in a stardock", help="Everything but the dead and lost cargo."),
    )

    def carried_over(self, battle: Battle, ship: Ship, repair: str) -> Ship:
        """Nothing that lasts only rounds goes with it."""
        old = ship.state
        state = replace(
            fresh(ship.design),
            lost=old.lost,
            patched=old.patched,
            dead=old.dead,
            cargo_lost=old.cargo_lost,
        )
        if repair == "none" or ship.out == "destroyed":
            return replace(ship, state=replace(state, trapped=old.trapped))
        lost = old.lost - field_repair(old) if repair == "day" else 0
        return with_lost(replace(ship, state=replace(state, patched=lost)), lost)
