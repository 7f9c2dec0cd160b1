"""Where each shot of a salvo is aimed (ZS-29), and whether it is fired behind shields.

A hit on a system helps the rest of this salvo, hinders the answer, and helps the next salvo. That
is weighed against the Integrity that the same shots would take.
"""

from functools import lru_cache
from operator import mul

from msgspec.structs import replace

from shipyard_gui.rules.values import NOBODY, Frozen

from ..combat.rolls import Weapon
from ..combat.systems import as_aimed, landings, location
from ..state import Aim, System
from .exchange import hull_fire, is_gain, stances, unanswered, under_fire
from .fighters import WHOLE, Chances, Fighter, Systems, shot

_MOST_WEIGHED = 3  # systems
_ALIKE: tuple[System, ...] = ("gravity", "environment", "bridge")  # the easiest to hit first

Plan = tuple[float, Aim]  # the chance to win, and the aim of the next shot
Aims = tuple[System, ...]


class Salvo(Frozen, frozen=True):
    ship: Fighter
    target: Fighter
    lasting: Systems  # of the target's: those that stay down through its next turn
    exposure: float  # the chance that the target can answer
    haste: float = 0.0  # the share of its chances that it loses if the target outlives this turn

    def hitting(self, system: System) -> "Salvo":
        target = self.target.recovered(self.target.down | {system})
        return replace(self, target=target, lasting=self.lasting | {system})


@lru_cache(maxsize=32768)
def _survivals(ship: Fighter, target: Fighter, answered: bool) -> list[float]:
    """Its chance to win by each Integrity that the target is left with, up to what it has."""
    if target.left <= 0:
        return [1.0]
    worth = (under_fire if answered else unanswered)(ship, target)
    return [*_survivals(ship, replace(target, lost=target.lost + 1), answered), worth]


@lru_cache(maxsize=32768)
def _hull(salvo: Salvo) -> list[float]:
    """The worth of each number of shots at the hull."""
    ship, target, exposure, keeps = salvo.ship, salvo.target, salvo.exposure, 1 - salvo.haste
    if target.left <= 0:
        return [1.0] * (ship.build.shots + 1)
    spent = Fighter(ship.build, ship.lost, ship.down, ship.stance)
    after = Fighter(target.build, target.lost, salvo.lasting, "normal", target.charged)
    answered = _survivals(spent, after, exposure > 0)
    safe = _survivals(spent, after, False) if 0 < exposure < 1 else answered
    worths = [keeps * (b + exposure * (a - b)) for a, b in zip(answered, safe, strict=True)]
    worths[0] = 1.0
    return [sum(map(mul, spread, worths)) for spread in hull_fire(ship, target, ship.build.shots)]


@lru_cache(maxsize=16384)
def _aims(salvo: Salvo) -> Aims:
    """The systems that are most worth a shot."""
    working, later = salvo.target.build.frail - salvo.lasting, max(0, salvo.ship.build.shots - 2)
    gains = {
        system: (_hull(salvo.hitting(system))[later] - _hull(salvo)[later]) * as_aimed(system)
        for system in sorted(working.difference([each for each in _ALIKE if each in working][1:]))
    }
    best = sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_WEIGHED]
    return tuple(sorted([system for system in best if gains[system] > 0]))


@lru_cache(maxsize=1024)
def _landings(aim: System, among: Aims) -> Chances:
    outcomes, ways, _ = location(NOBODY, NOBODY, aim).ladder
    counts = {landings(aim)[place]: count for place, count in zip(outcomes, ways, strict=True)}
    return tuple([counts.get(system, 0) / sum(ways) for system in among])


class _Shot:
    """The choice of aim for one shot, however many are to follow it."""

    def __init__(self, salvo: Salvo, aims: Aims, weapon: Weapon) -> None:
        self.hits = 1 - shot(salvo.ship, salvo.target, weapon)[0]
        self.landings = [(aim, _landings(aim, aims)) for aim in aims]
        self.struck = [
            _plans(salvo.hitting(aim), tuple([each for each in aims if each != aim]))
            for aim in aims
        ]

    def best(self, later: int, missed: float, hull: float) -> Plan:
        """`missed` is the worth of the `later` shots alone, and `hull` that of not aiming."""
        gains = [plans[later][0] - missed for plans in self.struck]
        worths: list[Plan] = [(sum(map(mul, lands, gains)), aim) for aim, lands in self.landings]
        gain, aim = max(worths) if worths else (0.0, "hull")
        worth = missed + self.hits * gain
        return (worth, aim) if is_gain(worth, hull) else (hull, "hull")


@lru_cache(maxsize=32768)
def _plans(salvo: Salvo, aims: Aims) -> list[Plan]:
    """For each number of shots. Once it turns to the hull, it stays on it."""
    hull = _hull(salvo)
    if not aims:
        return [(worth, "hull") for worth in hull]
    plans: list[Plan] = [(hull[0], "hull")]
    each = _Shot(salvo, aims, "guns")
    for later, worth in enumerate(hull[1:]):
        plans.append(each.best(later, plans[later][0], worth))
    return plans


def next_shot(salvo: Salvo, shots: int, megaweapon: bool) -> Plan:
    """With `megaweapon`, that is the next, and the `shots` follow it."""
    aims, target = _aims(salvo), salvo.target
    plan = _plans(salvo, aims)[shots]
    if not megaweapon:
        return plan
    hull = 0.0
    for damage, chance in enumerate(shot(salvo.ship, target, "megaweapon")):
        hurt = replace(salvo, target=replace(target, lost=target.lost + damage))
        hull += chance * (_hull(hurt)[shots] if damage else plan[0])
    return _Shot(salvo, aims, "megaweapon").best(shots, plan[0], hull)


def best_stance(salvo: Salvo, shots: int, megaweapon: bool) -> Salvo:
    """The same salvo, with the ship in the stance that makes the most of it."""
    if "shields" not in stances(salvo.ship, salvo.target):
        return salvo
    shielded = replace(salvo, ship=salvo.ship.taking("shields"))
    worth, plain = (next_shot(each, shots, megaweapon)[0] for each in (shielded, salvo))
    return shielded if is_gain(worth, plain) else salvo


@lru_cache(maxsize=16384)
def _whole_salvo(ship: Fighter, target: Fighter, lasting: Systems, exposure: float) -> float:
    megaweapon = ship.has_megaweapon
    shots = ship.build.beside_megaweapon if megaweapon else ship.shots
    salvo = best_stance(Salvo(ship, target, lasting, exposure), shots, megaweapon)
    return next_shot(salvo, shots, megaweapon)[0] if ship.shots else 0.0


def attack(
    ship: Fighter, target: Fighter, exposure: float, lasting: Systems = WHOLE, risk: float = 1.0
) -> float:
    """The worth of a whole salvo now. `exposure` is the chance that the target can answer.

    If it cannot, only the share `risk` of the usual chance to lose is counted.
    """
    answered = _whole_salvo(ship, target, lasting, 1.0)
    if exposure == 1:
        return answered
    safe = 1 - risk * (1 - max(answered, _whole_salvo(ship, target, lasting, 0.0)))
    return exposure * answered + (1 - exposure) * safe
