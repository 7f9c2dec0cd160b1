"""GR-46: what happens to a ship between battles."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Repairs
from shipyard_gui.rules.design.fields import Option

from .combat.protection import ars_full, ars_held, mend_plating
from .design.spec import Spec, spec_of
from .state import NO_BOOSTS, Battle, Gun, Ship, State


def after_battle(spec: Spec, state: State, mend: bool) -> State:
    """GR-46: the points of GR-45 go, and the rest may mend the plating, even from 0."""
    state = replace(state, boosts=NO_BOOSTS)
    state = replace(state, ars_used=min(state.ars_used, ars_full(spec, state)))
    return mend_plating(state, min(ars_held(spec, state), state.plating_lost)) if mend else state


class GreinarRepairs(Repairs):
    options = (
        Option("none", "No repairs", help="The ARS loses only what its check added (GR-46)."),
        Option(
            "ars",
            "The ARS mends the plating",
            help="With the points that it has left, even from 0 (GR-46). Modules stay damaged.",
        ),
    )

    def carried_over(self, battle: Battle, ship: Ship, repair: str) -> Ship:
        mend = repair == "ars" and ship.out != "destroyed"
        old = after_battle(spec_of(ship.design), ship.state, mend)
        state = State(
            lost=old.lost,
            guns=tuple(Gun(gun.used) for gun in old.guns),
            plating_lost=old.plating_lost,
            total=old.total,
            ars_used=old.ars_used,
        )
        return replace(ship, state=state)
