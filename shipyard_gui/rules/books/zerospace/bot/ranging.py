"""When to drop the guard and fire, and which band to make for.

A ship that fires cannot be evasive, so the first to fire at a guarded equal is usually the loser.
This looks three turns ahead over bands, standing orders and pursuit rolls (ZS-49), with both
ships at their best, and asks `gunner` what each chance to fire is worth.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from shipyard_gui.rules.dice.questions import LOSE, TIE, WIN
from shipyard_gui.rules.values import Frozen, clamp

from ..combat.ranges import OUT_OF_CONTACT
from ..state import StandingOrder
from . import exchange
from .fighters import WHOLE, Fighter, Systems, pursuit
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
_WORTH = attrgetter("worth")

Reached = tuple[int, int | None]  # a band, and the pursuit roll that stands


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
    worth: float
    fire: bool = False  # before its move, unless that is needed to bring it into reach
    shift: int = 0  # bands
    order: StandingOrder = "close"
    exposure: float = 1.0  # the chance that the enemy can answer its fire


def _moves(at: Position, shift: int) -> tuple[tuple[float, int, int | None], ...]:
    """Each way in which a move can go: its chance, the band, and the pursuit roll."""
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
    """Every worth is the chance that the ship whose turn it is wins."""

    def __init__(self, ship: Fighter, other: Fighter, temper: Temper) -> None:
        self.hurried, self.attacking = temper == "hurry", temper in ATTACKING
        self.reach = ship.build.reach
        self.keeps = 1.0  # of the chance to lose, after a shot that goes unanswered
        if self.attacking:
            self.quiet = _DELAY * attack(ship, other.guarded, 1.0)
        elif temper == "await":  # at best, it gets a first shot at an enemy off its guard
            hoped = min(1 - attack(other, ship.guarded, 0.7), attack(ship, other, 1.0))
            self.quiet = _DELAY * hoped
            self.keeps = min(1.0, (1 - self.quiet) / max(1e-9, 1 - exchange.standoff(ship, other)))
        else:
            self.quiet = _even(ship, other)

    def _attack(self, at: Position, band: int, exposed: float, ours: bool) -> float:
        ship = at.ship.firing(far=True) if band > at.ship.build.reach else at.ship
        return attack(ship, at.other, exposed, at.lasting, self.keeps if ours else 1.0)

    def _then(
        self, at: Position, ship: Fighter, to: Reached, order: StandingOrder, turn: int
    ) -> float:
        """Its turn is over, with no shot fired."""
        band, chase = to
        if turn == 2:
            away = max(0, band - self.reach)
            return self.quiet * (_DELAY if self.attacking else _ALOOF) ** away
        other = at.other.next_turn(at.lasting) if at.lasting else at.other.rested
        chase = WIN - chase if at.first and chase is not None else None
        if chase is not None or not ship.mobile:
            order = "hold"  # any comes to the same
        after = Position(
            other, ship, band, order, not at.first, chase, WHOLE, at.covering, at.covered
        )
        return 1 - _worth(self, after, turn + 1)

    def moving(self, at: Position, ship: Fighter, turn: int) -> Iterator[Choice]:
        """Its moves if it fires no more, in the stance that `ship` has."""
        shifts = _shifts(at.band, at.ship.build.reach) if at.ship.mobile else (0,)
        if self.hurried and turn == 0:
            farthest = max(self.reach, at.band + min(shifts))
            shifts = tuple([shift for shift in shifts if at.band + shift <= farthest])
        for shift in shifts:
            ways = _moves(at, shift)
            for order in _ORDERS if turn == 0 else _ORDERS[1:2]:
                worth = 0.0
                for chance, band, chase in ways:
                    worth += chance * self._then(at, ship, (band, chase), order, turn)
                yield Choice(worth, False, shift, order)

    def _closing_to_fire(self, at: Position, turn: int) -> Choice:
        """It must drop its guard before it knows whether it gets there."""
        worth, exposed = 0.0, 1.0
        for chance, band, chase in _moves(at, -1):
            if band < at.band:
                exposed = exposure(at, band, chase)
                worth += chance * self._attack(at, band, exposed, turn != 1)
            elif turn < 2:
                worth += chance * self._then(at, at.ship, (band, chase), "hold", turn)
            else:
                caught = 1 - attack(at.other.rested, at.ship, 1.0)
                risk = exposure(at, band, chase)
                worth += chance * (risk * caught + (1 - risk) * self.quiet)
        return Choice(worth, True, -1, "hold", exposed)

    def choices(self, at: Position, turn: int) -> Iterator[Choice]:
        """At the start of a turn: 0 is this ship's, 1 the enemy's, and 2 this ship's next."""
        ship, build = at.ship, at.ship.build
        if ship.shots and at.band == build.reach + 1 and ship.mobile:
            yield self._closing_to_fire(at, turn)
        if ship.shots and at.band <= build.farthest:
            exposed = least_exposure(at)
            yield Choice(self._attack(at, at.band, exposed, turn != 1), True, 0, "hold", exposed)
        if turn == 2:
            yield Choice(self._then(at, ship, (at.band, None), "hold", turn))
        elif turn == 1:
            yield from self.moving(at, ship.guarded, turn)
        else:
            delay = _DELAY if self.attacking else 1.0
            for choice in self.moving(at, ship.guarded, turn):
                if not self.attacking or choice.shift < 0 or not _must_close(at):
                    yield replace(choice, worth=delay * choice.worth)


_search = lru_cache(maxsize=2048)(_Search)  # of rested ships, so that turns share their sums


@lru_cache(maxsize=16384)
def _worth(search: _Search, at: Position, turn: int) -> float:
    return max(map(_WORTH, search.choices(at, turn)))


def _must_close(at: Position) -> bool:
    return at.ship.mobile and at.band > at.ship.build.reach


def _best(choices: Iterator[Choice]) -> Choice:
    """The first, unless a later one is clearly better."""
    best = next(choices)
    for choice in choices:
        if exchange.is_gain(choice.worth, best.worth):
            best = choice
    return best


@lru_cache(maxsize=16384)
def opening(at: Position, temper: Temper) -> Choice:
    """How to begin its turn. Among friends, it never lets an enemy off its guard go unpunished."""
    choices = list(_search(at.ship.rested, at.other.rested, temper).choices(at, 0))
    punishes = at.covering and at.other.stance == "normal" and at.band <= at.ship.build.reach
    if punishes or temper == "hurry":
        choices = [choice for choice in choices if choice.fire] or choices
    return _best(iter(choices))


@lru_cache(maxsize=16384)
def after_firing(at: Position, temper: Temper) -> Choice:
    """Its move, once its stance is set and it has no shot to fire."""
    return _best(_search(at.ship.rested, at.other.rested, temper).moving(at, at.ship, 0))


def on_station(at: Position, temper: Temper) -> Choice:
    """For a ship whose mission says where it goes, or that cannot move: only whether to fire."""
    exposed, beyond = exposure(at, at.band, at.chase), at.band > at.ship.build.reach
    worth = attack(at.ship.firing(beyond), at.other, exposed, at.lasting)
    fair = temper in ATTACKING or worth >= _even(at.ship, at.other)
    if fair and at.band <= at.ship.build.farthest:
        return Choice(worth, True, exposure=exposed)
    return Choice(worth, shift=-beyond)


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
