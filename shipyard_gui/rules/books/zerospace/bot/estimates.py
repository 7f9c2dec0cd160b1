"""What a bot expects of an exchange of fire. Every chance comes from the rules' own questions."""

from functools import lru_cache

from shipyard_gui.rules.values import Table

from ..combat import attacks, rolls
from ..combat.condition import Condition, condition_of
from ..combat.rolls import Weapon
from ..state import Battle, Ship, State


def once_recovered(now: Condition) -> Condition:
    """As it will be once its systems are back and it has dropped its guard."""
    return Condition(0, now.spec, State(now.state.lost, dead=now.state.dead), now.clouded)


def left(now: Condition) -> int:
    return max(1, now.spec.integrity - now.state.lost)


@lru_cache(maxsize=8192)
def per_shot(ship: Condition, target: Condition, rulings: Table, weapon: Weapon = "guns") -> float:
    """The mean Integrity that one shot takes."""
    if attacks.weapon_reach(ship, weapon, rulings) < 0:
        return 0.0
    outcomes, ways, _ = rolls.attack(ship, target, rulings, weapon).ladder
    return sum(damage * count for damage, count in zip(outcomes, ways, strict=True)) / sum(ways)


@lru_cache(maxsize=8192)
def firepower(ship: Condition, target: Condition, rulings: Table) -> float:
    """The mean Integrity that it takes in a round within reach."""
    mega = per_shot(ship, target, rulings, "megaweapon") / attacks.RECHARGE
    return ship.spec.shots * per_shot(ship, target, rulings) + mega


def share_a_round(battle: Battle, ship: Ship, target: Ship) -> float:
    """How much of the target's Integrity it takes in a round, once both have their systems back."""
    ours, theirs = once_recovered(condition_of(ship)), once_recovered(condition_of(target))
    return firepower(ours, theirs, battle.rulings) / left(theirs)
