"""How far the bots can be tricked. Each row is the worst cell, played again with fresh dice.

LEAGUE_GAMES sets how many games a cell has at first.
"""

import os
from functools import partial
from itertools import product

import pytest

from shipyard_gui.rules.registry import MODULES
from tests.benchmarks.league import cells
from tests.benchmarks.league.games import Score

GAMES = int(os.environ.get("LEAGUE_GAMES", "40"))
SUSPECTS, AGAIN = 3, 10  # the worst cells, and how many times as many games they then have
AT_LENGTH = 5  # times as many again
LEAST = 1e-9  # `record` takes 0 for a benchmark that measured nothing


def each(kind):
    names = [(rules, name) for rules in MODULES for name in getattr(cells.entries(rules), kind)]
    return pytest.mark.parametrize(("rules", "name"), names)


def worst(plays, badness, limit):
    """The worst of many small samples is mostly luck, so the suspects are played afresh.

    One that is still past the limit is played afresh once more, at length.
    """
    scores = {cell: score for cell, play in plays.items() if (score := play(games=GAMES))}
    suspects = sorted(scores, key=lambda cell: -badness(scores[cell]))[:SUSPECTS]
    again = {cell: plays[cell](games=GAMES * AGAIN, seed=1) for cell in suspects}
    for cell, score in again.items():
        if badness(score) > limit:
            again[cell] = plays[cell](games=GAMES * AGAIN * AT_LENGTH, seed=2)
    return max(again.items(), key=lambda item: badness(item[1]))


@each("tactics")
def test_a_scripted_tactic(record, rules, name):
    entries = cells.entries(rules)
    play = partial(
        cells.mirror, rules, entries.tactics[name], rulings=entries.rulings.get(name, {})
    )
    plays = {
        f"{ships} × {ship_class}": partial(play, ship_class, ships)
        for ship_class, ships in product(cells.CLASSES, cells.SIZES)
    }
    cell, score = worst(plays, lambda score: score.share, cells.TACTIC_WINS)
    record(f"{name} wins, {rules}", score.share + LEAST, cells.TACTIC_WINS, f"{cell}: {score}")


@pytest.mark.parametrize("rules", MODULES)
def test_the_look_ahead_player(record, rules):
    score = cells.mirror(rules, cells.looking_ahead(rules), "Frigate", games=GAMES)
    record(f"look-ahead wins, {rules}", score.share + LEAST, cells.LOOK_AHEAD_WINS, str(score))


@each("upgrades")
def test_an_upgrade(record, rules, name):
    entries = cells.entries(rules)
    play = partial(cells.upgraded, rules, entries.upgrades[name])
    plays = {
        f"{ship_class} from {apart}": partial(play, ship_class, apart=apart)
        for ship_class, apart in product(cells.CLASSES, cells.RANGES)
    }
    cell, score = worst(plays, lambda score: 50 - score.points, cells.UPGRADE_COSTS)
    rule = entries.by_the_book.get(name)
    detail = f"{cell}: {score}" + (f"; by the book: {rule}" if rule else "")
    allowed = 50 if rule else cells.UPGRADE_COSTS
    record(f"points that {name} costs, {rules}", max(LEAST, 50 - score.points), allowed, detail)


@pytest.mark.parametrize("rules", MODULES)
def test_mirror_duels_end(record, rules):
    scores = [cells.mirror(rules, None, each, games=GAMES * 2) for each in cells.CLASSES]
    score = sum(scores, Score())
    share = score.capped / score.games
    record(f"mirror duels at the round cap, {rules}", share + LEAST, cells.CAPPED, str(score))
