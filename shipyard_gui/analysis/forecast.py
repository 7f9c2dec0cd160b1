"""Forecasts: bots fight a battle many times, on all cores."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import repeat, starmap
from operator import length_hint
from random import Random
from sys import maxsize
from time import perf_counter

from msgspec import Struct, field
from msgspec.structs import replace

from ..rules.battle import carriers, engine
from ..rules.battle.ship import LEFT, LOST, Ship
from ..rules.battle.state import Battle
from ..rules.crew.duties import stood_in_for
from ..rules.values import NOBODY, Refused
from .fights import Fights
from .margins import margin, with_margin
from .workers import Workers

RUNS = 2400  # enough for a margin of 2 points
CAVEAT = "This measures bot play. People may do better or worse."
FATES = ("Lost", "Escaped", "Taken")
_BATCH_SECONDS = 0.12  # enough duels to gain by playing them side by side


class Tally(Struct, frozen=True):
    """What came of some fights."""

    runs: int = 0
    wins: Counter[int] = field(default_factory=Counter)  # by side; NOBODY's are the draws
    rounds: Counter[int] = field(default_factory=Counter)  # by the round in which it ended
    # Each of these is by ship, and a ship has at most one of the three fates in a fight.
    losses: Counter[int] = field(default_factory=Counter)
    escapes: Counter[int] = field(default_factory=Counter)
    captures: Counter[int] = field(default_factory=Counter)
    rolls: int = 0  # the questions put to the dice
    # By carrier and place in FATES: how many of its craft met that fate, flown or not.
    craft: Counter[tuple[int, int]] = field(default_factory=Counter)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.runs + other.runs,
            self.wins + other.wins,
            self.rounds + other.rounds,
            self.losses + other.losses,
            self.escapes + other.escapes,
            self.captures + other.captures,
            self.rolls + other.rolls,
            self.craft + other.craft,
        )

    def chance(self, side: int) -> float:
        return self.wins[side] / self.runs

    def margin(self, side: int) -> float:
        return margin(self.wins[side], self.runs)

    def chance_text(self, side: int) -> str:
        return with_margin(self.wins[side], self.runs)

    def fates(self, ship: int) -> tuple[int, int, int]:
        """The fights in which a ship met each of FATES."""
        return self.losses[ship], self.escapes[ship], self.captures[ship]

    @property
    def mean_rounds(self) -> float:
        return sum(last * count for last, count in self.rounds.items()) / self.runs

    def round_by(self, share: float) -> int:
        """The round by which this share of the fights were over."""
        return sorted(self.rounds.elements())[int(share * (self.runs - 1))]

    @property
    def rounds_text(self) -> str:
        first, last = self.round_by(0.1), self.round_by(0.9)
        span = f"round {first}" if first == last else f"rounds {first} to {last}"
        return f"Ends in round {self.mean_rounds:.1f} on average; 8 in 10 end in {span}."


def ready(battle: Battle) -> Battle:
    """The battle as bots take it over. Refuses one that cannot be fought."""
    if battle.result:
        raise Refused("This battle is over, so there is nothing to forecast.")
    battle = replace(battle, ships=tuple(stood_in_for(battle, ship) for ship in battle.ships))
    if battle.started:
        return battle
    for index in set(range(len(battle.sides))) - battle.sides_left():
        name = battle.sides[index].name
        raise Refused(f"{name} has no ships that can fight. A forecast needs some on every side.")
    return engine.begun(battle)


def party_of(battle: Battle) -> int:
    """The players' side or, if there is none, the first."""
    return next((place for place, side in enumerate(battle.sides) if side.players), 0)


def at_risk(battle: Battle) -> list[Ship]:
    """The ships in the fight or still to come, side by side."""
    return sorted((s for s in battle.ships if s.out in ("", "waiting")), key=lambda s: s.side)


class Line(Struct, frozen=True):
    """One line of a forecast's list of ships."""

    name: str
    side: int
    fates: tuple[float, ...]  # the fights in which it met each of FATES


def craft_fates(battle: Battle, tally: Tally, carrier: Ship) -> tuple[float, ...]:
    """The fights in which one of the craft now aboard it met each of FATES, on average."""
    aboard = carriers.craft_aboard(battle, carrier)
    flown = [s.id for s in battle.ships if s.carrier == carrier.id and s.out != "aboard"]
    return tuple(
        (tally.craft[carrier.id, fate] - sum(tally.fates(each)[fate] for each in flown)) / aboard
        for fate in range(len(FATES))
    )


def lines(battle: Battle, tally: Tally) -> Iterator[Line]:
    """Each ship at risk. Under a carrier comes the mean of the craft that are now aboard it."""
    for ship in at_risk(battle):
        yield Line(ship.name, ship.side, tally.fates(ship.id))
        if aboard := carriers.craft_aboard(battle, ship):
            yield Line(f"{aboard} craft aboard", ship.side, craft_fates(battle, tally, ship))


def _fate(ship: Ship) -> int | None:
    """Its place in FATES, if it has met one."""
    if ship.out in LOST:
        return 2 if ship.taken else 0
    return 1 if ship.out in LEFT else None


def tally_of(ends: Iterable[Battle]) -> Tally:
    tally = Tally()
    by_fate = tally.losses, tally.escapes, tally.captures
    for end in ends:
        result = end.result
        tally.wins[result.winner if result else NOBODY] += 1
        for side in result.also if result else ():
            tally.wins[side] += 1
        tally.rounds[end.round] += 1
        for ship in end.ships:
            if (fate := _fate(end.host(ship))) is None:
                continue
            by_fate[fate][ship.id] += 1
            if ship.carrier != NOBODY:
                tally.craft[ship.carrier, fate] += 1
            for wing in carriers.unflown(ship):
                tally.craft[ship.id, fate] += wing.count
    return replace(tally, runs=tally.rounds.total())


def fought(fights: Fights, seed: int, runs: range) -> Tally:
    """Each run has a seed of its own, so it does not matter how the runs are shared out."""
    draws = repeat((), maxsize)

    def rolls(run: int) -> Callable[[], float]:
        return partial(next, starmap(Random(seed << 32 | run).random, draws))  # counts with no call

    tally = tally_of(fights.many(map(rolls, runs)))
    return replace(tally, rolls=maxsize - length_hint(draws))


@lru_cache(maxsize=1)
def _fights(pickled: bytes) -> Fights:
    return Fights(pickle.loads(pickled))


def _batch(pickled: bytes, seed: int, runs: range) -> tuple[Tally, float]:
    start = perf_counter()
    return fought(_fights(pickled), seed, runs), perf_counter() - start


def forecast(
    workers: Workers, battle: Battle, runs: int = RUNS, seed: int = 0, so_far: Tally | None = None
) -> Iterator[Tally]:
    """The tally as it grows to `runs` fights. `so_far` is the end of a shorter forecast."""
    pickled, tally, size = pickle.dumps(ready(battle)), so_far or Tally(), 1

    def batches(start: int) -> Iterator[partial[tuple[Tally, float]]]:
        while start < runs:
            stop = start + max(1, min(size, (runs - start) // workers.count))
            yield partial(_batch, pickled, seed, range(start, stop))
            start = stop

    for batch, seconds in workers.results(batches(tally.runs)):
        size = min(batch.runs * 8, int(batch.runs * _BATCH_SECONDS / max(seconds, 1e-6)))
        tally = tally.plus(batch)
        yield tally
