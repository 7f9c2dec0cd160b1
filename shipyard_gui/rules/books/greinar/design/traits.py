"""What a design's points are made of: see `Designing.traits`."""

from copy import copy
from functools import lru_cache
from math import log, tanh
from operator import mul

from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import ATTACK, INITIATIVE
from shipyard_gui.rules.values import clamp

from ..combat.attacks import RANGE_PENALTY, damage_share
from ..combat.condition import CAP
from .crew import COMMS, COORDINATOR, ENGINEER, NAVIGATOR, PILOT, ROLES, SENSORS, STEPS, difficulty
from .fields import BOOK_ID, FIELDS
from .fittings import CREW_CHECKS, PILOT_CHECKS
from .spec import DEFLECTION, MISSILE_SHIELD, NO_SHIELD, NO_SHOT, Spec, Weapon, spec_of

_VEP, _MC = (next(field for field in FIELDS if field.key == key) for key in ("vep", "mc"))
_ROUNDS = 8  # over which ammunition and reloading are counted
_DISTANCES = {"fire_at_2": 2, "fire_at_6": 6, "fire_at_10": 10, "fire_at_16": 16}  # in hexes
_SHARES = (0.65, 0.25, 0.08, 0.02)  # of a fight, at each
_USUAL_AC, _USUAL_SHIELD, _USUAL_NEED = 7, 2, 12.5
_HULL_DAMAGE = 2.5  # in VEP: about what ends a ship once its plating is gone


def _chance(need: float) -> float:
    """Of a d20 reaching about this much: enemies differ."""
    return 0.5 + 0.45 * tanh((10.5 - need) / 9)


@lru_cache(maxsize=1024)
def _gain(skill: int, extra: int = 0) -> float:
    """GR-02, GR-41: the mean bonus from a check at its best difficulty."""
    return max((step + extra) * clamp(skill + difficulty(step), 0, 100) / 100 for step in STEPS)


def _skill(spec: Spec, role: str) -> int:
    """Nothing for a post that cannot act."""
    post = spec.posts.get(role)
    if post is None or post.short_handed:
        return 0
    bonus = total(spec.bonuses[PILOT_CHECKS if role == PILOT else CREW_CHECKS])
    return post.skill + bonus - 20 * post.doubled + 10 * spec.mc * (role == PILOT)


def _fire(weapon: Weapon, aim: float) -> list[float]:
    """Its mean damage a round at each distance, or from its minimum range if that is farther."""
    shots = weapon.shots / (1 + weapon.reload)
    shots = min(shots, weapon.ammo / _ROUNDS) if weapon.ammo else shots
    armour = _USUAL_AC - _USUAL_SHIELD * (weapon.shield != NO_SHIELD)
    need = weapon.gunner.hn - armour - weapon.gunner.bonus - weapon.hit - aim
    damage = shots * max(0, weapon.full_damage.mean) / 100
    return [
        damage * damage_share(weapon, band) * _chance(need - RANGE_PENALTY[band])
        if (band := weapon.band(max(hexes, weapon.minimum))) != NO_SHOT
        else 0
        for hexes in _DISTANCES.values()
    ]


def traits(design: Design) -> dict[str, float]:
    return _traits(spec_of(design))


def lighter_traits(design: Design) -> list[dict[str, float]]:
    """GR-48: Mass can cost a point of MC. These are of each lighter hull that just keeps one."""
    spec, given, found = spec_of(design), design.section(BOOK_ID), []
    if "mc" in given or "vep" in given:
        return []
    known = dict(design.context)
    mc, vep = _MC.default_for(known), _VEP.default_for(known)
    kept = mc
    for mass in range(design.ratings.mass - 1, 0, -1):
        known["mass"] = mass
        if _MC.default_for(known) > kept:
            lighter, kept = copy(spec), _MC.default_for(known)
            lighter.mc, lighter.vep = spec.mc + kept - mc, _VEP.default_for(known)
            if "plating" not in given:
                lighter.plating = max(0, spec.plating - vep + lighter.vep)
            found.append(_traits(lighter))
    return found


def _traits(spec: Spec) -> dict[str, float]:
    skills = {role: _skill(spec, role) for role in ROLES}
    gains = {role: _gain(skill) for role, skill in skills.items()}
    flies = PILOT in spec.posts
    aim = min(CAP, gains[SENSORS] + gains[COORDINATOR] + gains[NAVIGATOR] / 2)
    aim += total(spec.bonuses[ATTACK])
    fires = [_fire(weapon, aim) for weapon in spec.weapons if spec.gunners]
    fire = [sum([each[place] for each in fires]) for place in range(len(_DISTANCES))]
    dodging = min(CAP, gains[PILOT] + (gains[NAVIGATOR] + gains[COMMS]) / 2) + gains[ENGINEER]
    ac = spec.base_ac - spec.mc * flies - dodging / 2
    shields = [
        (grade := spec.shields[which]) and grade + _gain(skills[role], grade - 1)
        for which, role in ((DEFLECTION, SENSORS), (MISSILE_SHIELD, COMMS))
    ]
    hit = sum([_chance(_USUAL_NEED - ac + shield) for shield in (*shields, 0)]) / 3
    return {
        "fire": 0.8 * log(5 + sum(map(mul, fire, _SHARES))),
        **{key: 0.08 * log(10 + each) for key, each in zip(_DISTANCES, fire, strict=True)},
        "aim": 0.005 * aim,
        "hull": 0.2 * log(spec.vep),
        "endurance": 0.8 * log(spec.plating * (1 + 0.04 * spec.ars) + _HULL_DAMAGE * spec.vep),
        "plating": 0.1 * log(50 + spec.plating),
        "ars": 0.02 * spec.ars,
        "misses": -log(hit),
        "armour": -0.03 * ac,
        "agility": 0.02 * spec.mc * flies,
        "deflection": 0.01 * shields[0],
        "missile_shield": 0.01 * shields[1],
        "speed": 0.06 * log(1 + spec.speed * flies),
        "initiative": -0.01 * total(spec.bonuses[INITIATIVE]),
    }
