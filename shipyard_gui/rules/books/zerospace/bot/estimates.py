"""What a bot expects of an exchange of fire. Every chance comes from the rules' own questions."""

from functools import lru_cache
from operator import attrgetter

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table

from ..combat import attacks, rolls
from ..combat.condition import Condition
from ..combat.rolls import Weapon
from ..design.spec import spec_of
from ..state import Battle, Ship, State, Station

Lasting = tuple[Design, int, tuple[Station, ...]]  # what a battle does not mend
_LASTING = attrgetter("design", "state.lost", "state.dead")


def once_recovered(design: Design, lost: int, dead: tuple[Station, ...]) -> Condition:
    """As it will be once its systems are back and it has dropped its guard."""
    return Condition(0, spec_of(design), State(lost, dead=dead))


def left(now: Condition) -> int:
    return max(1, now.spec.integrity - now.state.lost)


def per_shot(ship: Condition, target: Condition, rulings: Table, weapon: Weapon = "guns") -> float:
    """The mean Integrity that one shot takes."""
    if attacks.weapon_reach(ship, weapon, rulings) < 0:
        return 0.0
    outcomes, ways, _ = rolls.attack(ship, target, rulings, weapon).ladder
    return sum(damage * count for damage, count in zip(outcomes, ways, strict=True)) / sum(ways)


def firepower(ship: Condition, target: Condition, rulings: Table) -> float:
    """The mean Integrity that it takes in a round within reach."""
    mega = per_shot(ship, target, rulings, "megaweapon") / attacks.RECHARGE
    return ship.spec.shots * per_shot(ship, target, rulings) + mega


@lru_cache(maxsize=8192)
def _share(ship: Lasting, target: Lasting, rulings: Table) -> float:
    ours, theirs = once_recovered(*ship), once_recovered(*target)
    return firepower(ours, theirs, rulings) / left(theirs)


def share_a_round(battle: Battle, ship: Ship, target: Ship) -> float:
    """How much of the target's Integrity it takes in a round, once both have their systems back."""
    return _share(_LASTING(ship), _LASTING(target), battle.rulings)
