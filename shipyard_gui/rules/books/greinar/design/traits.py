"""What a design's points are made of: see `Designing.traits`."""

from math import log, tanh

from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import ATTACK, INITIATIVE

from ..combat.attacks import RANGE_PENALTY, damage_share
from .crew import COMMS, PILOT, SENSORS
from .fittings import CREW_CHECKS, PILOT_CHECKS
from .spec import DEFLECTION, MISSILE_SHIELD, NO_SHOT, Spec, Weapon, spec_of

_ROUNDS = 5  # of a usual fight
_DISTANCES = {"close_fire": (2, 0.5), "middle_fire": (5, 0.3), "far_fire": (9, 0.2)}
_USUAL_AC = 3  # with its crew's efforts and ours
_HULL_DAMAGE = 2.5  # in VEP: about what ends a ship once its plating is gone


def _fire(weapon: Weapon, hexes: int) -> float:
    """Its mean damage a round at this distance, or from its minimum range if that is farther."""
    band = weapon.band(max(hexes, weapon.minimum))
    if band == NO_SHOT:
        return 0
    shots = weapon.shots * -(-_ROUNDS // (1 + weapon.reload))
    bonus = weapon.gunner.bonus + weapon.hit + total(weapon.attack_bonuses) + RANGE_PENALTY[band]
    chance = 0.5 + 0.45 * tanh((10.5 + bonus + _USUAL_AC - weapon.gunner.hn) / 9)
    damage = max(0, weapon.full_damage.mean) * damage_share(weapon, band) / 100
    return min(shots, weapon.ammo or shots) / _ROUNDS * chance * damage


def _skill(spec: Spec, role: str) -> float:
    """In hundreds. Nothing for a post that cannot act."""
    post = spec.posts.get(role)
    if post is None or post.short_handed:
        return 0
    bonus = total(spec.bonuses[PILOT_CHECKS if role == PILOT else CREW_CHECKS])
    return max(0, post.skill + bonus - 20 * post.doubled) / 100


def _shield(spec: Spec, which: int, role: str) -> float:
    """GR-41: its operator's boost about doubles it."""
    grade = spec.shields[which]
    return grade and grade + (grade + 1) * min(1.5, _skill(spec, role))


def traits(design: Design) -> dict[str, float]:
    spec = spec_of(design)
    weapons, flies = spec.weapons if spec.gunners else (), PILOT in spec.posts
    aim = max((gunner.bonus - gunner.hn for gunner in spec.gunners), default=-40)
    return {
        **{
            key: share * log(5 + sum([_fire(weapon, hexes) for weapon in weapons]))
            for key, (hexes, share) in _DISTANCES.items()
        },
        "aim": 0.02 * (aim + total(spec.bonuses[ATTACK])),
        "endurance": log(spec.plating * (1 + 0.04 * spec.ars) + _HULL_DAMAGE * spec.vep),
        "plating": 0.1 * log(50 + spec.plating),
        "ars": 0.02 * spec.ars,
        "armour": 0.08 * (spec.mc * flies - spec.base_ac),
        "agility": 0.03 * spec.mc * flies,
        "deflection": 0.03 * _shield(spec, DEFLECTION, SENSORS),
        "missile_shield": 0.02 * _shield(spec, MISSILE_SHIELD, COMMS),
        "speed": 0.1 * log(1 + spec.speed * flies),
        "pilot": 0.3 * _skill(spec, PILOT),
        "crew": 0.2 * sum([_skill(spec, role) for role in spec.posts if role != PILOT]),
        "initiative": -0.01 * total(spec.bonuses[INITIATIVE]),
    }
