"""`forecast`: bots fight a battle many times."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from ..analysis.forecast import CAVEAT, FATES, Tally, at_risk, craft_fates, lines
from ..analysis.margins import with_margin
from ..analysis.sureness import CARELESS, Report, blank_report, reports
from ..analysis.time_left import TimeLeft
from ..analysis.workers import Workers
from ..rules.battle import carriers
from ..rules.battle.briefing import mission
from ..rules.battle.scenario import skirmish
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import NOBODY, counted
from . import inputs

_BAR = 30  # characters


def _battle(args: Namespace) -> Battle:
    if args.battle is not None:
        return inputs.battle(args.battle).battle
    return skirmish(args.rules, [list(map(inputs.ship, side)) for side in args.side], args.range)


def _awaited(growing: Iterator[Report], report: Report) -> Report:
    """The last report, with a progress bar meanwhile if there is a terminal to show it."""
    terminal, time_left, line = sys.stderr.isatty(), TimeLeft(), ""
    try:
        for report in growing:
            if terminal:
                done, fought = report.share_done, f"{report.tally.runs:,} of {report.runs:,}"
                line = (
                    f"[{'#' * int(_BAR * done):.<{_BAR}}] {fought}  {time_left.words(done)}".ljust(
                        len(line)
                    )
                )
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
    return report


def _sureness(battle: Battle, report: Report, width: int) -> Iterator[str]:
    yield f"\nHow sure: the chance for {battle.sides[report.party].name}"
    for each in report.what_ifs:
        chance = each.tally.chance_text(report.party)
        yield f"  {each.words:{width}}  {chance:>9}  {report.shift_text(each)}".rstrip()
    yield CARELESS


def _report(battle: Battle, report: Report) -> Iterator[str]:
    tally = report.tally
    ships = [(f"{s.name} ({battle.sides[s.side].name})", s.fates) for s in lines(battle, tally)]
    width = max(map(len, (*dict(ships), *(side.name for side in battle.sides), "Draw")))
    width = max([width, *(len(each.words) for each in report.what_ifs)])
    yield f"{battle.name}: {counted(tally.runs, 'battle')} under {book(battle.book).title} rules"
    yield "\nChance to win"
    for index, side in enumerate(battle.sides):
        line = f"  {side.name:{width}}  {tally.chance_text(index):>9}  {mission(battle, index)}"
        yield line.rstrip()
    yield f"  {'Draw':{width}}  {tally.chance_text(NOBODY):>9}"
    yield f"\n{'Each ship':{width + 2}}" + "".join(f"  {fate:>9}" for fate in FATES)
    for name, fates in ships:
        figures = (with_margin(count, tally.runs) for count in fates)
        yield f"  {name:{width}}" + "".join(f"  {figure:>9}" for figure in figures)
    if report.what_ifs:
        yield from _sureness(battle, report, width)
    yield ""
    yield from filter(None, (tally.rounds_text, report.length_text, CAVEAT))


def _by_fate(fates: Sequence[float]) -> dict[str, float]:
    return dict(zip(("lost", "escaped", "captured"), fates, strict=True))


def _ship_as_data(battle: Battle, tally: Tally, ship: Ship) -> dict[str, object]:
    data: dict[str, object] = {"name": ship.name, **_by_fate(tally.fates(ship.id))}
    if (aboard := carriers.craft_aboard(battle, ship)) and ship in at_risk(battle):
        data["craft"] = {"aboard": aboard, **_by_fate(craft_fates(battle, tally, ship))}
    return data


def _as_data(battle: Battle, report: Report) -> dict[str, object]:
    tally = report.tally
    what_ifs = {
        each.key: {"runs": each.tally.runs, "wins": each.tally.wins[report.party]}
        for each in report.what_ifs
    }
    sureness = {"party": report.party, "what_if": what_ifs, "typed_rolls": report.typed}
    return {
        "runs": tally.runs,
        "wins": [tally.wins[side] for side in range(len(battle.sides))],
        "draws": tally.wins[NOBODY],
        "mean_rounds": tally.mean_rounds,
        "ships": [_ship_as_data(battle, tally, s) for s in battle.ships if s.out != "removed"],
        **(sureness if what_ifs else {}),
    }


def forecast(args: Namespace) -> None:
    battle = _battle(args)
    report = blank_report(
        battle, args.runs, not args.json if args.what_if is None else args.what_if
    )
    with Workers(args.workers) as workers:
        report = _awaited(reports(workers, battle, report, args.seed), report)
    if args.json:
        print(json.dumps(_as_data(battle, report)))
    else:
        print(*_report(battle, report), sep="\n")
