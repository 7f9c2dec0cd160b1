"""The bot. It weighs each choice by the damage that it would deal and take."""

from functools import lru_cache
from operator import attrgetter

from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.battle.wants import Wants, wants
from shipyard_gui.rules.values import NOBODY, Table

from ..combat.attacks import LAUNCHERS, Counter, salvo_size
from ..combat.boarding import WINS_NEEDED
from ..combat.closing import can_close
from ..combat.condition import works
from ..combat.ecm import Defend, guarded
from ..combat.ending import health
from ..combat.orders import Declare
from ..combat.patches import NOTHING, URGENT, abilities
from ..combat.plans import mechanic_key, unit_key
from ..combat.ramming import FreeRam, SmashOrLash
from ..combat.settings import can_counter
from ..design.spec import TURN_DAYS, Spec, spec_of
from ..design.systems import FULL
from ..state import ESCAPES, Battle, Move, Plan, Ship, is_gripped, plan_of
from .ecm import Modes, choose_modes, getting_away, guard_or_break, worst_hold
from .estimates import NO_SCREEN, Screen, better_as_missiles, screen_of
from .gunner import choose_target
from .helm import choose_move
from .race import Race, ways_aboard

WORTH_CLOSING = 0.02  # the gain in its rough chance to win for which it rams or boards
WORTH_LETTING_GO = 0.12
TOO_FRAIL_TO_RAM = 0.3  # health
LOW_FUEL = 8 * TURN_DAYS

_AIM = attrgetter("state.stance.target")


def _closes(race: Race, own: Screen) -> tuple[str, ...]:
    """Whether to ram and to board: each risks a turn of mines for a chance to attach."""
    kinds, attaches = ways_aboard(race.battle, race.ship, race.target)
    if not kinds or race.gripped:  # in the enemy's grip, it has nothing more to risk
        return kinds
    # The counter comes first, whether or not this works.
    cost = race.taken(own, True) - race.taken(own, False)
    trying = attaches * race.chance(own, True, cost)
    trying += (1 - attaches) * race.chance(own, False, cost)
    stays = race.chance(own, False)
    return kinds if trying > stays + WORTH_CLOSING * min(1, 2 * stays) else ()


def _lets_go(race: Race, own: Screen, wanted: Wants) -> bool:
    battle, ship = race.battle, race.ship
    grapple = ship.state.grapple
    assert grapple
    held = battle.ships[grapple.target]
    if held.out:
        return held.id not in wanted.whole
    if held is not race.target:
        race = Race(battle, ship, held)
    if race.gripped or grapple.wins == WINS_NEEDED - 1:
        return False
    return race.chance(own, False) > race.chance(own, True) + WORTH_LETTING_GO


@lru_cache(maxsize=4096)
def _declaration(
    spec: Spec,
    target: int,
    ecm: Modes,
    control: str = "",
    switches: tuple[str, ...] = (),
    shields: bool | None = None,
    counter: str = "",
    mechanics: tuple[int, ...] = (),
    desperate: bool = False,
    move: Move = "hold",
    launches: tuple[tuple[str, str], ...] = (),
) -> Order:
    """An order that picks only what the menu shows. `mechanics` has the ability of each."""
    picks: dict[str, object] = {"move": move, "actives": "all", "points": 0}
    picks |= {"artillery": True, "naval_artillery": True}
    picks |= dict(launches)
    picks |= {key: key in switches for key in ("ramming", "boarding", "let_go")}
    picks |= {unit_key(unit): mode for unit, mode in enumerate(ecm) if mode != "off"}
    optional = {"control": control or None, "shields": shields, "counter": counter or None}
    picks |= {key: value for key, value in optional.items() if value is not None}
    for place, able in enumerate(mechanics):
        if able:
            spared = desperate or not spec.mechanics[place].assists
            picks[mechanic_key(place)] = URGENT if spared else NOTHING
    return Order("declare", target, picks=Table(picks))


def _launches(
    battle: Battle, ship: Ship, missiles: tuple[str, ...] = ()
) -> tuple[tuple[str, str], ...]:
    """What changes in the setting of each launcher that the menu shows."""
    changes = _new_wishes(plan_of(battle, ship.id), missiles)
    return changes and tuple(
        [each for each in changes if salvo_size(ship, LAUNCHERS[each[0]][0], battle.rulings)]
    )


