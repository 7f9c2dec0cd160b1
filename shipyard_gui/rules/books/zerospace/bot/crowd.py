"""Whom to fire at and where to wait among several enemies, any of whom may answer or bar a move.

`ranging` looks far ahead against one ship. This looks one turn ahead against them all, by hexes.
A worth here is a share of a ship.
"""

from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.dice.questions import WIN
from shipyard_gui.rules.hexes import Hex

from ..combat import movement
from ..combat.camouflage import has_located
from ..combat.ranges import BAND_WIDTH, band, span
from ..combat.routes import chance_past
from ..state import Battle, Ship
from .aspects import Cover, Guns, cover_of, guns_of
from .exchange import hull_fire
from .fighters import Fighter, fighter, pursuit
from .quarry import next_turn_of, reach_of
from .ranging import ATTACKING, Temper

_BOLDER, _BOLDEST = 0.2, 0.5  # of the caution of one that must attack: lost each round, and kept
_STALLED = 6  # the round from which it takes a poor shot rather than sit in a standoff
_MOST_HARM = 1.2  # several salvos can do little more than beat it
_FRIENDS = 4  # the nearest of its side, itself included
_MOVES = hexes.within(hexes.ORIGIN, movement.SPEED)

Bands = tuple[int, ...]  # to each enemy


class Weights(NamedTuple):
    """They are tuned against the league, and against this same reasoning with other weights."""

    caution: float  # what harm taken counts for: whoever deals it drops their guard too
    at_a_guard: float  # what harm dealt to a guarded ship counts for
    chases: float  # the chance that an enemy will risk a pursuit roll off its guard


_PRESSING = Weights(1 / 3, 2.0, 0.2)
_WAITING = Weights(0.5, 0.4, 1.0)  # it stands to win by waiting, so it expects the worst


class Step(NamedTuple):
    by: Hex
    bands: Bands
    nearest: int  # hexes


class Strike(NamedTuple):
    worth: float
    target: Ship
    to: Hex | None  # where it must first move


