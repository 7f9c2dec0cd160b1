"""Fits one book's points to bot play, then measures them on fleets that the fit has not seen.

It rewrites resources/points/BOOK.toml and the book's row in docs/performance.md, and notes in
tests/analysis/points/BOOK.toml how some even matches go, for the test that looks for drift.
"""

import argparse
import os
import re
from itertools import islice, pairwise
from math import exp, sqrt
from pathlib import Path
from random import Random
from time import process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would spend the time that fights need

import numpy as np
import tomli_w

from shipyard_gui.analysis.trials import endings, in_brief, matches, random_design, score
from shipyard_gui.rules.design import points
from shipyard_gui.rules.design.points import USUAL_SLOPE, Curve, spans, strength
from shipyard_gui.rules.registry import MODULES, book

ROOT = Path(__file__).resolve().parent.parent
DESIGNS, STRETCHES = 1200, 4
FIGHTS_EACH = 4  # of a match: the first costs most, while the bots work their sums out
PROBES, PROBE_RUNS = 10, 70
# The fit is made again after each stage: its share of the time, and how uneven its matches may be.
STAGES = ((0.04, 0.3), (0.16, 0.2), (0.2, 0.15), (0.2, 0.15))
LEAST_SLOPE = 0.1  # so that whatever a book counts is worth something
DOUBT, BEND = 0.4, 0.3  # how far a slope is expected to be from the usual, and from the next
FAIR, WITHIN = 0.2, 0.05  # the target: a win chance within 20 points of even, at 5% in points


class Sample:
    """Designs, and the fights between fleets of them."""

    def __init__(self, book_id, designs):
        self.places = {each: at for at, each in enumerate(designs)}
        self.traits = [book(book_id).design.traits(design) for design in designs]
        self.edges = {}
        for key in self.traits[0]:
            levels = np.round([traits[key] for traits in self.traits], 4)
            # The commonest level is one edge, and must not take all the others.
            levels = np.concatenate([levels[levels != np.median(levels)], [np.median(levels)]])
            edges = np.unique(np.quantile(levels, np.linspace(0, 1, STRETCHES + 1)).round(4))
            edges = edges.tolist()
            self.edges[key] = tuple(edges) if len(edges) > 1 else (edges[0], edges[0] + 1)
        self.spans = np.array(
            [
                [span for key, edges in self.edges.items() for span in spans(edges, traits[key])]
                for traits in self.traits
            ]
        )
        self.spans -= self.spans.mean(axis=0)
        self.fleets, self.results = [], []

    def add(self, match, end):
        self.fleets.append([[self.places[design] for design in fleet] for fleet in match])
        self.results.append(score(end))

    def _expectations(self):
        """As a matrix: the penalty for slopes that are far from the usual, or from each other."""
        owners = [key for key, edges in self.edges.items() for _ in edges[1:]]
        same = np.eye(len(owners))
        bends = (same[1:] - same[:-1])[[a == b for a, b in pairwise(owners)]]
        return same / (DOUBT**2 * STRETCHES) + bends.T @ bends / BEND**2

    def _leads(self, slopes, ships, present):
        """The logarithm of each match's ratio of points, and how each slope moves it."""
        worth = np.exp(self.spans @ slopes)[ships] * present
        totals = worth.sum(axis=2)
        shares = worth / totals[:, :, None] * np.array([1, -1])[None, :, None]
        return np.log(totals[:, 0] / totals[:, 1]), np.einsum(
            "msk,mskt->mt", shares, self.spans[ships]
        )

    def fitted(self):
        """Logistic regression of the results on the leads, with no slope below the least."""
        padded = np.array([[(each + [-1] * 4)[:4] for each in match] for match in self.fleets])
        results, penalty = np.array(self.results), self._expectations()
        slopes, sharpness = np.full(len(penalty), USUAL_SLOPE), 5.0
        for _ in range(40):
            leads, moves = self._leads(slopes, padded, padded >= 0)
            chances = 0.5 + 0.5 * np.tanh(sharpness * leads / 2)
            moves = np.column_stack([sharpness * moves, leads])
            pull = moves.T @ (results - chances)
            stiffness = (moves.T * (chances * (1 - chances))) @ moves
            pull[:-1] -= penalty @ (slopes - USUAL_SLOPE)
            stiffness[:-1, :-1] += penalty
            pull[-1] -= (sharpness - 5) / 4
            stiffness[-1, -1] += 1 / 4
            free = np.append((slopes > LEAST_SLOPE) | (pull[:-1] > 0), True)
            step = np.zeros(len(pull))
            step[free] = 0.4 * np.linalg.solve(stiffness[free][:, free], pull[free])
            slopes, sharpness = np.maximum(LEAST_SLOPE, slopes + step[:-1]), sharpness + step[-1]
        left = iter(slopes.round(3).tolist())
        return {
            key: Curve(edges, tuple(islice(left, len(edges) - 1)))
            for key, edges in self.edges.items()
        }

    def worth(self, curves):
        return lambda design: exp(strength(self.traits[self.places[design]], curves))


