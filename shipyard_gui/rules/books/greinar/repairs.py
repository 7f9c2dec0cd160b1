"""GR-46: what happens to a ship between battles."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure, Repairs
from shipyard_gui.rules.design.fields import Choice, Option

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
    summary = (
        "The ARS mends the plating with the points that it has left (GR-46), and only a dock "
        "refills it (GR-43). The book mends no module."
    )

    def damage(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        found = []
        for figure in figures:
            if figure.key in ("plating", "total") or figure.key.startswith("part:"):
                found.append(figure)
            elif figure.key == "out" and isinstance(figure.kind, Choice):
                fates = tuple(each for each in figure.kind.options if each.value != "escaped")
                found.append(replace(figure, kind=Choice(fates)))
        return tuple(found)

    def stores(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        return tuple(each for each in figures if each.key == "ars" or each.key.startswith("ammo:"))

    def rested(self, battle: Battle, ship: Ship, days: int, days_in_dock: int) -> Ship:
        return self.carried_over(battle, ship, "ars")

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