@lru_cache(maxsize=4096)
def _new_wishes(plan: Plan, missiles: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    wishes = ((system, "missiles" if system in missiles else "either") for system in LAUNCHERS)
    return tuple((system, wish) for system, wish in wishes if wish != getattr(plan, system))


def _take_prize(battle: Battle, ship: Ship, wanted: Wants) -> Order | None:
    """EX-12: a defeated ship is open to boarding. One boarding party is enough."""
    prize, spec = battle.ships[wanted.prize], spec_of(ship.design)
    if is_gripped(battle, prize) or not can_close(battle, ship, prize, "boarding"):
        return None
    return _declaration(spec, prize.id, guarded(ship), switches=("boarding",))


def _declare(battle: Battle, ship: Ship) -> Order:
    state, wanted = ship.state, wants(battle, ship)
    if wanted.prize != NOBODY and (boarding := _take_prize(battle, ship, wanted)):
        return boarding
    target, enemies = choose_target(battle, ship, wanted)
    move = choose_move(battle, ship, wanted, target)
    if target is None or move in ESCAPES:
        spec, ecm = spec_of(ship.design), getting_away(ship) if move in ESCAPES else guarded(ship)
        counter = "any" if target is None and can_counter(ship) else ""  # all it has for an ambush
        aim, launches = target.id if target else NOBODY, _launches(battle, ship)
        return _declaration(spec, aim, ecm, counter=counter, move=move, launches=launches)
    race = Race(battle, ship, target)
    spec, theirs = race.ours.now.spec, race.theirs
    ecm, control, own = choose_modes(race, enemies) if spec.units else ((), "", NO_SCREEN)
    switches: tuple[str, ...] = ()
    if not state.grapple:
        switches = _closes(race, own)
    elif wanted.flee or _lets_go(race, own, wanted):
        switches = ("let_go",)
    shields, counter, near = None, "", race.own_guns[True]
    if works(spec, state, "shields"):
        shields = state.fuel > LOW_FUEL or state.fuel > target.state.fuel + 2 * TURN_DAYS
        shields = shields and spec.drive > 0  # EX-80
    if near.guns:  # a counter fires early, which pays unless it draws fire from its target
        counter = "any" if len(enemies) == 1 and not race.exposed else "close"
    mechanics = abilities(state, spec.mechanics)
    desperate = state.function.exatmo_drive < FULL // 4
    assist, its = screen_of(race.ours.suite.units, ecm).assist, target.state
    missiles = better_as_missiles(
        near, theirs.ar, theirs.screen.guard, assist, its.stance.shields, bool(its.held)
    )
    return _declaration(
        spec,
        target.id,
        ecm,
        control,
        switches,
        shields,
        counter,
        mechanics,
        desperate,
        move,
        _launches(battle, ship, missiles),
    )


def _defend(battle: Battle, ship: Ship, unit: int) -> Order:
    if not ship.state.held:
        return Order("guard")
    spare = ship.state.stance.ecm.count("defence") > 1  # another unit keeps up its guard
    target = None if spare else choose_target(battle, ship, wants(battle, ship))[0]
    if target is None:
        return Order(f"break {worst_hold(ship).by}")
    aims = list(map(_AIM, battle.enemies(ship)))
    if len(aims) > 1 and ship.id in aims:  # a `Race` is a duel, and overrates what a break wins
        return Order("guard")
    return guard_or_break(Race(battle, ship, target), unit, ship.id in aims)


def choose_order(battle: Battle, decision: Decision) -> Order:
    ship = battle.ships[decision.ship]
    match decision:
        case Declare():
            return _declare(battle, ship)
        case Defend():
            return _defend(battle, ship, decision.unit)
        case FreeRam():
            return Order("ram" if health(ship) > TOO_FRAIL_TO_RAM else "pass")
        case SmashOrLash():
            race = Race(battle, ship, battle.ships[decision.target])
            stays = race.chance(race.ours.screen, True) > race.chance(race.ours.screen, False)
            return Order("lash" if stays and not race.target.out else "smash")
        case Counter():
            return Order(next((weapon.key for weapon in decision.weapons(battle)), "pass"))
    return Order("go")