def fit(book_id, seconds, random, designs=DESIGNS):
    """The curves, and the sample that they come from."""
    start = process_time()
    pool = [random_design(book_id, random) for _ in range(designs)]
    sample, curves, spent = Sample(book_id, pool), {}, 0.0
    for share, within in STAGES:
        spent += share
        for match in matches(pool, sample.worth(curves), within, random):
            for end in islice(endings(book_id, match, random), FIGHTS_EACH):
                sample.add(match, end)
            if process_time() > start + spent * seconds:
                break
        curves = sample.fitted()
    return curves, sample


def win_chance(book_id, match, random):
    """Fights until it is plain whether the match is fair, or 60 times."""
    total = 0.0
    for runs, end in enumerate(islice(endings(book_id, match, random), 60), 1):
        total += score(end)
        if runs >= 12 and abs(abs(total / runs - 0.5) - FAIR) > 0.75 / sqrt(runs):
            break
    return total / runs


def measure(book_id, until, random):
    """The win chances of new fleets that are even in points."""
    pool = [random_design(book_id, random) for _ in range(400)]
    armed = [design for design in pool if design.ratings.weapons]
    chances = []
    for match in matches(armed, lambda design: points.points(design, book_id), WITHIN, random):
        chances.append(win_chance(book_id, match, random))
        if process_time() > until:
            break
    return chances


def probes(book_id, random):
    """Small matches of plain ratings that are even in points and in play, and how they go."""
    pool = [random_design(book_id, random) for _ in range(200)]
    plain = [design for design in pool if design.ratings.weapons and not design.sections]
    for match in matches(plain, lambda design: points.points(design, book_id), WITHIN, random):
        if len(match[0]) + len(match[1]) <= 4:
            scores = map(score, endings(book_id, match, random))
            if 2 <= sum(islice(scores, 8)) <= 6:
                fleets = [[in_brief(design) for design in fleet] for fleet in match]
                yield {"fleets": fleets, "runs": PROBE_RUNS, "won": sum(islice(scores, PROBE_RUNS))}


def write(path, book_id, tables):
    """With each list of numbers on one line."""
    text = re.sub(r"\[\n[-\d., \n]*\]", _one_line, tomli_w.dumps(tables))
    heading = f"# Written by: python3 packaging/start.py points {book_id}\n\n"
    path.parent.mkdir(exist_ok=True)
    path.write_text(heading + text, encoding="utf-8", newline="\n")


def _one_line(found):
    return f"[{' '.join(found[0][1:-1].split()).rstrip(',')}]"


def save(book_id, curves):
    tables = {key: {"edges": curve.edges, "slopes": curve.slopes} for key, curve in curves.items()}
    write(points.fit_file(book_id), book_id, tables)


def report(title, fights, chances):
    """Its row of the table in the manual."""
    share = sum(abs(chance - 0.5) <= FAIR + 1e-9 for chance in chances) / len(chances)
    margin = 196 * sqrt(share * (1 - share) / len(chances))
    verdict = "met" if share >= 0.8 else "missed"
    return (
        f"| {title} points | {fights:,} | {len(chances):,} | "
        f"{share:.0%} ± {margin:.0f} | {verdict} |"
    )


def main():
    parser = argparse.ArgumentParser(prog="start.py points", description=__doc__)
    parser.add_argument("book", choices=MODULES)
    parser.add_argument("--seconds", type=float, default=480, help="of processor time, in all")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    title, until = book(given.book).title, process_time() + given.seconds
    print(f"Fitting {title}. It takes {given.seconds:g} seconds of processor time.", flush=True)
    curves, sample = fit(given.book, given.seconds, Random(given.seed))
    save(given.book, curves)
    found = list(islice(probes(given.book, Random(f"probes {given.seed}")), PROBES))
    write(ROOT / "tests/analysis/points" / f"{given.book}.toml", given.book, {"probes": found})
    until = max(until, process_time() + given.seconds / 5)  # the probes may have been slow
    chances = measure(given.book, until, Random(f"unseen {given.seed}"))
    row, page = report(title, len(sample.results), chances), ROOT / "docs" / "performance.md"
    text = re.sub(rf"(?m)^\| {title} points \|.*", row, page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8", newline="\n")
    print("| Book | Fights fitted | Unseen pairs | Fair | Target of 80% |", row, sep="\n")


if __name__ == "__main__":
    main()
