"""What a design's points are made of: see `Designing.traits`."""

from math import log, sqrt, tanh

from shipyard_gui.rules.design.fields import resolve
from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import ATTACK, INITIATIVE
from shipyard_gui.rules.values import EMPTY

from ..combat.attacks import salvo_size
from ..combat.closing import own_chance
from ..combat.condition import ASSIST_AIM, GUARD_AR, condition_of
from ..combat.salvo import gunnery
from ..rulings import RULINGS
from ..state import lone_ship
from .catalogue import ARTILLERY, MISSILES, NAVAL, WEAPONS
from .fittings import CLOSING, ECM

_USUAL = resolve(RULINGS, EMPTY)
_USUAL_AR, _USUAL_GUARD = 1000, 800


def _chance(margin: float) -> float:
    """Of a hit, when AR exceeds the bonuses by about this much: enemies differ."""
    return 0.5 + 0.49 * tanh((500 - margin) / 700)


def traits(design: Design) -> dict[str, float]:
    ship = lone_ship(design)
    now = condition_of(ship)
    spec, fitted = now.spec, now.spec.fitted
    assist = ASSIST_AIM * now.ecm * (0, 0.5, 1)[min(spec.units, 2)]
    fire = mines = hps = 0.0
    salvoes = {weapon: salvo_size(ship, weapon, _USUAL) for weapon in WEAPONS.values()}
    for weapon, shots in salvoes.items():
        if shots:
            margin = _USUAL_AR - gunnery(now, weapon, _USUAL) - total(spec.bonuses[ATTACK])
            chance = _chance(margin if weapon.spotted_on else margin + _USUAL_GUARD - assist)
            hits = shots * max(chance, 1 - weapon.near / 1000 if weapon.near else 0)
            hps += hits * max(0, spec.arms[weapon.system].full_damage.mean)
            if weapon.spotted_on:
                mines += hits
            else:
                fire += hits
    closes = [
        max(0, own_chance(ship, kind, _USUAL) + total(spec.bonuses[CLOSING])) * (kind in fitted)
        for kind in ("ramming", "boarding")
    ]
    arms = [spec.arms[way.system] for way, shots in salvoes.items() if shots and not way.spotted_on]
    guard = GUARD_AR * now.ecm * bool(spec.units)
    ecm, shields = log(1 + now.ecm / 4), "shields" in fitted
    tuning = total(spec.bonuses[ECM])  # a penalty counts with no unit too, or one would lower it
    aboard = bool({"ramming", "boarding"} & fitted)
    mending = sum(each.level + each.repair for each in spec.mechanics) + now.engineering / 4
    return {
        "fire": 0.3 * log(0.1 + fire),
        "mines": 0.15 * log(0.5 + mines),
        "damage": 0.08 * log(20 + hps),
        "calibre": 0.15 * sum(log(1 + max(0, arm.full_damage.mean) / 20) for arm in arms),
        "aim": 0.0003 * (total(spec.bonuses[ATTACK]) + now.aim * now.gunnery + assist),
        "artillery": 0.2 * salvoes[ARTILLERY],
        "naval_artillery": 0.2 * salvoes[NAVAL],
        "missiles": 0.2 * log(1 + salvoes[MISSILES]),
        "computer": 0.6 * log(1 + now.computer),
        "armour": 0.8 * log(spec.ar),
        "armour_with_ecm": 1.5 * log(1000 + spec.ar + guard),
        "ecm_level": 0.2 * ecm,
        "first_ecm": 0.5 * (spec.units > 0),
        "second_ecm": 0.4 * ecm * (spec.units > 1),
        "spare_ecm": 0.35 * ecm * sqrt(max(0, spec.units - 2)),
        "ecm_rolls": 0.001 * (tuning if spec.units else min(0, tuning)),
        "shields": (0.4 + 0.01 * now.drive) * shields,
        "actives": 0.25 * log(1 + now.actives + now.drive) * bool(spec.charges),
        "drive": 0.4 * log(4 + now.drive),
        "fuel": 0.2 * log(1 + spec.fuel),
        "closing": 0.1 * log(10 + sum(closes)),
        "manoeuvre": 0.01 * (now.drive + now.computer + now.piloting),
        "boarders": 0.15 * log(1 + max(0, spec.party)) * aboard,
        "party": 0.025 * (spec.party + ("guns" in fitted)),
        "initiative": 0.005 * (now.piloting + total(spec.bonuses[INITIATIVE])),
        "repairs": 0.03 * log(1 + mending),
        "gravity_couches": 0.02 * spec.couched,
    }