@lru_cache(maxsize=4096)
def _steps(enemies: tuple[Hex, ...]) -> tuple[Step, ...]:
    """Every move from the origin, those that leave the most room first."""
    found = [(hexes.distances(to, enemies), to) for to in _MOVES]
    found.sort(key=lambda each: (-min(each[0]), -sum(each[0])))
    return tuple(
        [Step(to, tuple([each // BAND_WIDTH for each in apart]), min(apart)) for apart, to in found]
    )


@lru_cache(maxsize=8192)
def _share(guns: Guns, cover: Cover, left: int, whole: int) -> float:
    """To finish a ship is worth more than the Integrity, for it silences its guns."""
    spread = hull_fire(guns, cover, left, guns.shots)[-1]
    lost = sum([(left - has) * chance for has, chance in enumerate(spread)])
    return 0.8 * lost / whole + spread[0] * (0.5 - 0.3 * left / whole)


@lru_cache(maxsize=8192)
def _dealt(ship: Fighter, target: Fighter) -> float:
    return _share(guns_of(ship.unguarded), cover_of(target), target.left, target.build.integrity)


def can_keep_off(ship: Ship, enemies: list[Ship]) -> bool:
    """Whether it faces several enemies, and none has a longer reach.

    An order about one enemy leaves the rest free to close on a ship that has dropped its guard.
    """
    return len(enemies) > 1 and max(map(reach_of, enemies)) <= reach_of(ship)


def is_keeping_off(battle: Battle, ship: Ship) -> bool:
    """Whether one that opens the range to all is still fighting, and not running away."""
    fights = reach_of(ship) >= 0 and not (ship.state.evasive or ship.nerve)
    return fights and len(battle.enemies(ship)) > 1


class Crowd:
    """As one ship finds it at the start of its turn."""

    def __init__(self, battle: Battle, ship: Ship, enemies: list[Ship], temper: Temper) -> None:
        self.battle, self.ship, self.enemies = battle, ship, enemies
        self.waits = temper not in ATTACKING
        self.caution, self.at_a_guard, self.chases = _WAITING if self.waits else _PRESSING
        if not self.waits:
            self.caution *= max(_BOLDEST, 1 - _BOLDER * battle.round)
        self.me = fighter(battle, ship)
        self.reach = self.me.build.reach
        self.here = tuple([apart // BAND_WIDTH for apart in ship.distances(enemies)])
        self._chances = {self.here: 1.0}

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        battle, ship = self.battle, self.ship
        steps = _steps(tuple([hexes.shifted(enemy.at, ship.at, -1) for enemy in self.enemies]))
        if terrain.is_open(battle, ship.at, movement.SPEED):
            return steps
        paths = {ship.at: (), **terrain.moves(battle, ship.at, movement.SPEED)}
        clear = {to for to, path in paths.items() if not terrain.rocks_on(battle, path)}
        return tuple([step for step in steps if self._end(step) in clear])

    @cached_property
    def friends(self) -> list[Ship]:
        near = self.ship.nearest_few(self.battle.enemies(self.enemies[0]), _FRIENDS)
        return [each for each in near if each.id != self.ship.id]

    def _end(self, step: Step) -> Hex:
        return hexes.shifted(self.ship.at, step.by)

    def _gets_to(self, to: Hex, bands: Bands) -> float:
        """The chance that it beats all who would resist the move."""
        if bands not in self._chances:
            against = movement.opposers(self.battle, self.ship, to, self.enemies)
            self._chances[bands] = prod([chance_past(self.battle, self.ship, e) for e in against])
        return self._chances[bands]

    @cached_property
    def _threats(self) -> list[tuple[int, float, float]]:
        """Each enemy's reach, the harm that a guard would save, and its chance to close a band."""
        found = []
        for enemy in self.enemies:
            it = next_turn_of(self.battle, enemy, self.ship)
            chases = self.chases * pursuit(it, self.me)[WIN] if it.mobile else 0.0
            more = _dealt(it, self.me.unguarded) - _dealt(it, self.me.guarded)
            found.append((reach_of(enemy), more, chases))
        return found

    def _harm(self, bands: Bands, struck: int = -1, dealt: float = 0.0) -> float:
        """That it can expect there off its guard, less what it has dealt to one enemy."""
        harm = 0.0
        for place, (reach, salvo, chases) in enumerate(self._threats):
            if bands[place] <= reach + 1:
                salvo *= 1 if bands[place] <= reach else chases
                harm += salvo * max(0.0, 1 - dealt) if place == struck else salvo
        return min(_MOST_HARM, harm)

    @cached_property
    def _way_out(self) -> tuple[float, Bands]:
        to = movement.away(self.battle, self.ship, self.enemies)
        bands = tuple([band(to, enemy.at) for enemy in self.enemies])
        return self._gets_to(to, bands), bands

    def _is_stalled(self) -> bool:
        """Whether its side must attack, and every ship is held where it is."""
        if self.waits or self.battle.round < _STALLED:
            return False
        held = {each.state.ordered_at for each in self.enemies}
        return all(each.id in held and each.state.evasive for each in self.friends)

    def best_strike(self) -> Strike | None:
        """The salvo that gains most, if any is worth dropping its guard for."""
        stalled, best = self._is_stalled(), None
        for place, enemy in enumerate(self.enemies):
            if self.here[place] <= self.reach + 1 and has_located(self.ship, enemy):
                for strike in self._strikes(place):
                    pays = strike.worth > 0 or (stalled and strike.to is None)
                    if pays and (not best or strike.worth > best.worth):
                        best = strike
        return best

    def _strikes(self, place: int) -> list[Strike]:
        battle, enemy, here, caution = self.battle, self.enemies[place], self.here, self.caution
        dealt = _dealt(self.me, fighter(battle, enemy))
        gain = dealt * self.at_a_guard if enemy.state.evasive else dealt
        if here[place] <= self.reach and not terrain.planet_between(battle, self.ship.at, enemy.at):
            chance, bands = self._way_out
            harm = chance * self._harm(bands, place, dealt)
            harm += (1 - chance) * self._harm(here, place, dealt)
            return [Strike(gain - caution * harm, enemy, None)]
        found, seen = [], set()
        for step in self.steps:
            if step.bands[place] > self.reach or step.bands in seen:
                continue
            to = self._end(step)
            if terrain.planet_between(battle, to, enemy.at):
                continue
            seen.add(step.bands)
            if (worth := gain - caution * self._harm(step.bands, place, dealt)) > 0:
                chance = self._gets_to(to, step.bands)
                caught = (1 - chance) * caution * self._harm(here)
                found.append(Strike(chance * worth - caught, enemy, to))
        return found

    def post(self) -> Hex:
        """The edge of its reach, from which one move gets clear, and there beside its friends.

        Enemies that open the range let one ship in at a time, to be sniped at. If it can
        wait, it stays just outside.
        """
        shy = any(
            each.state.evasive
            and each.state.order in ("open", "flee")
            and reach_of(each) >= self.reach
            for each in self.enemies
        )
        edge = span(self.reach)[1] + (self.waits and shy)
        now = abs(min(self.ship.distances(self.enemies)) - edge)
        least, best = float(now), [self.ship.at]
        for step in sorted(self.steps, key=lambda step: abs(step.nearest - edge)):
            if (off := abs(step.nearest - edge)) > least:
                break
            to = self._end(step)
            cost = now - self._gets_to(to, step.bands) * (now - off)
            if cost < least:
                least, best = cost, []
            if cost == least and (off < now or self._gets_to(to, step.bands) == 1):
                best.append(to)
        places = [friend.at for friend in self.friends]
        return min(best, key=lambda to: (to in places, sum(hexes.distances(to, places))))

    def to_watch(self) -> Ship:
        """An enemy that is near, and that its friends' orders leave free to fire and back away."""
        watched = [f.state.ordered_at for f in self.friends if f.state.order in ("hold", "close")]

        def need(place: int) -> tuple[int, int, int]:
            apart = self.here[place]
            return max(0, apart - self.reach - 1), watched.count(self.enemies[place].id), apart

        return self.enemies[min(range(len(self.enemies)), key=need)]
