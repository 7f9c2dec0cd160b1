"""What one side cannot know of another (EX-05, EX-20, EX-35, EX-56)."""

from collections.abc import Container
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from shipyard_gui.rules.battle import census
from shipyard_gui.rules.book import Secrets
from shipyard_gui.rules.values import NOBODY

from .combat.condition import works
from .design.spec import spec_of
from .design.systems import DEFENSIVE_ECM, FULL
from .state import CLOAKED, NO_PLAN, Battle, Minefield, Shared, Ship, Stance, State, fresh

T = TypeVar("T")

_ID = attrgetter("id")


def _trimmed(by_ship: list[T], nothing: T) -> tuple[T, ...]:
    while by_ship and by_ship[-1] == nothing:  # their number would count the ships
        by_ship.pop()
    return tuple(by_ship)


@lru_cache(maxsize=64)
def _of_sides(sides: frozenset[int]) -> census.Test:
    return lambda ship: ship.side in sides


def _as_range(own: list[int]) -> range | frozenset[int]:
    """A range if they follow each other, as they mostly do: a fleet's can then be sliced out."""
    if own and own[-1] - own[0] == len(own) - 1:
        return range(own[0], own[-1] + 1)
    return frozenset(own)


def _only_own(by_ship: tuple[T, ...], nothing: T, own: range | frozenset[int]) -> tuple[T, ...]:
    if isinstance(own, range):
        kept = _trimmed(list(by_ship[own.start : own.stop]), nothing)
        return kept and (nothing,) * own.start + kept
    return _trimmed([its if ship in own else nothing for ship, its in enumerate(by_ship)], nothing)


def _known_mines(mines: tuple[Minefield, ...], own: Container[int]) -> tuple[Minefield, ...]:
    return tuple([laid for laid in mines if laid.seen or laid.ship in own])


def _is_known(ships: tuple[Ship, ...], ship: Ship, sides: frozenset[int]) -> bool:
    """EX-56: whether it is theirs, or they have a probe on it."""
    probes = (hold.by for hold in ship.state.held if hold.system == "probe")
    return ship.side in sides or any(ships[by].side in sides for by in probes)


@lru_cache(maxsize=16)  # every ship of a side asks in turn
def _known_damage(ships: tuple[Ship, ...], sides: frozenset[int]) -> tuple[Ship, ...]:
    return tuple([ship if _is_known(ships, ship, sides) else _hide_damage(ship) for ship in ships])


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
            shared.whim,
        )
        ships = tuple(_without(ship, gone) for ship in battle.ships)
        return replace(battle, ships=ships, shared=shared)

    def unseen(self, battle: Battle, side: int) -> frozenset[int]:
        if not (cloaked := battle.where(CLOAKED)):
            return frozenset()
        return frozenset([s.id for s in cloaked if s.side not in battle.allies(side)])

    def conceal(self, battle: Battle, sides: frozenset[int]) -> Battle:
        ships, shared = battle.ships, battle.shared
        own = census.digest(ships, _of_sides(sides), _ID, _as_range)
        plans = _only_own(shared.plans, NO_PLAN, own)
        spent = shared.spent and _only_own(shared.spent, (), own)
        mines = shared.mines and _known_mines(shared.mines, own)
        if not battle.rulings["public_damage"]:
            ships = _known_damage(ships, sides)
        shared = Shared(plans, spent, shared.flights, mines, shared.no_contact, shared.whim)
        return replace(battle, ships=ships, shared=shared)

    def masks(self, battle: Battle, ship: int, side: int) -> bool:
        ships, sides = battle.ships, frozenset((side,))
        known = battle.rulings["public_damage"] or _is_known(ships, ships[ship], sides)
        return ships[ship].masked or not known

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
