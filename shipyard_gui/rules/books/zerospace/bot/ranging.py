"""When to drop the guard and fire, and which band to make for.

A ship that fires cannot be evasive, so the first to fire at a guarded equal is usually the loser.
This looks three turns ahead over bands, standing orders and pursuit rolls (ZS-49), with both
ships at their best, and asks `gunner` what each chance to fire is worth.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from math import inf
from typing import Literal

from msgspec import Struct

from shipyard_gui.rules.dice.questions import LOSE, TIE, WIN
from shipyard_gui.rules.values import Frozen, clamp

from ..combat.ranges import OUT_OF_CONTACT
from ..state import StandingOrder, Systems
from . import exchange
from .fighters import WHOLE, Fighter, pursuit
from .gunner import attack

# In a standoff it attacks at once, attacks when it is best placed, awaits the enemy's attack,
# or has given up expecting one.
Temper = Literal["hurry", "press", "await", "stand"]
ATTACKING = ("hurry", "press")

_DELAY = 0.97  # what is left of an attack's worth for each turn that it is put off
_ALOOF = 0.997  # of a standoff's worth, for each band that it is out of reach
_LONG_SHOT = 0.3  # of an answer, if that comes from beyond reach
_GAINS: dict[StandingOrder, int] = {"close": -1, "open": 1, "flee": 1}
_ORDERS: tuple[StandingOrder, ...] = ("close", "hold", "open")

Ways = tuple[tuple[float, int, int | None], ...]  # each a chance, a band, and the pursuit roll
Judge = Callable[["_Search", "Position", int], float]  # the worth of a position in some turn


class Position(Frozen, frozen=True):
    """It is the turn of `ship`."""

    ship: Fighter
    other: Fighter
    band: int
    order: StandingOrder  # the other's, as far as it is about this ship
    first: bool  # the other has yet to act in this round
    chase: int | None = None  # how it did in this round's pursuit roll
    lasting: Systems = WHOLE  # of the other's: those that stay down through its next turn
    covered: bool = False  # the other has friends that can fire on it
    covering: bool = False  # and it has friends that can fire on the other


class Choice(Struct, frozen=True):
    worth: float  # or 0, if there was nothing to weigh it against
    fire: bool = False  # before its move, unless that is needed to bring it into reach
    shift: int = 0  # bands
    order: StandingOrder = "close"
    exposure: float = 1.0  # the chance that the enemy can answer its fire


def _moves(at: Position, shift: int) -> Ways:
    """Each way in which a move can go."""
    band, chase, gain = at.band, at.chase, _GAINS.get(at.order, 0)
    resists = at.order == "hold" or gain == -shift or (chase is not None and not at.first)
    if not shift or not resists or not at.other.mobile or chase == WIN:
        return ((1.0, band + shift, chase),)
    if chase is not None:
        return ((1.0, band, chase),)
    lose, tie, win = pursuit(at.ship, at.other)
    beaten = clamp(band + gain, 0, OUT_OF_CONTACT)
    return (win, band + shift, WIN), (tie, band, TIE), (lose, beaten, TIE if gain else LOSE)


@lru_cache(maxsize=256)
def _shifts(band: int, reach: int) -> tuple[int, ...]:
    """Towards its own reach first, for that wins a tie."""
    shifts = (-1, 0, 1) if band > reach else (0, 1, -1)
    return tuple([shift for shift in shifts if 0 <= band + shift <= max(band, OUT_OF_CONTACT - 1)])


def exposure(at: Position, band: int, chase: int | None) -> float:
    """The chance that the other can fire in its turn, if this ship resists its closing."""
    build, closes = at.other.build, 0.0
    if band <= build.reach or at.covered:
        return 1.0
    if band == build.reach + 1 and at.other.mobile:
        if not at.ship.mobile:
            closes = 1.0
        elif at.first and chase is not None:
            closes = float(chase == LOSE)
        else:
            closes = pursuit(at.ship, at.other)[LOSE]
    return closes + (1 - closes) * _LONG_SHOT if band <= build.farthest else closes


def least_exposure(at: Position) -> float:
    """With its move still to make."""
    stay = exposure(at, at.band, at.chase)
    if not stay or not at.ship.mobile:
        return stay
    moved = 0.0
    for chance, band, chase in _moves(at, 1):
        moved += chance * exposure(at, band, chase)
    return min(stay, moved)


def _even(ship: Fighter, other: Fighter) -> float:
    """Its chance if either were as likely to have the first shot."""
    ship, other = ship.rested, other.rested
    return (attack(ship, other, 1.0) + 1 - attack(other, ship, 1.0)) / 2


class _Search:
    """Every worth is the chance that the ship whose turn it is wins.

    Turn 0 is this ship's, 1 the enemy's, and 2 this ship's next. Salvos are slow to weigh, so a
    move is not followed up if one plain answer shows that it is no better than what is in hand.
    """

    def __init__(self, ship: Fighter, other: Fighter, temper: Temper) -> None:
        self.ship, self.other, self.temper = ship, other, temper
        self.attacking, self.reach = temper in ATTACKING, ship.build.reach

    @cached_property
    def quiet(self) -> float:
        """What it is left with if nobody fires."""
        ship, other = self.ship, self.other
        if self.attacking:
            return _DELAY * attack(ship, other.guarded, 1.0)
        if self.temper == "await":  # at best, it gets a first shot at an enemy off its guard
            return _DELAY * min(1 - attack(other, ship.guarded, 0.7), attack(ship, other, 1.0))
        return _even(ship, other)

    @cached_property
    def keeps(self) -> float:
        """Of the chance to lose, after a shot that goes unanswered."""
        if self.temper != "await":
            return 1.0
        return min(1.0, (1 - self.quiet) / max(1e-9, 1 - exchange.standoff(self.ship, self.other)))

    def quiet_at(self, band: int) -> float:
        away = max(0, band - self.reach)
        return self.quiet * (_DELAY if self.attacking else _ALOOF) ** away

    def _attack(self, at: Position, band: int, exposed: float, turn: int) -> float:
        ship = at.ship.firing(far=True) if band > at.ship.build.reach else at.ship
        return attack(ship, at.other, exposed, at.lasting, 1.0 if turn == 1 else self.keeps)

    def _closing_to_fire(self, at: Position, turn: int) -> Choice:
        """It must drop its guard before it knows whether it gets there."""
        worth, exposed = 0.0, 1.0
        for chance, band, chase in _moves(at, -1):
            if band < at.band:
                exposed = exposure(at, band, chase)
                worth += chance * self._attack(at, band, exposed, turn)
            elif turn < 2:
                after = _handed_over(at, at.ship, band, chase, "hold")
                worth += chance * (1 - _worth(self, after, turn + 1))
            else:
                caught = 1 - attack(at.other.rested, at.ship, 1.0)
                risk = exposure(at, band, chase)
                worth += chance * (risk * caught + (1 - risk) * self.quiet)
        return Choice(worth, True, -1, "hold", exposed)

    def attacks(self, at: Position, turn: int) -> list[Choice]:
        """Its ways to fire, at the start of a turn."""
        ship, build, found = at.ship, at.ship.build, []
        if ship.shots and at.band == build.reach + 1 and ship.mobile:
            found.append(self._closing_to_fire(at, turn))
        if ship.shots and at.band <= build.farthest:
            exposed = least_exposure(at)
            found.append(Choice(self._attack(at, at.band, exposed, turn), True, 0, "hold", exposed))
        return found

    def moving(
        self, at: Position, ship: Fighter, ways: Ways, order: StandingOrder, turn: int, judge: Judge
    ) -> float:
        """A move with no shot fired, in the stance that `ship` has."""
        worth = 0.0
        for chance, band, chase in ways:
            worth += chance * (
                1 - judge(self, _handed_over(at, ship, band, chase, order), turn + 1)
            )
        return worth

    def best_move(
        self,
        at: Position,
        ship: Fighter,
        shifts: tuple[int, ...],
        fire: Choice | None,
        delay: float,
    ) -> Choice:
        """In turn 0: `fire` or the first move, unless a later one is clearly better."""
        best = fire
        for shift in shifts:
            ways = _moves(at, shift)
            for order in _ORDERS:
                if best and best.fire:
                    most = delay * self.moving(at, ship, ways, order, 0, _waiting)
                    if not exchange.is_gain(most, best.worth):
                        continue
                worth = delay * self.moving(at, ship, ways, order, 0, _worth)
                if not best or exchange.is_gain(worth, best.worth):
                    best = Choice(worth, False, shift, order)
        assert best
        return best


_search = lru_cache(maxsize=2048)(_Search)  # of rested ships, so that turns share their sums


def _handed_over(
    at: Position, ship: Fighter, band: int, chase: int | None, order: StandingOrder
) -> Position:
    """As the other's turn finds things."""
    other = at.other.next_turn(at.lasting) if at.lasting else at.other.rested
    chase = WIN - chase if at.first and chase is not None else None
    if chase is not None or not ship.mobile:
        order = "hold"  # any comes to the same
    return Position(other, ship, band, order, not at.first, chase, WHOLE, at.covering, at.covered)


