"""All that each of a bot's sums reads of a fighter, besides its Integrity.

Many states of a ship come to the same dice. There is one of each aspect, known by its identity,
so those states share their sums.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Self, TypeVar

from msgspec import Struct

from shipyard_gui.rules.dice.questions import Rows

from ..state import Systems
from .fighters import WHOLE, Build, Chances, Fighter, Throw, contest, defence, offence

T = TypeVar("T")
_KEPT = 8192
_NO_DEFENSES: Systems = frozenset(["defenses"])


class Aspect(Struct, frozen=True, eq=False):
    @classmethod
    @lru_cache(maxsize=4 * _KEPT)
    def one(cls, *fields: object) -> Self:
        return cls(*fields)


class Guns(Aspect, frozen=True):
    shots: int  # for a megaweapon, those of the guns that follow it
    throw: Throw
    small: bool  # they are a fast attack craft's


class Cover(Aspect, frozen=True):
    """What shots have to get through."""

    throws: tuple[Throw, Throw]  # against a ship, and against a fast attack craft
    rows: Rows
    sore: int  # the Integrity left at which it is badly damaged
    hurt: "Cover | None"  # as it will be then, unless it is so already


class Habit(Aspect, frozen=True):
    """A ship as it is when rested."""

    guns: Guns
    cover: Cover
    bare: Cover | None  # without its Defenses, if it has any


class Racer(Aspect, frozen=True):
    """A ship in a race to beat the other."""

    guns: Guns  # once off its guard
    cover: Cover
    evasive: bool
    habit: Habit


class Mark(Aspect, frozen=True):
    """A ship that a salvo is to be fired at."""

    build: Build
    cover: Cover
    struck: Cover  # once its softest spot is hit


class Firing(Aspect, frozen=True):
    guns: Guns
    megaweapon: Guns | None
    after: Racer


class Mover(Aspect, frozen=True):
    """A ship at the start of its turn."""

    guarded: Racer
    plain: Firing
    shielded: Firing


def _by_rolls(make: Callable[[Fighter], T]) -> Callable[[Fighter], T]:
    """Works an aspect out once, whatever damage there is that has no bearing on rolls."""

    @lru_cache(maxsize=_KEPT)
    def aspect(ship: Fighter) -> T:
        rolling = ship.rolling
        return make(ship) if rolling.lost == ship.lost else aspect(rolling)

    return aspect


_SILENT = Guns(0, (2, 0), False)


@_by_rolls
def guns_of(ship: Fighter) -> Guns:
    if not ship.shots:
        return _SILENT
    return Guns.one(ship.shots, offence(ship, "guns"), ship.build.small)


@_by_rolls
def megaweapon_of(ship: Fighter) -> Guns | None:
    if not ship.has_megaweapon:
        return None
    return Guns.one(ship.build.beside_megaweapon, offence(ship, "megaweapon"), ship.build.small)


@_by_rolls
def cover_of(ship: Fighter) -> Cover:
    build = ship.build
    hurt = cover_of(ship.hurt) if 0 < build.sore < ship.left else None
    return Cover.one(defence(ship), build.rows, build.sore, hurt)


@_by_rolls
def _habit(rested: Fighter) -> Habit:
    bare = cover_of(rested.with_down(_NO_DEFENSES)) if "defenses" in rested.build.frail else None
    return Habit.one(guns_of(rested), cover_of(rested), bare)


def habit_of(ship: Fighter) -> Habit:
    return _habit(ship.rested)


@_by_rolls
def racer_of(ship: Fighter) -> Racer:
    return Racer.one(guns_of(ship.unguarded), cover_of(ship), ship.evasive, habit_of(ship))


@lru_cache(maxsize=4096)
def racers(build: Build, down: Systems = WHOLE) -> tuple[Racer, ...]:
    """At the start of a turn with 1 Integrity left, and so on up to all of it."""
    whole = build.whole.with_down(down)
    hurt = (racer_of(whole.hurt),) * build.sore
    return hurt + (racer_of(whole),) * (build.integrity - build.sore)


@_by_rolls
def mark_of(ship: Fighter) -> Mark:
    struck = ship.with_down(ship.down | ship.build.soft)
    return Mark.one(ship.build, cover_of(ship), cover_of(struck))


def _firing(ship: Fighter) -> Firing:
    return Firing.one(guns_of(ship), megaweapon_of(ship), racer_of(ship))


@_by_rolls
def mover_of(ship: Fighter) -> Mover:
    plain = _firing(ship.unguarded)
    shielded = _firing(ship.shielded) if ship.shots else plain
    return Mover.one(racer_of(ship.guarded), plain, shielded)


@lru_cache(maxsize=_KEPT)
def shot(guns: Guns | None, cover: Cover) -> Chances:
    """The chance of each damage from one shot at the hull. The first is that of a miss."""
    return contest(guns.throw, cover.throws[guns.small], cover.rows) if guns else (1.0,)
