"""When a poor shot is worth less than the reloading or the ammunition that it costs."""

from functools import lru_cache
from itertools import filterfalse

from ..combat.attacks import Loaded
from ..combat.condition import condition_of
from ..design.spec import SHORT, Weapon
from ..state import Battle, Gun, Ship
from .estimates import damage_to_finish, guards, one_shot, usual_fire

_A_FIGHT = 6  # rounds of close fighting, for which it keeps ammunition
# What a shot costs, as a share of one from the best range.
_OF_THE_LAST = 0.55
_OF_RELOADING = 0.4
_LAST_ROUNDS = 1.5  # with no more than this to come, there is nothing to keep a shot for


def price(weapon: Weapon, gun: Gun) -> float:
    """A weapon that neither reloads nor is running short fires at any range."""
    if weapon.ammo:
        left = weapon.ammo - gun.used
        if left * (1 + weapon.reload) <= _A_FIGHT * weapon.shots:
            return _OF_THE_LAST
    return _OF_RELOADING if weapon.reload else 0.0


@lru_cache(maxsize=4096)
def _worth_a_thought(weapons: Loaded, guns: tuple[Gun, ...], apart: int) -> Loaded:
    """Those whose shots have a price, and could be nearer."""
    return tuple(
        [(w, n) for w, n in weapons if w.bands[apart] != SHORT and price(w, guns[w.index])]
    )


def worth_firing(battle: Battle, ship: Ship, target: Ship, weapons: Loaded, apart: int) -> Loaded:
    """Of some weapons in reach, those that had better fire now than wait for a nearer shot."""
    doubtful = _worth_a_thought(weapons, ship.state.guns, apart)
    if not doubtful or target.state.leaving or ship.state.leaving:
        return weapons
    kept = _to_keep(battle, ship, target, doubtful, apart)
    return tuple(filterfalse(kept.__contains__, weapons)) if kept else weapons


def _to_keep(battle: Battle, ship: Ship, target: Ship, weapons: Loaded, apart: int) -> Loaded:
    guns = ship.state.guns
    hits = condition_of(ship).hits
    usual, now = guards(ship, target, condition_of(target), battle.rulings)
    kept = [
        (weapon, shots)
        for weapon, shots in weapons
        if one_shot(weapon, hits[weapon.index] + now[weapon.shield])[apart]
        < price(weapon, guns[weapon.index])
        * max(one_shot(weapon, hits[weapon.index] + usual[weapon.shield]))
    ]
    if not kept:
        return ()
    for one, other in ((ship, target), (target, ship)):
        fire = usual_fire(one, other).fire
        if apart < len(fire) and fire[apart] * _LAST_ROUNDS >= damage_to_finish(other):
            return ()
    return tuple(kept)