@lru_cache(maxsize=16384)
def _waiting(search: _Search, at: Position, turn: int) -> float:
    """In turn 1: what it has by staying where it is, on guard. Its worth is no less."""
    return search.moving(at, at.ship.guarded, _moves(at, 0), "hold", turn, _worth)


@lru_cache(maxsize=16384)
def _worth(search: _Search, at: Position, turn: int) -> float:
    """In turn 1 or 2."""
    worths = [choice.worth for choice in search.attacks(at, turn)]
    if turn == 2:
        return max([*worths, search.quiet_at(at.band)])
    best = max(worths, default=-inf)
    for shift in _shifts(at.band, at.ship.build.reach) if at.ship.mobile else (0,):
        ways, most = _moves(at, shift), 0.0
        for chance, band, _ in ways:
            most += chance * (1 - search.quiet_at(band))
        if most > best:
            best = max(best, search.moving(at, at.ship.guarded, ways, "hold", turn, _worth))
    return best


def _own_shifts(at: Position, temper: Temper) -> tuple[int, ...]:
    """In a hurry, it ends within its reach or as near to that as it can."""
    reach = at.ship.build.reach
    shifts = _shifts(at.band, reach) if at.ship.mobile else (0,)
    if temper != "hurry":
        return shifts
    farthest = max(reach, at.band + min(shifts))
    return tuple([shift for shift in shifts if at.band + shift <= farthest])


