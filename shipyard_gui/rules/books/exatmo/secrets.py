"""What one side cannot know of another (EX-05, EX-20, EX-35, EX-56)."""

from msgspec.structs import replace

from ...values import NOBODY
from .kit import kit_of
from .levels import works
from .state import NO_PLAN, Fight, Plan, Shared, Stance, State, Vessel, fresh
from .systems import DEFENSIVE_ECM, FULL


def unseen(battle: Fight, side: int) -> frozenset[int]:
    return frozenset([s.id for s in battle.ships if s.state.cloaked and s.side != side])


def _trimmed(plans: list[Plan]) -> tuple[Plan, ...]:
    while plans and plans[-1] == NO_PLAN:  # their number would count the ships
        plans.pop()
    return tuple(plans)


def conceal(battle: Fight, sides: frozenset[int]) -> Fight:
    ships, shared = battle.ships, battle.shared
    plans = [p if s.side in sides else NO_PLAN for p, s in zip(shared.plans, ships, strict=False)]
    spent = shared.spent and tuple([s for s in shared.spent if ships[s[0]].side in sides])
    mines = shared.mines and tuple(
        [m for m in shared.mines if m.seen or ships[m.ship].side in sides]
    )
    if not battle.rulings["public_damage"]:
        ships = tuple([s if _known(battle, s, sides) else _undamaged(s) for s in ships])
    return replace(
        battle, ships=ships, shared=Shared(_trimmed(plans), spent, shared.flights, mines)
    )


def _known(battle: Fight, ship: Vessel, sides: frozenset[int]) -> bool:
    probes = (hold.by for hold in ship.state.held if hold.system == "probe")
    return ship.side in sides or any(battle.ships[by].side in sides for by in probes)


def _undamaged(ship: Vessel) -> Vessel:
    new = fresh(ship.design)
    figures = {key: getattr(new, key) for key in ("ar", "fuel", "charges", "function", "patches")}
    return replace(ship, state=replace(ship.state, **figures), masked=True)


def reports_true(ship: Vessel) -> bool:
    """EX-56: whether a ship can trust its own damage reports."""
    kit, state = kit_of(ship.design), ship.state
    intact = any(getattr(state.function, key) == FULL for key in DEFENSIVE_ECM[: kit.units])
    return intact or (kit.figures["damage_program"] and works(kit, state, "software"))


def mask(ship: Vessel, blank: State) -> State:
    state, stance = ship.state, ship.state.stance
    plain = Stance(stance.target, (), stance.shields, stance.move, stance.ramming, stance.boarding)
    return replace(blank, stance=plain, held=state.held, grapple=state.grapple)


def forget(battle: Fight, gone: frozenset[int]) -> Fight:
    def without(ship: Vessel) -> Vessel:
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

    shared = battle.shared
    plans = [
        NO_PLAN if ship in gone else replace(plan, target=NOBODY) if plan.target in gone else plan
        for ship, plan in enumerate(shared.plans)
    ]
    shared = Shared(
        _trimmed(plans),
        tuple(spent for spent in shared.spent if spent[0] not in gone),
        tuple(f for f in shared.flights if f.ship not in gone and f.target not in gone),
        tuple(m for m in shared.mines if m.ship not in gone and m.target not in gone),
    )
    return replace(battle, ships=tuple(map(without, battle.ships)), shared=shared)
