"""The odds of a whole action, found by running its steps in every way or else many times."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.menus import Order
from ..rules.battle.ship import LOST
from ..rules.battle.state import Battle, Decision
from ..rules.battle.wing_turns import Follow, Lead
from ..rules.dice.sources import Sampler, Scribe
from ..rules.dice.working import percent
from ..rules.registry import book
from ..rules.values import NOBODY
from .margins import SURE, with_margin

BUDGET = 1000  # steps, each run in one way
_FEWEST_SAMPLES = 12


class ActionOdds(Struct, frozen=True):
    """What an action does to its target."""

    unit: str
    spread: dict[float, float]  # harm -> its chance, least harm first
    out: float  # the chance that the target is lost
    samples: int = 0  # none when the figures are exact

    @property
    def mean(self) -> float:
        return sum(harm * chance for harm, chance in self.spread.items())

    def reached(self, chance: float) -> float:
        """The most harm that is reached with at least this chance."""
        for harm, share in reversed(self.spread.items()):
            chance -= share
            if chance <= 0:
                return harm
        return 0

    @property
    def mean_text(self) -> str:
        """2.1, or when sampled ≈ 2.1 ± 0.3."""
        mean = self.mean
        places = 0 if mean >= 20 else 1 if mean >= 1 or not mean else 2
        if not self.samples:
            return f"{mean:,.{places}f}"
        variance = sum((harm - mean) ** 2 * chance for harm, chance in self.spread.items())
        margin = max(SURE * sqrt(variance / self.samples), 10**-places)
        return f"≈ {mean:,.{places}f} ± {margin:,.{places}f}"

    def chance_text(self, chance: float) -> str:
        """41%, or when sampled ≈ 41% ± 2."""
        if self.samples:
            return f"≈ {with_margin(chance * self.samples, self.samples)}"
        return percent(round(chance, 12))

    @property
    def out_text(self) -> str:
        """The end of a line, or nothing if the target can hardly be lost."""
        return f" · {self.chance_text(self.out)} to put it out" if self.out >= 0.005 else ""

    @property
    def text(self) -> str:
        return f"{self.mean_text} {self.unit} on average{self.out_text}"

    def plus(self, other: "ActionOdds") -> "ActionOdds":
        """Two samplings of one action as one."""
        samples = self.samples + other.samples
        spread: dict[float, float] = defaultdict(float)
        for part in (self, other):
            for harm, chance in part.spread.items():
                spread[harm] += chance * part.samples / samples
        out = (self.out * self.samples + other.out * other.samples) / samples
        return ActionOdds(self.unit, dict(sorted(spread.items())), out, samples)


class Action(Struct, frozen=True):
    """The steps at the head of an agenda, down to the last `rest`, and whom they may harm.

    A bot makes any choice that comes up on the way, such as where a lucky hit lands.
    """

    battle: Battle
    targets: tuple[int, ...]
    rest: int = 0

    def odds(self, budget: int = BUDGET) -> ActionOdds:
        """Exact if that takes no more than `budget` steps, else sampled."""
        ends = self._every_end(budget)
        return self.sampled(budget) if ends is None else self._summed(ends)

    def sampled(self, budget: int = BUDGET, seed: int = 0) -> ActionOdds:
        dice = Sampler(Random(seed).random)
        ends: list[Battle] = []
        last = engine.last_round(self.battle)
        while budget > 0 or len(ends) < _FEWEST_SAMPLES:
            battle = self.battle
            budget -= 1
            while not self._over(battle):
                battle = engine.bot_step(battle, dice, last)
                budget -= 1
            ends.append(battle)
        return replace(self._summed([(end, 1 / len(ends)) for end in ends]), samples=len(ends))

    def _over(self, battle: Battle) -> bool:
        return battle.result is not None or len(battle.agenda) <= self.rest

    def _every_end(self, budget: int) -> list[tuple[Battle, float]] | None:
        """The longest agendas run first, so that paths which part and meet again are merged."""
        ends = []
        layers: dict[int, dict[Battle, float]] = defaultdict(lambda: defaultdict(float))
        layers[0][self.battle] = 1.0
        while layers:
            for battle, chance in layers.pop(max(layers)).items():
                if self._over(battle):
                    ends.append((battle, chance))
                    continue
                for ways, (after, share) in enumerate(_outcomes(battle), 1):
                    layer = layers[len(after.agenda)]
                    layer[after] += chance * share
                    budget -= 1
                    # Give up early if the next step, being as wide as this one, would not fit.
                    if budget < (0 if self._over(after) else len(layer) * ways):
                        return None
        return ends

    def _summed(self, ends: list[tuple[Battle, float]]) -> ActionOdds:
        combat = book(self.battle.book).combat
        before = [self.battle.ships[target] for target in self.targets]
        spread: dict[float, float] = defaultdict(float)
        out = 0.0
        for end, chance in ends:
            changed = [(old, new) for old in before if (new := end.ships[old.id]) is not old]
            harm = sum(combat.harm(new) - combat.harm(old) for old, new in changed)
            spread[round(harm, 6)] += chance
            out += chance * any(new.out in LOST and not old.out for old, new in changed)
        return ActionOdds(combat.harm_unit, dict(sorted(spread.items())), out)


def _outcomes(battle: Battle) -> Iterator[tuple[Battle, float]]:
    if waiting := engine.decision(battle):
        yield engine.obey(battle, engine.bot_order(battle, waiting), Scribe()), 1.0
    else:
        for after, chance in engine.step_outcomes(battle):
            yield after, chance.numerator / chance.denominator


@lru_cache(maxsize=32)
def action_odds(battle: Battle, order: Order) -> ActionOdds:
    """What an order does to its target, or with none to all enemies, before the next order."""
    order = engine.checked(battle, order)
    waiting = engine.decision(battle)
    assert waiting
    enemies = battle.enemies(battle.ships[waiting.ship])
    targets = tuple(ship.id for ship in enemies) if order.target == NOBODY else (order.target,)
    after, rest = engine.carry_out(battle, order, Scribe()), len(battle.agenda) - 1
    while rest < len(after.agenda) and isinstance(after.agenda[-rest - 1], Decision | Lead):
        if rest + 1 < len(after.agenda) and isinstance(after.agenda[-rest - 2], Follow):
            break  # another craft of the wing has still to fire
        rest += 1  # the order leaves the ship something more to decide
    return Action(after, targets, rest).odds()
