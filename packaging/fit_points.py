"""Fits one book's points to bot play, then measures them on fleets that the fit has not seen.

It rewrites resources/points/BOOK.toml and the book's row in docs/performance.md, and notes in
tests/analysis/points/BOOK.toml how some even matches go, for the test that looks for drift.
"""

import argparse
import pickle
import re
from functools import partial
from itertools import islice
from math import sqrt
from pathlib import Path
from random import Random

import tomli_w
from msgspec import to_builtins
from points_regression import Regression

from shipyard_gui.analysis import trials
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.rules.design.points import fit_file
from shipyard_gui.rules.registry import MODULES, book

ROOT = Path(__file__).resolve().parent.parent
STAGE, BATCH = 2000, 500  # matches: the fit is made again after each stage, to even up the next
PROBES, PROBE_RUNS = 10, 70
UNSEEN_BATCH = 50
TARGET = 0.8


def write(path, book_id, tables):
    """With each list of numbers on one line."""
    text = re.sub(r"\[\n[-\d., \n]*\]", _one_line, tomli_w.dumps(tables))
    heading = f"# Written by: python3 packaging/start.py points {book_id}\n\n"
    path.parent.mkdir(exist_ok=True)
    path.write_text(heading + text, encoding="utf-8", newline="\n")


def _one_line(found):
    return f"[{' '.join(found[0][1:-1].split()).rstrip(',')}]"


def in_workers(calls):
    """New ones, since a process reads the fit only once."""
    with Workers() as workers:
        return list(workers.results(calls))


def fit(book_id, matches, keep):
    """Fights until there are that many trials, and gives them."""
    kept = ROOT / "build" / "points" / f"{book_id}.pickle"
    kept.parent.mkdir(parents=True, exist_ok=True)
    found = pickle.loads(kept.read_bytes()) if keep and kept.exists() else []
    while True:
        if found:
            write(fit_file(book_id), book_id, to_builtins(Regression(book_id, found).fit()))
            print(f"Fitted to {len(found):,} matches.", flush=True)
        if len(found) >= matches:
            return found
        starts = range(len(found), min(matches, len(found) + STAGE), BATCH)
        for batch in in_workers(partial(trials.trials, book_id, BATCH, f"fit {n}") for n in starts):
            found += batch
        kept.write_bytes(pickle.dumps(found))


def probes(book_id, random):
    """Small matches of plain ratings that are even in points and in play, and how they go."""
    for match in trials.even_matches(book_id, False, random):
        if len(match[0]) + len(match[1]) <= 4:
            scores = map(trials.score, trials.endings(book_id, match, random))
            if 2 <= sum(islice(scores, 8)) <= 6:
                fleets = [[trials.in_brief(design) for design in fleet] for fleet in match]
                yield {"fleets": fleets, "runs": PROBE_RUNS, "won": sum(islice(scores, PROBE_RUNS))}


def fair_share(book_id, refitted, pairs):
    """In words."""
    seeds = [f"unseen {refitted} {start}" for start in range(0, pairs, UNSEEN_BATCH)]
    fair = in_workers(
        partial(trials.fair_matches, book_id, refitted, UNSEEN_BATCH, s) for s in seeds
    )
    pairs = len(seeds) * UNSEEN_BATCH
    share = sum(fair) / pairs
    margin = 196 * sqrt(share * (1 - share) / pairs)
    return f"{share:.0%} ± {margin:.0f} of {pairs}: {'met' if share >= TARGET else 'missed'}"


def main():
    parser = argparse.ArgumentParser(prog="start.py points", description=__doc__)
    parser.add_argument("book", choices=MODULES)
    parser.add_argument("--matches", type=int, default=12_000, help="to fit to")
    parser.add_argument("--pairs", type=int, default=400, help="to measure on, of each kind")
    parser.add_argument(
        "--keep",
        action="store_true",
        help="go on from the last run's matches: right if no rule or bot has changed since",
    )
    given = parser.parse_args()
    title = book(given.book).title
    print(f"Fitting {title} to {given.matches:,} matches, on every core.", flush=True)
    fights = sum(len(scores) for _, scores in fit(given.book, given.matches, given.keep))
    found = list(islice(probes(given.book, Random("probes")), PROBES))
    write(ROOT / "tests/analysis/points" / f"{given.book}.toml", given.book, {"probes": found})
    shares = " | ".join(fair_share(given.book, each, given.pairs) for each in (False, True))
    row, page = f"| {title} points | {fights:,} | {shares} |", ROOT / "docs" / "performance.md"
    text = re.sub(rf"(?m)^\| {title} points \|.*", row, page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8", newline="\n")
    print(
        "| Book | Fights fitted | Fair, with other ratings | And parts and crews |", row, sep="\n"
    )


if __name__ == "__main__":
    main()
