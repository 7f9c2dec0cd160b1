import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.analysis.search import Wanted
from shipyard_gui.analysis.tuner import tune
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Refused

FRIGATE, CRAFT = template("Frigate"), template("Fast attack craft")


def tuned(battle, party, chance, rounds=0, count=1, **options):
    with Workers(count) as workers:
        return list(tune(workers, battle, party, Wanted(chance, rounds), **options))[-1]


@pytest.mark.parametrize("enemies", [[template("Light cruiser"), FRIGATE], [CRAFT]])
def test_a_hopeless_fight_and_a_walkover_become_ones_that_a_fresh_forecast_confirms(darts, enemies):
    battle = skirmish(darts, [enemies, [FRIGATE]])
    assert not 0.05 < fought(Fights(ready(battle)), 1, range(200)).chance(1) < 0.9
    proposals = tuned(battle, 1, 0.7).proposals
    assert 1 <= len(proposals) <= 3
    assert len({proposal.lines for proposal in proposals}) == len(proposals)
    assert proposals[0].near
    fresh = fought(Fights(ready(proposals[0].battle)), 1, range(1000))
    assert fresh.chance(1) == pytest.approx(0.7, abs=0.08)


def test_a_fight_that_is_already_right_is_left_alone(darts):
    tuning = tuned(skirmish(darts, [[CRAFT], [CRAFT]], 2), 0, 0.67)
    assert tuning.already and not tuning.proposals


def test_a_flagship_keeps_its_class_and_the_nearest_is_not_called_near(darts):
    flagship = replace(template("Dreadnought"), name="Winter Crown")
    (proposal,) = tuned(skirmish(darts, [[CRAFT], [flagship]], 2), 0, 0.95).proposals
    assert not proposal.near
    assert proposal.battle.ships[1].design.ship_class == "Dreadnought"


def test_fine_steps_come_before_added_ships(darts):
    first, *_ = tuned(skirmish(darts, [[FRIGATE], [FRIGATE]], 2), 0, 0.3).proposals
    assert first.near
    assert [ship.design.ship_class for ship in first.battle.ships] == ["Frigate", "Frigate"]


def test_a_locked_ship_stays_as_it_is(darts):
    battle = skirmish(darts, [[FRIGATE] * 2, [FRIGATE] * 2], 2)
    first, *others = tuned(battle, 0, 0.8, locked={2}).proposals
    assert first.near
    assert all(each.battle.ships[2] == battle.ships[2] for each in (first, *others))


def test_a_longer_fight_keeps_the_chance_wanted(darts):
    battle = skirmish(darts, [[FRIGATE], [FRIGATE]], 2)
    rounds = round(fought(Fights(ready(battle)), 1, range(200)).mean_rounds) + 3
    best = tuned(battle, 0, 0.6, rounds).proposals[0]
    assert best.near and best.in_time
    assert best.tally.mean_rounds == pytest.approx(rounds, abs=2)


def test_one_seed_gives_one_answer_whatever_the_number_of_workers(darts):
    battle = skirmish(darts, [[CRAFT], [FRIGATE]], 2)
    assert tuned(battle, 0, 0.5, most=1) == tuned(battle, 0, 0.5, count=2, most=1)


def test_an_empty_side_is_refused(darts):
    with pytest.raises(Refused, match="Orange has no ships"):
        tuned(skirmish(darts, [[CRAFT]]), 0, 0.7)


def test_a_battle_that_lasts_with_no_enemy_left_is_refused(darts):
    battle = ready(skirmish(darts, [[CRAFT], [CRAFT]]))
    with pytest.raises(Refused, match="No enemy"):
        tuned(battle.put(replace(battle.ships[1], out="destroyed")), 0, 0.7)
