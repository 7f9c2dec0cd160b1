"""What a design's points are made of: see `Designing.traits`."""

from math import log, tanh

from shipyard_gui.rules.design.fields import resolve
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Roll
from shipyard_gui.rules.values import EMPTY

from ..combat import rolls
from ..combat.condition import Condition, seats
from ..combat.ranges import LONG, MEDIUM, REMOTE, SHORT, reach
from ..rulings import RULINGS
from ..state import State
from .crew import GUNNER
from .spec import spec_of

_USUAL = resolve(RULINGS, EMPTY)
# The mean defence and attack of some enemies. A chance cannot pass 1, so a ship that every shot
# hits loses no more by a worse defence.
_ENEMIES = {"small": (11, 13), "middling": (17, 19), "large": (23, 25)}
_BANDS = {"short": SHORT, "medium": MEDIUM, "long": LONG, "remote": REMOTE}
_MEGA_SHOTS = 0.5  # the shots a round that a megaweapon is worth: it fires once, and hits


def _mean(roll: Roll) -> float:
    return roll.thrown.mean + roll.bonus


def _chance(lead: float) -> float:
    """Of a hit, when the attack is about this much above the defence: enemies differ."""
    return 0.5 + 0.5 * tanh(lead / 5)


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
    mega, farthest = "megaweapon" in carried, reach(spec.weapons)
    defence, against = _mean(rolls.defence(now, _USUAL)), {}
    for size, (its_defence, its_attack) in _ENEMIES.items():
        hits = sum([_chance(shot - its_defence) for shot in shots])
        hits += mega * _MEGA_SHOTS * _chance(best + spec.mass - its_defence)
        against[f"hits_on_{size}"] = 0.2 * log(0.05 + hits)
        against[f"misses_by_{size}"] = -0.2 * log(0.02 + _chance(its_attack - defence))
    return {
        **against,
        "armed": 0.3 * bool(shots),
        "aim": 0.1 * log(0.02 + _chance(best - _ENEMIES["middling"][0])),
        "shots": 0.5 * log(0.2 + spec.shots),
        **{f"{name}_reach": 0.15 * (farthest >= band) for name, band in _BANDS.items()},
        "megaweapon_reach": 0.1 * mega * reach(spec.weapons + spec.mass),
        "megaweapon": 0.05 * mega * (1 + spec.mass / 10),
        "tractor": 0.02 * log(1 + spec.tractor) * ("tractor" in carried),
        "bare_defence": 0.05 * (defence - spec.defenses),  # which no hit takes offline
        "defenses": 0.03 * spec.defenses,
        "integrity": log(spec.integrity),
        "integrity_field": 0.2 * spec.integrity_field,
        "point_defense": 0.12 * spec.point_defense,
        "camouflage": 0.01 * _mean(rolls.hiding(now)) * bool(spec.camouflage),
        "sensors": 0.04 * _mean(rolls.sensors(now)),
        "computer": 0.03 * spec.computer,
        "moves": 0.1 * bool(spec.engines),
        "pursuit": 0.02 * max(0, _mean(rolls.pursuit(now))) * bool(spec.engines),
        "overthrusters": 0.02 * spec.overthrusters,
    }
