import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.analysis.tuner import tune
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Refused

FRIGATE, CRAFT = template("Frigate"), template("Fast attack craft")


def tuned(battle, party, wanted):
    with Workers(1) as workers:
        return list(tune(workers, battle, party, wanted))[-1]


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


def test_out_of_reach_the_nearest_is_proposed_and_not_called_near(darts):
    (proposal,) = tuned(skirmish(darts, [[CRAFT], [FRIGATE]], 2), 0, 0.99).proposals
    assert not proposal.near
    assert proposal.lines == ("Make Frigate 1 a fast attack craft with a crew 2 grades worse",)


def test_an_empty_side_is_refused(darts):
    with pytest.raises(Refused, match="Orange has no ships"):
        tuned(skirmish(darts, [[CRAFT]]), 0, 0.7)


def test_a_battle_that_lasts_with_no_enemy_left_is_refused(darts):
    battle = ready(skirmish(darts, [[CRAFT], [CRAFT]]))
    with pytest.raises(Refused, match="No enemy"):
        tuned(battle.put(replace(battle.ships[1], out="destroyed")), 0, 0.7)
