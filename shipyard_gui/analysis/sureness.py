"""How sure a forecast is: how it moves with the start and with careless play, and its length."""

import pickle
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from math import hypot
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ..play.table_dice import PLAYERS_ROLL, typed_kinds
from ..rules.battle import engine
from ..rules.battle.menus import Order
from ..rules.battle.state import Battle, Decision
from ..rules.dice.questions import Question
from ..rules.dice.sources import Dice, Sampler
from ..rules.values import NOBODY, counted, signed
from .changes import enemies_of
from .forecast import RUNS, Tally, forecast, party_of, ready, tally_of
from .spacing import can_respace, farther
from .workers import Workers

SHIFT = 3  # hexes
CARELESS = (
    "A careless party takes whatever Enter offers, at any target, and forgets 1 choice in 10."
)
_FORGETS = 0.1
_SHARE = 8  # each what-if is fought once for so many of the forecast's battles
_MOST_RUNS, _ROUGH_RUNS, _COUNTED_RUNS, _BATCH = 2400, 40, 48, 4
_LARGE = 0.15  # a shift in the party's chance
_SWING_RUNS = (60, 240)  # to tell whether a shift may be large, and then whether it is


class WhatIf(Struct, frozen=True):
    key: str
    words: str
    tally: Tally = Tally()


