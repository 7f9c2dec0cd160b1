from collections import Counter

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import Tally, forecast, fought, lines, ready, tally_of
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import carriers
from shipyard_gui.rules.battle.scenario import skirmish, with_side
from shipyard_gui.rules.battle.sides import Result
from shipyard_gui.rules.design.hangars import with_craft
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import Refused
from tests.commands import begin

FRIGATE, CRAFT = template("Frigate"), template("Fast attack craft")


@pytest.mark.parametrize("count", [1, 3])
def test_one_seed_gives_one_answer_whatever_the_number_of_workers(darts, count):
    battle = skirmish(darts, [[FRIGATE], [CRAFT, CRAFT]])
    with Workers(count) as workers:
        tallies = list(forecast(workers, battle, 300, seed=7))
    assert [tally.runs for tally in tallies] == sorted({tally.runs for tally in tallies})
    assert len(tallies) > 1
    assert tallies[-1] == fought(Fights(ready(battle)), 7, range(300))
    assert tallies[-1] != fought(Fights(ready(battle)), 8, range(300))


def test_every_book_is_forecast_in_a_worker(book_id):
    battle = skirmish(book_id, [[template("Battleship")], [template("Patrol ship")]])
    with Workers(1) as workers:
        *_, tally = forecast(workers, battle, 20)
    assert tally == fought(Fights(ready(battle)), 0, range(20))
    assert tally.chance(0) > 0.7


def test_the_first_of_two_one_hit_ships_wins_two_times_in_three(darts):
    tally = fought(Fights(ready(skirmish(darts, [[CRAFT], [CRAFT]], 2))), 0, range(2400))
    assert tally.chance(0) == pytest.approx(2 / 3, abs=tally.margin(0))
    assert tally.mean_rounds == pytest.approx(4 / 3, abs=0.05)
    assert (sum(tally.fates(0)), sum(tally.fates(1))) == (tally.wins[1], tally.wins[0])


def test_a_carriers_craft_are_listed_before_they_fly_and_share_its_fate_while_aboard(darts):
    ark = with_craft(template("Carrier"), [Craft(CRAFT, 8)])
    start = skirmish(darts, [[ark], [FRIGATE]])
    carrier = start.ships[0]
    flying = carriers.launched(start, carrier, carriers.unflown(carrier)[0], Scribe())

    def ended(*fates):
        ships = (replace(ship, out=out) for ship, out in zip(flying.ships, fates, strict=True))
        return replace(flying, ships=tuple(ships))

    fled = ended("escaped", "", "destroyed", "destroyed", "aboard", "")
    sunk = ended("destroyed", "", "destroyed", "escaped", "", "")
    tally = tally_of([fled]).plus(tally_of([sunk]))
    assert [(line.name, line.fates) for line in lines(start, tally)] == [
        ("Carrier 1", (1, 1, 0)),
        ("8 craft aboard", (7 / 8, 6 / 8, 0)),
        ("Frigate 1", (0, 0, 0)),
    ]
    later = {line.name: line.fates for line in lines(flying, tally)}
    assert later["4 craft aboard"] == (1, 1, 0)
    assert later[flying.ships[4].name] == (0, 1, 0)


def test_a_battle_under_way_is_forecast_from_where_it_stands(darts):
    now = begin(Play(skirmish(darts, [[FRIGATE], [FRIGATE]], 2)), seed=1).battle
    hurt = now.with_state(now.ships[0], replace(now.ships[0].state, count=3))
    tally = fought(Fights(ready(replace(hurt, round=40))), 0, range(200))
    assert tally.chance(1) > 0.85
    assert min(tally.rounds) >= 40


def test_an_empty_side_and_a_finished_battle_are_refused(darts):
    duel = skirmish(darts, [[FRIGATE], [FRIGATE]])
    with pytest.raises(Refused, match="Orange has no ships"):
        ready(skirmish(darts, [[FRIGATE], []]))
    with pytest.raises(Refused, match="Green has no ships"):
        ready(with_side(duel))
    with pytest.raises(Refused, match="is over"):
        ready(replace(duel, result=Result(0)))


def test_the_spread_of_rounds_is_put_in_words():
    tally = Tally(100, rounds=Counter({2: 5, 3: 40, 6: 50, 100: 5}))
    assert tally.rounds_text == "Ends in round 9.3 on average; 8 in 10 end in rounds 3 to 6."
