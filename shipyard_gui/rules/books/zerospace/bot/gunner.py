"""Where each shot of a salvo is aimed (ZS-29), and whether it is fired behind shields.

A hit on a system helps the rest of this salvo, hinders the answer, and helps the next salvo. That
is weighed against the Integrity that the same shots would take.
"""

from functools import lru_cache
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from shipyard_gui.rules.values import NOBODY, Frozen

from ..combat.rolls import Weapon
from ..combat.systems import as_aimed, landings, location
from ..state import Aim, System
from .exchange import hull_fire, is_gain, stances, unanswered, under_fire
from .fighters import WHOLE, Fighter, Systems, shot

_MOST_WEIGHED = 3  # systems
_ALIKE: tuple[System, ...] = ("gravity", "environment", "bridge")  # the easiest to hit first
_UNLIKELY = 1e-12  # damage that is not worth working out


class Salvo(Frozen, frozen=True):
    ship: Fighter
    target: Fighter
    lasting: Systems  # of the target's: those that stay down through its next turn
    shots: int
    megaweapon: bool  # it is to fire first
    exposure: float  # the chance that the target can answer
    haste: float  # the share of its chances that it loses if the target outlives this turn


class Plan(Struct, frozen=True):
    worth: float
    aim: Aim


@lru_cache(maxsize=256)
def _landings(aim: System) -> dict[System, float]:
    outcomes, ways, _ = location(NOBODY, NOBODY, aim).ladder
    places = landings(aim)
    return {places[place]: count / sum(ways) for place, count in zip(outcomes, ways, strict=True)}


@lru_cache(maxsize=65536)
def _left_with(ship: Fighter, target: Fighter, exposure: float) -> float:
    worth = exposure * under_fire(ship, target) if exposure else 0.0
    return worth + (1 - exposure) * unanswered(ship, target) if exposure < 1 else worth


class _Gunner:
    """The worth of any number of shots at one target. It keeps what it has worked out."""

    def __init__(self, salvo: Salvo) -> None:
        self.salvo, self.ship, self.most = salvo, salvo.ship, salvo.ship.build.shots
        self.spent = replace(salvo.ship, charged=False, far=False)
        self._hull: dict[tuple[int, Systems], list[float]] = {}
        self._plans: dict[tuple[int, Systems], Plan] = {}
        working = salvo.target.build.frail - salvo.lasting
        systems = sorted(working.difference([each for each in _ALIKE if each in working][1:]))
        gains = {system: gain for system in systems if (gain := self._gain(system)) > 0}
        self.aims = sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_WEIGHED]

    def _gain(self, system: System) -> float:
        later, lasting = max(0, self.most - 2), self.salvo.lasting
        gain = self.hull(lasting | {system})[later] - self.hull(lasting)[later]
        return gain * as_aimed(system)

    def _target(self, lasting: Systems) -> Fighter:
        return self.salvo.target.recovered(self.salvo.target.down | lasting)

    def hull(self, lasting: Systems, damage: int = 0) -> list[float]:
        """The worth of each number of shots at the hull, after this much damage."""
        if (known := self._hull.get((damage, lasting))) is None:
            salvo, target = self.salvo, self._target(lasting)
            target, build = replace(target, lost=target.lost + damage), target.build
            if target.left <= 0:
                return [1.0] * (self.most + 1)
            spreads, worths = hull_fire(self.ship, target, self.most), [1.0]
            for has in range(1, target.left + 1):
                worth = 1.0
                if sum(spreads[-1][: has + 1]) > _UNLIKELY:
                    after = Fighter(build, build.integrity - has, lasting, "normal", target.charged)
                    worth = (1 - salvo.haste) * _left_with(self.spent, after, salvo.exposure)
                worths.append(worth)
            known = [sum(map(mul, spread, worths)) for spread in spreads]
            self._hull[damage, lasting] = known
        return known

    def _aimed(self, shots: int, lasting: Systems, weapon: Weapon, hull: float) -> Plan:
        """The best aim for one shot with `shots` to follow, given its worth at the hull."""
        best, hits = Plan(hull, "hull"), 1 - shot(self.ship, self._target(lasting), weapon)[0]
        missed = self.plan(shots, lasting).worth
        gains = {
            system: self.plan(shots, lasting | {system}).worth - missed
            for system in self.aims
            if system not in lasting
        }
        for aim in gains:
            lands = _landings(aim)
            worth = missed + hits * sum([lands.get(s, 0) * gain for s, gain in gains.items()])
            if worth > best.worth and is_gain(worth, hull):
                best = Plan(worth, aim)
        return best

    def plan(self, shots: int, lasting: Systems) -> Plan:
        if (known := self._plans.get((shots, lasting))) is None:
            hull = self.hull(lasting)[shots]
            known = self._aimed(shots - 1, lasting, "guns", hull) if shots else Plan(hull, "hull")
            self._plans[shots, lasting] = known
        return known

    def with_megaweapon(self, shots: int, lasting: Systems) -> Plan:
        missed, *hits = shot(self.ship, self._target(lasting), "megaweapon")
        hull = missed * self.plan(shots, lasting).worth
        hull += sum([p * self.hull(lasting, damage)[shots] for damage, p in enumerate(hits, 1)])
        return self._aimed(shots, lasting, "megaweapon", hull)


_gunner = lru_cache(maxsize=2048)(_Gunner)


def next_shot(salvo: Salvo) -> Plan:
    gunner = _gunner(replace(salvo, shots=0, megaweapon=False))
    plan = gunner.with_megaweapon if salvo.megaweapon else gunner.plan
    return plan(salvo.shots, salvo.lasting)


def best_stance(salvo: Salvo) -> Salvo:
    """The same salvo, with the ship in the stance that makes the most of it."""
    if "shields" not in stances(salvo.ship, salvo.target):
        return salvo
    shielded = replace(salvo, ship=salvo.ship.taking("shields"))
    return shielded if is_gain(next_shot(shielded).worth, next_shot(salvo).worth) else salvo


@lru_cache(maxsize=16384)
def _whole_salvo(ship: Fighter, target: Fighter, lasting: Systems, exposure: float) -> float:
    megaweapon = ship.has_megaweapon
    shots = ship.build.beside_megaweapon if megaweapon else ship.shots
    salvo = Salvo(ship, target, lasting, shots, megaweapon, exposure, 0.0)
    return next_shot(best_stance(salvo)).worth if ship.shots else 0.0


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
