"""Who acts in each of the seven steps, and with what (EX-06)."""

from functools import lru_cache
from operator import attrgetter

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import NOBODY

from ..design.catalogue import WEAPONS, Weapon
from ..design.spec import spec_of
from ..state import ESCAPES, Battle, Closing, Ship, plan_of, spent_by
from .attacks import Ready, can_aim, chosen_weapon, fires_while, open_to_mines, reaching
from .closing import will_close
from .ecm import will_control

ECM_STEP, RAM_STEP, BOARD_STEP, BOMB_STEP = 1, 2, 4, 6
FIRED_IN = {weapon.step: weapon.system for weapon in WEAPONS.values()}

Weapons = dict[int, Weapon]  # a ship's, by step
Actors = dict[int, Ready | None]  # the ships that act in a step, each with what it can fire in it

_WISHES = attrgetter(*FIRED_IN.values())
_CLOSES: dict[int, Closing] = {RAM_STEP: "ramming", BOARD_STEP: "boarding"}
_DECLARED = {number: attrgetter(f"state.stance.{kind}") for number, kind in _CLOSES.items()}
_UNARMED: Weapons = {}


@lru_cache(maxsize=4096)
def _weapons(design: Design, wishes: tuple[object, ...], escaping: bool, exposed: bool) -> Weapons:
    arms = spec_of(design).arms
    chosen = [
        chosen_weapon(system, wish, exposed)
        for system, wish in zip(FIRED_IN.values(), wishes, strict=True)
        if system in arms
    ]
    return {
        weapon.step: weapon
        for weapon in chosen
        if weapon and fires_while(weapon, escaping) and (exposed or not weapon.spotted_on)
    }


def declared_weapons(battle: Battle, ship: Ship) -> Weapons:
    """Those that bear on its target. Only attaching, hiding or coming out of it changes them."""
    stance = ship.state.stance
    if stance.target == NOBODY or not can_aim(battle, ship, target := battle.ships[stance.target]):
        return _UNARMED
    wishes, exposed = _WISHES(plan_of(battle, ship.id)), open_to_mines(battle, ship, target)
    return _weapons(ship.design, wishes, stance.move in ESCAPES, exposed)


def ready_fire(battle: Battle, ship: Ship, weapon: Weapon) -> Ready | None:
    """What one of its `declared_weapons` can fire, after whatever has been fired since."""
    target = battle.ships[ship.state.stance.target]
    if ship.out or target.out or weapon.system in spent_by(battle, ship.id):
        return None
    count = reaching(battle, ship, target, weapon)
    return (target, weapon, count) if count else None


def ready_in(battle: Battle, ship: Ship, number: int) -> Ready | None:
    """What it was declared to fire in a step, if it can."""
    weapon = declared_weapons(battle, ship).get(number)
    return ready_fire(battle, ship, weapon) if weapon else None


def firers(battle: Battle, number: int, declared: list[Weapons]) -> Actors:
    """In a step of gunnery, given each ship's `declared_weapons`."""
    found: Actors = {}
    for ship_id in battle.order:
        if number in (weapons := declared[ship_id]) and (
            ready := ready_fire(battle, battle.ships[ship_id], weapons[number])
        ):
            found[ship_id] = ready
    if number == BOMB_STEP and battle.shared.flights:
        return _with_flights_due(battle, found)
    return found


def _with_flights_due(battle: Battle, firing: Actors) -> Actors:
    due = {flight.ship for flight in battle.shared.flights if flight.due <= battle.round}
    return {ship: firing.get(ship) for ship in battle.order if ship in firing or ship in due}


def attackers(battle: Battle, number: int) -> Actors:
    """In the steps of ECM, ramming and boarding."""
    ships = battle.ships
    found: Actors = {}
    if number == ECM_STEP:
        for ship_id in battle.order:
            if "control" in ships[ship_id].state.stance.ecm and will_control(
                battle, ships[ship_id]
            ):
                found[ship_id] = None
    elif any(map(_DECLARED[number], ships)):
        for ship_id in battle.order:
            if will_close(battle, ships[ship_id], _CLOSES[number]):
                found[ship_id] = None
    return found
