"""One design's fire at another, range by range: the figures behind the designer's charts."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.scenario import skirmish
from ..rules.battle.state import Battle
from ..rules.design.ship import Design
from ..rules.registry import book
from .odds import Action, ActionOdds
from .workers import Workers

FARTHEST = 60  # hexes; what reaches this far is taken to reach any distance
_BUDGET = 600  # steps in one call, so that newer work never waits long
_SAMPLES, _MOST_PASSES = 1200, 40


class Duel(Struct, frozen=True):
    """Undamaged ships, the first firing at the second."""

    book: str
    attacker: Design
    target: Design

    def at(self, hexes: int) -> Battle:
        return skirmish(self.book, [[self.attacker], [self.target]], hexes)

    def volley(self, hexes: int) -> Action:
        battle = self.at(hexes)
        steps = book(self.book).combat.volley(battle, *battle.ships)
        return Action(replace(battle, agenda=steps), (1,))


class Stretch(Struct, frozen=True):
    """Ranges at which the attacks are the same."""

    near: int
    far: int
    hits: tuple[tuple[str, float], ...]  # each weapon in reach, and the chance of one attack roll
    volley: ActionOdds | None = None  # a full round of fire; there is none out of reach

    @property
    def best_hit(self) -> float:
        return max((chance for _, chance in self.hits), default=0.0)


Fire = tuple[Stretch, ...]  # from 0 hexes to FARTHEST


def at_range(fire: Fire, hexes: int) -> Stretch:
    return next((stretch for stretch in fire if hexes <= stretch.far), fire[-1])


def _stretches(duel: Duel) -> tuple[Duel, Fire]:
    combat = book(duel.book).combat

    def fire(hexes: int) -> tuple[tuple, tuple]:
        battle = duel.at(hexes)
        return combat.attacks(battle, *battle.ships), combat.volley(battle, *battle.ships)

    stretches = []
    for (attacks, _), alike in groupby(range(FARTHEST + 1), fire):
        ranges = list(alike)
        hits = tuple((attack.name, float(attack.question.effect_chance)) for attack in attacks)
        stretches.append(Stretch(ranges[0], ranges[-1], hits))
    return duel, tuple(stretches)


def _volley(duel: Duel, place: int, hexes: int, seed: int) -> tuple[Duel, int, ActionOdds]:
    action = duel.volley(hexes)
    return duel, place, action.sampled(_BUDGET, seed) if seed else action.odds(_BUDGET)


def survey(workers: Workers, duels: Sequence[Duel]) -> Iterator[list[Fire] | None]:
    """The fire of each duel: first quickly and then, where it was sampled, more sharply."""
    unique = dict.fromkeys(duels)
    fires = {d: list(fire) for d, fire in workers.results(partial(_stretches, d) for d in unique)}
    for seed in range(_MOST_PASSES):
        calls = [
            partial(_volley, duel, place, stretch.near, seed)
            for duel, fire in fires.items()
            for place, stretch in enumerate(fire)
            if stretch.hits and (not stretch.volley or 0 < stretch.volley.samples < _SAMPLES)
        ]
        if not calls:
            break
        for duel, place, odds in workers.results(calls):
            stretch = fires[duel][place]
            volley = stretch.volley.plus(odds) if stretch.volley else odds
            fires[duel][place] = replace(stretch, volley=volley)
            yield None
        if seed in (0, 4):
            yield [tuple(fires[duel]) for duel in duels]
    yield [tuple(fires[duel]) for duel in duels]
