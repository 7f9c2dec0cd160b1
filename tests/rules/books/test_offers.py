"""An offer says truly whether it depends on the menu's target."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.dice.sources import Sampler, Scribe
from shipyard_gui.rules.values import NOBODY
from tests.playing import random_design, random_order


def decisions(book_id, random, steps=250):
    sides = [[random_design(book_id, random) for _ in range(2)] for _ in range(2)]
    battle, dice = engine.begun(skirmish(book_id, sides, 4)), Sampler(random.random)
    for _ in range(steps):
        if waiting := engine.decision(battle):
            yield battle, waiting
            battle = engine.obey(battle, random_order(battle, waiting, random), dice)
        elif engine.runs(battle):
            battle = engine.step(battle, dice)


def outcome(battle, order):
    """A ZeroSpace ship remembers the target that was picked, whatever it then does."""
    after = engine.obey(battle, order, Scribe())
    if battle.book == "zerospace":
        return after.altered(engine.decision(battle).ship, target=NOBODY)
    return after


@pytest.mark.parametrize("seed", range(3))
def test_an_offer_that_is_not_aimed_does_the_same_whichever_ship_is_the_target(book_id, seed):
    compared = 0
    for battle, waiting in decisions(book_id, Random(seed)):
        to = min(waiting.menu(battle, Order()).reach, default=None)
        menu = waiting.menu(battle, Order(to=to))
        assert menu.targets or not any(offer.aimed for offer in menu.offers)
        for offer in menu.offers:
            if not offer.aimed and not offer.refusal:
                order = menu.order(offer.verb, to)
                for other in set(menu.targets) - {menu.target}:
                    assert outcome(battle, replace(order, target=other)) == outcome(battle, order)
                    compared += 1
    assert compared
