"""What makes a forecast quick changes nothing in it."""

from random import Random

import pytest

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.greinar.combat.attacks import armours
from shipyard_gui.rules.books.greinar.combat.checks import can_tune, duty_check, hindrance
from shipyard_gui.rules.books.greinar.combat.condition import Condition
from shipyard_gui.rules.books.greinar.design.spec import spec_of
from shipyard_gui.rules.books.greinar.state import Boost, Edge
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import Table
from tests.playing import random_scenario


@pytest.mark.parametrize("seed", range(12))
def test_a_fight_that_runs_on_ends_as_it_does_step_by_step(seed):
    battle = ready(random_scenario("greinar", Random(seed)))
    slow, quick = (engine.play_out(battle, Sampler(Random(seed).random, on)) for on in (0, 1))
    assert quick == slow


def test_a_stand_in_has_the_same_ac_and_checks():
    spec, random = spec_of(template("Frigate")), Random(0)
    rulings = Table(crew_cap=True, teams=True)

    def ac(now):
        return armours.__wrapped__(now, (Boost(2, 1),) * 4, Edge(mc=2), rulings)

    def checks(now):
        duties = [(duty_check(0, now, r, 1, 0, "", False), hindrance(now, r)) for r in spec.posts]
        return duties, [can_tune(now, tuning, rulings) for tuning in range(4)]

    for _ in range(400):
        now = Condition(spec, tuple(random.randrange(5) for _ in spec.points))
        assert ac(now.for_ac) == ac(now)
        assert checks(now.for_checks) == checks(now)
