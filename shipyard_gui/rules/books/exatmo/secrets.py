"""What one side cannot know of another (EX-05, EX-20, EX-35, EX-56)."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from shipyard_gui.rules.battle.census import FEW
from shipyard_gui.rules.book import Secrets
from shipyard_gui.rules.values import NOBODY

from .combat.condition import works
from .design.spec import spec_of
from .design.systems import DEFENSIVE_ECM, FULL
from .state import CLOAKED, NO_PLAN, Battle, Shared, Ship, Stance, State, fresh

T = TypeVar("T")


def _trimmed(by_ship: list[T], nothing: T) -> tuple[T, ...]:
    while by_ship and by_ship[-1] == nothing:  # their number would count the ships
        by_ship.pop()
    return tuple(by_ship)


@lru_cache(maxsize=64)
def _of_sides(sides: frozenset[int]) -> Callable[[Ship], bool]:
    return lambda ship: ship.side in sides


def _only_own(
    by_ship: tuple[T, ...], nothing: T, battle: Battle, sides: frozenset[int]
) -> tuple[T, ...]:
    if len(by_ship) > FEW and (own := battle.where(_of_sides(sides))):
        first, end = own[0].id, own[-1].id + 1
        if end - first == len(own):  # as a fleet's ships mostly are, and then a slice will do
            kept = _trimmed(list(by_ship[first:end]), nothing)
            return kept and (nothing,) * first + kept
    pairs = zip(by_ship, battle.ships, strict=False)
    return _trimmed([its if ship.side in sides else nothing for its, ship in pairs], nothing)


def _damage_known(battle: Battle, ship: Ship, sides: frozenset[int]) -> bool:
    probes = (hold.by for hold in ship.state.held if hold.system == "probe")
    return ship.side in sides or any(battle.ships[by].side in sides for by in probes)


def _hide_damage(ship: Ship) -> Ship:
    new = fresh(ship.design)
    figures = {key: getattr(new, key) for key in ("ar", "fuel", "charges", "function", "patches")}
    return replace(ship, state=replace(ship.state, **figures), masked=True)


def reports_true(ship: Ship) -> bool:
    """EX-56: whether a ship can trust its own damage reports."""
    spec, state = spec_of(ship.design), ship.state
    intact = any(getattr(state.function, key) == FULL for key in DEFENSIVE_ECM[: spec.units])
    return intact or (spec.figures["damage_program"] and works(spec, state, "software"))


def _without(ship: Ship, gone: frozenset[int]) -> Ship:
    state, stance = ship.state, ship.state.stance
    if stance.target in gone:
        stance = replace(stance, target=NOBODY, ramming=False, boarding=False)
    state = replace(
        state,
        stance=stance,
        held=tuple(hold for hold in state.held if hold.by not in gone),
        resisted=tuple(tried for tried in state.resisted if tried[0] not in gone),
        attempts=tuple(tries for tries in state.attempts if tries.target not in gone),
        grapple=None if state.grapple and state.grapple.target in gone else state.grapple,
    )
    return ship if state == ship.state else replace(ship, state=state)


class ExatmoSecrets(Secrets):
    def forget(self, battle: Battle, gone: frozenset[int]) -> Battle:
        shared, plans = battle.shared, list(battle.shared.plans)
        for owner, plan in enumerate(shared.plans):
            if owner in gone:
                plans[owner] = NO_PLAN
            elif plan.target in gone:
                plans[owner] = replace(plan, target=NOBODY)
        shared = Shared(
            _trimmed(plans, NO_PLAN),
            _trimmed([() if ship in gone else its for ship, its in enumerate(shared.spent)], ()),
            tuple(f for f in shared.flights if f.ship not in gone and f.target not in gone),
            tuple(m for m in shared.mines if m.ship not in gone and m.target not in gone),
            shared.no_contact,
        )
        ships = tuple(_without(ship, gone) for ship in battle.ships)
        return replace(battle, ships=ships, shared=shared)

    def unseen(self, battle: Battle, side: int) -> frozenset[int]:
        if not (cloaked := battle.where(CLOAKED)):
            return frozenset()
        return frozenset([s.id for s in cloaked if s.side not in battle.allies(side)])

    def conceal(self, battle: Battle, sides: frozenset[int]) -> Battle:
        ships, shared = battle.ships, battle.shared
        plans = _only_own(shared.plans, NO_PLAN, battle, sides)
        spent = shared.spent and _only_own(shared.spent, (), battle, sides)
        mines = shared.mines and tuple(
            [m for m in shared.mines if m.seen or ships[m.ship].side in sides]
        )
        if not battle.rulings["public_damage"]:
            ships = tuple(
                [s if _damage_known(battle, s, sides) else _hide_damage(s) for s in ships]
            )
        shared = Shared(plans, spent, shared.flights, mines, shared.no_contact)
        return replace(battle, ships=ships, shared=shared)

    def mask(self, ship: Ship, blank: State) -> State:
        state, stance = ship.state, ship.state.stance
        plain = Stance(
            target=stance.target,
            shields=stance.shields,
            move=stance.move,
            ramming=stance.ramming,
            boarding=stance.boarding,
        )
        return replace(
            blank, stance=plain, held=state.held, grapple=state.grapple, bridge=state.bridge
        )
