"""What makes a forecast quick changes nothing in it."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.analysis.trials import random_design
from shipyard_gui.rules.battle import engine, secrets
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.greinar.bot.estimates import one_shot, steady_fire
from shipyard_gui.rules.books.greinar.combat.attacks import armours, damage_share, line_of_fire
from shipyard_gui.rules.books.greinar.combat.checks import can_tune, duty_check, hindrance
from shipyard_gui.rules.books.greinar.combat.condition import Condition, bearing_on_ac
from shipyard_gui.rules.books.greinar.design.spec import spec_of
from shipyard_gui.rules.books.greinar.state import ANYWHERE, Boost, Edge
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import Table
from tests.missions import random_mission
from tests.playing import random_scenario


def duel(book_id, random):
    return skirmish(book_id, [[random_design(book_id, random)] for _ in range(2)])


@pytest.mark.parametrize("scenario", [random_scenario, random_mission, duel])
@pytest.mark.parametrize("seed", range(12))
def test_a_fight_that_runs_on_ends_as_it_does_step_by_step(scenario, seed):
    battle = ready(scenario("greinar", Random(seed)))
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


def test_only_the_parts_that_bear_on_ac_change_it():
    spec, random, found = spec_of(template("Frigate")), Random(0), {}
    for _ in range(1000):
        stages = tuple(random.randrange(5) for _ in spec.points)
        now = Condition(spec, stages)
        ac = armours.__wrapped__(now, (Boost(2, 1),) * 4, Edge(mc=2), Table(crew_cap=True))
        assert found.setdefault(bearing_on_ac(stages), ac) == ac


@pytest.mark.parametrize("seed", range(8))
def test_a_summed_roll_and_the_bots_estimate_have_the_odds_of_the_roll_itself(seed):
    battle, dice = ready(duel("greinar", Random(seed))), Sampler(Random(seed).random)
    while not battle.result and battle.round < 5:
        line = line_of_fire(battle, *battle.ships)
        for weapon in line.ours.weapons:
            modifier = line.crew + line.ours.hits[weapon.index] + line.acs[weapon.shield]
            for apart in (weapon.minimum, weapon.reach):
                band = weapon.bands[apart]
                assert line.roll(weapon, band, 2, True).ladder == line.roll(weapon, band, 2).ladder
                mean = weapon.full_damage.mean * damage_share(weapon, band) / 100
                chance = line.roll(weapon, band, ANYWHERE).p
                assert one_shot(weapon, modifier)[apart] == pytest.approx(chance * mean)
        battle = engine.bot_step(battle, dice, 100)


def test_the_peak_of_a_ships_fire_is_the_most_at_any_distance():
    random = Random(0)
    for _ in range(60):
        weapons = spec_of(random_design("greinar", random)).weapons
        hits = tuple(random.randint(-10, 0) for _ in weapons)
        steady = steady_fire(weapons, hits, tuple(random.randint(0, 12) for _ in range(3)))
        assert steady.peak == pytest.approx(max(steady.fire, default=0))


def test_a_bare_battle_is_its_own_view():
    bare = 0
    for seed in range(60):
        battle = (random_scenario if seed % 2 else duel)("greinar", Random(seed))
        if secrets.is_bare(battle):
            bare += 1
            assert secrets.view(battle, frozenset((0,))) == battle
        hiding = battle.put(replace(battle.ships[1], hidden=True))
        assert not secrets.is_bare(hiding) and not secrets.is_bare(replace(battle, notes="Trap"))
    assert bare
