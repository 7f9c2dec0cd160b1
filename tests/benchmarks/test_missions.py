"""Bots on missions: they finish them, get away when they can, and morale costs little."""

from functools import partial
from random import Random

import pytest

from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.registry import MODULES, book
from tests.missions import played, random_mission
from tests.rules.missions.scenes import mission, tally

pytestmark = pytest.mark.parametrize("book_id", MODULES)
MISSIONS = 1000


def test_bots_finish_random_missions(book_id, record):
    ends = {seed: played(random_mission(book_id, Random(seed)), seed) for seed in range(MISSIONS)}
    undecided = [seed for seed, end in ends.items() if end.result.called]
    name = f"{book_id} missions, to those decided by round 100"
    record(name, MISSIONS / (MISSIONS - len(undecided)), 1, f"undecided: {undecided}")


def test_a_faster_ship_a_move_out_of_reach_escapes(book_id):
    """Over every pair of classes, less a carrier, whose fighters are faster than anything.

    Exatmo has no map, so nothing is out of reach there.
    """
    if not book(book_id).has_map:
        pytest.skip("it has no reach")
    chances = []
    for runner, fast in CLASSES.items():
        for pursuer, slow in CLASSES.items():
            if fast.ratings.engines > slow.ratings.engines and not slow.fighters:
                battle = mission(book_id, [runner], [pursuer])
                apart = book(book_id).missions.reach(battle, battle.ships[1]) + 4
                chase = mission(
                    book_id, [runner], [pursuer], goals=[Goal(0, "escape")], apart=apart
                )
                chances.append(tally(chase, 200).chance(0))
    print(f"mean {sum(chances) / len(chances):.3f}, least {min(chances):.3f}")
    assert sum(chances) / len(chances) >= 0.9


def test_morale_costs_a_duel_little(book_id, compare):
    def duels(morale):
        return partial(tally, mission(book_id, ["Frigate"], ["Frigate"], morale=[morale] * 2), 2400)

    name = f"2,400 {book_id} duels with morale"
    compare(name, duels("steady"), duels("fanatical"), at_most=1.1, rounds=3)
