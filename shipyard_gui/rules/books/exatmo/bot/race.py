"""The bot's sums for one ship against one enemy: a race to beat each other."""

from functools import lru_cache

from ..combat.attacks import OUTRUNS_BY, flight_time, open_to_mines, outruns
from ..combat.boarding import WINS_NEEDED, party_roll
from ..combat.closing import can_close, closing_roll
from ..state import Battle, Closing, Ship, grips
from .estimates import Battery, Screen, Size, batteries, rate, size_up, winning

FIGHT_TURNS = 6  # about how long boarders take to get in and settle it
WAYS_ABOARD: tuple[Closing, ...] = ("ramming", "boarding")


def guns(
    battle: Battle, ship: Ship, ours: Size, target: Ship, theirs: Size
) -> tuple[Battery, Battery]:
    flight, outrun = 0, False
    if theirs.now.drive > ours.now.drive:
        flight = flight_time(ours.now, theirs.now)
        outrun = flight >= OUTRUNS_BY and outruns(battle, target, ship)
    return batteries(ours.firing, ours.arms, flight, theirs.now.watch, outrun, battle.rulings)


@lru_cache(maxsize=1024)
def _storming_chance(each: float, wins: int, losses: int) -> float:
    """The chance to win three rounds of a boarding fight before losing three."""
    if max(wins, losses) >= WINS_NEEDED:
        return wins >= WINS_NEEDED
    won, lost = _storming_chance(each, wins + 1, losses), _storming_chance(each, wins, losses + 1)
    return each * won + (1 - each) * lost


@lru_cache(maxsize=1024)
def _storming(each: float, wins: int, losses: int) -> float:
    return _storming_chance(each, wins, losses) / max(1, FIGHT_TURNS - wins)


def storming(ship: Ship, target: Ship) -> float:
    """The share of a victory that its boarders would bring in each turn, once it is attached."""
    each, grapple = party_roll(ship, target).p, ship.state.grapple
    if grapple is None or grapple.target != target.id:
        return _storming(each, 0, 0)
    return _storming(each, grapple.wins, grapple.losses)


def ways_aboard(battle: Battle, ship: Ship, target: Ship) -> tuple[tuple[Closing, ...], float]:
    """Those that it may try this turn, and the chance that one works."""
    kinds: tuple[Closing, ...] = ()
    fails = 1.0
    for kind in WAYS_ABOARD:
        if can_close(battle, ship, target, kind):
            kinds += (kind,)
            fails *= 1 - closing_roll(ship, target, kind, battle.rulings).p
    return kinds, 1 - fails


def share_bounds(battle: Battle, ship: Ship, target: Ship) -> tuple[float, float]:
    """Of the target's stamina in a round: as things stand, and once the ship is attached."""
    ours, theirs = size_up(ship), size_up(target)
    ecm = theirs.screen.guard - ours.screen.assist
    far, near = guns(battle, ship, ours, target, theirs)
    close = rate(near, theirs.ar, ecm) / theirs.stamina if near.guns else 0.0
    attached = close + storming(ship, target)
    if grips(ship, target):
        return attached, attached
    if grips(target, ship):
        return close, attached
    return rate(far, theirs.ar, ecm) / theirs.stamina if far.guns else 0.0, attached


def share_a_round(battle: Battle, ship: Ship, target: Ship) -> float:
    """By fire, and by mines and boarders as far as it can attach."""
    apart, attached = share_bounds(battle, ship, target)
    if apart == attached:
        return apart
    return apart + ways_aboard(battle, ship, target)[1] * (attached - apart)


class Race:
    """Even in a fleet it counts on being fired at, since any enemy may turn to it unannounced."""

    def __init__(self, battle: Battle, ship: Ship, target: Ship) -> None:
        self.battle, self.ship, self.target = battle, ship, target
        self.ours, self.theirs = ours, theirs = size_up(ship), size_up(target)
        self.own_guns = guns(battle, ship, ours, target, theirs)
        self.its_guns = guns(battle, target, theirs, ship, ours)
        self.gripped = grips(target, ship)
        self.attached = self.gripped or grips(ship, target)
        self.exposed = self.attached or open_to_mines(battle, ship, target)

    def dealt(self, own: Screen, mines: bool) -> float:
        """Damage rolls a turn, as `taken` is."""
        return rate(self.own_guns[mines], self.theirs.ar, self.theirs.screen.guard - own.assist)

    def taken(self, own: Screen, mines: bool) -> float:
        return rate(self.its_guns[mines], self.ours.ar, own.guard - self.theirs.screen.assist)

    def chance(self, own: Screen, boarding: bool, cost: float = 0) -> float:
        """To win with its boarders attached or not, after taking `cost` more damage rolls."""
        ours, theirs = self.ours.stamina, self.theirs.stamina
        close = boarding or self.gripped
        dealt, taken = self.dealt(own, close), self.taken(own, close)
        # Boarders count as far as their ship lives to see them win.
        lives, it_lives = 1 - WINS_NEEDED * taken / ours, 1 - WINS_NEEDED * dealt / theirs
        if boarding and lives > 0:
            dealt += theirs * lives * storming(self.ship, self.target)
        if self.gripped and it_lives > 0:
            taken += ours * it_lives * storming(self.target, self.ship)
        return winning(dealt, taken, ours - cost, theirs)

    def chance_now(self, own: Screen, cost: float = 0) -> float:
        return self.chance(own, grips(self.ship, self.target), cost)
