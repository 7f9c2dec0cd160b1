"""`forecast`: bots fight a battle many times."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from ..analysis.forecast import CAVEAT, Tally, at_risk
from ..analysis.forecast import forecast as tallies_of
from ..analysis.workers import Workers
from ..rules.battle.scenario import skirmish
from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import NOBODY, counted
from . import inputs

_BAR = 30  # characters


def _battle(args: Namespace) -> Battle:
    if args.battle is not None:
        return inputs.battle(args.battle).battle
    return skirmish(args.rules, [list(map(inputs.ship, side)) for side in args.side], args.range)


def _awaited(tallies: Iterator[Tally], runs: int) -> Tally:
    """The last tally, with a progress bar meanwhile if there is a terminal to show it."""
    terminal, tally, line = sys.stderr.isatty(), Tally(), ""
    try:
        for tally in tallies:
            if terminal:
                line = f"[{'#' * (_BAR * tally.runs // runs):.<{_BAR}}] {tally.runs:,} of {runs:,}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
    return tally


def _report(battle: Battle, tally: Tally) -> Iterator[str]:
    wins = [(side.name, tally.chance_text(index)) for index, side in enumerate(battle.sides)]
    wins.append(("Draw", tally.chance_text(NOBODY)))
    risks = [
        (f"{ship.name} ({battle.sides[ship.side].name})", tally.risk_text(ship.id))
        for ship in at_risk(battle)
    ]
    width = max(len(name) for name, _ in wins + risks)
    yield f"{battle.name}: {counted(tally.runs, 'battle')} under {book(battle.book).title} rules"
    for heading, figures in (("Chance to win", wins), ("Risk of being lost", risks)):
        yield f"\n{heading}"
        yield from (f"  {name:{width}}  {figure:>9}" for name, figure in figures)
    yield f"\n{tally.rounds_text}\n{CAVEAT}"


def forecast(args: Namespace) -> None:
    battle = _battle(args)
    with Workers(args.workers) as workers:
        tally = _awaited(tallies_of(workers, battle, args.runs, args.seed), args.runs)
    if args.json:
        wins = [tally.wins[side] for side in range(len(battle.sides))]
        draws, rounds = tally.wins[NOBODY], tally.mean_rounds
        print(json.dumps({"runs": tally.runs, "wins": wins, "draws": draws, "mean_rounds": rounds}))
    else:
        print(*_report(battle, tally), sep="\n")
