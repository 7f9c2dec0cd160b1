"""Where each shot of a salvo is aimed (ZS-29), and whether it is fired behind shields.

A hit on a system helps the rest of this salvo, hinders the answer, and helps the next salvo. That
is weighed against the Integrity that the same shots would take.
"""

from functools import lru_cache
from itertools import repeat
from operator import mul

from msgspec.structs import replace

from shipyard_gui.rules.values import NOBODY, Frozen

from ..combat.systems import as_aimed, landings, location
from ..state import Aim, System
from .exchange import at_each_integrity, hull_fire, is_gain, unanswered, under_fire, ways_to_fire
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
        target, lasting = _hit(self.target, self.lasting, system)
        return Salvo(self.ship, target, lasting, self.exposure, self.haste)


@lru_cache(maxsize=4096)
def _hit(target: Fighter, lasting: Systems, system: System) -> tuple[Fighter, Systems]:
    return target.with_down(target.down | {system}), lasting | {system}


@lru_cache(maxsize=8192)
def _survivals(ship: Fighter, target: Fighter, exposure: float, haste: float) -> list[float]:
    """Its chance to win by each Integrity that the target is left with, up to what it has.

    What one salvo cannot bring it down to is not worked out.
    """
    beyond = max(0, target.left - 1 - ship.build.shots * len(target.build.rows.starts))
    afters = at_each_integrity(target)[beyond:]
    worths = list(map(under_fire if exposure else unanswered, repeat(ship), afters))
    if 0 < exposure < 1:
        safe = map(unanswered, repeat(ship), afters)
        worths = [b + exposure * (a - b) for a, b in zip(worths, safe, strict=True)]
    if haste:
        worths = [(1 - haste) * worth for worth in worths]
    return [1.0] * (1 + beyond) + worths


@lru_cache(maxsize=8192)
def _hull(salvo: Salvo) -> list[float]:
    """The worth of each number of shots at the hull."""
    ship, target, shots = salvo.ship, salvo.target, salvo.ship.build.shots
    if target.left <= 0:
        return [1.0] * (shots + 1)
    worths = _survivals(ship.spent, target.next_turn(salvo.lasting), salvo.exposure, salvo.haste)
    return [sum(map(mul, spread, worths)) for spread in hull_fire(ship.guns, target, shots)]


@lru_cache(maxsize=256)
def _worth_trying(working: Systems) -> Aims:
    return tuple(sorted(working.difference([each for each in _ALIKE if each in working][1:])))


@lru_cache(maxsize=4096)
def _aims(salvo: Salvo) -> Aims:
    """The systems that are most worth a shot."""
    later = max(0, salvo.ship.build.shots - 2)
    plain = _hull(salvo)[later]
    gains = {
        system: (_hull(salvo.hitting(system))[later] - plain) * as_aimed(system)
        for system in _worth_trying(salvo.target.build.frail - salvo.lasting)
    }
    best = sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_WEIGHED]
    return tuple(sorted([system for system in best if gains[system] > 0]))


@lru_cache(maxsize=1024)
def _landings(aims: Aims) -> tuple[tuple[System, Chances], ...]:
    """For each aim, the chance that a hit lands on each of them, filled out with noughts."""

    def chances(aim: System) -> Chances:
        outcomes, ways, _ = location(NOBODY, NOBODY, aim).ladder
        counts = {landings(aim)[place]: count for place, count in zip(outcomes, ways, strict=True)}
        shares = [counts.get(system, 0) / sum(ways) for system in aims]
        return (*shares, *[0.0] * (_MOST_WEIGHED - len(aims)))

    return tuple([(aim, chances(aim)) for aim in aims])


class _Shot:
    """The choice of aim for one shot, however many are to follow it."""

    def __init__(self, salvo: Salvo, aims: Aims, megaweapon: bool = False) -> None:
        self.hits = 1 - shot(salvo.ship.guns, salvo.target, megaweapon)[0]
        self.landings = _landings(aims)
        self.struck = [_hull(salvo)] * _MOST_WEIGHED
        for place, aim in enumerate(aims):
            self.struck[place] = _worths(salvo.hitting(aim), aims[:place] + aims[place + 1 :])

    def best(self, later: int, missed: float, hull: float) -> Plan:
        """`missed` is the worth of the `later` shots alone, and `hull` that of not aiming."""
        first, second, third = self.struck  # spelt out, as this is the bot's innermost loop
        a, b, c = first[later] - missed, second[later] - missed, third[later] - missed
        most = 0.0
        best: Aim = "hull"
        for aim, (on_a, on_b, on_c) in self.landings:
            gain = on_a * a + on_b * b + on_c * c
            if gain >= most or best == "hull":
                most, best = gain, aim
        worth = missed + self.hits * most
        return (worth, best) if worth > hull and is_gain(worth, hull) else (hull, "hull")


@lru_cache(maxsize=8192)
def _worths(salvo: Salvo, aims: Aims) -> list[float]:
    """Of each number of shots, well aimed. Once it turns to the hull, it stays on it."""
    hull = _hull(salvo)
    if not aims:
        return hull
    worths, best = hull[:1], _Shot(salvo, aims).best
    for later, worth in enumerate(hull[1:]):
        worths.append(best(later, worths[later], worth)[0])
    return worths


@lru_cache(maxsize=32768)
def next_shot(salvo: Salvo, shots: int, megaweapon: bool) -> Plan:
    """With `megaweapon`, that is the next, and the `shots` follow it."""
    aims, target = _aims(salvo), salvo.target
    worths = _worths(salvo, aims)
    if megaweapon:
        hull = 0.0
        for damage, chance in enumerate(shot(salvo.ship.guns, target, megaweapon)):
            hurt = replace(salvo, target=target.with_left(target.left - damage))
            hull += chance * (_hull(hurt) if damage else worths)[shots]
        return _Shot(salvo, aims, megaweapon).best(shots, worths[shots], hull)
    if not shots or not aims:
        return worths[shots], "hull"
    return _Shot(salvo, aims).best(shots - 1, worths[shots - 1], _hull(salvo)[shots])


def best_stance(salvo: Salvo, shots: int, megaweapon: bool) -> Salvo:
    """The same salvo, with the ship in the stance that makes the most of it."""
    if salvo.ship.shielded not in ways_to_fire(salvo.ship, salvo.target):
        return salvo
    shielded = replace(salvo, ship=salvo.ship.shielded)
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
