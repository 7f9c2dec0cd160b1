"""GR-18, GR-28 and GR-38: when a ship is out, and when the battle is over."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle import carriers, ending, travel
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import Table

from ..design.modules import HULL, LIFE_SUPPORT, TOTAL_LIMIT
from ..design.spec import Spec, Weapon, spec_of
from ..state import Battle, Gun, Ship, State
from .condition import condition_at, condition_of, shared


def is_wrecked(spec: Spec, state: State) -> bool:
    return state.lost[HULL] >= spec.points[HULL] or state.total > TOTAL_LIMIT * spec.vep


def is_suffocating(spec: Spec, state: State, rulings: Table) -> bool:
    return state.lost[LIFE_SUPPORT] >= spec.points[LIFE_SUPPORT] and not rulings["suited_crews"]


@lru_cache(maxsize=4096)
def with_ammunition(weapons: tuple[Weapon, ...], guns: tuple[Gun, ...]) -> tuple[Weapon, ...]:
    return shared(tuple([w for w in weapons if not w.ammo or guns[w.index].used < w.ammo]))


def usable_weapons(ship: Ship) -> tuple[Weapon, ...]:
    """Those with a gunner, hull points and ammunition, whether or not they are reloading."""
    state = ship.state
    return with_ammunition(condition_at(ship.design, state.lost).weapons, state.guns)


def check_ending(battle: Battle, log: Scribe) -> Battle:
    """An edit of a figure has already destroyed its ship, or put it back in."""
    for ship in battle.ships:
        if ship.out or not ship.state.lost[LIFE_SUPPORT]:
            continue
        if is_suffocating(spec_of(ship.design), ship.state, battle.rulings):
            battle = suffocate(battle, ship, log)
    return end_if_won(battle)


def suffocate(battle: Battle, ship: Ship, log: Scribe) -> Battle:
    """GR-17, GR-38: with no Life Support a ship is out at once."""
    log.alert("{} is out of the fight: it has no Life Support | GR-38", ship)
    return battle.put(replace(ship, out="disabled", state=replace(ship.state, leaving=False)))


def _can_fight(battle: Battle, ship: Ship) -> bool:
    return ship.in_play and bool(usable_weapons(ship) or carriers.has_armed_craft(battle, ship))


def end_if_won(battle: Battle) -> Battle:
    if battle.shared.missiles:  # GR-16's option: they land regardless
        return battle
    for ship in battle.ships:
        if _can_fight(battle, ship):
            return ending.end_if_won(battle)
    return ending.end_if_won(battle, "nobody has a usable weapon" if battle.contested else "")


def leave(battle: Battle, ship: Ship, log: Scribe) -> Battle:
    """GR-18: a ship that is leaving goes, if it still can."""
    ship = replace(ship, state=replace(ship.state, leaving=False))
    if not condition_of(ship).can_leave:
        log.say("{} is too damaged to leave | GR-18, GR-31", ship)
        return battle.put(ship)
    log.say("{} escapes by NLS or Foldspace | GR-18", ship)
    return travel.departed(battle, ship, log)


def health(ship: Ship) -> float:
    """From 1 to 0: its plating, and the nearer of its two ways to be destroyed."""
    spec, state = spec_of(ship.design), ship.state
    limit = TOTAL_LIMIT * spec.vep
    inside = min(1 - state.total / (limit + 1), 1 - state.lost[HULL] / spec.points[HULL])
    if ship.given_back().out in ("destroyed", "disabled") or inside <= 0:
        return 0.0
    return (spec.plating - state.plating_lost + inside * limit) / (spec.plating + limit)
