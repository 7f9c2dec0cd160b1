"""What makes a forecast quick changes nothing in it."""

from random import Random

import pytest

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.rules.battle import engine, morale
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.condition import LEVEL_SYSTEMS, condition_of
from shipyard_gui.rules.books.exatmo.combat.ending import VITAL_SYSTEMS, defeat_cause
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.books.exatmo.design.systems import SYSTEMS
from shipyard_gui.rules.dice.sources import Sampler
from tests.missions import random_mission
from tests.playing import random_scenario

from .scenes import design, duel, hurt, person, scenario

SEEDS = range(8)


def states(battle, seed):
    dice = Sampler(Random(seed).random, runs_on=True)
    while battle.result is None and battle.round < 12:
        battle = engine.bot_step(battle, dice, 100)
        yield battle


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "make",
    [lambda *_: scenario(), random_scenario, random_mission],
    ids=["duel", "fleets", "mission"],
)
def test_a_fight_that_runs_on_ends_as_it_does_step_by_step(make, seed):
    battle = ready(make("exatmo", Random(seed)))
    slow, quick = (engine.play_out(battle, Sampler(Random(seed).random, on)) for on in (0, 1))
    assert quick == slow


@pytest.mark.parametrize("seed", SEEDS)
def test_a_condition_that_is_carried_over_is_the_one_worked_out_afresh(seed):
    for battle in states(ready(random_scenario("exatmo", Random(seed))), seed):
        for ship in battle.ships:
            assert condition_of(ship) == condition_of(ship.altered())


def test_the_level_and_vital_systems_are_those_that_set_levels_and_defeat():
    robot = person("Robot", "gunner", robot=True, gunnery=2)
    crew = (person("Pilot", "pilot", "gunner", piloting=2), robot)
    whole = duel(design(crew=crew))
    wrecked = {system: hurt(whole, 0, **{system: 0}).ships[0] for system in SYSTEMS}
    now, spec = condition_of(whole.ships[0]), spec_of(whole.ships[0].design)
    assert {s for s, ship in wrecked.items() if condition_of(ship) != now} == LEVEL_SYSTEMS
    beaten = {s for s, ship in wrecked.items() if defeat_cause(spec, ship.state, whole.rulings)}
    assert beaten == VITAL_SYSTEMS


@pytest.mark.parametrize("seed", SEEDS)
def test_shares_and_hopes_lie_within_their_bounds(seed):
    missions = BOOK.missions
    for battle in states(ready(random_scenario("exatmo", Random(seed))), seed):
        if battle.phase != "Declarations":
            continue
        for ship in battle.active():
            for enemy in battle.enemies(ship):
                least, most = missions.share_bounds(battle, ship, enemy)
                assert least <= missions.share_a_round(battle, ship, enemy) <= most + 1e-12
            race = morale._Race(battle)
            assert race.hope(ship.side, exact=False)[0] <= race.hope(ship.side)[0] + 1e-12


@pytest.mark.parametrize("public", [True, False])
def test_ex56_damage_is_masked_just_where_it_is_concealed(public):
    battle = duel(public_damage=public)
    for side in (0, 1):
        known = BOOK.secrets.conceal(battle, frozenset((side,)))
        masked = [BOOK.secrets.masks(battle, ship.id, side) for ship in battle.ships]
        assert masked == [ship.masked for ship in known.ships]
        assert any(masked) != public
