"""What happens to a ship between battles (ZS-28)."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure, Journey, Repairs
from shipyard_gui.rules.design.fields import Option

from .combat.damage import with_lost
from .state import Battle, Ship, State, fresh

_WEEK = 7
_LASTING = ("integrity", "trapped", "dead", "cargo_lost")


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
    journeys = (
        Journey("Within a region", 1, "Hours to days by warp (ZS-19)."),
        Journey("Across a galaxy", 10, "1–2 weeks by warp (ZS-19)."),
        Journey("Between galaxies", 45, "1–2 months by warp (ZS-19)."),
    )
    has_dock = True
    summary = (
        "A day's work restores half of the Integrity newly lost, and a week in a stardock all of "
        "it. The dead and lost cargo do not return (ZS-28)."
    )

    def damage(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        return tuple(figure for figure in figures if figure.key in _LASTING)

    def rested(self, battle: Battle, ship: Ship, days: int, days_in_dock: int) -> Ship:
        if days_in_dock >= _WEEK:
            return self.carried_over(battle, ship, "stardock")
        return self.carried_over(battle, ship, "day") if days else ship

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
