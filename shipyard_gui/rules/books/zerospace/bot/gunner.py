"""Where each shot of a salvo is aimed (ZS-29), and whether it is fired behind shields.

A hit on a system helps the rest of this salvo, hinders the answer, and helps the next salvo. That
is weighed against the Integrity that the same shots would take.
"""

from functools import lru_cache
from operator import mul

from msgspec.structs import replace

from shipyard_gui.rules.values import NOBODY, Frozen

from ..combat.systems import as_aimed, landings, location
from ..state import Aim, System, Systems
from .aspects import (
    Aspect,
    Cover,
    Guns,
    Mark,
    Mover,
    cover_of,
    guns_of,
    mark_of,
    megaweapon_of,
    mover_of,
    shot,
)
from .exchange import hull_fire, is_gain, shields_pay, to_move
from .fighters import WHOLE, Chances, Fighter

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


class _Aftermath(Aspect, frozen=True):
    """The ship once it has fired."""

    left: int
    mark: Mark | None  # if it may be answered
    mover: Mover | None  # if it may not be
    exposure: float
    haste: float


class _Firer(Aspect, frozen=True):
    """The ship's part of a salvo."""

    guns: Guns
    megaweapon: Guns | None
    after: _Aftermath


class _Survivor(Aspect, frozen=True):
    """The target in its next turn. Each pair is before it is badly damaged, and after."""

    left: int
    movers: tuple[Mover, Mover]  # if it can answer
    marks: tuple[Mark, Mark]  # if it can only go on guard


class _Tree(Aspect, frozen=True):
    """A target, and what a hit on each of some systems would make of it."""

    cover: Cover
    survivor: _Survivor
    aims: Aims = ()
    struck: tuple["_Tree", ...] = ()


class _Target(Aspect, frozen=True):
    ship: Fighter
    lasting: Systems
    bare: _Tree  # with no aims


@lru_cache(maxsize=4096)
def _firer(ship: Fighter, exposure: float, haste: float) -> _Firer:
    mark = mark_of(ship.spent) if exposure else None
    mover = mover_of(ship.rested.spent) if exposure != 1 else None
    after = _Aftermath.one(ship.left, mark, mover, exposure, haste)
    return _Firer.one(guns_of(ship), megaweapon_of(ship), after)


@lru_cache(maxsize=8192)
def _survivor(ship: Fighter) -> _Survivor:
    well, hurt = ship.rolling, ship.hurt
    marks = mark_of(well.guarded), mark_of(hurt.guarded)
    return _Survivor.one(ship.left, (mover_of(well), mover_of(hurt)), marks)


@lru_cache(maxsize=8192)
def _target(ship: Fighter, lasting: Systems) -> _Target:
    return _Target(ship, lasting, _Tree.one(cover_of(ship), _survivor(ship.next_turn(lasting))))


@lru_cache(maxsize=16384)
def _hit(target: _Target, system: System) -> _Target:
    ship = target.ship
    return _target(ship.with_down(ship.down | {system}), target.lasting | {system})


@lru_cache(maxsize=16384)
def _tree(target: _Target, aims: Aims, hits: int) -> _Tree:
    """As far as so many hits can go."""
    bare = target.bare
    if not (aims and hits):
        return bare
    struck = [
        _tree(_hit(target, aim), aims[:place] + aims[place + 1 :], hits - 1)
        for place, aim in enumerate(aims)
    ]
    return _Tree.one(bare.cover, bare.survivor, aims, tuple(struck))


@lru_cache(maxsize=8192)
def _survivals(ship: _Aftermath, target: _Survivor, beyond: int) -> list[float]:
    """Its chance to win by each Integrity that the target is left with, up to what it has.

    Those up to `beyond` are not worked out: the shots cannot bring it so low.
    """
    sore, exposure, ours = target.marks[0].build.sore, ship.exposure, ship.left
    worths = [1.0] * (1 + beyond)
    for left in range(beyond + 1, target.left + 1):
        hurt = left <= sore
        if ship.mark:
            worth = 1 - to_move(target.movers[hurt], left, ship.mark, ours)
        if ship.mover:
            safe = to_move(ship.mover, ours, target.marks[hurt], left)
            worth = safe + exposure * (worth - safe) if exposure else safe
        worths.append((1 - ship.haste) * worth)
    return worths


@lru_cache(maxsize=65536)
def _so_far(*about: object) -> list[float]:
    """The worth of each number of shots, as far as it has been wanted."""
    return []


def _hull(ship: _Firer, target: _Tree, shots: int) -> list[float]:
    """The worth of each number of shots at the hull, up to `shots` at least."""
    cover, survivor = target.cover, target.survivor
    known = _so_far(ship, cover, survivor)
    if len(known) <= shots:
        guns, left, new = ship.guns, survivor.left, slice(len(known), shots + 1)
        worths = _survivals(ship.after, survivor, max(0, left - 1 - shots * len(cover.rows.starts)))
        spreads = hull_fire(guns, cover, left, guns.shots)[new]
        known[new] = [sum(map(mul, spread, worths)) for spread in spreads]
    return known


