"""Random missions, and bots to play them with every order checked against its menu."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.rules.battle import engine, goals, terrain
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Morale
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book
from tests.playing import (
    random_design,
    random_goal,
    random_picks,
    random_standing_order,
    with_random_craft,
    with_random_zones,
)

MOST_STEPS_A_ROUND = 20_000
_CLASSES = list(CLASSES)


def _fleet(book_id, random, size):
    """Ships of about one size, now and then with odd figures."""
    near = _CLASSES[max(0, size - 1) : size + 2]
    return [
        random_design(book_id, random) if random.random() < 0.15 else template(random.choice(near))
        for _ in range(random.choice([1, 1, 2, 3]))
    ]


def random_mission(book_id, random):
    size = random.randrange(len(_CLASSES))
    fleets = [_fleet(book_id, random, size) for _ in range(random.choice([2, 2, 2, 3]))]
    rulings = random_picks(book(book_id).combat.rulings, random, random.choice([0, 0, 0.4]))
    battle = skirmish(book_id, fleets, random.choice([6, 12, 16]), rulings)
    sides = [replace(side, morale=random.choice(get_args(Morale))) for side in battle.sides]
    if len(sides) == 3:
        sides[0] = replace(sides[0], team="A")
        sides[2] = replace(sides[2], **random.choice([{}, {"team": "A"}, {"neutral": True}]))
    battle = replace(battle, sides=tuple(sides))
    for ship in battle.ships[2:]:
        luck = random.random()
        if luck < 0.1:
            battle = battle.put(replace(ship, out="waiting", arrives=random.randint(2, 4)))
        elif luck < 0.15:
            battle = battle.put(replace(ship, hidden=True))
        elif luck < 0.25:
            battle = battle.put(replace(ship, standing_order=random_standing_order(battle, random)))
    battle = with_random_zones(with_random_craft(battle, random), random)
    wanted = random.choice([1, 1, 2, 2, 3])
    for _ in range(50):
        if len(battle.goals) < wanted and (goal := random_goal(battle, random)):
            more = replace(battle, goals=(*battle.goals, goal))
            battle = battle if any(goals.fault(more, each) for each in more.goals) else more
    return battle


def played(battle, seed):
    """Its end. No round may go on for ever."""
    battle, dice = ready(battle), Sampler(Random(seed).random)
    last, steps = engine.last_round(battle), 0
    while battle.result is None:
        number = battle.round
        if (waiting := engine.decision(battle)) and number <= last:
            engine.checked(battle, engine.bot_order(battle, waiting))
        battle = engine.bot_step(battle, dice, last)
        if battle.zones:
            assert not any(s.on_board and terrain.planet_at(battle, s.at) for s in battle.ships)
        steps = steps + 1 if battle.round == number else 0
        assert steps < MOST_STEPS_A_ROUND, f"round {number} never ends"
    return battle