class Report(Struct, frozen=True):
    """A forecast so far, and what has been learnt of how sure it is."""

    party: int
    runs: int  # that the forecast itself is to have
    tally: Tally = Tally()
    what_ifs: tuple[WhatIf, ...] = ()
    typed: float | None = None  # the rolls that people make in a battle, on average

    @property
    def what_if_runs(self) -> int:
        return min(_MOST_RUNS, -(-self.runs // _SHARE))

    @property
    def share_done(self) -> float:
        fought = self.tally.runs + sum(each.tally.runs for each in self.what_ifs)
        return fought / (self.runs + self.what_if_runs * len(self.what_ifs))

    def shift(self, what_if: WhatIf) -> tuple[float, float]:
        """How far it moves the party's chance, and the margin of that."""
        shift = what_if.tally.chance(self.party) - self.tally.chance(self.party)
        return shift, hypot(what_if.tally.margin(self.party), self.tally.margin(self.party))

    def shift_text(self, what_if: WhatIf) -> str:
        """How far it moves the party's chance, if that is beyond doubt."""
        if not (what_if.tally.runs and self.tally.runs):
            return ""
        shift, doubt = self.shift(what_if)
        return signed(round(100 * shift)) if abs(shift) > doubt else ""

    @property
    def length_text(self) -> str:
        if self.typed is None or not self.tally.runs:
            return ""
        rounds = counted(round(self.tally.mean_rounds), "round")
        rolls = counted(round(self.typed), "typed roll")
        return f"At the table: about {rounds} and, with real dice, {rolls}."


def _other_starts(battle: Battle) -> list[WhatIf]:
    keys = ("nearer", "farther") if can_respace(battle) else ()
    return [WhatIf(key, f"{SHIFT} hexes {key}") for key in keys]


def blank_report(battle: Battle, runs: int = RUNS, what_if: bool = True) -> Report:
    what_ifs = (*_other_starts(battle), WhatIf("careless", "Careless party"))
    return Report(party_of(battle), runs, what_ifs=what_ifs if what_if else ())


def respaced(battle: Battle, party: int, by: int) -> Battle:
    """With every enemy of the party so many hexes farther from it."""
    for enemy in enemies_of(battle, party):
        battle = battle.put(replace(enemy, at=farther(battle, party, enemy, by)))
    return battle


def helpers_of(battle: Battle, party: int) -> frozenset[int]:
    """The party's ships that a bot will fly at the table, if people fly any of the others."""
    ships = [ship for ship in battle.ships if ship.side == party]
    bots = frozenset(ship.id for ship in ships if ship.bot)
    return bots if any(ship.in_play and not ship.bot for ship in ships) else frozenset()


def careless_fight(
    battle: Battle, party: int, random: Random, helpers: Collection[int] = ()
) -> Battle:
    """Bots play the other sides, and the party's `helpers`, as well as ever."""
    dice, last = Sampler(random.random), engine.last_round(battle)
    while battle.result is None and battle.agenda:
        waiting = engine.decision(battle) if battle.round <= last else None
        if (
            waiting is None
            or waiting.referee
            or waiting.ship in helpers
            or battle.ships[waiting.ship].side != party
        ):
            battle = engine.bot_step(battle, dice, last)
        elif random.random() >= _FORGETS and (order := _by_enter(battle, waiting, random)):
            battle = engine.obey(battle, order, dice)
        else:
            battle = engine.step(battle, dice)
    return battle


def _by_enter(battle: Battle, waiting: Decision, random: Random) -> Order | None:
    menu = waiting.menu(battle, Order())
    if len(menu.targets) > 1 and (target := random.choice(menu.targets)) != menu.target:
        menu = waiting.menu(battle, Order(target=target))
    return menu.order(menu.primary.verb) if menu.primary else None


class _Counting(Dice):
    """Counts the rolls that people would make."""

    def __init__(self, kinds: list[tuple[str, ...]], random: Random) -> None:
        self.kinds, self.dice, self.typed = kinds, Sampler(random.random), 0

    def ask(self, question: Question) -> int:
        for roll in question.rolls:
            self.typed += (
                NOBODY < roll.owner < len(self.kinds) and roll.kind in self.kinds[roll.owner]
            )
        return self.dice.ask(question)


def typed_rolls(battle: Battle, seed: int, runs: range) -> int:
    """In all of these battles. With no players' side, the first side's people roll."""
    kinds = [typed_kinds(battle, ship) for ship in battle.ships]
    if not any(side.players for side in battle.sides):
        kinds = [
            own or PLAYERS_ROLL * (s.side == 0) for own, s in zip(kinds, battle.ships, strict=True)
        ]
    start, total = ready(battle), 0
    for run in runs:
        dice = _Counting(kinds, Random(seed << 32 | run))
        engine.play_out(start, dice)
        total += dice.typed
    return total


_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _careless(
    pickled: bytes, party: int, helpers: Collection[int], seed: int, runs: range
) -> Tally:
    battle = _unpickled(pickled)
    return tally_of(
        careless_fight(battle, party, Random(seed << 32 | run), helpers) for run in runs
    )


def _batches(start: int, stop: int) -> Iterator[range]:
    return (range(first, min(stop, first + _BATCH)) for first in range(start, stop, _BATCH))


def _what_if(
    workers: Workers, battle: Battle, report: Report, what_if: WhatIf, runs: int, seed: int
) -> Iterator[Tally]:
    tally = what_if.tally
    if what_if.key != "careless":
        moved = respaced(battle, report.party, SHIFT if what_if.key == "farther" else -SHIFT)
        yield from forecast(workers, moved, runs, seed, tally)
        return
    helpers = helpers_of(battle, report.party)
    fight = partial(_careless, pickle.dumps(ready(battle)), report.party, helpers, seed)
    for batch in workers.results(partial(fight, each) for each in _batches(tally.runs, runs)):
        tally = tally.plus(batch)
        yield tally


def reports(workers: Workers, battle: Battle, report: Report, seed: int = 0) -> Iterator[Report]:
    """The report as it fills, from a blank one or one that was stopped.

    Every figure is first fought roughly, so that a slow forecast soon shows them all.
    """
    most = report.what_if_runs
    rough = min(_ROUGH_RUNS, most)
    for runs, what_if_runs in ((rough * 2, rough), (most * 2, most), (report.runs, most)):
        for tally in forecast(workers, battle, min(runs, report.runs), seed, report.tally):
            report = replace(report, tally=tally)
            yield report
        if report.what_ifs and report.typed is None:
            count = min(_COUNTED_RUNS, report.what_if_runs)
            calls = (partial(typed_rolls, battle, seed, each) for each in _batches(0, count))
            report = replace(report, typed=sum(workers.results(calls)) / count)
            yield report
        for place, what_if in enumerate(report.what_ifs):
            for tally in _what_if(workers, battle, report, what_if, what_if_runs, seed):
                what_ifs = list(report.what_ifs)
                what_ifs[place] = replace(what_if, tally=tally)
                report = replace(report, what_ifs=tuple(what_ifs))
                yield report


def swings(workers: Workers, battle: Battle, tally: Tally, seed: int = 0) -> Iterator[str]:
    """A sentence on the other starts that move the party's chance far from `tally`'s, if any do.

    It is empty until the last. No start is fought more often than `tally` was.
    """
    report, large = Report(party_of(battle), tally.runs, tally), []
    for start in _other_starts(battle):
        for runs in _SWING_RUNS:
            for so_far in _what_if(workers, battle, report, start, min(runs, tally.runs), seed):
                start = replace(start, tally=so_far)
                yield ""
            shift, doubt = report.shift(start)
            if abs(shift) + doubt / 2 < _LARGE:
                break
        if abs(shift) > max(_LARGE, doubt):
            large.append(f"{start.tally.chance_text(report.party)} with the enemy {start.words}")
    yield f"The start matters: the party wins {', and '.join(large)}." if large else ""