@lru_cache(maxsize=256)
def _worth_trying(working: Systems) -> Aims:
    return tuple(sorted(working.difference([each for each in _ALIKE if each in working][1:])))


@lru_cache(maxsize=4096)
def _aims(ship: _Firer, target: _Tree) -> Aims:
    """Those of the target's that are most worth a shot."""
    later = max(0, ship.guns.shots - 2)
    plain = _hull(ship, target, later)[later]
    gains = {
        system: (_hull(ship, hit, later)[later] - plain) * as_aimed(system)
        for system, hit in zip(target.aims, target.struck, strict=True)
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


def _aimed(
    ship: _Firer, target: _Tree, guns: Guns | None, later: int, missed: float, hulls: list[float]
) -> tuple[list[float], Aim]:
    """The worth of a well aimed shot ahead of `later` others, of one ahead of those, and so on.

    `missed` is the worth of the `later` alone, and `hulls` are those of not aiming. The aim is
    that of the shot that would be fired first.
    """
    hits, landings = 1 - shot(guns, target.cover)[0], _landings(target.aims)
    end = later + len(hulls)
    struck = [_worths(ship, each, end - 1) for each in target.struck]
    first, second, third = struck + [[0.0] * end] * (_MOST_WEIGHED - len(struck))
    worths = []
    best: Aim = "hull"
    for place, hull in enumerate(hulls, later):  # spelt out, as this is the bot's innermost loop
        a, b, c = first[place] - missed, second[place] - missed, third[place] - missed
        most, best = -1.0, "hull"
        for aim, (on_a, on_b, on_c) in landings:
            gain = on_a * a + on_b * b + on_c * c
            if gain >= most:
                most, best = gain, aim
        missed += hits * most if landings else 0.0
        if not (missed > hull and is_gain(missed, hull)):
            missed, best = hull, "hull"
        worths.append(missed)
    return worths, best


def _worths(ship: _Firer, target: _Tree, shots: int) -> list[float]:
    """Of each number of shots, well aimed. Once it turns to the hull, it stays on it."""
    if not (target.aims and shots):
        return _hull(ship, target, shots)
    known = _so_far(ship, target)
    if len(known) <= shots:
        hull = _hull(ship, target, shots)
        old = known[:] or hull[:1]
        new, _ = _aimed(ship, target, ship.guns, len(old) - 1, old[-1], hull[len(old) : shots + 1])
        known[: shots + 1] = old + new
    return known


@lru_cache(maxsize=16384)
def _next_shot(ship: _Firer, target: _Target, shots: int, megaweapon: bool) -> Plan:
    aims = _aims(ship, _tree(target, _worth_trying(target.ship.build.frail - target.lasting), 1))
    tree = _tree(target, aims, min(shots + megaweapon, _MOST_WEIGHED))
    if not (megaweapon or tree.aims):
        return _hull(ship, tree, shots)[shots], "hull"
    guns, later = (ship.megaweapon, shots) if megaweapon else (ship.guns, shots - 1)
    hull = 0.0 if megaweapon else _hull(ship, tree, shots)[shots]
    missed, left = _worths(ship, tree, shots)[later], target.ship.left
    for damage, chance in enumerate(shot(guns, tree.cover)) if megaweapon else ():
        if 0 < damage < left:
            hurt = _target(target.ship.with_left(left - damage), target.lasting)
            hull += chance * _hull(ship, hurt.bare, shots)[shots]
        else:
            hull += chance * (1.0 if damage else missed)
    (worth,), aim = _aimed(ship, tree, guns, later, missed, [hull])
    return worth, aim


def next_shot(salvo: Salvo, shots: int, megaweapon: bool) -> Plan:
    """With `megaweapon`, that is the next, and the `shots` follow it."""
    ship = _firer(salvo.ship, salvo.exposure, salvo.haste)
    return _next_shot(ship, _target(salvo.target, salvo.lasting), shots, megaweapon)


def best_stance(salvo: Salvo, shots: int, megaweapon: bool) -> Salvo:
    """The same salvo, with the ship in the stance that makes the most of it."""
    ship = salvo.ship
    if not shields_pay(guns_of(ship.unguarded), guns_of(ship.shielded), cover_of(salvo.target)):
        return salvo
    shielded = replace(salvo, ship=salvo.ship.shielded)
    worth, plain = (next_shot(each, shots, megaweapon)[0] for each in (shielded, salvo))
    return shielded if is_gain(worth, plain) else salvo


@lru_cache(maxsize=16384)
def _whole_salvo(ship: Fighter, target: Fighter, lasting: Systems, exposure: float) -> float:
    if not ship.shots:
        return 0.0
    megaweapon = ship.has_megaweapon
    shots = ship.build.beside_megaweapon if megaweapon else ship.shots
    salvo = best_stance(Salvo(ship, target, lasting, exposure), shots, megaweapon)
    return next_shot(salvo, shots, megaweapon)[0]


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
