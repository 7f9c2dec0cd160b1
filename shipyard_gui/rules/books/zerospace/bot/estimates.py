"""What a bot expects of an exchange of fire. Every chance comes from the rules' own questions."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.values import Table

from ..combat import attacks, rolls, systems
from ..combat.condition import Condition, condition_of
from ..combat.rolls import Weapon
from ..state import Aim, Battle, Outage, Ship, Stance, State


def outlook(ship: Ship, stance: Stance | None = None) -> Condition:
    """A ship with only what bears on its attack and defence, so that estimates are shared."""
    now, state = condition_of(ship), ship.state
    plain = State(
        state.lost,
        outages=state.outages,
        dead=state.dead,
        trapped=state.trapped,
        surprised=state.surprised,
        blind=state.blind,
        stance=stance or state.stance,
    )
    return Condition(0, now.spec, plain)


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


def _defenses_pay(ship: Condition, target: Condition, rulings: Table, weapon: Weapon) -> bool:
    """Whether a hit is worth more as a chance to strip the Defenses than as damage."""
    if target.state.down("defenses"):
        return False
    outages = (*target.state.outages, Outage("defenses", 0))
    bare = target._replace(state=replace(target.state, outages=outages))
    now, then = per_shot(ship, target, rulings), per_shot(ship, bare, rulings)
    hit = rolls.attack(ship, target, rulings, weapon, aimed=True).p
    if not then or not hit:
        return False
    window = min(1.5 * ship.spec.shots, left(target) / then)  # the shots that would profit
    gain = systems.as_aimed("defenses") * window * (then - now)
    return gain > per_shot(ship, target, rulings, weapon) / hit


@lru_cache(maxsize=8192)
def best_aim(
    ship: Condition,
    target: Condition,
    rulings: Table,
    weapon: Weapon,
    shots: int,
    armed: bool,
    slips: bool,
) -> Aim:
    """`armed`: the target will fire back next turn. `slips`: it is likely to get away."""
    if shots * per_shot(ship, target, rulings, weapon) >= 0.6 * left(target):
        return "hull"
    if armed and weapon == "guns":
        hit = rolls.attack(ship, target, rulings, weapon, aimed=True).p
        silences = shots * hit * systems.as_aimed("weapons")
        if silences > 0.5 and firepower(once_recovered(target), ship, rulings) >= left(ship):
            return "weapons"
    if slips and not target.state.down("engines"):
        return "engines"
    return "defenses" if _defenses_pay(ship, target, rulings, weapon) else "hull"
