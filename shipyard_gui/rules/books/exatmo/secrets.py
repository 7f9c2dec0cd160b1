"""What one side cannot know of another (EX-05, EX-20, EX-35, EX-56)."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Secrets
from shipyard_gui.rules.values import NOBODY

from .combat.condition import works
from .design.spec import spec_of
from .design.systems import DEFENSIVE_ECM, FULL
from .state import NO_PLAN, Battle, Plan, Shared, Ship, Stance, State, fresh


def _trim_plans(plans: list[Plan]) -> tuple[Plan, ...]:
    while plans and plans[-1] == NO_PLAN:  # their number would count the ships
        plans.pop()
    return tuple(plans)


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
            _trim_plans(plans),
            tuple(spent for spent in shared.spent if spent[0] not in gone),
            tuple(f for f in shared.flights if f.ship not in gone and f.target not in gone),
            tuple(m for m in shared.mines if m.ship not in gone and m.target not in gone),
        )
        ships = tuple(_without(ship, gone) for ship in battle.ships)
        return replace(battle, ships=ships, shared=shared)

    def unseen(self, battle: Battle, side: int) -> frozenset[int]:
        return frozenset(
            [s.id for s in battle.ships if s.state.cloaked and s.side not in battle.allies(side)]
        )

    def conceal(self, battle: Battle, sides: frozenset[int]) -> Battle:
        ships, shared = battle.ships, battle.shared
        plans = [
            p if s.side in sides else NO_PLAN for p, s in zip(shared.plans, ships, strict=False)
        ]
        spent = shared.spent and tuple([s for s in shared.spent if ships[s[0]].side in sides])
        mines = shared.mines and tuple(
            [m for m in shared.mines if m.seen or ships[m.ship].side in sides]
        )
        if not battle.rulings["public_damage"]:
            ships = tuple(
                [s if _damage_known(battle, s, sides) else _hide_damage(s) for s in ships]
            )
        return replace(
            battle, ships=ships, shared=Shared(_trim_plans(plans), spent, shared.flights, mines)
        )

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
