"""Making a plan from last turn's and from what has been picked (EX-05)."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.wants import known_wants
from shipyard_gui.rules.values import NOBODY, Table, swap

from ..design.spec import Spec, spec_of
from ..design.systems import DISABLED
from ..state import Battle, Controlled, Mode, Plan, Ship, all_in_sight, in_sight, plan_of
from .closing import can_close
from .condition import unit_function
from .ecm import grip, modes, untried
from .movement import hindrance
from .patches import NOTHING, URGENT, repairable

FIRST_MODES: tuple[Mode, ...] = ("defence", "assist", "defence", "defence")
_ANY_SYSTEM = frozenset({URGENT, NOTHING})  # the jobs that name none
_PLAIN = frozenset(Plan.__struct_fields__) - {"target", "ecm", "repairs"}


def unit_key(unit: int) -> str:
    return f"ecm_{unit + 1}"


def mechanic_key(place: int) -> str:
    return f"repair_{place + 1}"


def _boarders(battle: Battle, ship: Ship) -> list[int]:
    """The enemies that have hold of it, or else those that have openly set out to board it."""
    seen = [other for other in battle.enemies(ship) if in_sight(battle, ship, other)]
    attached = [s.id for s in seen if s.state.grapple and s.state.grapple.target == ship.id]
    return attached or [
        s.id for s in seen if s.state.stance.boarding and s.state.stance.target == ship.id
    ]


def target_of(battle: Battle, ship: Ship, wanted: int) -> int:
    """The ship wanted; else a boarder, last turn's target while it fights, its quarry or any."""
    ships = battle.ships
    if 0 <= wanted < len(ships) and in_sight(battle, ship, ships[wanted]):
        return wanted
    plan = plan_of(battle, ship.id)
    last, closing = plan.target, plan.ramming or plan.boarding or ship.state.grapple
    if not closing and (boarders := _boarders(battle, ship)) and last not in boarders:
        return boarders[0]
    if last != NOBODY and not ships[last].out and in_sight(battle, ship, ships[last]):
        return last
    seen = all_in_sight(battle, ship)
    quarry = known_wants(battle, ship).quarry if len(seen) > 1 else ()
    first = min(seen, key=lambda other: (bool(other.out), other.id not in quarry), default=None)
    return first.id if first else NOBODY


def controllable(battle: Battle, ship: Ship, target: int) -> tuple[Controlled, ...]:
    """The system that it holds, then those that it may still try."""
    held = grip(battle, ship)
    fighting = target != NOBODY and not battle.ships[target].out
    systems = untried(battle, ship, battle.ships[target]) if fighting else ()
    return tuple(dict.fromkeys((held[1].system, *systems))) if held else systems


def open_modes(battle: Battle, ship: Ship, unit: int, target: int) -> list[Mode]:
    able = modes(ship, unit)
    return [mode for mode in able if mode != "control" or controllable(battle, ship, target)]


@lru_cache(maxsize=4096)
def _merge_picks(spec: Spec, last: Plan, target: int, picks: Table) -> Plan:
    modes = (*last.ecm, *FIRST_MODES[len(last.ecm) :])[: spec.units]
    first_jobs = [NOTHING if mechanic.assists else URGENT for mechanic in spec.mechanics]
    jobs = (*last.repairs, *first_jobs[len(last.repairs) :])[: len(first_jobs)]
    plain = {key: value for key, value in picks.items() if key in _PLAIN}
    plain.setdefault("let_go", False)  # the one choice that is not kept from turn to turn
    plan = replace(
        last,
        target=target,
        ecm=tuple(picks.get(unit_key(unit), mode) for unit, mode in enumerate(modes)),
        repairs=tuple(picks.get(mechanic_key(place), job) for place, job in enumerate(jobs)),
        **plain,
    )
    return _one_plan(plan)


@lru_cache(maxsize=4096)
def _one_plan(plan: Plan) -> Plan:
    """One object for equal plans, which caches then match at a glance."""
    return plan


def draft_plan(battle: Battle, ship: Ship, order: Order) -> Plan:
    """Last turn's plan with the order's picks, less whatever can no longer be done."""
    spec, state = spec_of(ship.design), ship.state
    target = target_of(battle, ship, order.target)
    plan = _merge_picks(spec, plan_of(battle, ship.id), target, order.picks)
    if "move" not in order.picks and known_wants(battle, ship).flee and plan.move == "hold":
        plan = replace(plan, move="run")  # a ship that is to escape starts with that picked
    for unit, mode in enumerate(plan.ecm):
        if mode not in ("assist", "defence") or unit_function(state, unit, mode) < DISABLED:
            able = open_modes(battle, ship, unit, target) or ["off"]
            if mode not in able:
                plan = replace(plan, ecm=swap(plan.ecm, unit, able[0]))
    if "control" in plan.ecm:
        systems = controllable(battle, ship, target)
        if plan.control not in systems:
            plan = replace(plan, control=systems[0])
    if plan.ramming and (
        target == NOBODY or not can_close(battle, ship, battle.ships[target], "ramming")
    ):
        plan = replace(plan, ramming=False)
    if plan.boarding and (
        target == NOBODY or not can_close(battle, ship, battle.ships[target], "boarding")
    ):
        plan = replace(plan, boarding=False)
    if plan.move != "hold" and hindrance(battle, ship, plan.move, plan):
        plan = replace(plan, move="hold")
    if not _ANY_SYSTEM.issuperset(plan.repairs):
        jobs = (NOTHING, *repairable(spec, state.function))
        plan = replace(plan, repairs=tuple(job if job in jobs else URGENT for job in plan.repairs))
    return plan


def busy_mechanics(plan: Plan) -> tuple[int, ...]:
    return tuple([place for place, job in enumerate(plan.repairs) if job != NOTHING])
