"""Which enemy a bot fights, and how the two of them stand."""

from functools import lru_cache

from shipyard_gui.rules.battle import goals, terrain, wings
from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.hexes import distance

from ..combat import movement
from ..combat.camouflage import has_located
from ..combat.ranges import BAND_WIDTH, OUT_OF_CONTACT, band, reach
from ..combat.systems import ends
from ..state import Battle, Ship, StandingOrder, Systems
from .aspects import cover_of, guns_of, habit_of
from .exchange import rate
from .fighters import WHOLE, Fighter, fighter
from .ranging import Position, Temper

HARMLESS = 0.01  # Integrity a round that is not worth staying for, or guarding against
PATIENCE = 10  # rounds for which it passes over a fair attack, to await the enemy's
_WEIGHED = 8
_NO_CONTACT = OUT_OF_CONTACT * BAND_WIDTH


def worth_weighing(ship: Ship, enemies: list[Ship]) -> list[Ship]:
    """In a fleet: the nearest, and the nearest that are off their guard."""
    if len(enemies) <= _WEIGHED:
        return enemies
    near = ship.nearest_few(enemies, 6 * _WEIGHED)
    exposed = ship.nearest_few([enemy for enemy in near if not enemy.state.evasive], _WEIGHED)
    return list({each.id: each for each in ship.nearest_few(near, _WEIGHED) + exposed}.values())


def reach_of(ship: Ship) -> int:
    return reach(ship.design.ratings.weapons)


@lru_cache(maxsize=8192)
def can_hurt(ship: Fighter, target: Fighter) -> bool:
    return rate(habit_of(ship).guns, habit_of(target).cover) >= HARMLESS


def is_threatened(battle: Battle, ship: Ship, enemies: list[Ship]) -> bool:
    me = fighter(battle, ship)
    return any(
        band(ship.at, enemy.at) <= reach_of(enemy) + 1 and can_hurt(fighter(battle, enemy), me)
        for enemy in enemies
    )


def is_behind_a_planet(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return bool(battle.zones) and terrain.planet_between(battle, ship.at, enemy.at) is not None


def _is_clouded(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Whether a nebula lies between it and an enemy within its reach."""
    near = bool(battle.zones) and band(ship.at, enemy.at) <= reach_of(ship)
    return near and terrain.nebula_between(battle, ship.at, enemy.at)


@lru_cache(maxsize=8192)
def _prospect(ship: Fighter, enemy: Fighter) -> tuple[bool, float]:
    """Whether a rested ship can hurt an enemy, and the fire that it silences for its own."""
    threat = rate(habit_of(enemy).guns, cover_of(ship)) + 0.1
    return can_hurt(ship, enemy), threat * rate(guns_of(ship), cover_of(enemy)) / enemy.left


def best(battle: Battle, ship: Ship, enemies: list[Ship], mobile: bool) -> Ship:
    """One that it can hurt, soon; then the one whose guns are silenced for the least fire."""
    if len(enemies) == 1:
        return enemies[0]
    guns, clear = reach_of(ship), fighter(battle, ship).rested

    def appeal(enemy: Ship) -> tuple[bool, int, float, int]:
        me, beyond = clear, band(ship.at, enemy.at) - guns
        moves = (beyond - mobile if beyond > 0 else 0) + (not has_located(ship, enemy))
        if battle.zones:
            me = fighter(battle, ship, _is_clouded(battle, ship, enemy)).rested
            moves += is_behind_a_planet(battle, ship, enemy)
        hurts, worth = _prospect(me, fighter(battle, enemy))
        return hurts, -moves, worth / 2 if beyond > 0 else worth, -distance(ship.at, enemy.at)

    return max(enemies, key=appeal)


def _order_about(battle: Battle, enemy: Ship, ship: Ship) -> StandingOrder:
    state = enemy.state
    about = state.ordered_at == ship.id
    if ship.wing:
        about = wings.identity(battle, state.ordered_at) == wings.identity(battle, ship.id)
    resists = state.aware and (about or state.order == "flee")
    return state.order if resists else "none"


def _goes_first(battle: Battle, ship: Ship, other: Ship) -> bool:
    return battle.order.index(ship.id) < battle.order.index(other.id)


def _lasting(battle: Battle, ship: Ship, target: Ship, down: Systems) -> Systems:
    """Those of the target's systems that will still be down in its next turn. It is the ship's."""
    if not down:
        return WHOLE
    turn = battle.round + (not _goes_first(battle, ship, target)), battle.order.index(target.id)
    return down & {each.system for each in target.state.outages if ends(battle, each) >= turn}


def next_turn_of(battle: Battle, enemy: Ship, ship: Ship) -> Fighter:
    """The enemy as its next turn will find it. It is now the ship's."""
    them = fighter(battle, enemy)
    return them.next_turn(_lasting(battle, ship, enemy, them.down))


def _can_fire_on(ships: list[Ship], target: Ship, besides: Ship) -> bool:
    for ship, apart in zip(ships, target.distances(ships), strict=True):
        if apart < _NO_CONTACT and ship.id != besides.id and apart // BAND_WIDTH <= reach_of(ship):
            return True
    return False


def position(battle: Battle, ship: Ship, target: Ship, enemies: list[Ship]) -> Position:
    zones = bool(battle.zones)
    them = fighter(battle, target, zones and _is_clouded(battle, target, ship))
    crowd = len(battle.ships) > 2
    return Position(
        fighter(battle, ship, zones and _is_clouded(battle, ship, target)),
        them,
        band(ship.at, target.at),
        _order_about(battle, target, ship),
        _goes_first(battle, ship, target),
        movement.pursuit_result(battle, ship.id, target.id),
        _lasting(battle, ship, target, them.down),
        crowd and _can_fire_on(enemies, ship, target),
        crowd and _can_fire_on(battle.enemies(target), target, ship),
    )


def _has_the_initiative(battle: Battle, ship: Ship, target: Ship) -> bool:
    """Whether a ship of its side comes before all of the target's in the order."""
    ours, theirs = battle.allies(ship.side), battle.allies(target.side)
    for each in battle.order:
        other = battle.ships[each]
        if not (other.out or other.hidden) and (other.side in ours or other.side in theirs):
            return other.side in ours
    return False


def temper(battle: Battle, ship: Ship, target: Ship, at: Position, wanted: Wants) -> Temper:
    """Somebody must break a standoff: the side that lost the initiative, or that cannot wait.

    Nor does it wait for an attack that will never come.
    """
    urgent = wanted.quarry or any(
        goal.round and goal.kind in goals.AGAINST_ENEMIES for goal in battle.goals
    )
    stays_away = target.nerve or not target.design.ratings.engines or not target.state.aware
    stays_away = stays_away or not can_hurt(at.other, at.ship)
    if urgent:
        return "hurry"
    crowd = len(battle.ships) > 2
    outnumbers = crowd and len(battle.enemies(target)) >= 2 * len(battle.enemies(ship))
    if stays_away or outnumbers or wanted.flee or not _has_the_initiative(battle, ship, target):
        return "press" if battle.round <= 2 * PATIENCE else "hurry"
    return "await" if battle.round <= PATIENCE else "stand"
