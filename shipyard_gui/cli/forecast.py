"""`forecast`: bots fight a battle many times."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from ..analysis.forecast import CAVEAT, FATES, Tally, at_risk
from ..analysis.forecast import forecast as tallies_of
from ..analysis.margins import with_margin
from ..analysis.workers import Workers
from ..rules.battle.briefing import mission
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
    ships = {ship.id: f"{ship.name} ({battle.sides[ship.side].name})" for ship in at_risk(battle)}
    width = max(map(len, (*ships.values(), *(side.name for side in battle.sides), "Draw")))
    yield f"{battle.name}: {counted(tally.runs, 'battle')} under {book(battle.book).title} rules"
    yield "\nChance to win"
    for index, side in enumerate(battle.sides):
        line = f"  {side.name:{width}}  {tally.chance_text(index):>9}  {mission(battle, index)}"
        yield line.rstrip()
    yield f"  {'Draw':{width}}  {tally.chance_text(NOBODY):>9}"
    yield f"\n{'Each ship':{width + 2}}" + "".join(f"  {fate:>9}" for fate in FATES)
    for ship, name in ships.items():
        figures = (with_margin(count, tally.runs) for count in tally.fates(ship))
        yield f"  {name:{width}}" + "".join(f"  {figure:>9}" for figure in figures)
    yield f"\n{tally.rounds_text}\n{CAVEAT}"


def _as_data(battle: Battle, tally: Tally) -> dict[str, object]:
    keys = ("lost", "escaped", "captured")
    return {
        "runs": tally.runs,
        "wins": [tally.wins[side] for side in range(len(battle.sides))],
        "draws": tally.wins[NOBODY],
        "mean_rounds": tally.mean_rounds,
        "ships": [
            {"name": ship.name, **dict(zip(keys, tally.fates(ship.id), strict=True))}
            for ship in battle.ships
            if ship.out != "removed"
        ],
    }


def forecast(args: Namespace) -> None:
    battle = _battle(args)
    with Workers(args.workers) as workers:
        tally = _awaited(tallies_of(workers, battle, args.runs, args.seed), args.runs)
    if args.json:
        print(json.dumps(_as_data(battle, tally)))
    else:
        print(*_report(battle, tally), sep="\n")
