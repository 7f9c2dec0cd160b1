import re
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.analysis.sureness import (
    blank_report,
    careless_fight,
    reports,
    respaced,
    swings,
    typed_rolls,
)
from shipyard_gui.analysis.time_left import TimeLeft
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template

FRIGATE, CRAFT = template("Frigate"), template("Fast attack craft")


def test_the_what_ifs_leave_the_forecast_as_it_was_and_carelessness_costs(darts):
    battle = skirmish(darts, [[FRIGATE], [FRIGATE]], 4)
    with Workers(2) as workers:
        growing = list(reports(workers, battle, blank_report(battle, 4000), seed=3))
    report = growing[-1]
    assert report.tally == fought(Fights(ready(battle)), 3, range(4000))
    assert [each.share_done for each in growing] == sorted(each.share_done for each in growing)
    assert report.share_done == 1
    assert [each.key for each in report.what_ifs] == ["nearer", "farther", "careless"]
    assert report.shift_text(report.what_ifs[-1]).startswith("−")
    assert "typed rolls" in report.length_text


def test_only_a_scenario_with_a_map_is_tried_from_other_starts():
    for battle in (
        skirmish("exatmo", [[FRIGATE], [FRIGATE]]),
        ready(skirmish("greinar", [[FRIGATE], [FRIGATE]])),
    ):
        assert [each.key for each in blank_report(battle).what_ifs] == ["careless"]


@pytest.mark.parametrize(("apart", "by", "then"), [(12, 3, 15), (12, -3, 9), (2, -3, 1)])
def test_the_enemy_starts_nearer_or_farther_but_never_on_the_party(darts, apart, by, then):
    battle = skirmish(darts, [[FRIGATE], [FRIGATE] * 4], apart)
    party, first, *_ = ships = respaced(battle, 0, by).ships
    assert party == battle.ships[0]
    assert hexes.distance(party.at, first.at) == then
    assert len({ship.at for ship in ships}) == 5


def test_a_careless_party_finishes_its_battle_under_every_book(book_id):
    battle = ready(skirmish(book_id, [[FRIGATE], [CRAFT, CRAFT]]))
    assert all(careless_fight(battle, 0, Random(seed)).result for seed in range(3))


def test_only_the_rolls_that_people_make_are_counted(darts):
    """The first of two one-hit ships throws 4/3 darts on average, and the second half as many."""
    battle = skirmish(darts, [[CRAFT], [CRAFT]], 2)
    assert typed_rolls(battle, 0, range(900)) / 900 == pytest.approx(4 / 3, abs=0.1)
    second = replace(battle, sides=(battle.sides[0], replace(battle.sides[1], players=True)))
    assert typed_rolls(second, 0, range(900)) / 900 == pytest.approx(2 / 3, abs=0.1)


def test_the_time_left_is_told_once_it_can_be_judged_and_while_it_matters():
    left = TimeLeft(iter([0, 5, 5.5, 7, 15, 20]).__next__)
    told = [left.words(share) for share in (0, 0.01, 0.011, 0.02, 0.41, 0.95)]
    assert told == ["", "", "", "about 3 minutes left", "about 15 seconds left", ""]


def test_every_figure_shows_within_a_tenth_of_the_work(darts):
    battle = skirmish(darts, [[FRIGATE], [FRIGATE]], 4)
    with Workers(1) as workers:
        growing = reports(workers, battle, blank_report(battle))
        first = next(r for r in growing if all(each.tally.runs for each in r.what_ifs))
    assert first.length_text and first.share_done < 0.1


def test_a_friend_that_a_bot_flies_is_never_careless(darts):
    battle = skirmish(darts, [[CRAFT, FRIGATE], [FRIGATE]], 4)
    battle = battle.put(replace(battle.ships[0], bot=False))

    def careless(bot):
        fleet = battle.put(replace(battle.ships[1], bot=bot))
        with Workers(1) as workers:
            *_, report = reports(workers, fleet, blank_report(fleet))
        return report.what_ifs[-1].tally.chance(0)

    assert careless(bot=True) > careless(bot=False)


@pytest.mark.parametrize(
    ("apart", "named"), [(2, []), (3, ["farther"]), (6, ["nearer", "farther"])]
)
def test_only_a_start_that_moves_the_chance_far_is_named(darts, apart, named):
    """Of two one-hit ships, the one that throws first wins two times in three."""
    battle = skirmish(darts, [[CRAFT], [CRAFT]], apart)
    with Workers(1) as workers:
        *_, words = swings(workers, battle, fought(Fights(ready(battle)), 1, range(300)))
    assert re.findall(r"\d% ± \d with the enemy 3 hexes (\w+)", words) == named
    assert bool(words) == bool(named)
