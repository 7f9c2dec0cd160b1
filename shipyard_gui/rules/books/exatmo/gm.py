"""The figures and conditions that the GM may set on a ship, and refitting it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure, GmEdits
from shipyard_gui.rules.design.fields import Choice, Number, Switch, options
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.setters import clears, sets
from shipyard_gui.rules.values import clamp

from .combat.ending import update_fate
from .design.fields import AR_FLOOR, MOST_AR, MOST_MONTHS
from .design.spec import MONTH_DAYS, TURN_DAYS, spec_of
from .design.systems import POINT, Function, points
from .state import Battle, Ship, with_shared

STORES, FUNCTION, CONDITIONS = "Stores", "Function", "Conditions"


class ExatmoGmEdits(GmEdits):
    def figures(self, battle: Battle, ship: Ship) -> tuple[Figure, ...]:
        return (*_stores(ship), *_functions(ship), *_conditions(battle, ship))

    def refit(self, battle: Battle, ship: Ship, design: Design) -> Battle:
        old, new, state = spec_of(ship.design), spec_of(design), ship.state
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
        return update_fate(battle.put(replace(ship, design=design, state=state)), ship.id, Scribe())


def _edit(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    """Set some of a ship's state, and put it out of the fight or back in as that makes it."""
    return update_fate(battle.altered(ship.id, **changes), ship.id, Scribe())


_sets, _clears = partial(sets, _edit), partial(clears, _edit)


def _stores(ship: Ship) -> Iterator[Figure]:
    spec, state = spec_of(ship.design), ship.state
    figure = partial(Figure, topic=STORES)
    yield figure(
        "ar",
        "Hull AR",
        Number(AR_FLOOR, MOST_AR),
        default=state.ar,
        rule="EX-46",
        setter=_sets("ar"),
    )
    days = Number(0, max(MOST_MONTHS * MONTH_DAYS, spec.fuel, state.fuel), "days")
    yield figure("fuel", "Fuel", days, default=state.fuel, rule="EX-10", setter=with_fuel)
    if spec.charges:
        yield figure(
            "charges",
            "Charges",
            Number(0, max(spec.charges, state.charges)),
            default=state.charges,
            rule="EX-37",
            setter=_sets("charges"),
        )


def with_fuel(battle: Battle, ship: Ship, days: int) -> Battle:
    return _edit(battle, ship, fuel=days, dry=days < TURN_DAYS)


def _functions(ship: Ship) -> Iterator[Figure]:
    spec = spec_of(ship.design)
    for system in spec.systems:
        yield Figure(
            system,
            spec.name(system),
            Number(0, 100, "%"),
            default=points(getattr(ship.state.function, system)),
            topic=FUNCTION,
            setter=partial(_set_function, system),
        )


def _set_function(system: str, battle: Battle, ship: Ship, per_cent: int) -> Battle:
    function = replace(ship.state.function, **{system: per_cent * POINT})
    patches = tuple(patch for patch in ship.state.patches if patch[0] != system)
    return _edit(battle, ship, function=function, patches=patches)


def _conditions(battle: Battle, ship: Ship) -> Iterator[Figure]:
    spec, state = spec_of(ship.design), ship.state
    switch = partial(Figure, kind=Switch(), topic=CONDITIONS)
    yield Figure(
        "bridge",
        "Bridge",
        Choice(options("held", "surrendered", "captured", "destroyed")),
        default=state.bridge,
        topic=CONDITIONS,
        rule="EX-11",
        setter=_sets("bridge"),
    )
    if "shields" in spec.fitted:
        yield switch("raised", "Shields raised", default=state.stance.shields, setter=_set_raised)
    if spec.units:
        yield switch("cloaked", "Hidden by ECM", default=state.cloaked, setter=_sets("cloaked"))
        yield switch(
            "engaged", "Has fought, so cannot hide", default=state.engaged, setter=_sets("engaged")
        )
    if state.held:
        yield switch("held", "Under ECM control", default=True, setter=_clears(held=()))
    if state.grapple:
        yield switch(
            "grapple", "Attached to its target", default=True, setter=_clears(grapple=None)
        )
    if state.attempts or state.ramming_tried or state.boarding_tried:
        unused = _clears(attempts=(), ramming_tried=0, boarding_tried=0)
        yield switch("attempts", "Has used rams or boardings", default=True, setter=unused)
    if state.resisted:
        yield switch(
            "resisted", "Has failed control attacks", default=True, setter=_clears(resisted=())
        )
    if any(flight.target == ship.id for flight in battle.shared.flights):
        yield switch("incoming", "Missiles are after it", default=True, setter=_set_incoming)


def _set_raised(battle: Battle, ship: Ship, raised: bool) -> Battle:
    return _edit(battle, ship, stance=replace(ship.state.stance, shields=raised))


def _set_incoming(battle: Battle, ship: Ship, keep: bool) -> Battle:
    if not keep:
        flights = tuple(flight for flight in battle.shared.flights if flight.target != ship.id)
        battle = with_shared(battle, flights=flights)
    return _edit(battle, ship)
