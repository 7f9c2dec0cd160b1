"""The bot's sums for one ship against its target, and against whoever is shooting at it."""

from functools import lru_cache
from math import comb

from shipyard_gui.rules.values import NOBODY

from ..combat.attacks import open_to_mines, outruns
from ..combat.boarding import WINS_NEEDED, party_roll
from ..combat.closing import can_close, closing_roll
from ..state import Battle, Closing, Ship, grips
from .estimates import TRICKLE, Battery, Screen, Strength, batteries, rate, size_up, winning

FIGHT_TURNS = 6  # about how long boarders take to get in and settle it
MOST_THREATS = 4  # of its attackers, those that it weighs
_WAYS_ABOARD: tuple[Closing, ...] = ("ramming", "boarding")

Threats = tuple[tuple[Battery, int], ...]  # each attacker's guns and ECM assist


def guns(
    battle: Battle, ship: Ship, ours: Strength, target: Ship, theirs: Strength
) -> tuple[Battery, ...]:
    outrun = theirs.now.drive > ours.now.drive and outruns(battle, target, ship)
    return batteries(ours, theirs, outrun, battle.rulings)


def damage_taken(threats: Threats, ar: int, guard: int) -> float:
    total = 0.0
    for battery, assist in threats:
        total += rate(battery, ar, guard - assist)
    return total or TRICKLE


@lru_cache(maxsize=256)
def _storming_chance(each: float) -> float:
    """The chance to win three rounds of a boarding fight before losing three."""
    losses = range(WINS_NEEDED)
    return sum(comb(WINS_NEEDED - 1 + n, n) * each**WINS_NEEDED * (1 - each) ** n for n in losses)


def _chance_to_attach(battle: Battle, ship: Ship, target: Ship) -> float:
    if grips(ship, target):
        return 1.0
    fails = 1.0
    for kind in _WAYS_ABOARD:
        if can_close(battle, ship, target, kind):
            fails *= 1 - closing_roll(ship, target, kind, battle.rulings).p
    return 1 - fails


def share_a_round(battle: Battle, ship: Ship, target: Ship) -> float:
    """Of the target's stamina: by fire, and by mines and boarders as far as it can attach."""
    (ours, _), (theirs, stamina) = size_up(ship), size_up(target)
    ecm = theirs.screen.guard - ours.screen.assist
    apart, close = (
        rate(battery, target.state.ar, ecm) / stamina if battery.guns else 0.0
        for battery in guns(battle, ship, ours, target, theirs)
    )
    if grips(target, ship):
        apart = max(apart, close)
    attaches = _chance_to_attach(battle, ship, target)
    if not attaches:
        return apart
    turns = FIGHT_TURNS - (ship.state.grapple.wins if ship.state.grapple else 0)
    close += _storming_chance(party_roll(ship, target).p) / max(1, turns)
    return apart + attaches * max(0.0, close - apart)


class Race:
    def __init__(self, battle: Battle, ship: Ship, target: Ship) -> None:
        self.battle, self.ship, self.target = battle, ship, target
        (ours, self.ours), (theirs, self.theirs) = size_up(ship), size_up(target)
        self.strength = ours
        self.screen = theirs.screen
        self.exposed = open_to_mines(battle, ship, target)
        own, its = (
            guns(battle, ship, ours, target, theirs),
            guns(battle, target, theirs, ship, ours),
        )
        self.guns, self.mines, self.its_mines = own[self.exposed], own[True], its[True]
        self.threats: Threats = ()
        if target.state.stance.target in (ship.id, NOBODY):
            held = self.exposed and (grips(ship, target) or grips(target, ship))
            self.threats = ((its[held], theirs.screen.assist),)
        self.duel = bool(self.threats)
        for other in battle.ships:
            aims = other.state.stance.target == ship.id and other is not target and not other.out
            if aims and len(self.threats) < MOST_THREATS:
                third = size_up(other)[0]
                battery = guns(battle, other, third, ship, ours)[grips(other, ship)]
                self.threats += ((battery, third.screen.assist),)
                self.duel = False

    def rates(self, own: Screen) -> tuple[float, float]:
        """The damage rolls that it deals and takes in a turn."""
        dealt = rate(self.guns, self.target.state.ar, self.screen.guard - own.assist)
        return dealt, damage_taken(self.threats, self.ship.state.ar, own.guard)

    def at_close_quarters(self, own: Screen) -> tuple[float, float]:
        """The rates when each ship is open to the other's mines."""
        dealt = rate(self.mines, self.target.state.ar, self.screen.guard - own.assist)
        return dealt, rate(self.its_mines, self.ship.state.ar, own.guard - self.screen.assist)

    def chance(self, own: Screen, cost: float = 0) -> float:
        """To win as things stand, after taking `cost` more damage rolls."""
        dealt, suffered = self.rates(own)
        return winning(dealt, suffered, self.ours - cost, self.theirs)

    def chance_attached(self, rates: tuple[float, float], cost: float = 0) -> float:
        """To win at close quarters. Its boarders count as far as it lives to see them win."""
        dealt, suffered = rates
        lives = 1 - WINS_NEEDED * suffered / self.ours
        if lives > 0:
            storms = _storming_chance(party_roll(self.ship, self.target).p)
            dealt += self.theirs * lives * storms / FIGHT_TURNS
        return winning(dealt, suffered, self.ours - cost, self.theirs)