@lru_cache(maxsize=16384)
def opening(at: Position, temper: Temper) -> Choice:
    """How to begin its turn. Among friends, it never lets an enemy off its guard go unpunished."""
    ship, in_reach = at.ship, at.band <= at.ship.build.reach
    punishes = at.covering and at.other.stance == "normal"
    if ship.shots and in_reach and (punishes or temper == "hurry"):
        return Choice(0, True, 0, "hold", least_exposure(at))
    search, fire = _search(ship.rested, at.other.rested, temper), None
    for choice in search.attacks(at, 0):
        if not fire or exchange.is_gain(choice.worth, fire.worth):
            fire = choice
    if fire and temper == "hurry":
        return fire
    shifts = _own_shifts(at, temper)
    if search.attacking and ship.mobile and not in_reach:
        shifts = tuple([shift for shift in shifts if shift < 0])
    return search.best_move(at, ship.guarded, shifts, fire, _DELAY if search.attacking else 1.0)


@lru_cache(maxsize=16384)
def after_firing(at: Position, temper: Temper) -> Choice:
    """Its move, once its stance is set and it has no shot to fire."""
    search = _search(at.ship.rested, at.other.rested, temper)
    return search.best_move(at, at.ship, _own_shifts(at, temper), None, 1.0)


def on_station(at: Position, temper: Temper) -> Choice:
    """For a ship whose mission says where it goes, or that cannot move: only whether to fire."""
    exposed, beyond = exposure(at, at.band, at.chase), at.band > at.ship.build.reach
    if at.band <= at.ship.build.farthest and (
        temper in ATTACKING
        or attack(at.ship.firing(beyond), at.other, exposed, at.lasting) >= _even(at.ship, at.other)
    ):
        return Choice(0, True, exposure=exposed)
    return Choice(0, shift=-beyond)


def keeps_megaweapon(at: Position, temper: Temper, hit: float) -> bool:
    """Whether it is worth more to open a salvo than as a shot at the hull from here."""

    def prospects(ship: Fighter, other: Fighter) -> float:
        attacking = attack(ship, other.guarded, 1.0)
        if temper in ATTACKING:
            return attacking
        return max(attacking, 1 - attack(other, ship.guarded, 1.0))

    ship, other = at.ship, at.other.rested
    spent = ship.spent
    struck = prospects(spent, other.with_left(other.left - 1)) if other.left > 1 else 1
    return prospects(ship, other) > hit * struck + (1 - hit) * prospects(spent, other)
