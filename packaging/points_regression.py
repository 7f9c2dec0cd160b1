"""Finds the curves and blends whose points best foretell who wins: a logistic regression."""

import os
from itertools import islice

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would spend the time that fights need

import numpy as np

from shipyard_gui.analysis.trials import MOST_SHIPS
from shipyard_gui.rules.design.points import USUAL_SLOPE, Blend, Curve, Fit, spans
from shipyard_gui.rules.registry import book

STRETCHES, BLENDS, STEPS = 4, 12, 800
LEAST_SLOPE = 0.05  # so that whatever a book counts is worth something
# What the square of each costs: a slope's distance from the usual, a change of slope, a blend's
# weight and a blend's height. Traits are measured in their standard deviations.
DOUBT, BEND, WEIGHT, HEIGHT = 10, 100, 4, 30
PACES = {"slopes": 0.006, "weights": 0.02, "offsets": 0.04, "heights": 0.008, "sharpness": 0.1}


def _edges(levels):
    """The commonest level is one edge, and must not take all the others."""
    levels = levels.round(4)
    levels = np.append(levels[levels != np.median(levels)], np.median(levels))
    edges = np.unique(np.quantile(levels, np.linspace(0, 1, STRETCHES + 1)).round(4)).tolist()
    return tuple(edges) if len(edges) > 1 else (edges[0], edges[0] + 1)


class Regression:
    def __init__(self, book_id, trials):
        designs = dict.fromkeys(each for match, _ in trials for fleet in match for each in fleet)
        places = {design: place for place, design in enumerate(designs)}
        traits = [book(book_id).design.traits(design) for design in designs]
        self.edges = {key: _edges(np.array([each[key] for each in traits])) for key in traits[0]}
        self.owners = np.repeat(
            np.arange(len(self.edges)), [len(edges) - 1 for edges in self.edges.values()]
        )
        along = np.array(
            [[s for key, edges in self.edges.items() for s in spans(edges, t[key])] for t in traits]
        )
        levels = along @ np.eye(len(self.edges))[self.owners]
        self.means, self.sizes = levels.mean(axis=0), np.maximum(levels.std(axis=0), 1e-3)
        self.levels = (levels - self.means) / self.sizes
        self.along = (along - along.mean(axis=0)) / self.sizes[self.owners]
        self.usual = USUAL_SLOPE * self.sizes[self.owners]
        self.kinds = np.where(np.arange(BLENDS) % 3, -1, 1)  # a weakness, or a bonus
        self.ships = np.array(
            [
                [[places[each] for each in fleet] + [-1] * (MOST_SHIPS - len(fleet)) for fleet in m]
                for m, _ in trials
            ]
        )
        self.won = np.array([np.mean(scores) for _, scores in trials])

    def _pulls_on_strengths(self, strengths, sharpness):
        """How the misfit changes with each design's strength, and with the sharpness."""
        worths = np.exp(strengths - strengths.mean())[self.ships] * (self.ships >= 0)
        totals = worths.sum(axis=2)
        leads = np.log(totals[:, 0] / totals[:, 1])
        misses = 1 + np.tanh(sharpness * leads / 2) - 2 * self.won
        shares = worths / totals[:, :, None] * np.array([1, -1])[:, None]
        pulls = sharpness * misses[:, None, None] * shares
        return np.bincount(self.ships.clip(0).ravel(), pulls.ravel()), misses @ leads

    def _pulls(self, slopes, weights, offsets, heights, sharpness):
        """How the misfit and the costs change with each figure."""
        totals = self.levels @ weights + offsets
        bends = np.hypot(totals, 1)
        blends = (totals + self.kinds * bends) / 2
        pulls, on_sharpness = self._pulls_on_strengths(
            self.along @ slopes + blends @ heights, sharpness
        )
        on_totals = pulls[:, None] * heights * (1 + self.kinds * totals / bends) / 2
        changes = np.pad(np.diff(slopes) * (np.diff(self.owners) == 0), 1)
        costs = DOUBT * (slopes - self.usual) - BEND * np.diff(changes)
        return {
            "slopes": pulls @ self.along + 2 * costs,
            "weights": self.levels.T @ on_totals + 2 * WEIGHT * weights,
            "offsets": on_totals.sum(axis=0) + 0.05 * offsets,
            "heights": pulls @ blends + 2 * HEIGHT * heights,
            "sharpness": on_sharpness,
        }

    def _descended(self):
        """By Adam, with nothing let below its floor."""
        random, shape = np.random.default_rng(1), (len(self.edges), BLENDS)
        figures = {
            "slopes": self.usual * 0.7,
            "weights": 0.15 * abs(random.normal(size=shape)) * (random.random(shape) < 0.3),
            "offsets": random.normal(size=BLENDS),
            "heights": np.full(BLENDS, 0.2 / BLENDS),
            "sharpness": np.array(5.0),
        }
        floors = {"slopes": self.usual * LEAST_SLOPE / USUAL_SLOPE, "weights": 0, "heights": 0}
        drifts, noises = dict.fromkeys(figures, 0), dict.fromkeys(figures, 0)
        for step in range(1, STEPS + 1):
            ease = min(1, step / 20, 2 * (1 - step / STEPS) + 0.01)
            for key, pull in self._pulls(**figures).items():
                drifts[key] = 0.9 * drifts[key] + 0.1 * pull
                noises[key] = 0.99 * noises[key] + 0.01 * pull**2
                noise = np.sqrt(noises[key] / (1 - 0.99**step)) + 1e-6
                moved = figures[key] - ease * PACES[key] * drifts[key] / (1 - 0.9**step) / noise
                figures[key] = np.maximum(moved, floors.get(key, -np.inf))
        return figures

    def fit(self):
        figures = self._descended()
        slopes = iter((figures["slopes"] / self.sizes[self.owners]).round(3).tolist())
        weights = (figures["weights"].T / self.sizes).round(3)
        offsets, heights = figures["offsets"] - weights @ self.means, figures["heights"].round(4)
        blends = zip(self.kinds, heights.tolist(), offsets.round(3).tolist(), weights, strict=True)
        return Fit(
            {
                key: Curve(edges, tuple(islice(slopes, len(edges) - 1)))
                for key, edges in self.edges.items()
            },
            tuple(
                Blend("bonus" if kind > 0 else "weakness", height, offset, tuple(each.tolist()))
                for kind, height, offset, each in blends
                if height and each.any()
            ),
        )
