"""What a design's points are made of: see `Designing.traits`."""

from math import exp, log

from shipyard_gui.rules.design.fields import resolve
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Roll
from shipyard_gui.rules.values import EMPTY

from ..combat import rolls
from ..combat.condition import Condition, seats
from ..combat.ranges import LONG, MEDIUM, reach
from ..rulings import RULINGS
from ..state import State
from .crew import GUNNER
from .spec import spec_of

_USUAL = resolve(RULINGS, EMPTY)
_A_PIP = 0.2  # about what +1 adds to the logarithm of an even chance
_PLAIN_ATTACK = 16
_MEGA_SHOTS = 0.5  # the shots a round that a megaweapon is worth: it fires once, and hits


def _mean(roll: Roll) -> float:
    return roll.thrown.mean + roll.bonus


def traits(design: Design) -> dict[str, float]:
    spec = spec_of(design)
    now, carried = Condition(0, spec, State()), rolls.weapons_carried(spec)
    # Gunners differ only by their seats, so one roll serves them all.
    gunners = [
        seat.attribute[1] + 3.5 * sum(count for _, count in seat.dice)
        for seat in seats(spec.crew, GUNNER, now.state)
    ]
    best = _mean(rolls.offence(now))
    shots = [best - gunners[0] + own for own in gunners[: spec.shots]]
    hits = sum(exp(_A_PIP * (shot - _PLAIN_ATTACK)) for shot in shots)
    if mega := "megaweapon" in carried:
        hits += _MEGA_SHOTS * exp(_A_PIP * (best - _PLAIN_ATTACK))
    defence, farthest = _mean(rolls.defence(now, _USUAL)), reach(spec.weapons)
    return {
        "hits": 0.6 * log(0.02 + hits),
        "attack": 0.05 * best,
        "shots": 0.5 * log(0.2 + spec.shots),
        "reach": 0.2 * farthest,
        "medium_reach": 0.2 * (farthest >= MEDIUM),
        "long_reach": 0.3 * (farthest >= LONG),  # it can close and fire before an enemy has acted
        "megaweapon": 0.05 * mega * (1 + spec.mass / 10),
        "tractor": 0.02 * log(1 + spec.tractor) * ("tractor" in carried),
        "defence": _A_PIP * defence,
        "bare_defence": 0.05 * (defence - spec.defenses),  # which no hit takes offline
        "defenses": 0.03 * spec.defenses,
        "integrity": log(spec.integrity),
        "integrity_field": 0.2 * spec.integrity_field,
        "point_defense": 0.12 * spec.point_defense,
        "camouflage": 0.01 * _mean(rolls.hiding(now)) * bool(spec.camouflage),
        "sensors": 0.04 * _mean(rolls.sensors(now)),
        "computer": 0.03 * spec.computer,
        "pursuit": 0.02 * max(0, _mean(rolls.pursuit(now))) * bool(spec.engines),
        "overthrusters": 0.02 * spec.overthrusters,
    }
