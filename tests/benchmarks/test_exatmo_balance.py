"""A slow check of EX-53: each class beats the one below, and mirror duels end. `-s` shows how."""

from itertools import pairwise
from random import Random
from statistics import median

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.classes import WARSHIPS
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler

AGAINST_SMALLER, MIRRORED = 1000, 400


def duels(first, second, count):
    battle = engine.begun(skirmish("exatmo", [[template(first)], [template(second)]]))
    dice = Sampler(Random(1).random, runs_on=True)
    return [engine.play_out(battle, dice) for _ in range(count)]


@pytest.mark.parametrize(("smaller", "ship_class"), list(pairwise([None, *WARSHIPS])))
def test_a_class_beats_the_next_smaller_and_its_mirror_duels_end(smaller, ship_class):
    mirrored = duels(ship_class, ship_class, MIRRORED)
    capped = sum(end.result.reason == engine.STALEMATE for end in mirrored) / MIRRORED
    rounds = [end.round for end in mirrored]
    row = f"\n{ship_class}: median {median(rounds):g}, most {max(rounds)}, {capped:.1%} capped"
    if smaller:
        ends = duels(ship_class, smaller, AGAINST_SMALLER)
        wins = sum(end.result.winner == 0 for end in ends) / AGAINST_SMALLER
        row += f", beats the {smaller.lower()} {wins:.1%}"
    print(row)
    assert capped < 0.05
    assert not smaller or wins > 0.5
