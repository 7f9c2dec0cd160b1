"""A slow check: bots finish 1,000 varied battles under each book."""

from random import Random

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.state import ROUND_CAP
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import MODULES
from tests.playing import random_design, random_scenario

BATTLES, BATCH = 1000, 250
MOST_STEPS_A_ROUND = 200_000


def varied(rules, seed):
    """Up to three sides of up to three ships, with odd designs and rulings, and some fleets."""
    random = Random(seed)
    if seed % 25:
        return random_scenario(rules, random)
    sides = range(random.choice([2, 3]))
    return skirmish(rules, [[random_design(rules, random) for _ in range(8)] for _ in sides])


@pytest.mark.parametrize("first", range(0, BATTLES, BATCH))
@pytest.mark.parametrize("rules", MODULES)
def test_bots_finish_varied_battles(rules, first):
    for seed in range(first, first + BATCH):
        battle, dice = engine.begun(varied(rules, seed)), Sampler(Random(seed).random)
        steps = 0
        while battle.result is None:
            assert battle.agenda and steps < MOST_STEPS_A_ROUND, f"battle {seed} has stalled"
            before, battle = battle.round, engine.bot_step(battle, dice, ROUND_CAP)
            steps = steps + 1 if battle.round == before else 0
